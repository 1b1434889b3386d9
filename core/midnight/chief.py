"""The chief ghosts: where each may hide, and what his trail tells.

The rules never know where he is. They keep every hideout that fits the answers so far, and an
answer is a chance move over those.
"""

from collections import Counter
from typing import NamedTuple

from core.game import Move
from core.spooky.box import VALUES

HOT, COLD, BURNING = "hot", "cold", "burning"
# The answers when a building is named.
HERE, EMPTY = "here", "empty"
SHAPES = (
    *(f"trail N {answer}" for answer in (HOT, COLD, BURNING, HERE, EMPTY)),
    *("sniff N", "name N", "wait", "escape N", "escape N N"),
)

# The town has 3 rows of 4.
COLUMNS = 4
ROWS = tuple(VALUES[start : start + COLUMNS] for start in range(0, len(VALUES), COLUMNS))


def _apart(one: int, other: int) -> tuple[int, int]:
    """In rows, and in columns."""
    (a, b), (c, d) = divmod(one - 1, COLUMNS), divmod(other - 1, COLUMNS)
    return abs(a - c), abs(b - d)


NEXT_DOOR = {a: tuple(b for b in VALUES if sum(_apart(a, b)) == 1) for a in VALUES}
IN_LINE = {a: tuple(b for b in VALUES if 0 in _apart(a, b)) for a in VALUES}

# Each building that was asked about, in order, with its answer.
Trail = tuple[tuple[int, str], ...]


class Hideout(NamedTuple):
    building: int
    # What else a twist keeps secret: a second building, or which answer is the lie.
    twist: int = 0


class Chief:
    """He stays in one building. The trail is hot there and next door. Each twist is a subclass."""

    # How many hide, and how many wrong guesses lose the night.
    count = 1
    guesses = 1

    def hideouts(self) -> tuple[Hideout, ...]:
        return tuple(map(Hideout, VALUES))

    def places(self, hideout: Hideout, trail: Trail) -> tuple[int, ...]:
        """Where he is now."""
        return (hideout.building,)

    def reach(self, building: int) -> tuple[int, ...]:
        """Where he may be, if the trail is hot at this building."""
        return (building, *NEXT_DOOR[building])

    def answer(self, hideout: Hideout, trail: Trail, building: int) -> str:
        reach = self.reach(building)
        return HOT if any(place in reach for place in self.places(hideout, trail)) else COLD

    def moves_after(self, trail: Trail) -> int | None:
        """How many of these answers came before he moved, if he has."""
        return None


class Sleeper(Chief):
    """One wrong guess does not wake him."""

    guesses = 2


class Dragon(Chief):
    """His own building is burning."""

    def answer(self, hideout: Hideout, trail: Trail, building: int) -> str:
        return BURNING if building == hideout.building else super().answer(hideout, trail, building)


class Knitter(Chief):
    """The trail is hot along her whole row and column."""

    def reach(self, building: int) -> tuple[int, ...]:
        return IN_LINE[building]


class Couple(Chief):
    """They hide in two buildings, and both must be named. One who is caught leaves no trail."""

    count = 2

    def hideouts(self) -> tuple[Hideout, ...]:
        return tuple(Hideout(one, other) for one in VALUES for other in VALUES if one < other)

    def places(self, hideout: Hideout, trail: Trail) -> tuple[int, ...]:
        return tuple(place for place in hideout if (place, HERE) not in trail)


class Frost(Chief):
    """Her own building is cold."""

    def reach(self, building: int) -> tuple[int, ...]:
        return NEXT_DOOR[building]


class Runner(Chief):
    """After the second hot answer he moves next door, once."""

    def hideouts(self) -> tuple[Hideout, ...]:
        return tuple(Hideout(first, then) for first in VALUES for then in NEXT_DOOR[first])

    def places(self, hideout: Hideout, trail: Trail) -> tuple[int, ...]:
        return (hideout.twist if self.moves_after(trail) else hideout.building,)

    def moves_after(self, trail: Trail) -> int | None:
        hot = [count for count, (_building, answer) in enumerate(trail, 1) if answer == HOT]
        return hot[1] if len(hot) > 1 else None


class Liar(Chief):
    """Exactly one of his first answers is false."""

    DOUBTFUL = 4

    def hideouts(self) -> tuple[Hideout, ...]:
        return tuple(Hideout(building, lie) for building in VALUES for lie in range(self.DOUBTFUL))

    def answer(self, hideout: Hideout, trail: Trail, building: int) -> str:
        near, lies = hideout.building in self.reach(building), hideout.twist == len(trail)
        return HOT if near != lies else COLD


class Hunt(NamedTuple):
    """What the table has been told of the chief, and what it is still owed."""

    chief: Chief
    hideouts: tuple[Hideout, ...]
    trail: Trail = ()
    # Buildings whose answer comes when the turn is over, and pets that may then sniff one.
    asked: tuple[int, ...] = ()
    sniffs: int = 0
    # Whether the building that is asked about has been named as his.
    naming: bool = False
    # The table has chosen to look further, and is left in peace until the next answer.
    waiting: bool = False
    # Where he was, once the night is lost.
    escaped: tuple[int, ...] = ()

    @classmethod
    def of(cls, chief: Chief) -> "Hunt":
        return cls(chief, chief.hideouts())

    @property
    def odds(self) -> Counter[int]:
        """For each building in which he may be, how many hideouts put him there."""
        return Counter(p for hideout in self.hideouts for p in self.places(hideout))

    @property
    def suspects(self) -> list[int]:
        return sorted(self.odds)

    @property
    def is_solved(self) -> bool:
        """Whether the guesses that are left are sure to find a chief."""
        return sum(n for _place, n in self.odds.most_common(self.guesses_left)) >= len(
            self.hideouts
        )

    @property
    def found(self) -> bool:
        return sum(answer == HERE for _building, answer in self.trail) == self.chief.count

    @property
    def unnamed(self) -> list[int]:
        named = {building for building, answer in self.trail if answer in (HERE, EMPTY)}
        return [building for building in VALUES if building not in named]

    @property
    def guesses_left(self) -> int:
        return self.chief.guesses - sum(answer == EMPTY for _building, answer in self.trail)

    def places(self, hideout: Hideout) -> tuple[int, ...]:
        return self.chief.places(hideout, self.trail)

    def answers_at(self, building: int) -> Counter[str]:
        return Counter(self.chief.answer(h, self.trail, building) for h in self.hideouts)

    def asking(self, building: int) -> "Hunt":
        known = self.found or building in self.asked
        return self if known else self._replace(asked=(*self.asked, building))

    def told(self, hideout: Hideout) -> Move:
        """What the tower says next, if this is the true hideout."""
        if not self.asked:
            return " ".join(["escape", *map(str, self.places(hideout))])
        building = self.asked[0]
        if self.naming:
            return f"trail {building} {HERE if building in self.places(hideout) else EMPTY}"
        return f"trail {building} {self.chief.answer(hideout, self.trail, building)}"

    def after(self, move: Move) -> "Hunt":
        """The move is one of SHAPES, and legal."""
        match move.split():
            case ["wait"]:
                return self._replace(waiting=True)
            case ["sniff", building]:
                return self._replace(asked=(int(building),), sniffs=self.sniffs - 1)
            case ["name", building]:
                return self._replace(asked=(int(building),), naming=True)
        hunt = self._replace(hideouts=tuple(h for h in self.hideouts if self.told(h) == move))
        if not self.asked:
            return hunt._replace(escaped=self.places(hunt.hideouts[0]))
        trail = (*self.trail, (self.asked[0], move.split()[-1]))
        return hunt._replace(trail=trail, asked=self.asked[1:], naming=False, waiting=False)
