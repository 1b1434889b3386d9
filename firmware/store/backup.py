"""A backup: all that the tower keeps, in one file that any later tower can take in.

It is the store, with the calibration in a table of its own, compressed with gzip. Both functions
may be called on any thread of the running tower.
"""

import gzip
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from core.record import MAX_LINES, MAX_SIZE
from firmware.host.disk import sync
from firmware.host.errors import BadInput, Failure
from firmware.host.lock import locked
from firmware.store import archive, calibration, database, migration, rows, salvage, schema
from firmware.store.database import FILE, TROUBLE, unwatched
from firmware.store.migration import GameRow
from firmware.store.saving import Store

NAME = "towerkeeper.backup"
# A store of 10,000 games takes some 35 MB, and is held in memory three times while it is checked.
MAX_BYTES = 100_000_000
MAX_GAMES = 100_000
_CALIBRATION = "CREATE TABLE calibration (text TEXT NOT NULL)"
# In seconds: how long the store is held at a time, and then left to the tower's own saves.
_STINT, _PAUSE = 0.05, 0.03
# Restored games go between two that the tower has, in steps of this much.
_STEP = 2**-20


class Backup(NamedTuple):
    """What a backup holds, checked and migrated."""

    db: sqlite3.Connection
    pulses: tuple[int, ...] | None


class Restored(NamedTuple):
    games: int
    # How many of the backup's games the tower already had.
    known: int
    calibrated: bool


def backup(state_dir: Path, file: Path) -> Failure | None:
    """Return the store's damage, if the backup holds only what could be saved of it.

    Raises Failure, or the OSError of `file`.
    """
    content, damage = archive.read(state_dir, sqlite3.Connection.serialize)
    with closing(database.in_memory(content)) as db:
        db.execute(_CALIBRATION)
        if pulses := _pulses(state_dir):
            db.execute("INSERT INTO calibration VALUES (?)", (calibration.as_text(pulses),))
            db.commit()
        content = db.serialize()
        if len(content) > MAX_BYTES:
            raise Failure(f"the store is over {MAX_BYTES // 10**6} MB: copy {state_dir} instead")
        _refuse_to_lose(file, db)
    draft = file.with_name(f"{file.name}.part")
    draft.unlink(missing_ok=True)
    try:
        with draft.open("xb") as out:
            out.write(gzip.compress(content, compresslevel=3, mtime=0))
        sync(draft)
        draft.replace(file)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
    sync(file.parent)
    return damage


def restore(state_dir: Path, file: Path) -> Restored:
    """Raises BadInput, TooNew or the OSError of `file` before anything changes, or Failure."""
    with opened(file) as source:
        return bring_in(source, state_dir)


@contextmanager
def opened(file: Path) -> Iterator[Backup]:
    """A bare store, copied from a state folder, serves as a backup too."""
    content = _unpacked(file)
    try:
        version = database.check_header(content[:100], file)
        with closing(database.in_memory(content)) as db:
            del content
            found = _checked(db, version)
    except migration.UNREADABLE as error:
        raise _refusal(file, f"is damaged, or is no backup ({error})") from error
    with closing(found.db):
        yield found


def bring_in(source: Backup, state_dir: Path) -> Restored:
    """It may be stopped at any point: doing it again adds only what is missing."""
    path = (state_dir / FILE).absolute()
    with ExitStack() as stack:
        if path not in database.IN_USE:
            stack.enter_context(locked(state_dir))
            store = stack.enter_context(closing(Store(state_dir)))
            store.load(resume=False)
            if store.fault:
                raise Failure(store.fault.removesuffix("."))
        try:
            with closing(database.connect(path, "mode=rw")) as db:
                db.execute("PRAGMA busy_timeout = 10000")
                db.execute("PRAGMA synchronous = FULL")
                added, known = _add_games(source.db, db)
                _add_choices(source.db, db)
            if source.pulses:
                calibration.save_pulses(state_dir, source.pulses)
        except TROUBLE as error:
            remedy = "Free some space, then restore again: no game will be doubled"
            raise Failure(f"cannot save to {state_dir} ({error}). {remedy}") from error
    return Restored(added, known, bool(source.pulses))


def _pulses(state_dir: Path) -> tuple[int, ...] | None:
    try:
        return calibration.read_pulses(state_dir)
    except ValueError:
        return None  # the tower does not use a damaged one either
    except OSError as error:
        path = state_dir / calibration.FILE
        raise Failure(f"cannot read {path} ({error.strerror}). Try with sudo") from error


def _unpacked(file: Path) -> bytes:
    too_big = _refusal(file, f"holds over {MAX_BYTES // 10**6} MB, which no backup does")
    size, log = file.stat().st_size, Path(f"{file}-wal")
    if not file.is_file():
        raise _refusal(file, "is not a file")
    if size > MAX_BYTES:
        raise too_big
    with file.open("rb") as raw:
        if not raw.peek(2).startswith(b"\x1f\x8b"):
            if log.exists() and (not log.is_file() or size + log.stat().st_size > MAX_BYTES):
                raise too_big
            # A bare store's last moves may still be in the log beside it.
            return bytes(salvage.content_of(file)) if log.exists() else raw.read(MAX_BYTES)
        try:
            content = gzip.GzipFile(fileobj=raw).read(MAX_BYTES + 1)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise _refusal(file, f"is damaged ({error})") from error
    if len(content) > MAX_BYTES:
        raise too_big
    return content


def _checked(db: sqlite3.Connection, version: int) -> Backup:
    """Only its rows are copied, so nothing else in the file reaches the tower."""
    db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_SIZE)
    old = version < schema.VERSION
    if not schema.has(db, migration.VERSION_1 if old else schema.TABLES.values()):
        raise schema.Damaged("its tables are not as they were made")
    for query, most in (
        ("SELECT count(*) FROM games", MAX_GAMES),
        ("SELECT count(*) FROM preferences", MAX_GAMES),
        ("SELECT count(*) FROM moves GROUP BY game ORDER BY 1 DESC", MAX_LINES),
    ):
        if next(db.execute(query), (0,))[0] > most:
            raise schema.Damaged("it holds more than any tower does")
    if old:
        return Backup(migration.migrate(db), None)
    schema.verify(db)
    texts = db.execute("SELECT text FROM calibration") if schema.has(db, [_CALIBRATION]) else ()
    try:
        pulses = next((calibration.parse(str(text).encode()) for (text,) in texts), None)
    except ValueError as error:
        raise schema.Damaged("its calibration makes no sense") from error
    return Backup(migration.copy(db, unwatched, sound=True), pulses)


def _refusal(file: Path, why: str) -> BadInput:
    return BadInput(f"{file} {why}. Nothing is changed. Try another backup")


def _refuse_to_lose(file: Path, new: sqlite3.Connection) -> None:
    """Only an earlier backup is replaced, and only if the new one has all its games."""
    if not file.exists() or (file.is_file() and not file.stat().st_size):
        return
    why = "is there already, and is no backup of Towerkeeper's"
    with suppress(BadInput), opened(file) as old:
        if _uids(old.db).keys() <= _uids(new).keys() and not file.name.startswith(FILE):
            return
        why = "holds games that a new backup would lose"
    raise BadInput(f"{file} {why}. Give the backup another name")


def _uids(db: sqlite3.Connection, damaged_too: bool = False) -> dict[str, float]:
    """With when each was played."""
    query = "SELECT uid, played FROM games WHERE ? OR status != 'damaged'"
    return dict(db.execute(query, (damaged_too,)))


def _add_games(source: sqlite3.Connection, db: sqlite3.Connection) -> tuple[int, int]:
    """Return how many were added, and how many were there."""
    whole, known = _uids(db), _uids(db, damaged_too=True)
    games = list(map(GameRow._make, source.execute("SELECT * FROM games ORDER BY played, id")))
    # Each follows the game that it followed in the backup. With none, it precedes the tower's own.
    missing, played = [], min(known.values(), default=0.0) - 1
    for game in games:
        # A whole game is brought back beside a damaged copy of it.
        if game.uid in (known if game.status == "damaged" else whole):
            played = known[game.uid]
        else:
            played += _STEP
            known[game.uid] = played
            whole |= {} if game.status == "damaged" else {game.uid: played}
            missing.append(game._replace(played=played))
    rest_at = time.monotonic() + _STINT
    for game in sorted(missing):
        _add_game(source, db, game)
        if time.monotonic() > rest_at:
            db.commit()
            time.sleep(_PAUSE)
            rest_at = time.monotonic() + _STINT
    db.commit()
    return len(missing), len(games) - len(missing)


def _add_game(source: sqlite3.Connection, db: sqlite3.Connection, game: GameRow) -> None:
    marks = ",".join("?" * len(game))
    number = db.execute(f"INSERT INTO games VALUES ({marks})", (None, *game[1:])).lastrowid
    for table, columns in (("moves", "number, move, by_person"), ("options", "name, value")):
        found = source.execute(
            f"SELECT ?, {columns} FROM {table} WHERE game = ?", (number, game.id)
        )
        marks = ",".join("?" * len(found.description))
        db.executemany(f"INSERT OR REPLACE INTO {table} VALUES ({marks})", found)
    away = source.execute("SELECT * FROM preferences WHERE name = ?", (rows.PUT_AWAY + game.uid,))
    db.executemany("INSERT OR IGNORE INTO preferences VALUES (?, ?)", away)


def _add_choices(source: sqlite3.Connection, db: sqlite3.Connection) -> None:
    """The backup's preferences replace the tower's. A lesson known to either stays known."""
    theirs, ours = rows.read_table(source), rows.read_table(db)
    chosen = {k: each for k, each in theirs.preferences.items() if not k.startswith(rows.PUT_AWAY)}
    learnt = {name: max(times, ours.learnt.get(name, 0)) for name, times in theirs.learnt.items()}
    both = ours._replace(
        preferences={**ours.preferences, **chosen}, learnt={**ours.learnt, **learnt}
    )
    with db:
        rows.write_table(db, both, ours)
