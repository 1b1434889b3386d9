"""From the number of players to the first roll."""

from collections.abc import Callable, Mapping
from functools import partial

from core.header import Header
from core.spooky.rules import PLAYERS
from core.spooky.state import State
from firmware.games.spooky import _, seats
from firmware.play.table import Table
from firmware.ui.language import N_
from firmware.ui.pickers import marked, pick_players
from firmware.ui.screen import Choice, Line, Screen, Then, any_number
from firmware.ui.words import all_of, seat, seat_name

STEPS = (
    N_("Shuffle each value apart. Lay the 12 piles in 3 rows of 4, buildings up."),
    N_("Stack the park face down. From the top it costs 1, 2, 2, 2, 3 clues."),
    N_("Shuffle the Grimoire. Put the 3 pets beside the town."),
    N_("Fit the tower on the chest's lid, with the dice and the amulet fragments beside it."),
    N_("Each player takes a house and a reroll token, face up."),
    N_("Who last saw a ghost goes first. Play goes clockwise."),
)

# Sets an option: a seat, and who holds it.
Seater = Callable[[str, str], object]


def new_game(table: Table[State]) -> Screen:
    screen = pick_players(PLAYERS, lambda n: Choice(opens=partial(_step, table, n, {}, 0)))
    against = Choice(
        _("With the tower"), _("play with the tower"), opens=partial(_seats_in_all, table)
    )
    return Screen(screen.title._replace(brief=None), choices=screen.choices, ok=against)


def seats_screen(players: int, options: Mapping[str, str], choose: Seater, ok: Choice) -> Screen:
    choices = [
        seats.seat_choice(options, player)._replace(opens=partial(_holder, options, player, choose))
        for player in range(1, players + 1)
    ]
    return Screen(Line(_("Who plays each seat?")), choices=choices, ok=ok)


def _holder(options: Mapping[str, str], player: int, choose: Seater) -> Screen:
    current = seats.level(options, player) or seats.PERSON
    choices = [
        marked(_(label), holder == current, seats.holder_name(holder))._replace(
            does=partial(choose, seats.seat_option(player), holder), then=Then.BACK
        )
        for holder, label in seats.HOLDERS.items()
    ]
    title = Line(
        _("Who plays {player}?", player=seat(player)),
        _("Who plays {player}?", player=seat_name(player)),
    )
    return Screen(title, choices=choices)


def _seats_in_all(table: Table[State]) -> Screen:
    def choose(players: int) -> Choice:
        options = {seats.seat_option(players): "gentle"}
        onward = partial(_step, table, players, options, 0)
        return Choice(
            "",
            opens=lambda: seats_screen(
                players, options, options.__setitem__, Choice(_("Next"), opens=onward)
            ),
        )

    title = Line(_("Seats in all?"), _("How many seats, the tower's included?"))
    return pick_players(PLAYERS, choose)._replace(title=title)


def _step(table: Table[State], players: int, options: Mapping[str, str], index: int) -> Screen:
    header = Header("spooky", {"players": str(players)})
    start = partial(table.start, header, dict(options))
    play = Choice(_("Play"), _("start the game"), does=start, then=Then.GAME)
    title = Line(
        _("Set-up {step}/{steps}", step=index + 1, steps=len(STEPS)),
        _("Set-up, step {step} of {steps}.", step=index + 1, steps=len(STEPS)),
    )
    lines = [Line(_(STEPS[index]))]
    if index + 1 == len(STEPS):
        order = range(1, players + 1)
        said = _("In order, you are {players}.", players=all_of(list(map(seat_name, order))))
        return Screen(title, [*lines, Line("  ".join(map(seat, order)), said)], ok=play)
    onward = Choice(_("Next"), opens=partial(_step, table, players, options, index + 1))
    legend = Line(_("1-6: next"), _("Any number key: the next step."))
    return Screen(title, lines, any_number(onward), play, legend)
