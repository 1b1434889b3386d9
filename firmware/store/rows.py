"""Games and moments, to and from the store's rows."""

import sqlite3
from collections.abc import Mapping
from typing import Any, NamedTuple

from core.dice import FACES
from core.errors import RuleError
from core.header import Header
from core.position import Position
from firmware.games import rules_for
from firmware.play.history import History
from firmware.play.moment import Game, Identity, Moment
from firmware.ui.screen import Faces


class Filing(NamedTuple):
    """How much of a game the store holds."""

    id: int | None = None
    position: Position[Any] | None = None
    options: Mapping[str, str] = {}


class Unplayable(Exception):
    """A stored game does not replay to its end."""

    def __init__(self, cause: str, rest: Game | None) -> None:
        super().__init__(cause)
        # A new game, with the moves that do replay.
        self.rest = rest


def read_game(db: sqlite3.Connection, game: int) -> Game:
    row = db.execute("SELECT header, seed FROM games WHERE id = ?", (game,)).fetchone()
    if not row:
        raise Unplayable("its header is missing", None)
    options = dict(db.execute("SELECT name, value FROM options WHERE game = ?", (game,)))
    history, asked = History.read(str(options.pop("history", ""))), str(options.pop("asked", ""))
    query = "SELECT number, move, by_person FROM moves WHERE game = ? ORDER BY number"
    position = None
    try:
        position = Position.start(rules_for(Header.read(str(row[0]))))
        for number, move, by_person in db.execute(query, (game,)):
            if number != position.length + 1:
                raise RuleError(f"move {position.length + 1} is missing")
            position = position.play(str(move), bool(by_person))
    except RuleError as error:
        rest = Game(position, row[1], options, Identity()) if position else None
        raise Unplayable(str(error), rest) from error
    return Game(position, row[1], options, Identity(), history, asked)


def options_of(game: Game) -> dict[str, str]:
    return {**game.options, "history": str(game.history), "asked": game.asked}


def write_game(db: sqlite3.Connection, game: Game, filing: Filing) -> int:
    """Write what differs from the game's filing, and return its id."""
    position, filed, number = game.position, filing.position, filing.id
    status = "over" if position.over else "unfinished"
    if filed is None or number is None:
        row = number, str(position.rules.header), game.seed, status
        query = "INSERT OR REPLACE INTO games (id, header, seed, status) VALUES (?, ?, ?, ?)"
        number = db.execute(query, row).lastrowid or 0
    elif filed.over != position.over:
        db.execute("UPDATE games SET status = ? WHERE id = ?", (status, number))
    shared = position.fork(filed).length if filed else 0
    if filed is None or shared < filed.length:
        db.execute("DELETE FROM moves WHERE game = ? AND number > ?", (number, shared))
    moves = ((number, step.length, step.move, step.by_person) for step in position.since(shared))
    db.executemany("INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?)", moves)
    if filed is None or options_of(game) != filing.options:
        options = ((number, *option) for option in options_of(game).items())
        db.executemany("INSERT OR REPLACE INTO options VALUES (?, ?, ?)", options)
    return number


def read_desk(db: sqlite3.Connection) -> tuple[int | None, Moment]:
    """The id of the game on the table, and the rest of the moment."""
    row = db.execute("SELECT game, faces, held FROM desk").fetchone()
    game, faces, held = row or (None, "", "")
    preferences = {str(name): str(value) for name, value in db.execute("SELECT * FROM preferences")}
    lessons = [name for name in preferences if " " in name]
    learnt = {name: int(n) for name in lessons if (n := preferences.pop(name)).isdecimal()}
    return game, Moment(None, _faces(faces), _faces(held), preferences, learnt)


def write_desk(
    db: sqlite3.Connection, game: int | None, now: Moment, before: Moment | None
) -> None:
    db.execute("INSERT OR REPLACE INTO desk VALUES (1, ?, ?, ?)", _desk(game, now))
    if before is None or (now.preferences, now.learnt) != (before.preferences, before.learnt):
        db.execute("DELETE FROM preferences")
        rows = (*now.preferences.items(), *now.learnt.items())
        db.executemany("INSERT INTO preferences VALUES (?, ?)", rows)


def _desk(game: int | None, now: Moment) -> tuple[int | None, str, str]:
    return game, "".join(map(str, now.faces)), "".join(map(str, now.held))


def _faces(digits: object) -> Faces:
    known = {str(face): face for face in FACES}
    return tuple(known[digit] for digit in str(digits) if digit in known)
