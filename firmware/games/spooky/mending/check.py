"""Check the table: what the tower counts, a screen at a time, with a key to set each count."""

from collections.abc import Callable
from functools import partial

from core.game import Move
from core.spooky.box import VALUES
from core.spooky.corrections import allowed
from core.spooky.state import State
from firmware.games.spooky.cards import card_icons, card_name, rules_of
from firmware.games.spooky.mending import _, memory
from firmware.games.spooky.mending.names import about, count_in, count_of, holding, notch_name
from firmware.play import (
    N_,
    Choice,
    Line,
    Screen,
    Table,
    Then,
    all_of,
    marked,
    pick_number,
    seat,
    seat_name,
)

_HOW_MANY = {
    "town": N_("Cards on pile {value}?"),
    "cards": N_("How many {value}s?"),
    "park": N_("Cards in the park?"),
    "grimoire": N_("Grimoire cards?"),
    "ghosts": N_("Ghosts, with pets?"),
    "pets": N_("How many pets?"),
    "clues": N_("How many clues?"),
    "amulets": N_("How many fragments?"),
}


def walk(table: Table[State], index: int = 0) -> Screen:
    stops: list[Callable[[], Screen]] = [
        partial(_town, table, VALUES[:6]),
        partial(_town, table, VALUES[6:]),
        *(partial(_house, table, player) for player in table.position.state.seats),
        partial(_middle, table),
    ]
    screen = stops[index]()
    if not index:
        how = _("Press the key of any count that is wrong.")
        screen = screen._replace(title=screen.title._replace(say=f"{how} {screen.title.say}"))
    if index + 1 == len(stops):
        return screen._replace(ok=Choice(_("Done"), _("all is right"), then=Then.GAME))
    onward = partial(walk, table, index + 1)
    return screen._replace(ok=Choice(_("Next"), _("all is right"), opens=onward))


def turn(table: Table[State]) -> Screen:
    seats = table.position.state.seats
    keys = [Choice(seat(player), seat_name(player), f"fix player {player}") for player in seats]
    return Screen(Line(_("Who rolls next?")), choices=keys)


def notches(dial: tuple[str, ...], current: int) -> Screen:
    """Midnight comes last, so that each other notch lies on its own key."""
    choices = []
    for notch in (*range(1, len(dial)), 0):
        label = f"{notch}{card_icons(dial[notch])}"
        say = f"{notch_name(notch)}, {card_name(dial[notch])}"
        choices.append(marked(label, notch == current, say)._replace(move=f"fix clock {notch}"))
    return Screen(Line(_("Where is the hand?")), choices=choices)


def _town(table: Table[State], values: range) -> Screen:
    span = {"first": values[0], "last": values[-1]}
    title = Line(_("Cards on piles {first}-{last}", **span), _("The town."))
    return Screen(title, choices=[count_key(table, "town", value) for value in values])


def _house(table: Table[State], player: int) -> Screen:
    house = table.position.state.houses[player - 1]
    keys = [
        count_key(table, what, player)._replace(say=holding(house, what))
        for what in ("ghosts", "pets", "clues", "amulets")
    ]
    token = count_of("token", house.reroll)
    keys.append(Choice(token.text, token.say, _fix("token", player, int(not house.reroll))))
    held = [value for value in VALUES for _card in range(house.cards[value - 1])]
    said = _("the cards {values}", values=all_of(held)) if held else _("no card")
    keys.append(Choice(_("Cards"), said, opens=partial(_cards, table, player)))
    shown = _("Cards: {values}", values=" ".join(map(str, held))) if held else _("No card")
    title = about(player, N_("{who} holds"), N_("What {who} holds."))
    return Screen(title, [Line.shown(shown)], [key._replace(then=Then.STAY) for key in keys])


def _cards(table: Table[State], player: int) -> Screen:
    keys = [count_key(table, "cards", player, value) for value in VALUES]
    return Screen(Line(_("Which value?")), choices=keys)


def _middle(table: Table[State]) -> Screen:
    keys = [count_key(table, what) for what in ("park", "grimoire", "clock")]
    if table.preference(memory.PHOTOS):
        said = _("forget the photos that I was told to remember")
        keys.append(Choice(_("Forget photos"), said, does=partial(memory.forget, table)))
    return Screen(Line(_("The rest"), _("The rest of the table.")), choices=keys)


def count_key(table: Table[State], what: str, *where: int) -> Choice:
    value = where[-1] if what in ("town", "cards") else 0
    count = count_of(what, count_in(table.position.state, what, *where), value)
    return Choice(opens=partial(_set, table, what, *where)).named(count)


def _set(table: Table[State], what: str, *where: int) -> Screen:
    """Each number leads back to the walk."""
    state, box = table.position.state, rules_of(table.position).box
    current = count_in(state, what, *where)
    if what == "clock":
        screen = notches(box.dial, current)
    else:
        title = Line(_(_HOW_MANY[what], value=where[-1] if where else 0))
        numbers = allowed(box, state, what, *where)
        screen = pick_number(title, numbers, current, partial(_fix, what, *where))
    return screen._replace(choices=[key and key._replace(then=Then.BACK) for key in screen.choices])


def _fix(what: str, *numbers: int) -> Move:
    return " ".join(map(str, ("fix", what, *numbers)))
