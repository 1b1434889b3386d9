"""Ramped servo moves on a thread of their own, and no pulses at rest."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from drivers.hand.pwm import PERIOD, Channel
from drivers.part import Fault
from drivers.worker import explain, join

# In microseconds of pulse for each period. A servo that is sent flat out can brown out the Pi.
TOP_SPEED = 24
ACCELERATION = 4
SETTLE = 0.3
FIRST_SETTLE = 0.8  # from an unknown position, the servo may have its whole travel to go
UDEV_PERIODS = 100
# Seconds for which one period may last, before the kernel is taken to hang.
STALL = 5.0


class Motor:
    """Follows a route of pulses. `_changed` guards all that its thread shares."""

    def __init__(self, pin: int, sysfs: Path, sleep: Callable[[float], object]) -> None:
        self._missing: str | None = None
        self._failure: str | None = None  # of the last move; it stands until a pulse goes out
        self._pin, self._sysfs, self._sleep = pin, sysfs, sleep
        self._changed = threading.Condition()
        self._channel: Channel | None = None
        self._route: deque[int] = deque()
        self._position: int | None = None
        self._speed = 0
        self._alive_at = 0.0
        self._driving = self._closed = False
        self.check()
        self._thread = threading.Thread(target=self._work, name="hand", daemon=True)
        self._thread.start()

    @property
    def fault(self) -> str | None:
        if self._driving and time.monotonic() > self._alive_at + STALL:
            return "The PWM chip hangs. Stop any other program that uses PWM, or reboot."
        return self._missing or self._failure

    @property
    def moving(self) -> bool:
        with self._changed:
            return self._driving or self._has_work()

    def follow(self, pulses: Iterable[int]) -> None:
        """Go by these pulses in turn, instead of wherever it was going."""
        with self._changed:
            self._route = deque(pulses)
            self._changed.notify()

    def cut_short(self) -> None:
        """Go straight to the end of the route."""
        with self._changed:
            self._route = deque(list(self._route)[-1:])

    def check(self) -> None:
        with self._changed:
            if self._closed or self._driving or (self._channel and self._channel.writable):
                return
            try:
                self._channel, self._missing = Channel(self._pin, self._sysfs), None
            except Fault as fault:
                self._channel, self._missing, self._failure = None, str(fault), None
            if not self._route and self._position is not None:
                self._route.append(self._position)  # it may have been pushed meanwhile
            if self._has_work():
                self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        join(self._thread)

    def _has_work(self) -> bool:
        return bool(self._route and self._channel and not self._closed)

    def _work(self) -> None:
        while channel := self._await_work():
            try:
                self._drive(channel)
            except Exception as error:
                self._fail(channel, error)

    def _await_work(self) -> Channel | None:
        with self._changed:
            self._driving = False
            self._changed.wait_for(lambda: self._closed or self._has_work())
            self._alive_at, self._driving = time.monotonic(), not self._closed
            return self._channel if self._driving else None

    def _drive(self, channel: Channel) -> None:
        self._await_udev(channel)
        channel.start()
        self._speed = 0
        hold = round((FIRST_SETTLE if self._position is None else SETTLE) / PERIOD)
        still = 0
        while still < hold and not self._closed:
            pulse = self._step()
            still = still + 1 if pulse is None else 0
            if pulse is not None:
                channel.pulse(pulse)
                self._arrive(pulse)
            self._pause()
        channel.pulse(0)
        self._sleep(2 * PERIOD)  # the last pulse must end by itself: a cut one jerks the servo
        channel.stop()

    def _await_udev(self, channel: Channel) -> None:
        for _ in range(UDEV_PERIODS):
            if channel.writable or self._closed:
                return
            self._pause()

    def _pause(self) -> None:
        self._sleep(PERIOD)
        self._alive_at = time.monotonic()

    def _step(self) -> int | None:
        """The next pulse, speeding up and braking gently, or None with nowhere to go."""
        with self._changed:
            if not self._route:
                return None
            if self._position is None:
                return self._route[0]
            gap = self._route[0] - self._position
            wanted = min(TOP_SPEED, math.isqrt(2 * ACCELERATION * abs(gap)), abs(gap))
            # A change of mind starts again from rest, so the hand never runs past its target.
            onward = abs(self._speed) if self._speed * gap > 0 else 0
            self._speed = int(math.copysign(min(wanted, onward + ACCELERATION), gap))
            return self._position + self._speed

    def _arrive(self, pulse: int) -> None:
        with self._changed:
            self._position, self._failure = pulse, None
            if self._route and self._route[0] == pulse:
                self._route.popleft()

    def _fail(self, channel: Channel, error: Exception) -> None:
        """The route is kept, and taken up again once a check has found the channel."""
        with suppress(Exception):
            channel.pulse(0)
        with self._changed:
            self._channel, self._failure = None, explain(error, "The hand", self._failure)
