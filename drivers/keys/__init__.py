"""The nine keys: wired to pins, on number pads, or both."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from drivers.part import MockPart, Part

KEYS = ("1", "2", "3", "4", "5", "6", "back", "menu", "ok")


class Keys(Part, Protocol):
    """Reports presses, and nothing else: one for each time that a finger comes down.

    Bounces and spikes end in the driver, and a held key does not repeat. The callback comes on a
    thread of the driver's, so it should only enqueue.
    """

    @property
    def backend(self) -> str:
        """What reads the pins, for the log."""

    @property
    def on_pad(self) -> bool:
        """Whether the keys in the player's hand are a number pad, with 1 2 3 below 4 5 6."""

    def listen(self, on_press: Callable[[str], None]) -> None:
        """Call back, from any thread, with one of KEYS as it goes down."""


class AllKeys:
    """Wired keys and pads as one part, which is at fault only while none of them works.

    Either is false while it is not fitted.
    """

    def __init__(self, wired: Keys, pads: Keys) -> None:
        self.wired, self.pads = wired, pads
        self._last_used: Keys | None = None

    @property
    def _fitted(self) -> list[Keys]:
        return [keys for keys in (self.pads, self.wired) if keys]

    @property
    def fault(self) -> str | None:
        faults = [keys.fault or "" for keys in self._fitted]
        return " ".join(faults) if faults and all(faults) else None

    @property
    def backend(self) -> str:
        return " and ".join(keys.backend for keys in reversed(self._fitted)) or "none"

    @property
    def on_pad(self) -> bool:
        if self._last_used:
            return self._last_used.on_pad
        return bool(self.pads) and not (self.wired and self.pads.fault)

    def listen(self, on_press: Callable[[str], None]) -> None:
        def pressed(keys: Keys, key: str) -> None:
            self._last_used = keys
            on_press(key)

        for keys in (self.wired, self.pads):
            keys.listen(partial(pressed, keys))

    def check(self) -> None:
        for keys in self._fitted:
            keys.check()

    def close(self) -> None:
        for keys in self._fitted:
            keys.close()


class MockKeys(MockPart):
    backend = "mock"
    on_pad = False

    def __init__(self) -> None:
        self._on_press: Callable[[str], None] = lambda key: None

    def listen(self, on_press: Callable[[str], None]) -> None:
        self._on_press = on_press

    def press(self, key: str) -> None:
        if key not in KEYS:
            raise ValueError(f"no such key: {key!r}")
        self._on_press(key)

    def close(self) -> None:
        super().close()
        self.listen(lambda key: None)
