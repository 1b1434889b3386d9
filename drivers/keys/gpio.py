"""The keys, each between its pin and ground."""

import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from drivers.keys import KEYS
from drivers.keys.contact import DEBOUNCE, GLITCH, Contact
from drivers.keys.pin_factories import find_factory, name_of
from drivers.part import Fault
from hw.pins import KEY_PINS

POLL = 0.005
PATIENCE = 1.0  # for the thread to end


class _Key:
    def __init__(self, name: str, device: Any, contact: Contact, stir: threading.Event) -> None:
        self.name, self.device, self.contact, self._stir = name, device, contact, stir

    @property
    def reads_down(self) -> bool:
        return not self.device.pin.state

    def on_edge(self, ticks: float, high: int) -> None:
        self.contact.sense(ticks, not high)
        if self.contact.doubtful is not None:
            self._stir.set()


class GpioKeys:
    """The back end reports edges, and one thread takes a second look at each closing.

    It sleeps while no key moves, unless the back end has no edges and must be polled.
    """

    on_pad = False

    def __init__(
        self, pins: Mapping[str, int] = KEY_PINS, factory: Any = None, debounce: float = DEBOUNCE
    ) -> None:
        self.fault: str | None = None
        self.backend = "none"
        self._pins = {key: pins[name] for key, name in zip(KEYS, KEY_PINS, strict=True)}
        self._factory, self._debounce = factory, debounce
        self._on_press: Callable[[str], None] = lambda key: None
        self._keys: list[_Key] = []
        self._thread: threading.Thread | None = None
        self._stir = threading.Event()
        self._closed = False
        self.check()

    @property
    def held(self) -> tuple[str, ...]:
        return tuple(key.name for key in self._keys if key.contact.down)

    def listen(self, on_press: Callable[[str], None]) -> None:
        self._on_press = on_press

    def check(self) -> None:
        if self._closed:
            return
        if self._keys and not self.fault:
            self._guarded(lambda: self._keys[0].reads_down)
            return
        self._release()
        try:
            self._open(self._factory or find_factory())
        except Fault as fault:
            self._release()
            self.fault = str(fault)

    def close(self) -> None:
        self._closed = True
        self._release()

    def _open(self, factory: Any) -> None:
        self.backend = name_of(factory)
        for name, pin in self._pins.items():
            self._claim(name, pin, factory)
        self.fault, step = None, self._await_closing
        if not self._watch_edges():
            self.backend, step = f"{self.backend}, polled", self._poll
        self._thread = threading.Thread(target=self._work, args=(step,), name="keys", daemon=True)
        self._thread.start()

    def _claim(self, name: str, pin: int, factory: Any) -> None:
        from gpiozero import InputDevice  # a Button's hold thread would wake us all day

        try:
            device = InputDevice(pin, pull_up=True, pin_factory=factory)
            down = not device.pin.state
        except Exception as error:  # each back end has errors of its own
            raise Fault(
                f"GPIO{pin}, for key {name}, cannot be used ({error}). Stop the program or remove "
                "the overlay that holds it, or choose another pin under [keys]."
            ) from None
        contact = Contact(down, self._debounce, factory.ticks_diff, lambda: self._on_press(name))
        self._keys.append(_Key(name, device, contact, self._stir))

    def _watch_edges(self) -> bool:
        """False where edge detection fails, as RPi.GPIO's does from kernel 6.6 on."""
        try:
            for key in self._keys:
                key.device.pin.edges = "both"
                key.device.pin.when_changed = key.on_edge
        except Exception:
            self._ignore_edges()
            return False
        return True

    def _ignore_edges(self) -> None:
        for key in self._keys:
            with suppress(Exception):
                key.device.pin.when_changed = None

    def _work(self, step: Callable[[], None]) -> None:
        while self._thread is threading.current_thread() and not self.fault:
            self._guarded(step)

    def _guarded(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Exception as error:
            self.fault = f"The keys can no longer be read ({error}). If this lasts, reboot."

    def _await_closing(self) -> None:
        self._stir.wait()
        self._stir.clear()
        closings = [(key, key.contact.doubtful) for key in self._keys]
        time.sleep(GLITCH)
        for key, closed in closings:
            # The pin itself is asked, since the edge that ends a spike may still be on its way.
            if closed is not None and key.reads_down:
                key.contact.confirm(closed)

    def _poll(self) -> None:
        moved = [key for key in self._keys if key.reads_down != key.contact.down]
        time.sleep(POLL)
        for key in moved:
            if key.reads_down != key.contact.down:
                ticks = key.device.pin_factory.ticks()
                key.contact.sense(ticks, not key.contact.down)
                key.contact.confirm(ticks)

    def _release(self) -> None:
        thread, self._thread = self._thread, None
        self._stir.set()
        if thread:
            thread.join(PATIENCE)
        self._ignore_edges()
        while self._keys:
            with suppress(Exception):
                self._keys.pop().device.close()
