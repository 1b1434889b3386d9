"""The hand, on a servo."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from drivers.hand.dial import STANDARD_SERVO, SWEEP, WIGGLE, Gesture, Servo, on_dial, pulse_at
from drivers.hand.motor import Motor
from drivers.hand.pwm import SYSFS
from hw.pins import SERVO_PIN


class ServoHand:
    """It stays still until first pointed: after a restart the hand is already where it belongs."""

    def __init__(
        self,
        servo: Servo = STANDARD_SERVO,
        pin: int = SERVO_PIN,
        sysfs: Path = SYSFS,
        sleep: Callable[[float], object] = time.sleep,
    ) -> None:
        self._servo = servo
        self._motor = Motor(pin, sysfs, sleep)
        self._target: int | None = None
        self.angle = 0.0
        self.pulses = servo.notches()

    @property
    def fault(self) -> str | None:
        return self._motor.fault

    @property
    def moving(self) -> bool:
        return self._motor.moving

    def point(self, degrees: float) -> None:
        self.angle = on_dial(degrees)
        target = pulse_at(self.angle, self.pulses)
        if target != self._target:
            self._target = target
            self._motor.follow([target])

    def flourish(self, gesture: Gesture = WIGGLE) -> None:
        self._target = target = pulse_at(self.angle, self.pulses)
        per_degree = (self.pulses[-1] - self.pulses[0]) / SWEEP
        swings = [self._servo.safe(target + degrees * per_degree) for degrees in gesture]
        self._motor.follow([target, *swings, target])

    def rest(self) -> None:
        self._motor.cut_short()

    def calibrate(self, pulses: Sequence[int]) -> None:
        self.pulses = tuple(map(self._servo.safe, pulses))
        if self._target is not None:
            self.point(self.angle)

    def check(self) -> None:
        self._motor.check()

    def close(self) -> None:
        self._motor.close()
