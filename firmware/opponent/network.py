"""Each player's chance of winning, at a glance: a network that learnt by playing itself."""

from functools import cache, lru_cache
from math import exp
from pathlib import Path

from core.header import Header
from core.spooky.box import Box
from core.spooky.state import State
from firmware.opponent.inputs import ONE, Part, parts, racers
from firmware.opponent.layer import Layer, read_matrices

FOLDER = Path(__file__).parent
# Some 1 KB each.
PARTS_KEPT = 2048

# Player 1's first.
Chances = tuple[float, ...]


class Network:
    def __init__(self, packed: bytes) -> None:
        first, second, last = read_matrices(packed)
        self._first = Layer(first, ONE, "i")
        self._second = Layer(second, self._first.one, "q")
        self._last = Layer(last, self._second.one, "q")
        self._sums = lru_cache(PARTS_KEPT)(self._weigh)

    def chances(self, box: Box, state: State) -> Chances:
        """For a state with no dice on the table, in a game that nobody has won."""
        wide = self._first.rectified(sum(map(self._sums, parts(box, state))))
        narrow = self._second.rectified(self._second.weigh(wide))
        players = racers(state)
        scores = self._last.outputs(self._last.weigh(narrow))[: len(players)]
        top = max(scores)
        odds = [exp((score - top) / self._last.one) for score in scores]
        total, chances = sum(odds), [0.0] * len(state.houses)
        for player, share in zip(players, odds, strict=True):
            chances[player - 1] = share / total
        return tuple(chances)

    def _weigh(self, part: Part) -> int:
        see, arguments = part
        return sum(self._first.rows[index] * amount for index, amount in see(*arguments))


def network_for(box: Box, state: State) -> Network:
    """One network knows only two players and the first edition's box. The other knows any table."""
    return _load("duel" if len(racers(state)) == 2 and box == _first_edition() else "table")


@cache
def _first_edition() -> Box:
    return Box.of(Header("spooky", {}))


@cache
def _load(name: str) -> Network:
    return Network((FOLDER / f"{name}.bin").read_bytes())
