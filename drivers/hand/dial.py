"""From an angle on the dial to a servo's pulse, in microseconds."""

from collections.abc import Sequence
from typing import NamedTuple

NOTCHES = 6
NOTCH_DEGREES = 60
SWEEP = (NOTCHES - 1) * NOTCH_DEGREES

# Each place that the hand swings to, in degrees clockwise from where it points.
Gesture = tuple[int, ...]
WIGGLE: Gesture = (25, -25, 20, -20, 10, -10)


class Servo(NamedTuple):
    """It turns `travel` degrees between its two limits, and the hand `gearing` times as far."""

    gearing: float = 2.25
    travel: float = 180
    min_pulse: int = 500
    max_pulse: int = 2500
    reverse: bool = False

    def notches(self) -> tuple[int, ...]:
        """The dial centred in the servo's travel, which leaves room to calibrate at both ends."""
        middle = (self.min_pulse + self.max_pulse) / 2
        per_degree = (self.max_pulse - self.min_pulse) / (self.travel * self.gearing)
        angles = range(0, SWEEP + 1, NOTCH_DEGREES)
        pulses = tuple(self.safe(middle + (angle - SWEEP / 2) * per_degree) for angle in angles)
        return pulses[::-1] if self.reverse else pulses

    def safe(self, pulse: float) -> int:
        return round(min(max(pulse, self.min_pulse), self.max_pulse))


STANDARD_SERVO = Servo()


def on_dial(degrees: float) -> float:
    return float(min(degrees % 360, SWEEP))


def pulse_at(angle: float, notches: Sequence[int]) -> int:
    notch = min(int(angle // NOTCH_DEGREES), NOTCHES - 2)
    before, after = notches[notch], notches[notch + 1]
    return round(before + (after - before) * (angle / NOTCH_DEGREES - notch))
