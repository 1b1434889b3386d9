"""The die reader, on a serial port."""

import errno
import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from drivers.part import denied
from drivers.reader.hearing import Allowance, Heard, Lines, Listener
from drivers.reader.readings import Reading

if TYPE_CHECKING:
    from serial import Serial

log = logging.getLogger(__name__)

CHUNK = 512
REST = 4  # times the work just done, so that a flood takes a fifth of a core at most
# Each reading costs the loop a redraw. Past so many at once, it gets one in so many seconds.
BURST, PACE = 100, 0.05
PATIENCE = 1.0  # seconds for the thread to end


class SerialReader:
    """Listens on a thread of its own, and opens the port again when it comes back.

    `starting` is for a port that a service offers: the seconds that it may take to appear.
    """

    def __init__(
        self,
        port: str,
        baud: int = 115200,
        form: str = "",
        clock: Callable[[], float] = time.monotonic,
        starting: float = 0,
    ) -> None:
        self._name, self._baud, self._form, self._clock = port, baud, form, clock
        self._fault: str | None = None
        self._service, self._due_at = starting > 0, clock() + starting
        self._lately: str | None = None  # the fault before this check
        self._on_reading: Callable[[Reading], None] = lambda reading: None
        self._awaited = 0
        self._lines, self._listener = Lines(), Listener()
        self._may_pass = Allowance(BURST, PACE, clock)
        self._port: Serial | None = None
        self._thread: threading.Thread | None = None
        self._closed = threading.Event()
        self.check()

    @property
    def fault(self) -> str | None:
        if self._service and self._clock() < self._due_at:
            return None
        return self._fault or self._listener.trouble or self._lately

    @property
    def heard(self) -> Sequence[Heard]:
        return [*self._listener.heard, *self._lines.unended]

    def listen(self, on_reading: Callable[[Reading], None]) -> None:
        self._on_reading = on_reading

    def expect(self, dice: int) -> None:
        self._awaited = dice

    def check(self) -> None:
        # A service's port may open though its camera is missing, which it takes a moment to say.
        self._lately = self.fault if self._service and self._fault else None
        if self._closed.is_set() or (self._port and not self._fault):
            return
        self._let_go()
        try:
            from serial import Serial

            self._port = port = Serial(self._name, self._baud, exclusive=True)
        except Exception as error:  # termios.error is no OSError, and a bad rate is a ValueError
            self._fault = self._explain(error)
            return
        self._lines, self._listener = Lines(), Listener(self._form, self._clock)
        self._fault, self._due_at = None, float("-inf")
        self._thread = threading.Thread(target=self._run, args=[port], name="reader", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._let_go()

    def _let_go(self) -> None:
        if self._port and self._thread:
            with suppress(OSError):
                self._port.cancel_read()
            self._thread.join(PATIENCE)
            if self._thread.is_alive():
                log.warning("The reader's thread did not end, and is left behind.")
            with suppress(OSError):
                self._port.close()
        self._port = self._thread = None

    def _run(self, port: "Serial") -> None:
        try:
            while not self._closed.is_set():
                self._read(port)
        except OSError:
            self._fault = self._explain(OSError(errno.ENOENT, "unplugged"))
        except Exception as error:
            log.exception("The reader's thread failed.")
            self._fault = f"Listening to {self._name} failed ({error!r}). It is opened again."

    def _read(self, port: "Serial") -> None:
        began = time.thread_time()
        chunk = port.read(min(port.in_waiting, CHUNK) or 1)
        lines = self._lines.feed(chunk)
        readings = [each for line in lines for each in self._listener.hear(line, self._awaited)]
        rest = REST * (time.thread_time() - began) if len(chunk) > 1 else 0
        if not self._may_pass.take(len(readings)):
            readings, rest = readings[-1:], max(rest, PACE)
            self._may_pass.take()
        for reading in readings:
            self._on_reading(reading)
        if rest:
            self._closed.wait(rest)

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
