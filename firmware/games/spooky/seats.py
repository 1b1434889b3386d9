"""Who rolls, and which seats the tower holds. Both are options of the game."""

from collections.abc import Mapping

from firmware.games.spooky import _
from firmware.ui.icons import ICONS
from firmware.ui.language import N_
from firmware.ui.screen import Choice
from firmware.ui.words import seat, seat_name

PERSON = "person"
HOLDERS = {PERSON: N_("Person"), "gentle": N_("Gentle"), "fair": N_("Fair"), "strong": N_("Strong")}
_SAID = {
    PERSON: N_("a person"),
    "gentle": N_("the tower, gentle"),
    "fair": N_("the tower, fair"),
    "strong": N_("the tower, strong"),
}


def seat_option(player: int) -> str:
    return f"seat{player}"


def level(options: Mapping[str, str], player: int) -> str | None:
    """How well the tower plays this seat, or None for a person's."""
    holder = options.get(seat_option(player), PERSON)
    return holder if holder != PERSON and holder in HOLDERS else None


def tower_rolls(options: Mapping[str, str]) -> bool:
    return options.get("dice") == "tower"


def badge(options: Mapping[str, str], player: int) -> str:
    return seat(player) + (ICONS["tower"] if level(options, player) else "")


def seat_choice(options: Mapping[str, str], player: int) -> Choice:
    holder = level(options, player) or PERSON
    return Choice(
        f"{seat(player)} {_(HOLDERS[holder])}", f"{seat_name(player)}, {holder_name(holder)}"
    )


def holder_name(holder: str) -> str:
    return _(_SAID[holder])
