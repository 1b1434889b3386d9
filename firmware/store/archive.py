"""Reading the store, beside a running tower if need be."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from core.record import write_record
from firmware.host.errors import Failure
from firmware.store.database import FILE, SCHEMA, TROUBLE, Damaged, is_damage, open_to_read


class Entry(NamedTuple):
    id: int
    header: str
    status: str
    started: str
    moves: int


_ENTRIES = """
    SELECT id, header, status, started,
        coalesce((SELECT max(number) FROM moves WHERE game = id), 0)
    FROM games
"""


@contextmanager
def reading(state_dir: Path) -> Iterator[sqlite3.Connection]:
    """Changes nothing. With no store yet, it reads an empty one."""
    path = state_dir / FILE
    try:
        with closing(open_to_read(path) if path.exists() else _empty()) as db:
            yield db
    except BrokenPipeError:
        raise
    except TROUBLE as error:
        if is_damage(error):
            remedy = "Start the tower: it sets the file aside, and keeps what it can"
            raise Failure(f"{path} is damaged ({error}). {remedy}") from error
        remedy = "For the service's store, begin the command with sudo -u towerkeeper"
        raise Failure(f"cannot read {path} ({error}). {remedy}") from error


def entries(db: sqlite3.Connection) -> Iterator[Entry]:
    return map(Entry._make, db.execute(f"{_ENTRIES} ORDER BY id"))


def unfinished(db: sqlite3.Connection, most: int) -> list[Entry]:
    query = f"""{_ENTRIES} WHERE status = 'unfinished'
        AND EXISTS (SELECT 1 FROM moves WHERE game = id) ORDER BY id DESC LIMIT ?"""
    return list(map(Entry._make, db.execute(query, (most,))))


def latest(db: sqlite3.Connection) -> int | None:
    """The game on the table, else the one begun last."""
    query = "SELECT coalesce((SELECT game FROM desk), (SELECT max(id) FROM games))"
    game: int | None = db.execute(query).fetchone()[0]
    return game


def record(db: sqlite3.Connection, game: int) -> str | None:
    row = db.execute("SELECT header FROM games WHERE id = ?", (game,)).fetchone()
    moves = db.execute("SELECT move FROM moves WHERE game = ? ORDER BY number", (game,))
    return write_record(row[0], (move for (move,) in moves)) if row else None


def health(state_dir: Path) -> str:
    """A summary of a sound store. Raises Failure for any other."""
    with reading(state_dir) as db:
        if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise Damaged(" ".join(verdict.split()))
        count = db.execute("SELECT count(*) FROM games").fetchone()[0]
    return f"{count} game{'s' * (count != 1)} in {state_dir}"


def _empty() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:")
    db.executescript(SCHEMA)
    return db
