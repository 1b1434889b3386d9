"""Where lines go: a pseudo-terminal or a serial port. Neither waits, nor keeps a roll for later."""

import fcntl
import os
import select
import termios
import time
import tty
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Protocol

from serial import Serial

from firmware.camera.health import port_trouble
from firmware.host.errors import BadInput, Failure


class Outlet(Protocol):
    def send(self, line: str) -> None:
        """Send a roll, or tell the owner why not."""

    def signal(self, line: str) -> bool:
        """Send a line if anybody listens."""

    def tidy(self) -> None:
        """Called for each picture."""

    def close(self) -> None: ...


class Terminal:
    """A pseudo-terminal, under a name that stays the same from one start to the next."""

    def __init__(self, link: Path, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._unread = False
        with ExitStack() as undo:
            _claim(link, undo)
            self._master, slave = os.openpty()
            undo.callback(os.close, self._master)
            tty.setraw(slave)
            self._name = os.ttyname(slave)
            os.close(slave)  # so that the master is hung up whenever nobody listens
            os.set_blocking(self._master, False)
            link.unlink(missing_ok=True)
            link.symlink_to(self._name)
            undo.callback(link.unlink, missing_ok=True)
            self._undo = undo.pop_all()

    def send(self, line: str) -> None:
        if not self.signal(line):
            self._tell("Nothing has the port open, so rolls are dropped. Is the tower running?")

    def signal(self, line: str) -> bool:
        if not self._listening():
            return False
        with suppress(OSError):  # full, since the listener has stopped reading
            os.write(self._master, f"{line}\r\n".encode(errors="replace"))
        self._unread = True
        return True

    def tidy(self) -> None:
        """Drop what a listener wrote to us, and what one left unread for the next to find."""
        with suppress(OSError, termios.error):
            termios.tcflush(self._master, termios.TCIFLUSH)
            if self._unread and not self._listening():
                self._unread = False
                slave = os.open(self._name, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
                termios.tcflush(slave, termios.TCIFLUSH)
                os.close(slave)

    def close(self) -> None:
        if self._unread and self._listening():
            time.sleep(0.2)  # closing destroys a line that has not been read yet
        self._undo.close()

    def _listening(self) -> bool:
        poll = select.poll()
        poll.register(self._master, select.POLLHUP)
        return not poll.poll(0)


def _claim(link: Path, undo: ExitStack) -> None:
    """A link left by a crash may be replaced, but not a file, nor a running reader's link."""
    if link.exists() and not link.is_symlink():
        raise BadInput(f"{link} is in the way of the port's link. Give link another name.")
    link.parent.mkdir(parents=True, exist_ok=True)
    lock = undo.enter_context(link.with_name(f".{link.name}.lock").open("a"))
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise Failure(f"Another camera reader offers {link}. Stop it, or give --link.") from None


class Cable:
    """A real serial port, to a tower on another machine. It may be unplugged and come back."""

    def __init__(self, port: str, baud: int, tell: Callable[[str], None]) -> None:
        self._name, self._tell = port, tell
        self._port = Serial(baudrate=baud, write_timeout=0.2)
        self._port.port = port

    def connect(self) -> bool:
        with suppress(OSError, ValueError, termios.error):
            if not self._port.is_open:
                self._port.open()
        return bool(self._port.is_open)

    def send(self, line: str) -> None:
        if not self.signal(line):
            self._tell(port_trouble(self._name))

    def signal(self, line: str) -> bool:
        # The first try may only find out that the cable was pulled and put back.
        return self._write(line) or self._write(line)

    def _write(self, line: str) -> bool:
        try:
            return self.connect() and bool(self._port.write(f"{line}\r\n".encode(errors="replace")))
        except OSError:
            with suppress(OSError, termios.error):
                self._port.reset_output_buffer()
            self.close()
            return False

    def tidy(self) -> None:
        """Nothing gathers in a cable."""

    def close(self) -> None:
        with suppress(OSError):
            self._port.close()
