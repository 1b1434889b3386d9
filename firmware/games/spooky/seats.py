"""Who rolls, and which seats the tower holds. Both are options of the game."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from core.spooky.state import State
from firmware.games.spooky import _
from firmware.play import (
    CREATURES,
    EMBLEMS,
    ICONS,
    N_,
    Choice,
    Line,
    Option,
    Screen,
    Table,
    Then,
    cast_of,
    choice,
    creature_name,
    marked,
    seat,
    several,
)

PERSON = "person"
HOLDERS = {PERSON: N_("Person"), "gentle": N_("Gentle"), "fair": N_("Fair"), "strong": N_("Strong")}
_SAID = {
    PERSON: N_("a person"),
    "gentle": N_("the gentle tower"),
    "fair": N_("the fair tower"),
    "strong": N_("the strong tower"),
}
DICE = choice("dice", ("table", "tower"), "table")
# A preference: the creatures of children who cannot read yet.
LITTLE_ONES = several("little ones", EMBLEMS)


def holder(player: int) -> Option[str]:
    return choice(f"seat{player}", HOLDERS, PERSON)


def level(table: Table[State], player: int) -> str | None:
    """How well the tower plays this seat, or None for a person's."""
    return levels(table.options, [player]).get(player)


def levels(options: Mapping[str, str], players: Sequence[int]) -> dict[int, str]:
    """Of the seats that the tower holds."""
    return {player: held for player in players if (held := holder(player).of(options)) != PERSON}


def is_little(table: Table[State], player: int) -> bool:
    """Whether a little one plays this seat."""
    creature = cast_of(table.option(CREATURES))[player - 1]
    return creature in table.preference(LITTLE_ONES) and not level(table, player)


def tower_rolls(table: Table[State]) -> bool:
    return table.option(DICE) == "tower"


def badge(table: Table[State], player: int) -> str:
    return seat(player) + (ICONS["tower"] if level(table, player) else "")


def seat_choice(creature: str, held: str, choose: Callable[[str], Choice]) -> Choice:
    """It opens the question of who plays this seat. `choose` says what an answer does."""
    name = creature_name(creature)
    title = Line(
        _("Who plays {player}?", player=ICONS[creature]), _("Who plays {player}?", player=name)
    )
    return Choice(
        f"{ICONS[creature]} {_(HOLDERS[held])}",
        f"{name}, {_(_SAID[held])}",
        opens=partial(pick_holder, title, list(HOLDERS), held, choose),
    )


def pick_holder(
    title: Line, holders: Sequence[str], current: str | None, choose: Callable[[str], Choice]
) -> Screen:
    choices = []
    for held in holders:
        label, say, *_rest = marked(_(HOLDERS[held]), held == current, _(_SAID[held]))
        choices.append(choose(held)._replace(label=label, say=say, then=Then.BACK))
    return Screen(title, choices=choices)
