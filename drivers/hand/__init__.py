"""The clock's hand."""

from collections.abc import Sequence
from typing import Protocol

from drivers.hand.dial import STANDARD_SERVO, WIGGLE, Gesture, Servo, on_dial
from drivers.part import MockPart, Part


class Hand(Part, Protocol):
    """Moves on a thread of its own, and is still and unpowered between moves."""

    @property
    def angle(self) -> float:
        """Where it points, or is on its way to: degrees clockwise from midnight."""

    @property
    def pulses(self) -> tuple[int, ...]:
        """The servo's pulse on each of the six notches, in microseconds."""

    def point(self, degrees: float) -> None:
        """Set off for an angle from 0 to 300, and return at once. Midnight is a rewind."""

    def flourish(self, gesture: Gesture = WIGGLE) -> None:
        """Make a gesture, and end where it points."""

    def rest(self) -> None:
        """Cut a gesture short."""

    def calibrate(self, pulses: Sequence[int]) -> None:
        """Use these pulses from now on, each held within the servo's limits."""


class MockHand(MockPart):
    """Is there at once. `gesture` is the last that it made, until it is told to rest."""

    def __init__(self, servo: Servo = STANDARD_SERVO) -> None:
        self._servo = servo
        self.angle = 0.0
        self.pulses = servo.notches()
        self.flourishes = 0
        self.gesture: Gesture = ()

    def point(self, degrees: float) -> None:
        self.angle = on_dial(degrees)

    def flourish(self, gesture: Gesture = WIGGLE) -> None:
        self.flourishes += 1
        self.gesture = gesture

    def rest(self) -> None:
        self.gesture = ()

    def calibrate(self, pulses: Sequence[int]) -> None:
        self.pulses = tuple(map(self._servo.safe, pulses))
