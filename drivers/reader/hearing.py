"""From a reader's bytes to the readings that count, with a note of how each line was taken."""

import logging
import time
from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from drivers.reader.readings import MAX_LINE, READY, TROUBLE, Form, Reading, parse_line
from drivers.reader.repeats import Repeats

log = logging.getLogger(__name__)

NOISE_BURST, NOISE_SECONDS = 10, 60
BOOT_SECONDS = 3
KEPT, SHOWN = 8, 80  # lines, and characters of each


class Taken(Enum):
    DICE = "taken as dice"
    UNSURE = "dice that could not be read"
    REPEAT = "ignored: the same throw again"
    BOOT = "ignored: boot talk"
    EMPTY = "ignored: an empty tray"
    STATE = "the reader's own state"
    UNKNOWN = "ignored: no known form"
    GARBLED = "ignored: garbled"
    UNENDED = "waiting for the line's end"


class Heard(NamedTuple):
    line: str  # cut short, and with nothing that a terminal would obey
    taken: Taken
    faces: tuple[int, ...] = ()


class Lines:
    """Bytes to lines, however they were split. An endless line costs no memory."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, chunk: bytes) -> list[str]:
        *lines, rest = (self._rest + chunk).replace(b"\r", b"\n").split(b"\n")
        # Too long even in characters of four bytes, so its end is never taken for a roll.
        self._rest = rest[: 4 * MAX_LINE + 1]
        return [line.decode(errors="replace") for line in lines if line]

    @property
    def unended(self) -> list[Heard]:
        """At a wrong baud rate, no line may ever end."""
        line = self._rest.decode(errors="replace")
        taken = Taken.GARBLED if _garbled(line) else Taken.UNENDED
        return [Heard(_shown(line), taken)] if line.strip() else []


class Allowance:
    """So many at once, and then one in so many seconds."""

    def __init__(self, burst: int, seconds: float, clock: Callable[[], float]) -> None:
        self._burst, self._seconds, self._clock = burst, seconds, clock
        self._left, self._last = float(burst), clock()

    def take(self, count: int = 1) -> bool:
        now = self._clock()
        self._left = min(self._burst, self._left + (now - self._last) / self._seconds)
        self._last = now
        enough = self._left >= count
        self._left -= count * enough
        return enough


class Listener:
    """Hears one reader from the moment its port opens. With no clock, each line stands alone."""

    def __init__(self, form: str = "", clock: Callable[[], float] | None = None) -> None:
        self.heard: tuple[Heard, ...] = ()
        self.trouble: str | None = None  # as the reader itself reports it
        self._form = Form(form) if form else None
        self._clock = clock
        self._booted_at = clock() + BOOT_SECONDS if clock else 0
        self._banner = False
        self._repeats = Repeats()
        self._may_log = Allowance(NOISE_BURST, NOISE_SECONDS, clock or time.monotonic)

    def hear(self, line: str, awaited: int = 0) -> list[Reading]:
        if not line.strip():
            return []
        reading = parse_line(line, self._form)
        taken, fresh = self._take(line, reading, awaited)
        heard = Heard(_shown(line), taken, reading.faces if reading else ())
        if self.heard[-1:] != (heard,):  # or repeats would push out the line that counted
            self.heard = (*self.heard[1 - KEPT :], heard)
        return fresh

    def _take(
        self, line: str, reading: Reading | None, awaited: int
    ) -> tuple[Taken, list[Reading]]:
        if reading is None:
            return self._other(line), []
        self.trouble = None
        if reading == Reading((0,)):
            return Taken.EMPTY, []
        fresh = [reading]
        if self._clock:
            if self._banner and self._clock() < self._booted_at and line.strip().isdecimal():
                return Taken.BOOT, []
            if not (fresh := self._repeats.sift(reading, awaited, self._clock())):
                return Taken.REPEAT, []
        return Taken.UNSURE if reading.unsure else Taken.DICE, fresh

    def _other(self, line: str) -> Taken:
        self._banner = True
        if line == READY or line.startswith(TROUBLE):
            self.trouble = None if line == READY else _printable(line[len(TROUBLE) : MAX_LINE])
            return Taken.STATE
        if self._may_log.take():
            log.info("The reader's line is no roll, and is ignored: %a", line[:SHOWN])
        return Taken.GARBLED if _garbled(line) else Taken.UNKNOWN


def _printable(text: str) -> str:
    text = text.replace("\t", " ").replace("\ufffd", "?")
    return text if text.isprintable() else "".join(c if c.isprintable() else "?" for c in text)


def _shown(line: str) -> str:
    return _printable(line.strip(" \t\r\n")[:SHOWN])


def _garbled(line: str) -> bool:
    start = line.strip(" \t\r\n")[:SHOWN]
    return 4 * (_printable(start).count("?") - start.count("?")) > len(start)
