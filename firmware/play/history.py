"""A game's one history: what undo takes back, and what Redo brings again.

Each press that changes a game is a step. Most steps only add moves, and the moves themselves say
how to take them back. Any other step, such as a mend or a change of seats, is a correction, and
the way back from it is kept here. A step that is undone stays at the place that it left from, with
all that was undone after it, so no later move can cost it.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from core.errors import RuleError
from core.game import Move
from core.position import Position

# What was undone this many moves ago is forgotten.
REACH = 300
# The most corrections that undo takes back whole, and the most undone steps at one place.
MOST_CORRECTIONS = 40
MOST_UNDONE = 1000


class Change(NamedTuple):
    """Of an option or a preference. None means that it is not set."""

    name: str
    old: str | None
    new: str | None


def changes(old: Mapping[str, str], new: Mapping[str, str]) -> tuple[Change, ...]:
    every = (Change(name, old.get(name), new.get(name)) for name in sorted({*old, *new}))
    return tuple(change for change in every if change.old != change.new)


def changed(values: Mapping[str, str], by: Iterable[Change]) -> Mapping[str, str]:
    """A value that has been set otherwise since, as in another game, is left alone."""
    new = {name: new for name, old, new in by if values.get(name) == old}
    return {name: value for name, value in {**values, **new}.items() if value is not None}


class Step(NamedTuple):
    """It keeps the game's first `fork` moves, then plays these. Each says if it is a person's."""

    fork: int
    moves: tuple[tuple[Move, bool], ...]
    options: tuple[Change, ...] = ()
    preferences: tuple[Change, ...] = ()

    @classmethod
    def between(cls, start: Position[Any], end: Position[Any]) -> "Step":
        fork = start.fork(end).length
        old, new = ([(p.move, p.by_person) for p in last.since(fork)] for last in (start, end))
        # Moves that were played again are equal, but not the same objects.
        same = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))))
        return cls(fork + same, tuple(new[same:]))

    def taken_from(self, position: Position[Any]) -> Position[Any]:
        """As far as it plays: a stored step may be damaged."""
        while position.previous and position.length > self.fork:
            position = position.previous
        for move, by_person in self.moves:
            try:
                position = position.play(move, by_person)
            except RuleError:
                break
        return position


# The step from a finished game to its rematch.
REMATCH = Step(-1, ())

# How many corrections lie behind a place in the game, and how many moves.
Place = tuple[int, int]
# Undone steps, the last undone first, each followed by those that lead on from it, one deeper.
# A tree of any depth would be too much for json, and for ==.
Outline = tuple[tuple[int, Step], ...]


class History(NamedTuple):
    ahead: Mapping[Place, Outline] = {}
    # For each correction, the game's length after it, and the step that leads back.
    corrections: tuple[tuple[int, Step], ...] = ()
    # The game's length at the last jump. Moves up to there are never again told as news.
    told: int = 0

    def step_back(self, position: Position[Any]) -> Step | None:
        """It takes back the last thing that a person did, with all that followed from it."""
        if self._just_corrected(position):
            return self.corrections[-1][1]
        return Step(person - 1, ()) if (person := _last_by_person(position)) else None

    def steps_ahead(self, position: Position[Any]) -> list[Step]:
        """The first of each line that leaves this place, the last undone first."""
        return list(_branches(self._split(position)[0]))

    def last_undone(self, position: Position[Any]) -> list[Step]:
        """The steps that lead to where the undoing began."""
        numbered = enumerate(self._split(position)[0])
        return [step for _n, (_depth, step) in takewhile(lambda x: x[0] == x[1][0], numbered)]

    def corrected(self, now: Position[Any], back: Step) -> "History":
        corrections = (*self.corrections, (now.length, back))
        lost = len(corrections[:-MOST_CORRECTIONS])
        ahead = {(n - lost, at): steps for (n, at), steps in self.ahead.items() if n >= lost}
        return History(ahead, corrections[lost:], self.told)

    def undone(self, left: Position[Any], now: Position[Any], forward: Step) -> "History":
        """After `step_back`. `forward` would lead to the position `left` again."""
        onward, rest = self._split(left)
        if self._just_corrected(left):
            rest = rest._replace(corrections=rest.corrections[:-1])
        return rest.offering(now, forward, onward)

    def offering(self, now: Position[Any], step: Step, onward: Outline = ()) -> "History":
        """With this step as the first that Redo offers."""
        older, rest = self._split(now)
        outline = ((0, step), *((depth + 1, later) for depth, later in onward), *older)
        ahead = {
            place: steps for place, steps in rest.ahead.items() if place[1] >= now.length - REACH
        }
        return History(ahead, self.corrections, now.length)._with(now, outline)

    def redone(
        self, step: Step, left: Position[Any], now: Position[Any], back: Step | None
    ) -> "History":
        """`back` is given if the step is a correction."""
        outline, history = self._split(left)
        branches = _branches(outline)
        onward = tuple((depth - 1, later) for depth, later in branches.pop(step, ()) if depth)
        history = history._with(left, tuple(each for steps in branches.values() for each in steps))
        if back:
            history = history.corrected(now, back)
        return history._replace(told=now.length)._with(now, onward)

    def _just_corrected(self, position: Position[Any]) -> bool:
        return bool(self.corrections) and _last_by_person(position) <= self.corrections[-1][0]

    def _split(self, position: Position[Any]) -> tuple[Outline, "History"]:
        """What lies ahead of this place, and the rest. The tower's own moves change no place."""
        here = len(self.corrections), _last_by_person(position)
        places = sorted((place for place in self.ahead if place >= here), reverse=True)
        rest = {place: steps for place, steps in self.ahead.items() if place < here}
        return tuple(each for p in places for each in self.ahead[p]), self._replace(ahead=rest)

    def _with(self, position: Position[Any], outline: Outline) -> "History":
        here = len(self.corrections), position.length
        outline = (*outline, *self.ahead.get(here, ()))[:MOST_UNDONE]
        return self._replace(ahead={**self.ahead, here: outline}) if outline else self

    def __str__(self) -> str:
        if self == History():
            return ""
        import json

        ahead = [(*place, steps) for place, steps in self.ahead.items()]
        stored = {"ahead": ahead, "corrections": self.corrections, "told": self.told}
        return json.dumps(stored, separators=(",", ":"))

    @classmethod
    def read(cls, text: str) -> "History":
        """Damage costs the redo, and nothing more."""
        if not text:
            return cls()
        import json

        try:
            stored = json.loads(text)
            if isinstance(stored, list):
                stored = _from_1_1_0(*stored)
            return cls(
                {(int(n), int(at)): _numbered(steps) for n, at, steps in stored["ahead"]},
                _numbered(stored["corrections"]),
                int(stored["told"]),
            )
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            return cls()


def _last_by_person(position: Position[Any]) -> int:
    """The game's length after that move, or 0."""
    return next((step.length for step in position.backwards() if step.by_person), 0)


def _branches(outline: Outline) -> dict[Step, list[tuple[int, Step]]]:
    """Lines that begin with the same step are one branch."""
    branches: dict[Step, list[tuple[int, Step]]] = {}
    branch: list[tuple[int, Step]] = []
    for depth, step in outline:
        if not depth:
            branch = branches.setdefault(step, [])
        branch.append((depth, step))
    return branches


def _from_1_1_0(ahead: Any, mends: Any, told: Any) -> dict[str, Any]:
    """It kept one line for each place, and knew a place by the game's length alone."""
    lines = [
        (sum(length <= at for length, _back in mends), at, list(enumerate(line)))
        for at, line in ahead
    ]
    return {"ahead": lines, "corrections": mends, "told": told}


def _numbered(stored: Any) -> tuple[tuple[int, Step], ...]:
    return tuple((int(number), _step(*step)) for number, step in stored)


def _step(fork: Any, moves: Any, options: Any = (), preferences: Any = ()) -> Step:
    played = tuple((str(move), bool(by_person)) for move, by_person in moves)
    return Step(int(fork), played, _changes(options), _changes(preferences))


def _changes(stored: Sequence[Any]) -> tuple[Change, ...]:
    return tuple(
        Change(str(name), *(value if value is None else str(value) for value in (old, new)))
        for name, old, new in stored
    )
