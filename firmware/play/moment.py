"""All that is stored, as values that never change."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from core.position import Position
from firmware.play.history import History
from firmware.ui.screen import Faces


class Identity:
    """The same object in every value of one game, so that the store can tell games apart."""


class Game(NamedTuple):
    position: Position[Any]
    seed: int
    # How this table plays, such as who rolls. They are stored, but are no part of the record.
    options: Mapping[str, str]
    identity: Identity
    history: History = History()
    # The header before the owner's data joined it, from which a rematch starts.
    asked: str = ""


class Moment(NamedTuple):
    game: Game | None = None
    # Dice entered so far, and a roll that came before it was awaited.
    faces: Faces = ()
    held: Faces = ()
    # Choices made in the menu that outlast a game, such as the language.
    preferences: Mapping[str, str] = {}
    # How often each lesson has been given, by "creature lesson", or "table lesson" for all.
    learnt: Mapping[str, int] = {}
    # The finished game that this one is a rematch of, and a rematch that undo has left.
    earlier: Game | None = None
    later: Game | None = None
    # Games off the table that Put back has restored. They are here only to be stored.
    others: tuple[Game, ...] = ()
