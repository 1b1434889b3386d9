"""Which pieces must go where, for the table of one position to become that of another."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from core.position import Position
from core.spooky.box import VALUES
from core.spooky.state import MOST_PLAYERS, House, State

# A place is a player's number, or one of these. At home a piece lies where the set-up put it.
HOME = 0
# For a card that has been flipped, and so is a ghost, or a clue, or in the chest.
USED = -1
SEATS = range(1, MOST_PLAYERS + 1)
_FROM_PARK = ("park", "glow")


class Shift(NamedTuple):
    # "cards", "pets", "park", "grimoire" or "amulets".
    what: str
    source: int
    target: int
    n: int
    value: int = 0

    @property
    def player(self) -> int:
        """Who does it, or 0 for anybody."""
        return self.source if self.source in SEATS else max(self.target, 0)


def house_of(state: State, player: int) -> House:
    """Somebody who has not joined yet holds what a newcomer would."""
    return state.houses[player - 1] if player in state.seats else House()


def shifts(left: Position[State], now: Position[State]) -> Iterator[Shift]:
    old, new = left.state, now.state
    houses = {player: (house_of(old, player), house_of(new, player)) for player in SEATS}
    for index, value in enumerate(VALUES):
        more = {player: b.cards[index] - a.cards[index] for player, (a, b) in houses.items()}
        yield from _level("cards", {HOME: new.town[index] - old.town[index], **more}, USED, value)
    yield from _level("grimoire", {HOME: new.grimoire - old.grimoire}, USED)
    yield from _level("pets", {p: b.pets - a.pets for p, (a, b) in houses.items()}, HOME)
    yield from _level("amulets", {p: b.amulets - a.amulets for p, (a, b) in houses.items()}, HOME)
    yield from _level("park", {HOME: new.park - old.park, **park_ghosts(left, now)}, USED)


def park_ghosts(left: Position[State], now: Position[State]) -> dict[int, int]:
    """How many more each player holds. A state does not say where its ghosts came from."""
    fork = now.fork(left).length
    before, after = (
        Counter(e.player for step in end.since(fork) for e in step.events if e.kind in _FROM_PARK)
        for end in (left, now)
    )
    return {player: after[player] - before[player] for player in SEATS}


def _level(what: str, more: dict[int, int], rest: int, value: int = 0) -> Iterator[Shift]:
    """From each place that has too many to one that has too few. `rest` makes up the sum."""
    wanted = {**more, rest: -sum(more.values())}
    for source, target in sorted(permutations(filter(wanted.get, wanted), 2), key=_unusual):
        if (n := min(-wanted[source], wanted[target])) > 0:
            wanted[source] += n
            wanted[target] -= n
            yield Shift(what, source, target, n, value)


def _unusual(way: tuple[int, int]) -> tuple[bool, bool]:
    """Most pieces go between a player and the middle of the table, so those ways come first."""
    return sum(place in SEATS for place in way) != 1, USED in way
