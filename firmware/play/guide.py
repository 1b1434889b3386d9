"""What a game adds to its rules to be played at the tower: its screens and its words."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from core.game import Move, Rules
from core.header import Header
from core.position import Position
from firmware.ui.screen import Choice, Line, Screen, Throw

if TYPE_CHECKING:
    from firmware.play.table import Table


class Guide(ABC):
    @abstractmethod
    def rules(self, header: Header) -> Rules[Any]: ...

    def own_keys(self, files: Mapping[str, Path]) -> dict[str, str]:
        """The header keys that carry the owner's data. Raises BadInput for a bad file."""
        return {}

    def complete(self, header: Header, files: Mapping[str, Path]) -> Header:
        """The header of a new game, with the owner's data."""
        return header.with_defaults(self.own_keys(files))

    @abstractmethod
    def new_game(self, table: "Table") -> Screen:
        """The first of the screens that lead to `table.start`."""

    @abstractmethod
    def prompt(self, table: "Table") -> Screen:
        """What the game awaits, or how it ended. The news goes above the screen's own lines."""

    @abstractmethod
    def menu(self, table: "Table") -> list[Choice]:
        """The game's own entries, which come before those of the tower."""

    @abstractmethod
    def tell(self, steps: Sequence[Position[Any]]) -> list[Line]:
        """What happened in these moves, and what to do with the cardboard."""

    def news(self, position: Position[Any]) -> list[Position[Any]]:
        """The moves that the prompt still tells of: the last input, and what followed from it."""
        last = next((step for step in position.backwards() if step.by_person), None)
        return position.since(last.length - 1 if last else 0)

    @abstractmethod
    def name_move(self, step: Position[Any]) -> Line:
        """The move that led to a position, in a few words, to say what undo took back."""

    @abstractmethod
    def hand(self, position: Position[Any]) -> float:
        """Degrees clockwise from midnight, at most 300."""

    def is_won(self, position: Position[Any]) -> bool:
        """Whether the end deserves a flourish."""
        return position.over

    def hint(self, position: Position[Any]) -> Move | None:
        """The best move, in a game that has an opponent and a position that has a choice."""
        return None

    def review(self, position: Position[Any]) -> list[str]:
        """The worst mistakes so far, in a game that has an opponent."""
        return []

    def unasked(self, table: "Table") -> Move | None:
        """A move to play without asking, if there is one."""
        return None

    def holds(self, table: "Table") -> Throw | None:
        """The throw that dice are held for when they come early, in a game that holds them."""
        return None
