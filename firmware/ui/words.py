"""Words that every game shares: icons read aloud, seats and lists."""

import re
from collections.abc import Mapping, Sequence

from firmware.ui.icons import EMBLEMS, ICONS, OWN_ICONS
from firmware.ui.language import N_, _
from firmware.ui.screen import Line

_WORDS = {
    "owl": N_("Owl"),
    "cat": N_("Cat"),
    "bat": N_("Bat"),
    "spider": N_("Spider"),
    "moon": N_("Moon"),
    "pumpkin": N_("Pumpkin"),
    "ghost": N_("ghost"),
    "pet": N_("pet"),
    "clue": N_("clue"),
    "amulet": N_("amulet"),
    "clock": N_("clock"),
    "reroll": N_("reroll"),
    "replay": N_("replay"),
    "grimoire": N_("Grimoire"),
    "take": N_("Take"),
    "flip": N_("Flip"),
    "park": N_("park"),
    "tower": N_("tower"),
    "doom": N_("doom"),
    "top": N_("top"),
    "bottom": N_("bottom"),
    "warning": N_("warning"),
    "tick": N_("ok"),
    "back": N_("back"),
    "menu": N_("menu"),
}
_NAMES = {icon: name for name, icon in ICONS.items()}
_ICON = re.compile("[\ue000-\uefff]")


_cast: Sequence[str] = EMBLEMS
_own_names: Mapping[str, str] = {}


def use_cast(creatures: Sequence[str] = (), names: Mapping[str, str] | None = None) -> None:
    """Who sits where from now on, and the names that the owner has given the creatures."""
    global _cast, _own_names
    _cast, _own_names = cast_of(creatures), names or {}


def cast_of(creatures: Sequence[str]) -> tuple[str, ...]:
    """The creature of each seat. Seats beyond those given take the ones that are left."""
    return tuple(dict.fromkeys((*creatures, *EMBLEMS)))


def in_words(text: str) -> str:
    """The text with each icon as its word."""
    spaced = _ICON.sub(_word, text).replace("\xad", "")
    return " ".join(spaced.split()).replace(" ,", ",").replace(" .", ".")


def _word(match: re.Match[str]) -> str:
    if own := OWN_ICONS.get(match[0]):
        return f" {own.word()} "
    name = _NAMES.get(match[0], "")
    return f" {_word_for(name) if name in _WORDS else name.removeprefix('die')} "


def creature(player: int) -> str:
    return _cast[player - 1]


def creature_name(creature: str) -> str:
    """The tower can take a seat too, under its own sign."""
    return _("the tower") if creature == "tower" else _word_for(creature)


def _word_for(icon: str) -> str:
    return _own_names.get(icon) or _(_WORDS[icon])


def emblem(player: int) -> str:
    return ICONS[creature(player)]


def seat(player: int) -> str:
    """A player, for the eye. A seat's number would run into the cards' values."""
    return emblem(player)


def seat_name(player: int) -> str:
    """A player, for the ear."""
    return creature_name(creature(player))


def who(player: int) -> Line:
    """A player, for both."""
    return Line(seat(player), seat_name(player))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def all_of(items: Sequence[object]) -> str:
    *rest, last = map(str, items)
    return _("{some} and {last}", some=", ".join(rest), last=last) if rest else last


def one_of(items: Sequence[object]) -> str:
    *rest, last = map(str, items)
    return _("{some} or {last}", some=", ".join(rest), last=last) if rest else last
