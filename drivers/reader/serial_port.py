"""The die reader, on a serial port."""

import errno
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from drivers.part import denied
from drivers.reader import Lines, _Listener
from drivers.reader.readings import Reading

if TYPE_CHECKING:
    from serial import Serial

CHUNK = 512
REST = 4  # times the work just done, so that a flood takes a fifth of a core at most


class SerialReader:
    def __init__(self, port: str, baud: int = 115200) -> None:
        self.fault: str | None = None
        self._name, self._baud = port, baud
        self._listener = _Listener()
        self._port: Serial | None = None
        self._thread: threading.Thread | None = None
        self._closed = threading.Event()
        self.check()

    def listen(self, on_reading: Callable[[Reading], None]) -> None:
        self._listener.on_reading = on_reading

    def check(self) -> None:
        if self._closed.is_set() or (self._port and not self.fault):
            return
        from serial import Serial

        self._let_go()
        try:
            self._port = port = Serial(self._name, self._baud, exclusive=True)
        except Exception as error:  # termios.error is no OSError, and a bad rate is a ValueError
            self.fault = self._explain(error)
            return
        self.fault = None
        self._thread = threading.Thread(target=self._read, args=[port], name="reader", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._let_go()

    def _let_go(self) -> None:
        if self._port and self._thread:
            self._port.cancel_read()
            self._thread.join()
            with suppress(OSError):
                self._port.close()
        self._port = self._thread = None

    def _read(self, port: "Serial") -> None:
        lines = Lines()
        while not self._closed.is_set():
            began = time.thread_time()
            try:
                chunk = port.read(min(port.in_waiting, CHUNK) or 1)
            except OSError:
                self.fault = self._explain(OSError(errno.ENOENT, "unplugged"))
                return
            for line in lines.feed(chunk):
                self._listener.hear(line)
            if len(chunk) > 1:
                self._closed.wait(REST * (time.thread_time() - began))

    def _explain(self, error: Exception) -> str:
        match getattr(error, "errno", None):
            case errno.ENOENT | errno.ENODEV | errno.ENXIO | errno.EIO:
                return (
                    f"No reader is at {self._name}. Plug it in (or start the camera's service), "
                    "or set port under [reader] to its name in /dev/serial/by-id."
                )
            case errno.EACCES | errno.EPERM:
                return denied(self._name, "dialout")
            case errno.EBUSY | errno.EAGAIN:
                return (
                    f"{self._name} is busy. Close the program that holds it, such as a serial "
                    "monitor or ModemManager."
                )
        return (
            f"{self._name} does not open as a serial port at {self._baud} baud ({error}). "
            "Check port and baud under [reader]."
        )
