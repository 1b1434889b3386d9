"""The clock's hand."""

from collections.abc import Sequence
from typing import Protocol

from drivers.hand.dial import STANDARD_SERVO, Servo, on_dial
from drivers.part import MockPart, Part


class Hand(Part, Protocol):
    @property
    def angle(self) -> float:
        """Where it points, or is on its way to: degrees clockwise from midnight."""

    @property
    def pulses(self) -> tuple[int, ...]:
        """The servo's pulse on each of the six notches, in microseconds."""

    def point(self, degrees: float) -> None:
        """Set off for an angle from 0 to 300, and return at once. Midnight is a rewind."""

    def flourish(self) -> None:
        """Wiggle, and end where it points."""

    def calibrate(self, pulses: Sequence[int]) -> None:
        """Use these pulses from now on, each held within the servo's limits."""


class MockHand(MockPart):
    def __init__(self, servo: Servo = STANDARD_SERVO) -> None:
        self._servo = servo
        self.angle = 0.0
        self.pulses = servo.notches()
        self.flourishes = 0

    def point(self, degrees: float) -> None:
        self.angle = on_dial(degrees)

    def flourish(self) -> None:
        self.flourishes += 1

    def calibrate(self, pulses: Sequence[int]) -> None:
        self.pulses = tuple(map(self._servo.safe, pulses))
