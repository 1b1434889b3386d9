"""Reading the store, beside a running tower if need be. Nothing here changes the file."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, TypeVar

from core.record import write_record
from firmware.host.errors import Failure
from firmware.store import results, soundness
from firmware.store.database import FILE, TROUBLE, Damaged, is_damage, open_to_read
from firmware.store.schema import new_store

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]


class Entry(NamedTuple):
    """A game, as it is listed."""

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


def read(state_dir: Path, job: Job[T], thorough: bool = True) -> tuple[T, Failure | None]:
    """What the job finds, in as much as can be saved of a damaged store; and then the damage.

    With no store yet, it reads an empty one. Raises Failure if it cannot read at all.
    """
    path = state_dir / FILE
    try:
        found, damage = _read(path, job, thorough)
    except TROUBLE as error:
        denied = isinstance(error, PermissionError) or "unable to open" in str(error)
        remedy = "Begin the command with sudo" if denied else "Try again, then check the card"
        raise Failure(f"cannot read {path} ({error}). {remedy}") from error
    return found, Failure(_advice(path, damage)) if damage else None


def _read(path: Path, job: Job[T], thorough: bool) -> tuple[T, Exception | None]:
    try:
        with closing(open_to_read(path) if path.exists() else new_store()) as db:
            if thorough:
                soundness.verify(db)
            return job(db), None
    except TROUBLE as error:
        if not is_damage(error):
            raise
        from firmware.store.salvage import salvage

        with closing(salvage(path)) as db:
            return job(db), error


def _advice(path: Path, damage: Exception) -> str:
    return (
        f"{path} is damaged ({damage}). Start the tower, or restart it: "
        "it sets aside what is damaged, and keeps all that can be read"
    )


def entries(db: sqlite3.Connection) -> list[Entry]:
    return list(map(Entry._make, db.execute(f"{_ENTRIES} ORDER BY id")))


def unfinished(db: sqlite3.Connection, most: int) -> list[Entry]:
    query = f"""{_ENTRIES} WHERE status = 'unfinished'
        AND EXISTS (SELECT 1 FROM moves WHERE game = id) ORDER BY id DESC LIMIT ?"""
    return list(map(Entry._make, db.execute(query, (most,))))


def latest(db: sqlite3.Connection) -> int | None:
    """The game on the table, else the one begun last."""
    query = """SELECT coalesce(
        (SELECT games.id FROM desk JOIN games ON game = games.id), (SELECT max(id) FROM games))"""
    game: int | None = db.execute(query).fetchone()[0]
    return game


def record(db: sqlite3.Connection, game: int) -> str | None:
    row = db.execute("SELECT header FROM games WHERE id = ?", (game,)).fetchone()
    moves = db.execute("SELECT move FROM moves WHERE game = ? ORDER BY number", (game,))
    return write_record(row[0], (move for (move,) in moves)) if row else None


def health(state_dir: Path) -> str:
    """A summary of a sound store. Raises Failure for any other."""
    (games, unplayable), damage = read(state_dir, lambda db: (entries(db), _unplayable(db)))
    if damage or unplayable:
        raise damage or Failure(_advice(state_dir / FILE, unplayable[0]))
    damaged = sum(game.status == "damaged" for game in games)
    aside = f", {damaged} of them set aside as damaged" if damaged else ""
    return f"{len(games)} game{'s' * (len(games) != 1)} in {state_dir}{aside}"


def _unplayable(db: sqlite3.Connection) -> list[Damaged]:
    """Among the games that the tower will check next."""
    found = (results.replayed(db, game) for game in results.unchecked(db, results.BATCH))
    return [Damaged(f"game {each.game}: {each.cause}") for each in found if each.cause]
