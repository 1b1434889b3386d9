"""Effects, cards and moves, as icons and in words."""

from collections.abc import Iterable

from core.game import Move
from core.position import Position
from core.spooky.box import Card
from core.spooky.rules import Spooky
from core.spooky.state import State
from firmware.games.spooky import _
from firmware.ui.icons import ICONS
from firmware.ui.language import N_
from firmware.ui.screen import Choice
from firmware.ui.words import all_of, seat, seat_name

_ICONS = {
    "take-low": ICONS["take"] + "1-8",
    "take-any": ICONS["take"] + "1-12",
    "flip-low": ICONS["flip"] + "1-8",
    "flip-high": ICONS["flip"] + "9-12",
}
_NAMES = {
    "ghost": N_("ghost"),
    "clue": N_("clue"),
    "amulet": N_("amulet"),
    "reroll": N_("reroll"),
    "replay": N_("play again"),
    "pet": N_("pet"),
    "clock": N_("clock"),
    "grimoire": N_("Grimoire"),
    "take-low": N_("take a low card"),
    "take-any": N_("take any card"),
    "flip-low": N_("flip a low card"),
    "flip-high": N_("flip a high card"),
}
_TWICE = {"ghost+ghost": N_("two ghosts"), "clock+clock": N_("two clocks")}


def rules_of(position: Position[State]) -> Spooky:
    assert isinstance(position.rules, Spooky)
    return position.rules


def card_icons(card: Card) -> str:
    # Those with numbers go last, so that no icon seems to belong to them.
    effects = sorted(card.split("+"), key=lambda effect: effect in _ICONS)
    return "".join(_ICONS.get(effect) or ICONS[effect] for effect in effects)


def card_name(card: Card) -> str:
    if card in _TWICE:
        return _(_TWICE[card])
    return all_of([_(_NAMES[effect]) for effect in card.split("+")])


def icons_of(cards: Iterable[Card]) -> str:
    return " ".join(map(card_icons, cards))


def choice_of(move: Move) -> Choice:
    """The key that plays a move which a player may be asked for."""
    match move.split():
        case ["take", value]:
            label, say = ICONS["take"] + value, _("take the {value}", value=value)
        case ["flip", value]:
            label, say = ICONS["flip"] + value, _("flip the {value}", value=value)
        case ["steal", victim]:
            label = ICONS["pet"] + seat(int(victim))
            say = _("steal a pet from {player}", player=seat_name(int(victim)))
        case ["reveal", card] | ["fix", "photo", card]:
            label, say = card_icons(card), card_name(card)
        case ["reroll"]:
            label, say = _("Reroll"), _("roll again")
        case _:
            label, say = card_icons(move), card_name(move)
    return Choice(label, say, move)
