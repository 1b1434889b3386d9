"""Stretches of play, as they are told."""

from typing import NamedTuple

from core.game import Event
from core.position import Position
from core.spooky.state import State

# An event, and the position after the move that caused it.
Told = tuple[Event, Position[State]]


class Passage(NamedTuple):
    """Events of one player's turn that are told together, each with its move."""

    told: list[Told]

    @property
    def player(self) -> int:
        return self.told[0][0].player

    @property
    def before(self) -> State:
        step = self.told[0][1]
        return (step.previous or step).state

    @property
    def end(self) -> Position[State]:
        return self.told[-1][1]

    def of(self, *kinds: str) -> list[Event]:
        return [event for event, _step in self.told if event.kind in kinds]

    @property
    def leaves_used_cards(self) -> bool:
        """Whether its turn has cards for the chest. Ghosts and clues are kept."""
        return any(
            event.kind == "reveal" and "ghost" not in event.what and "clue" not in event.what
            for step in turn_of(self.end)
            for event in step.events
        )


def turn_of(position: Position[State]) -> list[Position[State]]:
    """The moves, so far, of the turn in which the position's own move was made."""
    start = next((s for s in position.backwards() if s is not position and _ends_turn(s)), None)
    return position.since(start.length if start else 0)


def last_turn(position: Position[State]) -> list[Position[State]]:
    """The last turn that was finished, and what has been played since."""
    end = next((step for step in position.backwards() if _ends_turn(step) or step.over), None)
    return turn_of(end) + position.since(end.length) if end else position.since(0)


def _ends_turn(step: Position[State]) -> bool:
    return bool(step.events) and step.events[-1].kind == "turn"
