"""The last faults and errors, kept in the state folder for the report on a stick."""

import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from firmware import __version__
from firmware.host.disk import sync
from firmware.host.terminal import printable_lines

# Kept apart, so that a loose wire cannot crowd out the record of a bug.
FAULTS, ERRORS = "faults.log", "errors.log"
# A log that would pass this size becomes the one older log that is kept.
MAX_BYTES = 64 * 1024


@contextmanager
def kept(state_dir: Path) -> Iterator[None]:
    handler = _Handler(state_dir)
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)


def read(state_dir: Path, name: str) -> str:
    """The oldest entry comes first."""
    raw = b""
    for path in (state_dir / f"{name}.old", state_dir / name):
        with suppress(OSError), path.open("rb") as file:
            raw += file.read(MAX_BYTES)
    return printable_lines(raw.decode(errors="replace"))


class _Handler(logging.Handler):
    """The library's rotating handler is slow to import, and does not sync."""

    def __init__(self, state_dir: Path) -> None:
        super().__init__(logging.WARNING)
        self._folder = state_dir

    def emit(self, record: logging.LogRecord) -> None:
        # Most Pis have no clock, so the time since power came says more than the date.
        when = f"{time.strftime('%Y-%m-%d %H:%M')}, {time.monotonic():.0f} s after power on"
        entry = f"[{when}, {__version__}] {self.format(record)}\n".encode(errors="replace")
        if len(entry) > MAX_BYTES:
            entry = entry[: MAX_BYTES * 3 // 4] + b"\n[...]\n" + entry[-MAX_BYTES // 8 :]
        path = self._folder / (ERRORS if record.levelno >= logging.ERROR else FAULTS)
        with suppress(OSError):  # the card may be the very fault
            if path.exists() and path.stat().st_size + len(entry) > MAX_BYTES:
                path.replace(f"{path}.old")
            with path.open("ab", buffering=0) as file:
                file.write(entry)
                os.fsync(file.fileno())
            sync(self._folder)
