"""Games, results and the table, to and from the store's rows."""

import logging
import os
import re
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from core.dice import FACES
from core.errors import RuleError
from core.header import Header
from core.position import Position
from firmware.games import GAMES, guide_for, rules_for
from firmware.play.history import History
from firmware.play.moment import Game, Identity
from firmware.play.options import CREATURES, Option, switch
from firmware.play.results import TOWER, Result, Standing
from firmware.store.schema import Damaged, checksum_of, pack, unpack
from firmware.ui.icons import EMBLEMS
from firmware.ui.screen import Faces
from firmware.ui.words import cast_of

log = logging.getLogger(__name__)

PUT_AWAY = "put away "


class Saved(NamedTuple):
    """What the store is known to hold of a game, so that only the rest is written."""

    id: int | None = None
    uid: str = ""
    position: Position[Any] | None = None
    options: Mapping[str, str] = {}
    history: History | None = None

    def with_all_of(self, game: Game) -> "Saved":
        return Saved(self.id, self.uid, game.position, game.options, game.history)


class OnTable(NamedTuple):
    """A moment, with each game as its id."""

    game: int | None = None
    earlier: int | None = None
    later: int | None = None
    faces: Faces = ()
    held: Faces = ()
    preferences: Mapping[str, str] = {}
    learnt: Mapping[str, int] = {}


class Finished(NamedTuple):
    """A game that counts in the hall of fame, unless it is put away."""

    id: int
    uid: str
    result: Result


class Unavailable(Exception):
    """A stored game is whole, but of a kind or an edition that this program cannot play."""


class DamagedGame(Exception):
    """A stored game is not as it was saved."""

    def __init__(self, cause: str, rest: Game | None) -> None:
        super().__init__(cause)
        # A new game, with the moves that do replay.
        self.rest = rest


def put_away(uid: str) -> Option[bool]:
    """It is a preference, and so is saved and taken back like any other choice in the menu."""
    return switch(PUT_AWAY + uid)


def ids_put_away(preferences: Mapping[str, str]) -> set[str]:
    uids = (name.removeprefix(PUT_AWAY) for name in preferences if name.startswith(PUT_AWAY))
    return {uid for uid in uids if put_away(uid).of(preferences)}


# Games


def read_game(db: sqlite3.Connection, number: int) -> Game:
    """Raises Unavailable or DamagedGame."""
    query = "SELECT header, seed, status, checksum, asked, history FROM games WHERE id = ?"
    if not (row := db.execute(query, (number,)).fetchone()):
        raise DamagedGame("its header is missing", None)
    header, seed, status, checksum, asked, history = row
    position, trouble = replay(db, number, str(header), status == "over")
    options = read_options(db, number)
    game = Game(position, seed, options, Identity(), asked=_header(asked)) if position else None
    if status == "damaged" or checksum != checksum_of(db, number):
        raise DamagedGame(trouble or "some of its moves are lost or changed", game)
    if trouble or not game:
        raise Unavailable(trouble)
    return game._replace(history=History.read(str(history)))


def replay(
    db: sqlite3.Connection, game: int, header: str, over: bool
) -> tuple[Position[Any] | None, str]:
    """As far as it goes, and why it goes no further."""
    position, moves = None, read_moves(db, game)
    try:
        position = Position.start(rules_for(Header.read(header)))
        for number, move, by_person in moves:
            if number != position.length + 1:
                raise RuleError(f"move {position.length + 1} is missing")
            position = position.play(move, bool(by_person))
        return position, "its last moves are missing" if over and not position.over else ""
    except Exception as error:  # a plug-in's rules may raise anything
        return position, str(error) or repr(error)


def read_moves(db: sqlite3.Connection, game: int) -> list[tuple[int, str, int]]:
    """As the checksum sees them: one flipped bit can turn a text into a blob."""
    query = """SELECT number, coalesce(CAST(move AS TEXT), ''), by_person FROM moves
        WHERE game = ? ORDER BY number"""
    return db.execute(query, (game,)).fetchall()


def read_options(db: sqlite3.Connection, game: int) -> dict[str, str]:
    return _texts(db.execute("SELECT name, value FROM options WHERE game = ?", (game,)))


def seated(header: str, chosen: Sequence[str]) -> tuple[str, ...]:
    """The creature in each seat. Those who joined later are among the chosen."""
    players = re.search(r" players=(\d)\b", header)
    return cast_of(chosen)[: max(len(set(chosen)), int(players[1]) if players else 0)]


def status_of(position: Position[Any]) -> str:
    return "over" if position.over else "unfinished"


def write_game(db: sqlite3.Connection, game: Game, saved: Saved, result: Result | None) -> Saved:
    position, number, uid = game.position, saved.id, saved.uid or os.urandom(12).hex()
    if saved.position is None or number is None:
        query = """INSERT INTO games (id, header, seed, status, uid, played, asked)
            VALUES (?1, ?2, ?3, '', ?4, 0, ?5)
            ON CONFLICT DO UPDATE SET header = ?2, seed = ?3, uid = ?4, asked = ?5"""
        new = db.execute(query, (number, str(position.rules.header), game.seed, uid, game.asked))
        number = number or new.lastrowid or 0
    if position is not saved.position:
        _write_moves(db, number, position, saved.position)
    if saved.position is None or game.options != saved.options:
        db.execute("DELETE FROM options WHERE game = ?", (number,))
        options = ((number, *option) for option in game.options.items())
        db.executemany("INSERT INTO options VALUES (?, ?, ?)", options)
    query = "UPDATE games SET status = ?, checksum = ?, result = ?, history = ? WHERE id = ?"
    summary = status_of(position), checksum_of(db, number), result and write_result(result)
    db.execute(query, (*summary, str(game.history), number))
    return Saved(number, uid).with_all_of(game)


def _write_moves(
    db: sqlite3.Connection, game: int, position: Position[Any], saved: Position[Any] | None
) -> None:
    shared = position.fork(saved).length if saved else 0
    if saved is None or shared < saved.length:
        db.execute("DELETE FROM moves WHERE game = ? AND number > ?", (game, shared))
    moves = ((game, step.length, step.move, step.by_person) for step in position.since(shared))
    db.executemany("INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?)", moves)
    query = """UPDATE games SET played = (SELECT max(played) + 1 FROM games)
        WHERE id = ? AND (played = 0 OR played < (SELECT max(played) FROM games))"""
    db.execute(query, (game,))


# Results


def result_of(
    position: Position[Any], options: Mapping[str, str], before: Result | None = None
) -> Result | None:
    """None unless it is over. If it was over `before`, the seats stay with those who held them."""
    if not position.over:
        return None
    header = position.rules.header
    seated, held = (before.creatures, before.standings) if before else ((), ())
    by_tower = {standing.player: standing.by_tower for standing in held}
    try:
        guide = guide_for(header.game)
        standings = [
            (player, won, by_tower.get(player, is_tower), feats)
            for player, won, is_tower, feats in guide.standings(position, options)
        ]
        creatures = cast_of((*seated, *CREATURES.of(options)))
        return _result(header, creatures, standings, guide.together)
    except Exception as error:  # a plug-in may raise anything
        message = "A game of %s is left out of the hall of fame (%r). Please report this."
        log.error(message, header.game, error, exc_info=header.game in GAMES)
        return None


def write_result(result: Result) -> str:
    return pack(result[1:])


def read_result(header: str, packed: object) -> Result:
    """Raises Damaged."""
    try:
        return _result(_read_header(header), *unpack(packed))
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise Damaged("a game's result makes no sense") from error


def read_finished(db: sqlite3.Connection) -> list[Finished]:
    """In the order in which they ended."""
    query = "SELECT id, uid, header, result FROM games WHERE status = 'over' ORDER BY played, id"
    found = []
    for number, uid, header, packed in db.execute(query).fetchall():
        result = packed and read_result(str(header), packed)
        if not result:  # it was unavailable when the store was migrated
            with suppress(Unavailable, DamagedGame):
                game = read_game(db, number)
                result = result_of(game.position, game.options)
        if result and result.standings:
            found.append(Finished(number, uid, result))
    return found


def _result(header: Header, creatures: Any, standings: Any, together: object) -> Result:
    """From a plug-in or a backup, so nothing is taken on trust."""
    checked = tuple(
        Standing(int(player), bool(won), bool(by_tower), {str(k): int(n) for k, n in feats.items()})
        for player, won, by_tower, feats in standings
    )
    seats = [standing.player for standing in checked]
    if not set(creatures) <= {*EMBLEMS, TOWER} or not all(0 < n <= len(creatures) for n in seats):
        raise ValueError("a standing has no seat")
    return Result(header, tuple(creatures[: max(seats, default=0)]), checked, bool(together))


_read_header = lru_cache(maxsize=256)(Header.read)


# The table


def read_table(db: sqlite3.Connection) -> OnTable:
    query = "SELECT game, earlier, later, faces, held FROM on_table"
    *games, faces, held = db.execute(query).fetchone() or (None, None, None, "", "")
    game, earlier, later = (number if isinstance(number, int) else None for number in games)
    preferences = _texts(db.execute("SELECT name, value FROM preferences"))
    lessons = db.execute("SELECT name, value FROM lessons WHERE typeof(value) = 'integer'")
    learnt = {str(name): times for name, times in lessons if str(name).strip()}
    return OnTable(game, earlier, later, _faces(faces), _faces(held), preferences, learnt)


def write_table(db: sqlite3.Connection, now: OnTable, saved: OnTable) -> None:
    """Only what differs, so that what could not be read at the start is never written over."""
    if now[:5] != saved[:5]:
        faces, held = ("".join(map(str, dice)) for dice in (now.faces, now.held))
        row = now.game, faces, held, now.earlier, now.later
        db.execute("INSERT OR REPLACE INTO on_table VALUES (1, ?, ?, ?, ?, ?)", row)
    _write_names(db, "preferences", now.preferences, saved.preferences)
    _write_names(db, "lessons", now.learnt, saved.learnt)


def _write_names(
    db: sqlite3.Connection, table: str, now: Mapping[str, object], saved: Mapping[str, object]
) -> None:
    for name in saved.keys() - now.keys():
        db.execute(f"DELETE FROM {table} WHERE name = ?", (name,))
    for row in now.items() - saved.items():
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
