"""Clock keeper: Spooky Tower's clock, and as much of its race as the table cares to tell.

There are no turns: each move names its player. The events are Spooky Tower's, but a `pet` is
"anywhere" if the tower does not know whether it is taken or stolen.
"""

from collections.abc import Sequence

from core.errors import IllegalMove
from core.game import OVER, Event, Move, verb
from core.header import Header
from core.notation import read_words, require_within
from core.spooky import corrections, seating
from core.spooky.moves import effect_moves
from core.spooky.rules import Spooky
from core.spooky.state import AMULETS_TO_WIN, State
from core.spooky.turn import Turn

SHAPES = (
    *(f"{what} N" for what in ("clock", "ghost", "pet", "steal", "fix clock")),
    *(f"fix {what} N N" for what in ("amulets", "ghosts", "pets")),
    *seating.SHAPES,
)
_OF_GHOSTS = ("ghost", "pet", "fix ghosts", "fix pets")
ANYWHERE = "anywhere"


class Tally(State):
    __slots__ = ()

    def wins(self, player: int) -> bool:
        if counts_ghosts(self):
            return super().wins(player)
        return self.houses[player - 1].amulets >= AMULETS_TO_WIN


def counts_ghosts(state: State) -> bool:
    """Whether the table has told of a ghost or a pet. Till then the dial's are noted in silence."""
    return bool(state.variant)


class ClockKeeper(Spooky):
    DRAWS = ()

    def __init__(self, header: Header) -> None:
        header.refuse_unknown(("players", "goals", "edition", "dial"))
        super().__init__(header)

    def start(self) -> Tally:
        return Tally(*super().start())

    def ask(self, state: State) -> str:
        return OVER if state.winner else "steal" if state.urgent else "clock"

    def legal(self, state: State) -> Sequence[Move]:
        """Nobody has to tell of ghosts and pets, so like corrections they are not listed."""
        if state.winner:
            return []
        if state.urgent:
            return effect_moves(state, "pet")
        return [f"clock {player}" for player in state.playing]

    def read(self, text: str) -> Move:
        return " ".join(read_words(text, SHAPES))

    def apply(self, state: State, move: Move) -> tuple[State, tuple[Event, ...]]:
        turn = Entry(
            self.box, state._replace(variant=True) if move.startswith(_OF_GHOSTS) else state
        )
        if verb(move) == "fix":
            corrections.correct(turn, self.read(move))
        elif state.winner:
            raise IllegalMove("the game is over")
        elif verb(move) in seating.VERBS:
            seating.reseat(turn, self.read(move))
        elif state.urgent or verb(move) not in _OF_GHOSTS:
            self.require_legal(state, move)
            turn.play(move)
        else:
            turn.play(self.read(move))
        turn.settle()
        return turn.state, tuple(turn.events)

    def view(self, state: State) -> dict[str, object]:
        # A table that tells only of the clock gives the same JSON as in release 1.0.0.
        fields = ("amulets", "ghosts", "pets", "goal") if counts_ghosts(state) else ("amulets",)
        players = [{field: getattr(house, field) for field in fields} for house in state.houses]
        return {"winner": state.winner, "clock": state.clock, "players": players}


class Entry(Turn):
    """One thing that the table tells, worked out as in a turn that holds nothing else."""

    def play(self, move: Move) -> None:
        kind, number = move.split()
        if kind == "steal":
            super().play(move)
            return
        player = require_within("the player", int(number), self.state.seats)
        self.state = self.state._replace(player=player)
        self._gain(kind, urgent=True)
        if kind == "clock":
            super().play(kind)

    def settle(self) -> None:
        """A pet is asked about only if there is a choice, and the table counts them."""
        due, told = self.state.urgent, len(self.events)
        self._lose_idle_effects()
        if self.state.urgent and len(moves := effect_moves(self.state, "pet")) == 1:
            super().play(moves[0])
        if due and not counts_ghosts(self.state):
            self.state = self.state._replace(urgent=())
            self.events[told:] = [Event("pet", self.state.player, what=ANYWHERE)]
        self._call_win()

    def _gain_at_once(self, effect: str) -> None:
        # Nobody tells of a token that is spent, so it may always be.
        if effect == "reroll":
            self._tell("token")
        else:
            super()._gain_at_once(effect)
