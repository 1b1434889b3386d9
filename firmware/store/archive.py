"""Reading the store, beside a running tower if need be. Nothing here changes the file."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, TypeVar

from firmware.host.errors import Failure
from firmware.store import schema
from firmware.store.database import FILE, TROUBLE, is_damage, open_to_read

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]


class Listed(NamedTuple):
    """A stored game, without its moves."""

    id: int
    uid: str
    header: str
    status: str
    started: str
    moves: int

    @property
    def game(self) -> str:
        return str(self.header).removeprefix("game ").partition(" ")[0]


_LISTED = """
    SELECT id, uid, header, status, started,
        coalesce((SELECT max(number) FROM moves WHERE game = id), 0) AS moves
    FROM games
"""


def read(state_dir: Path, job: Job[T], thorough: bool = True) -> tuple[T, Failure | None]:
    """What the job finds, in as much as can be saved of a damaged store; and then the damage.

    With no store yet it reads an empty one, and of an old one a migrated copy.
    Raises Failure if it cannot read at all.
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
        with closing(open_to_read(path) if path.exists() else schema.new_store()) as db:
            if schema.version_of(db) < schema.VERSION:
                from firmware.store.migration import migrate

                with closing(migrate(db, path)) as migrated:
                    return job(migrated), None
            if thorough:
                schema.verify(db)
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


def every_game(db: sqlite3.Connection) -> list[Listed]:
    return list(map(Listed._make, db.execute(f"{_LISTED} ORDER BY id")))


def last_played(db: sqlite3.Connection, *statuses: str) -> list[Listed]:
    """The last played first, and none in which nothing has happened."""
    marks = ",".join("?" * len(statuses))
    # The plus keeps SQLite from going by the index, which is slower when few games match.
    query = f"""{_LISTED} WHERE status IN ({marks}) AND (moves OR history != '')
        ORDER BY +played DESC, id DESC"""
    return list(map(Listed._make, db.execute(query, statuses)))


def latest(db: sqlite3.Connection) -> int | None:
    """The game on the table, else the one played last."""
    query = """SELECT coalesce((SELECT games.id FROM on_table JOIN games ON game = games.id),
        (SELECT id FROM games ORDER BY played DESC, id DESC))"""
    game: int | None = db.execute(query).fetchone()[0]
    return game


def health(state_dir: Path) -> str:
    """A summary of a sound store. Raises Failure for any other."""
    games, damage = read(state_dir, every_game)
    if damage:
        raise damage
    damaged = sum(game.status == "damaged" for game in games)
    aside = f", {damaged} of them set aside as damaged" if damaged else ""
    return f"{len(games)} game{'s' * (len(games) != 1)} in {state_dir}{aside}"
