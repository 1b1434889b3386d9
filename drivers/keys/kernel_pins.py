"""A gpiozero pin factory for inputs, which sleeps on the kernel's GPIO device.

lgpio's thread polls over a thousand times a second. Of the libraries on the same device, only
python-periphery needs no compiler on both 32-bit and 64-bit systems.
"""

import os
import select
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from gpiozero import PinInvalidFunction
from gpiozero.pins.local import LocalPiFactory, LocalPiPin
from periphery import GPIO

_BIASES = {"up": "pull_up", "down": "pull_down", "floating": "disable"}


class _Watcher:
    """One thread for all lines, so that edges keep their order however late they are read."""

    def __init__(self) -> None:
        self.failure: Exception | None = None
        self._pins: dict[int, KernelPin] = {}
        self._lock = threading.Lock()
        self._stop = os.eventfd(0)
        self._ready = select.epoll()
        self._ready.register(self._stop, select.EPOLLIN)
        threading.Thread(target=self._watch, name="pins", daemon=True).start()

    def add(self, pin: "KernelPin") -> None:
        with self._lock:
            self._pins[pin.line.fd] = pin
            self._ready.register(pin.line.fd, select.EPOLLIN)

    def remove(self, pin: "KernelPin") -> None:
        with self._lock:
            del self._pins[pin.line.fd]
            self._ready.unregister(pin.line.fd)

    @property
    def idle(self) -> bool:
        return not self._pins

    def close(self) -> None:
        os.eventfd_write(self._stop, 1)

    def _watch(self) -> None:
        while self._stop not in dict(self._ready.poll()):
            try:
                with self._lock:
                    edges = sorted(self._edges(), key=lambda edge: edge[0])
                for stamp, high, pin in edges:
                    pin.changed(stamp, high)
            except Exception as error:
                self.failure = error
                select.select([self._stop], [], [])
        self._ready.close()
        os.close(self._stop)

    def _edges(self) -> Iterator[tuple[float, bool, "KernelPin"]]:
        # periphery asks for the time of day, which jumps when a Pi finds the network.
        offset = time.monotonic() - time.time()
        while pins := [self._pins[fd] for fd, _ in self._ready.poll(0) if fd in self._pins]:
            for pin in pins:
                event = pin.line.read_event()
                yield event.timestamp / 1e9 + offset, event.edge == "rising", pin


class KernelFactory(LocalPiFactory):  # type: ignore[misc]
    def __init__(self, chip: Path) -> None:
        super().__init__()
        self.chip, self.pin_class = chip, KernelPin
        self.watcher: _Watcher | None = None

    def watch(self, pin: "KernelPin") -> None:
        self.watcher = self.watcher or _Watcher()
        self.watcher.add(pin)

    def unwatch(self, pin: "KernelPin") -> None:
        if self.watcher:
            with suppress(KeyError):  # its edges had been refused
                self.watcher.remove(pin)
            if self.watcher.idle:
                self.watcher.close()
                self.watcher = None


class KernelPin(LocalPiPin):  # type: ignore[misc]
    """It holds its line from the first use until `close`, and may be used again afterwards."""

    def __init__(self, factory: KernelFactory, info: Any) -> None:
        super().__init__(factory, info)
        self._line: Any = None
        self._pull, self._edges = "floating", "both"

    @property
    def line(self) -> Any:
        if self._line is None:
            chip, bias = str(self.factory.chip), _BIASES[self._pull]
            self._line = GPIO(chip, self._number, "in", bias=bias, label="towerkeeper")
        return self._line

    def changed(self, ticks: float, high: bool) -> None:
        with self._when_changed_lock:
            if self._when_changed:
                self._call_when_changed(ticks, high)

    def close(self) -> None:
        self.when_changed = None
        if self._line:
            self._line.close()
        self._line, self._pull = None, "floating"

    def _get_function(self) -> str:
        return "input"

    def _set_function(self, value: str) -> None:
        if value != "input":
            raise PinInvalidFunction(f"{self!r} can only be an input")

    def _get_state(self) -> bool:
        """A pin whose edges no longer arrive must not seem to work."""
        if self.factory.watcher and self.factory.watcher.failure:
            raise self.factory.watcher.failure
        return bool(self.line.read())

    def _get_pull(self) -> str:
        return self._pull

    def _set_pull(self, value: str) -> None:
        listener = self.when_changed
        self.close()
        self._pull, self.when_changed = value, listener
        self._get_state()

    def _get_edges(self) -> str:
        return self._edges

    def _set_edges(self, value: str) -> None:
        listener, self.when_changed = self.when_changed, None
        self._edges, self.when_changed = value, listener

    def _enable_event_detect(self) -> None:
        self.line.edge = self._edges
        self.factory.watch(self)

    def _disable_event_detect(self) -> None:
        self.factory.unwatch(self)
        self._line.close()  # with it go the edges that were not read
        self._line = None
