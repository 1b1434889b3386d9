"""The nine keys, each between its pin and ground."""

from collections.abc import Callable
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

    def listen(self, on_press: Callable[[str], None]) -> None:
        """Call back, from any thread, with one of KEYS as it goes down."""


class MockKeys(MockPart):
    backend = "mock"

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
