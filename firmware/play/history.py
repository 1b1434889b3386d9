"""What undo and redo remember of the lines of play that are not on the table."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from core.errors import RuleError
from core.game import Move
from core.position import Position

# Lines left this many moves ago are forgotten, and so are all but so many mends.
REACH = 300
MENDS = 8


class Branch(NamedTuple):
    """A line of play: the first `fork` moves of the game, then these. Each says if by a person."""

    fork: int
    moves: tuple[tuple[Move, bool], ...]

    @classmethod
    def between(cls, start: Position[Any], end: Position[Any]) -> "Branch":
        fork = start.fork(end).length
        return cls(fork, tuple((step.move, step.by_person) for step in end.since(fork)))

    def taken_from(self, position: Position[Any]) -> Position[Any]:
        """As far as it plays: a stored branch may be damaged."""
        while position.previous and position.length > self.fork:
            position = position.previous
        for move, by_person in self.moves:
            try:
                position = position.play(move, by_person)
            except RuleError:
                break
        return position


class History(NamedTuple):
    # What redo plays, one branch for each press, by the length of the game where it is offered.
    # So a stray move only leaves an undone line behind, and taking it back finds it again.
    ahead: Mapping[int, tuple[Branch, ...]] = {}
    # For each mend, the game's length after it, and the way back to the line that it replaced.
    mends: tuple[tuple[int, Branch], ...] = ()
    # The game's length at the last jump. Moves up to there are never again told as news.
    told: int = 0

    def mend_to_undo(self, person: int) -> Branch | None:
        """The last mend, unless a person has moved since: their last move made this length."""
        return self.mends[-1][1] if self.mends and person <= self.mends[-1][0] else None

    def undone(self, left: Position[Any], now: Position[Any], a_mend: bool) -> "History":
        way = Branch.between(now, left)
        line = (way, *self.ahead.get(left.length, ()))
        ahead = self._up_to(way.fork)
        # Of two lines from one place the longer is kept, being the greater loss; else the older.
        ahead[now.length] = max(ahead.get(now.length, ()), line, key=len)
        return History(ahead, self.mends[:-1] if a_mend else self.mends, now.length)

    def redone(self, left: Position[Any], now: Position[Any]) -> "History":
        after = self.leapt(left, now)
        ahead = {at: line for at, line in after.ahead.items() if at != left.length}
        if rest := self.ahead[left.length][1:]:
            ahead[now.length] = rest
        return after._replace(ahead=ahead)

    def leapt(self, left: Position[Any], now: Position[Any]) -> "History":
        back = Branch.between(now, left)
        mends = (*self.mends, (now.length, back))[-MENDS:] if back.moves else self.mends
        return History(self._up_to(back.fork), mends, now.length)

    def _up_to(self, fork: int) -> dict[int, tuple[Branch, ...]]:
        return {at: line for at, line in self.ahead.items() if fork - REACH <= at <= fork}

    def __str__(self) -> str:
        if self == History():
            return ""
        import json

        return json.dumps([list(self.ahead.items()), self.mends, self.told])

    @classmethod
    def read(cls, text: str) -> "History":
        """Damage costs the redo, and nothing more."""
        if not text:
            return cls()
        import json

        try:
            ahead, mends, told = json.loads(text)
            return cls(
                {int(at): tuple(map(_branch, line)) for at, line in ahead},
                tuple((int(at), _branch(back)) for at, back in mends),
                int(told),
            )
        except (ValueError, TypeError, OverflowError):
            return cls()


def _branch(stored: Any) -> Branch:
    fork, moves = stored
    return Branch(int(fork), tuple((str(move), bool(by_person)) for move, by_person in moves))
