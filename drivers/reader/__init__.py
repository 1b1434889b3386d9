"""The die reader, on a serial port."""

import logging
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from drivers.part import MockPart, Part
from drivers.reader.readings import MAX_LINE, Reading, parse_line

if TYPE_CHECKING:
    pass

log = logging.getLogger(__name__)

NOISE_BURST, NOISE_SECONDS = 10, 60


class Reader(Part, Protocol):
    def listen(self, on_reading: Callable[[Reading], None]) -> None:
        """Call back, from any thread, for each line that is not noise."""


class Lines:
    """Bytes to lines, however they were split. An endless line costs no memory."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, chunk: bytes) -> list[str]:
        *lines, rest = (self._rest + chunk).replace(b"\r", b"\n").split(b"\n")
        self._rest = rest[: MAX_LINE + 1]  # still too long, so its end is never taken for a roll
        return [line.decode("ascii", "replace") for line in lines if line]


class _Listener:
    """Passes readings on, and logs noise: a banner whole, then a line a minute."""

    def __init__(self) -> None:
        self.on_reading: Callable[[Reading], None] = lambda reading: None
        self._allowance = float(NOISE_BURST)
        self._last = time.monotonic()

    def hear(self, line: str) -> None:
        if reading := parse_line(line):
            self.on_reading(reading)
        elif line.strip() and self._may_log():
            log.info("The reader's line is no roll, and is ignored: %a", line[:80])

    def _may_log(self) -> bool:
        now = time.monotonic()
        self._allowance = min(NOISE_BURST, self._allowance + (now - self._last) / NOISE_SECONDS)
        self._last = now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True


class MockReader(MockPart):
    def __init__(self) -> None:
        self._listener = _Listener()

    def listen(self, on_reading: Callable[[Reading], None]) -> None:
        self._listener.on_reading = on_reading

    def send(self, line: str) -> None:
        if not self.closed:
            self._listener.hear(line)
