"""Effects and cards, as icons and in words."""

from collections import Counter

from core.position import Position
from core.spooky.box import Card
from core.spooky.rules import Spooky
from core.spooky.state import State
from firmware.games.spooky import _
from firmware.play import ICONS, N_, Lesson, all_of

# Seconds of hesitation over a choice, after which it is explained again.
PATIENCE = 15

_ICONS = {
    "take-low": ICONS["take"] + "1-8",
    "take-any": ICONS["take"] + "1-12",
    "flip-low": ICONS["flip"] + "1-8",
    "flip-high": ICONS["flip"] + "9-12",
}
# Each fits after "It shows".
_NAMES = {
    "ghost": N_("a ghost"),
    "clue": N_("a clue"),
    "amulet": N_("a fragment"),
    "reroll": N_("a reroll"),
    "replay": N_("another turn"),
    "pet": N_("a pet"),
    "clock": N_("a clock"),
    "grimoire": N_("the Grimoire"),
    "take-low": N_("a small card to take"),
    "take-any": N_("any card to take"),
    "flip-low": N_("a small card to flip"),
    "flip-high": N_("a big card to flip"),
}
_TWICE = {"ghost": N_("two ghosts"), "clock": N_("two clocks")}


def rules_of(position: Position[State]) -> Spooky:
    assert isinstance(position.rules, Spooky)
    return position.rules


def lesson(name: str, player: int = 0, times: int = 1) -> Lesson:
    return Lesson(f"spooky {name}", player, times)


def choosing(name: str, player: int, times: int = 1) -> Lesson:
    """The lesson of a screen that offers a choice."""
    return Lesson(f"spooky {name}", player, times, PATIENCE)


def card_icons(card: Card) -> str:
    # Those with numbers go last, so that no icon seems to belong to them.
    effects = sorted(card.split("+"), key=lambda effect: effect in _ICONS)
    return "".join(_ICONS.get(effect) or ICONS[effect] for effect in effects)


def card_name(card: Card) -> str:
    names = []
    for effect, count in Counter(card.split("+")).items():
        twice = count == 2 and effect in _TWICE
        names += [_(_TWICE[effect])] if twice else [_(_NAMES[effect])] * count
    return all_of(names)
