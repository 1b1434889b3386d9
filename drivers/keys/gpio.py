"""The keys, each between its pin and ground."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from drivers.keys import KEYS
from drivers.keys.pin_factories import find_factory, name_of
from drivers.part import Fault
from hw.pins import KEY_PINS

DEBOUNCE = 0.02
GLITCH = 0.004  # lgpio alone can drop spikes shorter than this, such as a servo's
POLL = 0.01


class _Contact:
    """A press is a fall after the pin has stayed high a while.

    That acts at the first edge, needs no timer, and is the same on every back end, whereas
    gpiozero's `bounce_time` means something else on each.
    """

    def __init__(self, key: str, device: Any, on_press: Callable[[str], None]) -> None:
        self.key, self.device, self._on_press = key, device, on_press
        self.down = not device.pin.state
        self._released: float | None = None

    def sense(self, ticks: float, high: int) -> None:
        if self.down != bool(high):
            return
        self.down = not high
        if high:
            self._released = ticks
        elif self._released is None or self._since_release(ticks) >= DEBOUNCE:
            self._on_press(self.key)

    def _since_release(self, ticks: float) -> float:
        return float(self.device.pin_factory.ticks_diff(ticks, self._released))


class GpioKeys:
    def __init__(self, pins: Mapping[str, int] = KEY_PINS, factory: Any = None) -> None:
        self.fault: str | None = None
        self.backend = "none"
        self._pins = {key: pins[name] for key, name in zip(KEYS, KEY_PINS, strict=True)}
        self._factory = factory
        self._on_press: Callable[[str], None] = lambda key: None
        self._contacts: list[_Contact] = []
        self._poller: threading.Thread | None = None
        self._closed = threading.Event()
        self.check()

    @property
    def held(self) -> tuple[str, ...]:
        return tuple(contact.key for contact in self._contacts if contact.down)

    def listen(self, on_press: Callable[[str], None]) -> None:
        self._on_press = on_press

    def check(self) -> None:
        if (self._contacts and not self.fault) or self._closed.is_set():
            return
        self._release()
        try:
            self._open(self._factory or find_factory())
        except Fault as fault:
            self._release()
            self.fault = str(fault)

    def close(self) -> None:
        self._closed.set()
        if self._poller:
            self._poller.join()
        self._release()

    def _open(self, factory: Any) -> None:
        self.backend = name_of(factory)
        for key, pin in self._pins.items():
            self._claim(key, pin, factory)
        self.fault = None
        if not self._watch_edges():
            self.backend += ", polled"
            self._poller = threading.Thread(target=self._poll, name="keys", daemon=True)
            self._poller.start()

    def _claim(self, key: str, pin: int, factory: Any) -> None:
        from gpiozero import InputDevice  # a Button's hold thread would wake us all day

        try:
            device = InputDevice(pin, pull_up=True, pin_factory=factory)
            self._contacts.append(_Contact(key, device, lambda key: self._on_press(key)))
        except Exception as error:  # each back end has errors of its own
            raise Fault(
                f"GPIO{pin}, for key {key}, cannot be used ({error}). Stop the program or remove "
                "the overlay that holds it, or choose another pin under [keys]."
            ) from None

    def _watch_edges(self) -> bool:
        """False where edge detection fails, as RPi.GPIO's does from kernel 6.6 on."""
        try:
            for contact in self._contacts:
                pin = contact.device.pin
                pin.bounce = GLITCH if self.backend == "lgpio" else None
                pin.edges = "both"
                pin.when_changed = contact.sense
        except Exception:
            for contact in self._contacts:
                with suppress(Exception):
                    contact.device.pin.when_changed = None
            return False
        return True

    def _poll(self) -> None:
        try:
            while not self._closed.wait(POLL):
                for contact in self._contacts:
                    contact.sense(contact.device.pin_factory.ticks(), contact.device.pin.state)
        except Exception as error:
            self.fault = f"The keys can no longer be read ({error}). If this lasts, reboot."

    def _release(self) -> None:
        while self._contacts:
            device = self._contacts.pop().device
            with suppress(Exception):
                device.pin.when_changed = None
            with suppress(Exception):
                device.close()
