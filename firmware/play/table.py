"""The table, as a game sees it."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Protocol

from core.game import Move, S
from core.header import Header
from core.position import Position
from firmware.play.options import Option, T
from firmware.play.results import Result
from firmware.ui.screen import Faces, Line

if TYPE_CHECKING:
    from firmware.play.guide import Guide


class Table(Protocol[S]):
    """All that a game may know and do. The verbs belong in a choice's `does`, never in a screen."""

    @property
    def position(self) -> Position[S]: ...

    @property
    def guide(self) -> "Guide[S]":
        """This game's own, for code that several games share."""

    @property
    def faces(self) -> Faces:
        """The dice of the prompt's throw that have been entered so far."""

    @property
    def held(self) -> Faces:
        """A roll that came before it was awaited."""

    @property
    def by_number(self) -> bool:
        """Whether keys go by their numbers, rather than by their places."""

    @property
    def has_reader(self) -> bool: ...

    @property
    def has_hand(self) -> bool:
        """Whether a servo moves the hand. If not, the players do."""

    @property
    def on_pad(self) -> bool:
        """Whether the keys in the player's hand are a number pad's."""

    @property
    def own_data(self) -> Mapping[str, Path]: ...

    @property
    def options(self) -> Mapping[str, str]:
        """All of this game's, to hand on. Read one with `option`."""

    @property
    def asked(self) -> Header:
        """This game's header, without the owner's data."""

    def past(self) -> Sequence[Result]:
        """Finished games, oldest first, with this one last if it is over."""

    def option(self, option: Option[T]) -> T: ...

    def set_option(self, option: Option[T], value: T) -> None:
        """For this game. What now needs no asking is then played. Undo takes it back."""

    def preference(self, option: Option[T]) -> T: ...

    def prefer(self, option: Option[T], value: T, undoable: bool = False) -> None:
        """For this game and all later ones. If `undoable`, it is a step of this game's history."""

    def start(self, header: Header, options: Mapping[str, str] | None = None) -> None: ...

    def rematch(
        self, header: Header | None = None, options: Mapping[str, str] | None = None
    ) -> None:
        """By default, as this game was asked for. Undo leads back to this one."""

    def play(self, move: Move, by_person: bool = True) -> None: ...

    def leap(self, position: Position[S]) -> None:
        """Jump to another line of this game, as when a move is mended. One undo leads back."""

    def announce(self, line: Line) -> None:
        """Show and say this first, until the next input."""

    def luck(self, kind: str) -> Random:
        """The tower's luck for its next move of a kind in the rules' DRAWS.

        It follows from the seed and the number of such draws, so undo cannot fish for better.
        """

    def secret(self, name: str) -> Random:
        """Luck that is fixed for the whole game, such as a shuffle."""

    def luck_to_come(self) -> Random:
        """For draws in the set-up of the next game."""

    def roll(self, kind: str, dice: int) -> Faces: ...

    def draw(self, position: Position[S] | None = None, among: Collection[Move] = ()) -> Move:
        """The tower's draw among the chances that the rules await, now or at another position.

        It is one of `among`, if any of those can come.
        """
