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
from firmware.play.moment import Game, Identity
from firmware.ui.screen import Faces


class Filing(NamedTuple):
    """How much of a game the store holds."""

    id: int | None = None
    position: Position[Any] | None = None
    options: Mapping[str, str] = {}
    history: History = History()

    @classmethod
    def of(cls, number: int, game: Game) -> "Filing":
        return cls(number, game.position, game.options, game.history)


class Desk(NamedTuple):
    """A moment, with each game as its id."""

    game: int | None = None
    earlier: int | None = None
    later: int | None = None
    faces: Faces = ()
    held: Faces = ()
    preferences: Mapping[str, str] = {}
    learnt: Mapping[str, int] = {}


class Unplayable(Exception):
    """A stored game does not replay to its end."""

    def __init__(self, cause: str, rest: Game | None) -> None:
        super().__init__(cause)
        # A new game, with the moves that do replay.
        self.rest = rest


def read_game(db: sqlite3.Connection, number: int) -> Game:
    query = """SELECT header, seed, status, coalesce(asked, ''), coalesce(history, '')
        FROM games LEFT JOIN histories ON game = id WHERE id = ?"""
    if not (row := db.execute(query, (number,)).fetchone()):
        raise Unplayable("its header is missing", None)
    header, seed, status, asked, history = row
    options = _texts(db.execute("SELECT name, value FROM options WHERE game = ?", (number,)))
    position, trouble = _replay(db, number, str(header))
    if position is None:
        raise Unplayable(trouble, None)
    game = Game(position, seed, options, Identity(), asked=_header(asked))
    if trouble:
        raise Unplayable(trouble, game)
    if status == "over" and not game.position.over:
        raise Unplayable("its last moves are missing", game)
    return game._replace(history=History.read(str(history)))


def _replay(db: sqlite3.Connection, game: int, header: str) -> tuple[Position[Any] | None, str]:
    """As far as it goes, and why it goes no further."""
    query = "SELECT number, move, by_person FROM moves WHERE game = ? ORDER BY number"
    position = None
    try:
        position = Position.start(rules_for(Header.read(header)))
        for number, move, by_person in db.execute(query, (game,)).fetchall():
            if number != position.length + 1:
                raise RuleError(f"move {position.length + 1} is missing")
            position = position.play(str(move), bool(by_person))
    except RuleError as error:
        return position, str(error)
    return position, ""


def status_of(position: Position[Any]) -> str:
    return "over" if position.over else "unfinished"


def write_game(db: sqlite3.Connection, game: Game, filing: Filing) -> int:
    """Write what differs from the game's filing, and return its id."""
    position, filed, number = game.position, filing.position, filing.id
    if filed is None or number is None:
        number = _write_header(db, number, game)
    elif filed.over != position.over:
        db.execute("UPDATE games SET status = ? WHERE id = ?", (status_of(position), number))
    shared = position.fork(filed).length if filed else 0
    if cut := filed is None or shared < filed.length:
        db.execute("DELETE FROM moves WHERE game = ? AND number > ?", (number, shared))
    moves = ((number, step.length, step.move, step.by_person) for step in position.since(shared))
    db.executemany("INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?)", moves)
    if filed is None or game.options != filing.options:
        db.execute("DELETE FROM options WHERE game = ?", (number,))
        options = ((number, *option) for option in game.options.items())
        db.executemany("INSERT INTO options VALUES (?, ?, ?)", options)
    if cut or game.history != filing.history:
        row = number, game.asked, str(game.history)
        db.execute("INSERT OR REPLACE INTO histories VALUES (?, ?, ?)", row)
    return number


def _write_header(db: sqlite3.Connection, number: int | None, game: Game) -> int:
    query = """INSERT INTO games (id, header, seed, status) VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT DO UPDATE SET header = ?2, seed = ?3, status = ?4"""
    row = number, str(game.position.rules.header), game.seed, status_of(game.position)
    new = db.execute(query, row).lastrowid
    return number or new or 0


def read_desk(db: sqlite3.Connection) -> Desk:
    query = "SELECT desk.game, earlier, later, faces, held FROM desk LEFT JOIN rematch USING (game)"
    *games, faces, held = db.execute(query).fetchone() or (None, None, None, "", "")
    game, earlier, later = (number if isinstance(number, int) else None for number in games)
    preferences = _texts(db.execute("SELECT name, value FROM preferences"))
    lessons = db.execute("SELECT name, value FROM lessons WHERE typeof(value) = 'integer'")
    learnt = {str(name): times for name, times in lessons}
    return Desk(game, earlier, later, _faces(faces), _faces(held), preferences, learnt)


def write_desk(db: sqlite3.Connection, desk: Desk, filed: Desk) -> None:
    """Only what differs, so that what could not be read at the start is never written over."""
    if (desk.game, desk.faces, desk.held) != (filed.game, filed.faces, filed.held):
        row = desk.game, "".join(map(str, desk.faces)), "".join(map(str, desk.held))
        db.execute("INSERT OR REPLACE INTO desk VALUES (1, ?, ?, ?)", row)
    if (games := desk[:3]) != filed[:3]:
        db.execute("DELETE FROM rematch")
        if desk.earlier or desk.later:
            db.execute("INSERT INTO rematch VALUES (?, ?, ?)", games)
    _write_names(db, "preferences", desk.preferences, filed.preferences)
    _write_names(db, "lessons", desk.learnt, filed.learnt)


def _write_names(
    db: sqlite3.Connection, table: str, now: Mapping[str, object], filed: Mapping[str, object]
) -> None:
    for name in filed.keys() - now.keys():
        db.execute(f"DELETE FROM {table} WHERE name = ?", (name,))
    for row in now.items() - filed.items():
        db.execute(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", row)


def _texts(rows: sqlite3.Cursor) -> dict[str, str]:
    return {str(name): str(value) for name, value in rows}


def _header(asked: object) -> str:
    """With a damaged one, a rematch goes by the game's own header."""
    try:
        return str(Header.read(str(asked)))
    except RuleError:
        return ""


def _faces(digits: object) -> Faces:
    known = {str(face): face for face in FACES}
    return tuple(known[digit] for digit in str(digits) if digit in known)
