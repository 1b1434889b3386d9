"""What a game adds to its rules to be played at the tower: its screens and its words."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import ClassVar, Generic

from core.game import Move, Rules, S
from core.header import Header
from core.position import Position
from firmware.play.results import QUICKEST_WIN, Feat, Standing
from firmware.play.stand_in import StandIn
from firmware.play.table import Table
from firmware.ui.icons import dice_icons
from firmware.ui.language import _, ngettext
from firmware.ui.screen import Choice, Line, Screen, Throw
from firmware.ui.words import all_of


class Guide(ABC, Generic[S]):
    """One game's screens and words, for rules whose state is S.

    A guide keeps no state: each answer follows from the table or the positions that it is given.
    The abstract methods are all that a small game needs.
    """

    # A plug-in's name in the list of games: a message of its own catalogue, marked with `N_`.
    title: ClassVar[str] = ""
    # Whether the table wins or loses as one.
    together: ClassVar[bool] = False
    # If False, a reader's rolls pass in silence when no screen awaits them.
    minds_dice: ClassVar[bool] = True

    @abstractmethod
    def rules(self, header: Header) -> Rules[S]: ...

    def own_keys(self, files: Mapping[str, Path]) -> dict[str, str]:
        """The header keys that carry the owner's data. Raises BadInput for a bad file."""
        return {}

    def data_template(self) -> str | None:
        """The text of a data file, ready for the owner to edit. As it is, it changes nothing."""
        return None

    def complete(self, header: Header, files: Mapping[str, Path]) -> Header:
        """The header of a new game, with the owner's data."""
        return header.with_defaults(self.own_keys(files))

    def adapt(self, table: Table[S], header: Header) -> Header:
        """The completed header, with what the table has asked the tower to remember."""
        return header

    @abstractmethod
    def new_game(self, table: Table[S]) -> Screen:
        """The first of the screens that lead to `table.start`."""

    @abstractmethod
    def prompt(self, table: Table[S]) -> Screen:
        """What the game awaits, or how it ended. The news goes above the screen's own lines."""

    @abstractmethod
    def menu(self, table: Table[S]) -> list[Choice]:
        """The game's own entries, which come before those of the tower."""

    def settings(self, table: Table[S]) -> list[Choice]:
        """Entries that are set once, and go with the tower's under Settings."""
        return []

    @abstractmethod
    def tell(self, steps: Sequence[Position[S]]) -> list[Line]:
        """What happened in these moves, and what to do with the cardboard."""

    def narrate(self, table: Table[S], steps: Sequence[Position[S]]) -> list[Line]:
        """As `tell`, but at the table, where it is known who holds each seat."""
        return self.tell(steps)

    def opening(self, table: Table[S]) -> list[Line]:
        """Told once, as a game begins."""
        return []

    def recap(self, table: Table[S], steps: Sequence[Position[S]]) -> list[Line]:
        """In place of the news of these steps when a game is taken up again.

        The table has carried that out already, so a recap is in the past tense, and gives no order.
        """
        last = next((step for step in reversed(steps) if step.by_person), None)
        if not last:
            return []
        return [Line.of(lambda move: _("Last move: {move}", move=move), self.name_move(last))]

    def put_back(self, table: Table[S], left: Position[S]) -> list[Line]:
        """What must move on the table, now that the game has jumped from the position `left`."""
        onward = table.position.fork(left) is left
        return self.narrate(table, table.position.since(left.length)) if onward else []

    def news(self, position: Position[S]) -> list[Position[S]]:
        """The moves that the prompt still tells of: the last input, and what followed from it."""
        last = next((step for step in position.backwards() if step.by_person), None)
        return position.since(last.length - 1 if last else 0)

    @abstractmethod
    def name_move(self, step: Position[S]) -> Line:
        """The move that led to a position, in a few words, to say what undo took back."""

    @abstractmethod
    def hand(self, position: Position[S]) -> float:
        """Degrees clockwise from midnight, at most 300."""

    def is_won(self, position: Position[S]) -> bool:
        """Whether the end deserves a flourish, in a game that gives no cue for it."""
        return position.over

    def standings(self, position: Position[S], options: Mapping[str, str]) -> list[Standing]:
        """For a finished game that counts in the hall of fame."""
        return []

    def feats(self) -> Sequence[Feat]:
        """The kinds of record whose figures the standings give."""
        return [QUICKEST_WIN]

    def progress(self, position: Position[S]) -> Line:
        """How far an unfinished game is, in a word or two, to tell it from others."""
        moves = position.length
        return Line(f"({moves})", ngettext("after one move", "after {n} moves", moves))

    def stand_in(self, table: Table[S]) -> StandIn:
        """What the browser's page shows of the game, beside the tower."""
        return StandIn()

    def hint(self, position: Position[S]) -> Move | None:
        """The best move, in a game that has an opponent and a position that has a choice."""
        return None

    def review(self, position: Position[S]) -> list[str]:
        """The worst mistakes so far, in a game that has an opponent."""
        return []

    def unasked(self, table: Table[S]) -> Move | None:
        """A move to play without asking, if there is one."""
        return None

    def holds(self, table: Table[S]) -> Throw | None:
        """The throw that dice are held for when they come early, in a game that holds them."""
        return None

    def tell_held(self, table: Table[S]) -> list[Line]:
        """Said when a roll is held, and shown above the news for as long as it is."""
        said = _("I hold {dice} for the next roll.", dice=all_of(table.held))
        return [Line(_("Next roll: {dice}", dice=dice_icons(table.held)), said)]
