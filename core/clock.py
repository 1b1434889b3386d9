"""Clock keeper: Spooky Tower's clock, and as much of its race as the table cares to tell.

There are no turns: each move names its player. The events are Spooky Tower's, but a `pet` is
"anywhere" if the tower does not know whether it is taken or stolen.

A table that tells only of the clock is never asked whose pet it stole. The state keeps each way
that the pets may then lie, until `pets P P P` names the holders of the three.
"""

from collections.abc import Sequence
from typing import NamedTuple

from core.errors import IllegalMove
from core.game import OVER, Event, Move, verb
from core.header import Header
from core.notation import read_words, require_within
from core.spooky import corrections, seating
from core.spooky.moves import effect_moves
from core.spooky.rules import Spooky
from core.spooky.state import AMULETS_TO_WIN, State, replaced
from core.spooky.turn import Turn

SHAPES = (
    *(f"{what} N" for what in ("clock", "ghost", "pet", "steal", "fix clock")),
    *(f"fix {what} N N" for what in ("amulets", "ghosts", "pets")),
    "pets N N N",
    *seating.SHAPES,
)
_OF_GHOSTS = ("ghost", "pet", "fix ghosts", "fix pets")
ANYWHERE = "anywhere"


# The seat that holds each pet, in rising order.
Holders = tuple[int, ...]


class Known(NamedTuple):
    """What the table has let the tower know."""

    ghosts: bool = False
    # The ways that the pets may lie. It is empty while the houses' counts are sure.
    pets: frozenset[Holders] = frozenset()


class Tally(State):
    __slots__ = ()

    def wins(self, player: int) -> bool:
        if counts_ghosts(self):
            return super().wins(player)
        return self.houses[player - 1].amulets >= AMULETS_TO_WIN


def counts_ghosts(state: State) -> bool:
    """Whether the table has told of a ghost or a pet. Till then the dial's are noted in silence."""
    return _known(state).ghosts


def pet_doubts(state: State) -> list[Holders]:
    """The ways that the pets may lie, once that matters to the score."""
    return sorted(_known(state).pets) if counts_ghosts(state) else []


def _known(state: State) -> Known:
    assert isinstance(state.extension, Known)
    return state.extension


def _knowing(state: State, known: Known) -> State:
    return state._replace(extension=known)


def _after_theft(holders: Holders, thief: int) -> set[Holders]:
    victims = [at for at, holder in enumerate(holders) if holder != thief]
    return {tuple(sorted(replaced(holders, at, thief))) for at in victims} or {holders}


class ClockKeeper(Spooky):
    DRAWS = ()

    def __init__(self, header: Header) -> None:
        header.refuse_unknown(("players", "goals", "edition", "dial"))
        super().__init__(header)

    def start(self) -> State:
        return _knowing(Tally(*super().start()), Known())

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
        known = _known(state)
        if move.startswith(_OF_GHOSTS):
            known = Known(True, frozenset()) if "pets" in move else known._replace(ghosts=True)
        turn = Report(self.box, _knowing(state, known))
        if verb(move) == "pets":
            turn.place_pets([int(word) for word in self.read(move).split()[1:]])
        elif verb(move) == "fix":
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


class Report(Turn):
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

    def place_pets(self, holders: Sequence[int]) -> None:
        """A correction: it answers any theft that is awaited, and a win is called anew."""
        for holder in holders:
            require_within("the player", holder, self.state.seats)
        self.state = self.state._replace(winner=None, urgent=())
        for player, house in enumerate(self.state.houses, 1):
            self._add_pet(player, holders.count(player) - house.pets)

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

    def _gain(self, effect: str, urgent: bool) -> None:
        state, known = self.state, _known(self.state)
        if effect == "pet" and (known.pets or not (known.ghosts or state.stray_pets)):
            held = tuple(p for p, house in enumerate(state.houses, 1) for _ in range(house.pets))
            ways = {way for was in known.pets or [held] for way in _after_theft(was, state.player)}
            if known.pets or len(ways) > 1:
                self.state = _knowing(state, known._replace(pets=frozenset(ways)))
        super()._gain(effect, urgent)

    def _gain_at_once(self, effect: str) -> None:
        # Nobody tells of a token that is spent, so it may always be.
        if effect == "reroll":
            self._tell("token")
        else:
            super()._gain_at_once(effect)
