"""The die reader, on a serial port."""

from collections.abc import Callable, Sequence
from typing import Protocol

from drivers.part import MockPart, Part
from drivers.reader.hearing import Heard, Listener
from drivers.reader.readings import Reading


class Reader(Part, Protocol):
    """Anything that sees dice fall, and says what they show."""

    def listen(self, on_reading: Callable[[Reading], None]) -> None:
        """Call back, from any thread, for each line that is neither noise nor a repeat."""

    def expect(self, dice: int) -> None:
        """How many dice make a roll now, or 0. It tells a double from a line that is repeated."""

    @property
    def heard(self) -> Sequence[Heard]:
        """The last few lines, oldest first, and how each was taken."""


class MockReader(MockPart):
    """No time passes for it, so no line is a repeat or boot talk."""

    def __init__(self, form: str = "") -> None:
        self._listener = Listener(form)
        self._on_reading: Callable[[Reading], None] = lambda reading: None

    def listen(self, on_reading: Callable[[Reading], None]) -> None:
        self._on_reading = on_reading

    def expect(self, dice: int) -> None:
        """Every line counts."""

    @property
    def heard(self) -> Sequence[Heard]:
        return self._listener.heard

    def send(self, line: str) -> None:
        if not self.closed:
            for reading in self._listener.hear(line):
                self._on_reading(reading)
