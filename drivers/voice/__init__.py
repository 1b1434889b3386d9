"""The voice: sentences and sounds, which never hold anything up."""

from collections import deque
from collections.abc import Sequence
from typing import Protocol

from drivers.part import MockPart, Part
from drivers.voice.sounds import Sound


class Voice(Part, Protocol):
    """Speaks on threads of its own. No wait for it is endless: `speaking` always ends."""

    @property
    def speaking(self) -> bool: ...

    def say(self, parts: Sequence[str | Sound], language: str, *, interrupt: bool = True) -> None:
        """Return at once. `interrupt` cuts off what is playing, even with no parts."""

    def tune(self, volume: int, speed: int) -> None:
        """Each from 1 to 5."""


class MockVoice(MockPart):
    """Has always finished speaking, and keeps the last that it was given."""

    speaking = False

    def __init__(self) -> None:
        self.heard: deque[str | Sound] = deque(maxlen=200)
        self.volume = self.speed = 3

    def say(self, parts: Sequence[str | Sound], language: str, *, interrupt: bool = True) -> None:
        self.heard.extend(parts)

    def tune(self, volume: int, speed: int) -> None:
        self.volume, self.speed = volume, speed
