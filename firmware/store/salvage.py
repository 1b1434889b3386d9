"""All that can be read of a damaged store, as a sound one in memory. The file is not touched."""

import errno
import os
import sqlite3
import struct
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

from firmware.store import results, soundness
from firmware.store.database import PAGE, TROUBLE, connect
from firmware.store.schema import RELEASED, new_store

Row = tuple[Any, ...]

# A length with a flipped bit can ask for any amount of memory.
_UNREADABLE = (*TROUBLE, MemoryError)
_COPIED = ("options", "preferences", "lessons", "histories", "rematch")
_LOG_HEADER, _FRAME_HEADER = 32, 24


def salvage(path: Path) -> sqlite3.Connection:
    """A game that is not whole is listed as damaged, with what is left of it."""
    new = new_store()
    with closing(_opened(_content(path))) as old:
        games = _copy_games(old, new)
        cut = [game for game in games if not _copy_moves(old, new, game)]
        _copy_hidden_moves(old, new)
        _insert(new, "desk", _scan(old, "SELECT 1, game, faces, held FROM desk ORDER BY id"))
        for table in _COPIED:
            _insert(new, table, _scan(old, f"SELECT * FROM {table} ORDER BY 1"))
        seals: dict[int, Any] = dict(_scan(old, "SELECT game, seal FROM results ORDER BY 1"))
    _judge(new, seals, cut)
    new.commit()
    return new


def _content(path: Path) -> bytearray:
    """The file as SQLite sees it: with the pages of each commit that is still in the log."""
    content, log = _readable(path), _readable(Path(f"{path}-wal"))
    content += bytes(-len(content) % PAGE)
    most, pending = (len(content) + len(log)) // PAGE + 1, {}
    for start in range(_LOG_HEADER, len(log) - _FRAME_HEADER - PAGE + 1, _FRAME_HEADER + PAGE):
        page, commits, salt = struct.unpack_from(">II8s", log, start)
        if salt != log[16:24]:
            break
        if 0 < page <= most:
            pending[page] = log[start + _FRAME_HEADER : start + _FRAME_HEADER + PAGE]
        while commits and pending:
            page, data = pending.popitem()
            content += bytes(max(page * PAGE - len(content), 0))
            content[(page - 1) * PAGE : page * PAGE] = data
    return content


def _readable(path: Path) -> bytearray:
    """With zeros for the card's bad sectors."""
    content = bytearray()
    with suppress(FileNotFoundError), path.open("rb") as file:
        for start in range(0, os.fstat(file.fileno()).st_size, PAGE):
            try:
                content += os.pread(file.fileno(), PAGE, start)
            except OSError as error:
                if error.errno != errno.EIO:
                    raise
                content += bytes(PAGE)
    return content


def _opened(content: bytearray) -> sqlite3.Connection:
    """Under a sound header. If need be under a sound first page too, which lists the tables:
    those of 1.0.0 begin on the same pages in every store."""
    with closing(new_store(RELEASED)) as model:
        first = bytearray(model.serialize()[:PAGE])
    first[28:32] = max(len(content) // PAGE, 1).to_bytes(4)
    db = _in_memory(first[:100] + content[100:])
    with suppress(*_UNREADABLE):
        if soundness.has_its_tables(db):
            return db
    db.close()
    return _in_memory(first + content[PAGE:])


def _in_memory(content: bytearray) -> sqlite3.Connection:
    db = connect(None)
    db.deserialize(content)
    # This lets SQLite read on where a table begins beyond the end of the file.
    db.execute("PRAGMA writable_schema = ON")
    return db


def _copy_games(old: sqlite3.Connection, new: sqlite3.Connection) -> list[int]:
    """A game that is known only by its moves keeps its id, so that it can be named as lost."""
    columns = "id, header, coalesce(seed, 0), coalesce(status, ''), coalesce(started, '')"
    select = f"SELECT {columns} FROM games"
    _insert(new, "games", _scan(old, f"{select} ORDER BY 1"))
    seen = {
        game
        for table, column in (("games", "id"), ("moves", "game"), ("results", "game"))
        for (game,) in _scan(old, f"SELECT DISTINCT {column} FROM {table} ORDER BY 1")
    }
    for game in seen.intersection(range(1, len(seen) + 1)):
        _insert(new, "games", _rows(old, f"{select} WHERE id = ?", game))
        _insert(new, "games", [(game, "", 0, "damaged", "")])
    new.execute("DELETE FROM games WHERE id < 1")
    new.execute("DELETE FROM results WHERE game < 1")
    new.execute("UPDATE games SET header = '', status = 'damaged' WHERE typeof(header) != 'text'")
    return [game for (game,) in new.execute("SELECT id FROM games")]


def _copy_moves(old: sqlite3.Connection, new: sqlite3.Connection, game: int) -> bool:
    """Return whether they could be read to their end."""
    select = "SELECT ?1, number, move, by_person FROM moves WHERE game = ?1"
    try:
        _insert(new, "moves", old.execute(select, (game,)).fetchall())
    except _UNREADABLE:
        for number in count(1):
            if not (found := list(_rows(old, f"{select} AND number = ?2", game, number))):
                return False
            _insert(new, "moves", found)
    return True


def _copy_hidden_moves(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """A bad key sends a search astray, past moves that a walk through the table still finds."""
    lengths = dict(
        new.execute("SELECT id, (SELECT count(*) FROM moves WHERE game = id) FROM games")
    )
    select = "SELECT * FROM moves WHERE typeof(number) = 'integer' ORDER BY game"
    hidden = {row[:2]: row for row in _scan(old, select) if row[1] > lengths.get(row[0], row[1])}
    for game, number in sorted(hidden):
        if number == lengths[game] + 1:
            _insert(new, "moves", [hidden[game, number]])
            lengths[game] = number


def _judge(new: sqlite3.Connection, seals: dict[int, Any], cut: list[int]) -> None:
    """Whole games are left unsealed, and so are checked and counted again."""
    new.executemany("UPDATE results SET seal = ?2 WHERE game = ?1", list(seals.items()))
    damaged = set(soundness.altered(new))
    for game, status in new.execute("SELECT id, status FROM games").fetchall():
        # Of a finished game, a replay will tell whether the end is missing.
        unproven = game in cut and seals.get(game) is None and status != "over"
        if unproven or status not in ("over", "unfinished"):
            damaged.add(game)
    new.execute("UPDATE results SET seal = NULL")
    results.note(new, [results.Result(game, "damaged") for game in damaged])


def _scan(old: sqlite3.Connection, query: str) -> Iterator[Row]:
    """From both ends, so that one bad page loses little."""
    yield from _rows(old, query)
    yield from _rows(old, f"{query} DESC")


def _rows(old: sqlite3.Connection, query: str, *values: int) -> Iterator[Row]:
    with suppress(*_UNREADABLE):
        yield from old.execute(query, values)


def _insert(new: sqlite3.Connection, table: str, found: Iterable[Row]) -> None:
    for row in found:
        with suppress(sqlite3.IntegrityError):
            new.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", row)
