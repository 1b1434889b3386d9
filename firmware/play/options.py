"""Typed access to what is stored as text: a game's options, and the table's preferences."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

from firmware.ui.icons import EMBLEMS
from firmware.ui.language import LANGUAGES

T = TypeVar("T")


class Option(NamedTuple, Generic[T]):
    name: str
    default: T
    # Raises ValueError or KeyError for text that is no value of this option.
    read: Callable[[str], T]
    write: Callable[[T], str] = str

    def of(self, *layers: Mapping[str, str]) -> T:
        """The first sound value in these layers. What is stored may be damaged."""
        for layer in layers:
            try:
                return self.read(layer[self.name])
            except (KeyError, ValueError):
                continue
        return self.default

    def set_to(self, value: T) -> dict[str, str]:
        return {self.name: self.write(value)}


def choice(name: str, values: Iterable[T], default: T) -> Option[T]:
    return Option(name, default, {str(value): value for value in values}.__getitem__)


def switch(name: str, default: bool = False) -> Option[bool]:
    return choice(name, (True, False), default)


def several(name: str, values: Iterable[T], default: tuple[T, ...] = ()) -> Option[tuple[T, ...]]:
    known = {str(value): value for value in values}
    return Option(
        name,
        default,
        lambda text: tuple(known[word] for word in text.split()),
        lambda chosen: " ".join(map(str, chosen)),
    )


STEPS = range(1, 6)

LANGUAGE = choice("language", LANGUAGES, "en")
VOICE = choice("voice", ("off", "learning", "brief", "full"), "learning")
VOLUME = choice("volume", STEPS, 3)
SPEED = choice("speed", STEPS, 3)
SHOW = switch("show", True)
# Both a preference and an option of each game, which serves while nobody has a preference.
KEYS = choice("keys", ("places", "numbers"), "places")
# An option of each game: who sits where, from seat 1.
CREATURES = several("creatures", (*EMBLEMS, "tower"))
