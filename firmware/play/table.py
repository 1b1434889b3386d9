"""The game on the table, and all that people can do to it."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from core.dice import FACES
from core.game import Move, verb
from core.header import Header
from core.position import Position
from firmware.play.guide import Guide
from firmware.ui.screen import Faces, Line


class Filing:
    """How much of a game the store holds. Only the store changes it."""

    def __init__(
        self,
        id: int | None = None,
        position: Position[Any] | None = None,
        options: Mapping[str, str] | None = None,
    ) -> None:
        self.id, self.position, self.options = id, position, options or {}


class Game(NamedTuple):
    position: Position[Any]
    seed: int
    # How this table plays, such as who rolls. They are stored, but are no part of the record.
    options: Mapping[str, str]
    filing: Filing


class Moment(NamedTuple):
    """All that is stored. It is immutable, so a failed input is undone by putting it back."""

    game: Game | None = None
    # Dice entered so far, and a roll that came before it was awaited.
    faces: Faces = ()
    held: Faces = ()
    # Choices made in the menu that outlast a game, such as the language.
    preferences: Mapping[str, str] = {}


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(7))


class Table:
    def __init__(
        self,
        guide_for: Callable[[str], Guide],
        now: Moment | None = None,
        own_data: Mapping[str, Path] | None = None,
        seeds: Callable[[], int] = fresh_seed,
    ) -> None:
        self._guide_for = guide_for
        self.now = now or Moment()
        self.own_data = own_data or {}
        self._seeds = seeds
        # Shown above the screen's lines and spoken first, until the next input.
        self.notices: list[Line] = []

    @property
    def game(self) -> Game:
        assert self.now.game, "there is no game on the table"
        return self.now.game

    @property
    def position(self) -> Position[Any]:
        return self.game.position

    @property
    def guide(self) -> Guide:
        return self._guide_for(self.position.rules.header.game)

    @property
    def options(self) -> Mapping[str, str]:
        return self.game.options

    def start(self, header: Header, options: Mapping[str, str] | None = None) -> None:
        guide = self._guide_for(header.game)
        position = Position.start(guide.rules(guide.complete(header, self.own_data)))
        self.put(Game(position, self._seeds(), options or {}, Filing()))
        self.play_on()

    def rematch(self) -> None:
        self.start(self.position.rules.header, self.options)

    def put(self, game: Game | None) -> None:
        """Put another game on the table, or none. The one that leaves stays stored."""
        self.now = Moment(game, preferences=self.now.preferences)

    def play(self, move: Move, by_person: bool = True) -> None:
        self.go_to(self.position.play(move, by_person))
        self.play_on()

    def play_on(self) -> None:
        """Play each move that needs no asking."""
        while move := self._held_roll() or self.guide.unasked(self):
            self.go_to(self.position.play(move, by_person=False))

    def _held_roll(self) -> Move | None:
        if not self.now.held:
            return None
        throw = self.guide.holds(self)
        move = throw.done(self.now.held).move if throw else None
        if move and move not in self.position.legal:
            return None
        self.now = self.now._replace(held=())
        return move

    def go_to(self, position: Position[Any]) -> None:
        self.now = self.now._replace(game=self.game._replace(position=position), faces=())

    def undo(self) -> Position[Any] | None:
        """Take back the last move that a person made, with all that followed, and return it."""
        before = self.now
        for step in self.position.backwards():
            if step.by_person and step.previous:
                self.go_to(step.previous)
                # If the seat has become the tower's since, it would only play on again.
                if not self.guide.prompt(self).thought:
                    return step
        self.now = before
        return None

    def set_option(self, name: str, value: str) -> None:
        self.now = self.now._replace(game=self.game._replace(options={**self.options, name: value}))

    def prefer(self, name: str, value: str) -> None:
        self.now = self.now._replace(preferences={**self.now.preferences, name: value})

    def announce(self, line: Line) -> None:
        self.notices.append(line)

    def luck(self, kind: str) -> Random:
        """The tower's luck for its next move of a kind in the rules' DRAWS.

        It follows from the seed and the number of such draws, so undo cannot fish for better.
        """
        return Random(f"{self.game.seed} {kind} {self.position.draws.get(kind, 0)}")

    def roll(self, kind: str, dice: int) -> Faces:
        luck = self.luck(kind)
        # Only random() is promised to give the same numbers in every version of Python.
        return tuple(FACES[int(luck.random() * len(FACES))] for _ in range(dice))

    def draw(self) -> Move:
        """The tower's draw among the chances that the rules await."""
        chances = self.position.rules.chances(self.position.state)
        cup = [move for move, weight in chances.items() for _ in range(weight)]
        return cup[int(self.luck(verb(cup[0])).random() * len(cup))]
