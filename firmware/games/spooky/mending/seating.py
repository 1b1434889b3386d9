"""Players who sit out, come back, or join a game under way."""

from functools import partial

from core.game import Move
from core.spooky.seating import seat_moves
from core.spooky.state import State
from firmware.games.spooky import seats
from firmware.games.spooky.mending import _
from firmware.games.spooky.mending.names import about
from firmware.play import CREATURES, ICONS, N_, Choice, Line, Screen, Table, cast_of, creature_name


def who_plays(table: Table[State]) -> Screen:
    """Each seat lies on its own key, the free one too."""
    moves = {int(move.split()[-1]): move for move in seat_moves(table.position.state)}
    keys = [_key(table, n, moves[n]) if n in moves else None for n in range(1, max(moves) + 1)]
    return Screen(Line(_("Who comes or goes?")), choices=keys)


def _key(table: Table[State], player: int, move: Move) -> Choice:
    if move.startswith("join"):
        return Choice(_("New player"), _("somebody joins"), opens=partial(_newcomer, table, move))
    if move.startswith("sit out"):
        name = about(player, N_("{who} leaves"), N_("{who} sits out"))
    else:
        name = about(player, N_("{who} comes back"), N_("{who} comes back"))
    return Choice(move=move).named(name)


def _newcomer(table: Table[State], move: Move) -> Screen:
    cast, seated = cast_of(table.option(CREATURES)), len(table.position.state.houses)

    def seat_as(creature: str) -> None:
        table.set_option(CREATURES, (*cast[:seated], creature))
        # A mend may have dropped the player who had this seat before, and left it the tower's.
        table.set_option(seats.holder(seated + 1), seats.PERSON)

    keys = [
        Choice(
            ICONS[creature],
            creature_name(creature),
            move,
            does=partial(seat_as, creature),
        )
        for creature in cast[seated:]
    ]
    return Screen(Line(_("Who are you?"), _("Who would you like to be?")), choices=keys)
