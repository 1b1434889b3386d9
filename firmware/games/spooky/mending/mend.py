"""A game played again from an earlier move, with all that still fits of what came after."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple, cast

from core.errors import IllegalMove
from core.game import OVER, Move
from core.position import Position
from core.spooky.state import State
from firmware.games.spooky.cards import rules_of
from firmware.games.spooky.mending.keys import is_deduced
from firmware.games.spooky.mending.names import ASIDES
from firmware.games.spooky.unasked import moot_move
from firmware.play import Table

if TYPE_CHECKING:
    from firmware.games.spooky.guide import SpookyGuide

Step = Position[State]
Turn = tuple[Step, ...]

# A game that is built on this one may ask other things, but only between turns.
ASKS = ("roll", "action", "reveal", "effect", OVER)


class Mend(NamedTuple):
    """The new line of play, as far as it is known. The table sees none of it until it is whole.

    Old moves are matched within their own turn, so a turn that has grown or shrunk cannot put
    those after it out of step.
    """

    table: Table[State]
    position: Step
    # The old moves that are yet to be placed, from the turn under way.
    turns: tuple[Turn, ...]
    # The old move that the next answer replaces.
    asked: Step | None = None
    # The first answer, the old moves that found no place, and the photos deduced otherwise.
    mended: Step | None = None
    dropped: tuple[Step, ...] = ()
    deduced: tuple[Step, ...] = ()

    @classmethod
    def of(cls, table: Table[State], step: Step) -> "Mend":
        return cls(table, before(step), turns_of(table.position.since(step.length - 1)), step)

    @property
    def waiting(self) -> list[Step]:
        """The old moves that would be lost if play went on from here."""
        return [step for turn in self.turns for step in turn if _must_stay(step)]

    @property
    def whole(self) -> bool:
        return self.position.over or not self.waiting

    @property
    def out_of_turn(self) -> Step | None:
        """The next old move, if it is by a player whose turn it no longer is."""
        step = next(iter(self.waiting), None)
        theirs = step and before(step).state.player != self.position.state.player
        return step if theirs and self.position.ask == "roll" and step in self.turns[0] else None

    def repeats(self, move: Move) -> bool:
        """Whether this answer would mend nothing."""
        return bool(self.asked and not self.mended and plain(self.asked.move) == plain(move))

    def answered(self, move: Move) -> "Mend":
        after = play(self.position, move, by_person=True)
        return self._replace(mended=self.mended or after)._went(after, self.asked)._played_on()

    def handed_to(self, player: int) -> "Mend":
        return self._replace(position=self.position.play(f"fix player {player}"))._played_on()

    def _played_on(self) -> "Mend":
        mend = self
        while mend.turns and (onward := mend._onward()):
            mend = onward
        return mend._replace(asked=mend._in_doubt())

    def _onward(self) -> "Mend | None":
        """One more move, unless the players must be asked for it."""
        position, doubted = self.position, self._in_doubt()
        if between_turns(position):
            return self._between_turns()
        if (first := next(iter(self.turns[0]), None)) and between_turns(before(first)):
            # Its question no longer comes up, but it may be allowed unasked.
            return self._kept(first) if first.by_person else self._without(first)
        for step in self._old_answers():
            if not is_deduced(step) and (after := _again(position, step)):
                return self._went(after, step)
        # A photo or an action that a person gave is never overruled without asking them.
        contested = doubted and doubted.by_person and position.ask != "effect"
        if not contested and (move := moot_move(rules_of(position), position.state)):
            return self._unasked(move, doubted)
        if not doubted and (aside := next(filter(_is_aside, self.turns[0]), None)):
            return self._kept(aside)
        return None

    def _between_turns(self) -> "Mend | None":
        """The tower's own answers are never copied, since they must be true of the new line."""
        position, guide = self.position, cast("SpookyGuide", self.table.guide)
        old = next(iter(self._old_answers()), None)
        if move := guide.drawn(self.table, position, old.move if old else None):
            return self._went(position.play(move, by_person=False), old)
        if old:
            after = _again(position, old)
            return self._went(after, old) if after else None
        if self.waiting and (move := guide.assumed(position)):
            return self._went(position.play(move, by_person=False))
        return None

    def _old_answers(self) -> list[Step]:
        """The old answers to the question that is now asked. Only effects come in any order."""
        near = takewhile(lambda step: not _is_aside(step), self.turns[0] if self.turns else ())
        answers = [step for step in near if _question(before(step)) == _question(self.position)]
        return answers if self.position.ask == "effect" else answers[:1]

    def _in_doubt(self) -> Step | None:
        """The old answer that the players are asked about, if it does not fit."""
        return next(filter(_must_stay, self._old_answers()), None)

    def _unasked(self, move: Move, old: Step | None) -> "Mend":
        after = self.position.play(move, by_person=False)
        # An effect may yet fit, later in the turn.
        if not old or self.position.ask == "effect":
            return self._went(after)
        if not is_deduced(old):
            return self._dropping(old)._went(after)
        changed = (after,) if move != old.move else ()
        return self._replace(deduced=self.deduced + changed)._went(after, old)

    def _kept(self, aside: Step) -> "Mend":
        if after := _again(self.position, aside):
            return self._went(after, aside)
        return self._dropping(aside)

    def _dropping(self, old: Step) -> "Mend":
        return self._without(old)._replace(dropped=(*self.dropped, old))

    def _without(self, old: Step | None) -> "Mend":
        turns = (tuple(step for step in turn if step is not old) for turn in self.turns[:1])
        return self._replace(turns=(*turns, *self.turns[1:]))

    def _went(self, after: Step, old: Step | None = None) -> "Mend":
        mend = self._without(old)._replace(position=after)
        return mend._turn_ended() if _passes_the_turn(after) and mend.turns else mend

    def _turn_ended(self) -> "Mend":
        position, lost = self.position, []
        for step in self.turns[0]:
            if _is_aside(step) and (after := _again(position, step)):
                position = after
            elif _must_stay(step) and not is_deduced(step):
                lost.append(step)
        return self._replace(
            position=position, turns=self.turns[1:], dropped=(*self.dropped, *lost)
        )


def before(step: Step) -> Step:
    assert step.previous
    return step.previous


def between_turns(position: Step) -> bool:
    return position.ask not in ASKS


def turns_of(steps: Iterable[Step]) -> tuple[Turn, ...]:
    turns: list[list[Step]] = [[]]
    for step in steps:
        turns[-1].append(step)
        if _passes_the_turn(step):
            turns.append([])
    return tuple(tuple(turn) for turn in turns if turn)


def plain(move: Move) -> Move:
    """A move that the table insisted on, as it is written where the rules allow it."""
    match move.split():
        case ["fix", "photo", card]:
            return f"reveal {card}"
        case ["fix", "take" | "flip" as how, value]:
            return f"{how} {value}"
    return move


def play(position: Step, move: Move, by_person: bool) -> Step:
    return position.play(plain(move) if plain(move) in position.legal else move, by_person)


def _again(position: Step, step: Step) -> Step | None:
    try:
        return play(position, step.move, step.by_person)
    except IllegalMove:
        return None


def _question(position: Step) -> Sequence[object]:
    state = position.state
    return (
        (position.ask,)
        if between_turns(position)
        else (position.ask, state.player, state.flipped[:1])
    )


def _passes_the_turn(step: Step) -> bool:
    return any(event.kind == "turn" for event in step.events)


def _is_aside(step: Step) -> bool:
    """Whether it is no answer to what was asked."""
    kind = step.events[0].kind
    return kind in ASIDES or (before(step).ask == "roll" and kind != "roll")


def _must_stay(step: Step) -> bool:
    """All but the effects and draws that the tower saw to, which only follow from other moves."""
    return step.by_person or not (before(step).ask == "effect" or between_turns(before(step)))
