"""The rules. States are immutable, and a move is its line in the record."""

from typing import NamedTuple

from core.game import OVER, Event, Move, Rules
from core.header import Header
from core.notation import read_words

MATCHES = 13
PLAYERS = range(2, 5)


class State(NamedTuple):
    left: int = MATCHES
    # Whose turn it is, and at the end who has won.
    player: int = 1


class Matches(Rules[State]):
    def __init__(self, header: Header) -> None:
        super().__init__(header)
        header.refuse_unknown(["players"])
        self.players = header.number("players", PLAYERS)

    def start(self) -> State:
        return State()

    def ask(self, state: State) -> str:
        return "take" if state.left else OVER

    def legal(self, state: State) -> list[Move]:
        return [f"take {count}" for count in (1, 2, 3) if count <= state.left]

    def read(self, text: str) -> Move:
        return " ".join(read_words(text, ("take N",)))

    def apply(self, state: State, move: Move) -> tuple[State, tuple[Event, ...]]:
        self.require_legal(state, move)
        count = int(move.split()[1])
        left = state.left - count
        following = state.player % self.players + 1 if left else state.player
        return State(left, following), (Event("take", state.player, (count,)),)

    def view(self, state: State) -> dict[str, object]:
        return state._asdict()
