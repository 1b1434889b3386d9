"""`sim` in a terminal."""

import logging
import os
import random
import re
import signal
import sys
import termios
import threading
import tty
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from logging.handlers import MemoryHandler

from drivers.keys import MockKeys
from drivers.reader import MockReader
from firmware.host import systemd
from firmware.runtime.loop import Loop
from firmware.sim.drawing import tower_rows
from firmware.sim.shots import Shots

KEYBOARD = {
    **{digit: digit for digit in "123456"},
    # The same row of a French keyboard.
    **dict(zip("&é\"'(-", "123456", strict=True)),
    **dict.fromkeys("b\x7f\b", "back"),
    **dict.fromkeys("m\t", "menu"),
    **dict.fromkeys("o \r\n", "ok"),
}
# Arrows and function keys send letters and digits, which must not count as presses.
_ESCAPES = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O.)?")
_ENTER, _LEAVE = "\x1b[?1049h\x1b[?25l\x1b[?7l", "\x1b[?7h\x1b[?25h\x1b[?1049l"


class Terminal:
    def __init__(self, loop: Loop, shots: Shots) -> None:
        self._loop, self._tower, self._shots = loop, loop.tower, shots
        self._rows: list[str] = []

    def draw(self) -> None:
        self._shots.take(self._tower.page_timer.picture.frame)
        if (rows := tower_rows(self._tower)) != self._rows:
            self._rows = rows
            _write("\x1b[H" + "\x1b[K\r\n".join(rows) + "\x1b[J")

    def forget(self) -> None:
        self._rows = []

    def listen(self) -> None:
        keys = self._tower.parts.keys
        assert isinstance(keys, MockKeys)
        for character in _typed():
            if character in "q\x04":
                break
            if character == "d":
                self._loop.put(self._throw)
            elif character in KEYBOARD:
                keys.press(KEYBOARD[character])
        self._loop.put(self._loop.stop)

    def _throw(self) -> None:
        reader = self._tower.parts.reader
        assert isinstance(reader, MockReader)
        faces = random.choices("123456", k=self._tower.navigator.dice_awaited or 2)
        reader.send(f"ROLL {' '.join(faces)}")


def play_in_terminal(loop: Loop, shots: Shots) -> None:
    terminal = Terminal(loop, shots)
    systemd.stop_on_signals(loop.stop)
    signal.signal(signal.SIGWINCH, partial(_on_resize, loop, terminal))
    # Suspending would leave the shell on our screen.
    signal.signal(signal.SIGTSTP, signal.SIG_IGN)
    with _log_held_back(), _whole_screen():
        loop.tower.switch_on()
        threading.Thread(target=terminal.listen, daemon=True).start()
        loop.run(terminal.draw)


def _on_resize(loop: Loop, terminal: Terminal, *_signal: object) -> None:
    loop.put(terminal.forget)


def _typed() -> Iterator[str]:
    with suppress(OSError):
        while chunk := os.read(sys.stdin.fileno(), 1024):
            yield from _ESCAPES.sub("", chunk.decode(errors="ignore")).lower()


@contextmanager
def _whole_screen() -> Iterator[None]:
    before = termios.tcgetattr(sys.stdin)
    try:
        tty.setcbreak(sys.stdin)
        _write(_ENTER)
        yield
    finally:
        with suppress(OSError, termios.error):  # the terminal may have gone
            _write(_LEAVE)
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)


@contextmanager
def _log_held_back() -> Iterator[None]:
    """The log would tear the picture, so it comes out afterwards."""
    root = logging.getLogger()
    handlers = root.handlers
    held = MemoryHandler(1000, logging.CRITICAL, logging.StreamHandler())
    root.handlers = [held]
    try:
        yield
    finally:
        root.handlers = handlers
        held.close()


def _write(text: str) -> None:
    sys.stdout.buffer.write(text.encode())
    sys.stdout.flush()
