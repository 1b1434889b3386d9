"""Who holds each seat: a person, a little one or the tower. And who rolls the dice."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from core.spooky.state import State, replaced
from firmware.games.spooky import _
from firmware.play import (
    CREATURES,
    EMBLEMS,
    ICONS,
    N_,
    TOWER,
    Choice,
    Line,
    Option,
    Screen,
    Table,
    Then,
    cast_of,
    choice,
    creature,
    creature_name,
    marked,
    several,
)

PERSON = "person"
# Translators: who plays a seat. Gentle, Fair and Strong are the tower's levels of play.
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
    return cast_of(table.option(CREATURES))[player - 1] in table.preference(
        LITTLE_ONES
    ) and not level(table, player)


def tower_rolls(table: Table[State]) -> bool:
    return table.option(DICE) == "tower"


def badge(table: Table[State], player: int) -> str:
    return sign(creature(player), bool(level(table, player)))


def sign(creature: str, by_tower: bool) -> str:
    """The tower has a sign of its own. When it stands in for a creature, both are shown."""
    return ICONS[creature] + ICONS[TOWER] * (by_tower and creature != TOWER)


def hand_over(table: Table[State], player: int, held: str) -> None:
    """A person who takes the tower's own seat becomes a creature."""
    cast = cast_of(table.option(CREATURES))
    if held == PERSON and cast[player - 1] == TOWER:
        seated = cast[: len(table.position.state.seats)]
        table.set_option(CREATURES, replaced(seated, player - 1, cast[len(seated)]))
    table.set_option(holder(player), held)


def little_one_key(table: Table[State], creature: str, label: str, say: str) -> Choice:
    """It makes a creature a little one, for good, or takes that back."""
    little, name = table.preference(LITTLE_ONES), creature_name(creature)

    def change() -> None:
        table.prefer(LITTLE_ONES, tuple(c for c in EMBLEMS if (c in little) != (c == creature)))
        if creature in little:
            table.announce(Line.spoken(_("{name}, you can manage without me now.", name=name)))
        else:
            table.announce(Line.spoken(_("{name}, I will help you on every turn.", name=name)))

    return marked(label, creature in little, say)._replace(does=change)


def pick_little_ones(table: Table[State], creatures: Sequence[str], done: Choice) -> Screen:
    keys = [little_one_key(table, c, ICONS[c], creature_name(c)) for c in creatures if c != TOWER]
    said = _("Who cannot read yet? I will suggest their moves, and tell them each key.")
    return Screen(Line(_("Who is a little one?"), said), choices=keys, ok=done)


def seat_choice(creature: str, held: str, choose: Callable[[str], Choice]) -> Choice:
    """It opens the question of who plays this seat. `choose` says what an answer does."""
    name = creature_name(creature)
    title = Line.of(lambda who: _("Who plays {player}?", player=who), Line(ICONS[creature], name))
    if creature == TOWER:
        title = Line(_("Who plays my seat?"))
    return Choice(
        f"{ICONS[creature]} {_(HOLDERS[held])}",
        _(_SAID[held]) if creature == TOWER else f"{name}, {_(_SAID[held])}",
        opens=partial(pick_holder, title, list(HOLDERS), held, choose),
    )


def pick_holder(
    title: Line, holders: Sequence[str], current: str | None, choose: Callable[[str], Choice]
) -> Screen:
    choices = [
        choose(held)._replace(label=name.label, say=name.say, then=Then.BACK)
        for held in holders
        for name in [marked(_(HOLDERS[held]), held == current, _(_SAID[held]))]
    ]
    return Screen(title, choices=choices)
