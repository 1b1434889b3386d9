"""The store's file: its schema, opening it, and what to do when it is damaged."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from firmware.host.disk import set_aside, sync
from firmware.host.errors import Failure

FILE = "towerkeeper.db"
VERSION = 1
APPLICATION = b"Towr"
SIDECARS = ("-wal", "-shm")
TABLES = ("games", "moves", "options", "preferences", "desk")
SCHEMA = f"""
    CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        header TEXT NOT NULL,
        seed INTEGER NOT NULL,
        status TEXT NOT NULL,  -- unfinished, over or damaged
        started TEXT NOT NULL DEFAULT CURRENT_DATE  -- for people: most Pis have no clock
    );
    CREATE INDEX unfinished ON games (id) WHERE status = 'unfinished';
    CREATE TABLE moves (
        game INTEGER, number INTEGER, move TEXT NOT NULL, by_person INTEGER NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE options (
        game INTEGER, name TEXT, value TEXT NOT NULL, PRIMARY KEY (game, name)
    ) WITHOUT ROWID;
    CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    -- One row: the game on the table, and the dice that are no move yet.
    CREATE TABLE desk (id INTEGER PRIMARY KEY, game INTEGER, faces TEXT, held TEXT);
    PRAGMA application_id = {int.from_bytes(APPLICATION)};
    PRAGMA user_version = {VERSION};
"""
_MAGIC = b"SQLite format 3\0"
# All that SQLite raises on a bad file or disk. Its message may quote bytes that are no text.
TROUBLE = (OSError, sqlite3.Error, UnicodeDecodeError)
_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
)


class Damaged(sqlite3.DatabaseError):
    pass


class TooNew(Failure):
    def __init__(self, path: Path, version: int) -> None:
        super().__init__(
            f"{path} is from a newer Towerkeeper (store version {version}; this one reads "
            f"{VERSION}), and is left untouched. Update Towerkeeper, or use another --state-dir"
        )


def is_damage(error: Exception) -> bool:
    """As opposed to a disk that is full, read-only or busy."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in _DAMAGE or isinstance(error, Damaged | UnicodeDecodeError)


def open_to_write(path: Path) -> sqlite3.Connection:
    if not path.exists():
        rebuild(path)
    db = _checked(path, "mode=rw")
    try:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
    except TROUBLE:
        db.close()
        raise
    return db


def open_to_read(path: Path) -> sqlite3.Connection:
    return _checked(path, _read_only(path))


def rebuild(path: Path) -> Path | None:
    """Make a new store, with all that can be read of the old one. Return where that went."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.new")
    draft.unlink(missing_ok=True)
    # Made whole under another name, so that an empty store is always a damaged one.
    with closing(sqlite3.connect(draft)) as db:
        db.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {SCHEMA}")
        if path.exists():
            _salvage(path, db)
    sync(draft)
    aside = set_aside(path, SIDECARS)
    draft.rename(path)
    sync(path.parent)
    return aside


def _read_only(path: Path) -> str:
    # Even a reader makes the sidecars, and another user's would lock the service out.
    return "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True, timeout=0.25)
    db.text_factory = lambda raw: raw.decode(errors="replace")
    return db


def _checked(path: Path, mode: str) -> sqlite3.Connection:
    # SQLite may write to a file as it opens or closes it, so the header is looked at first.
    with path.open("rb") as file:
        header = file.read(100)
    if not header.startswith(_MAGIC) or header[68:72] != APPLICATION:
        raise Damaged("it is no store of Towerkeeper's")
    _require_version(path, int.from_bytes(header[60:64]))
    db = _connect(path, mode)
    try:
        _require_version(path, db.execute("PRAGMA user_version").fetchone()[0])
    except Exception:
        db.close()
        raise
    return db


def _require_version(path: Path, version: int) -> None:
    if version > VERSION:
        raise TooNew(path, version)
    if version != VERSION:
        raise Damaged("it has no version")


def _salvage(path: Path, new: sqlite3.Connection) -> None:
    with suppress(*TROUBLE), closing(_connect(path, _read_only(path))) as old:
        # This lets SQLite read a file that is shorter than its header says.
        old.execute("PRAGMA writable_schema = ON")
        for table in TABLES:
            for row in _readable(old, new, table):
                with suppress(sqlite3.IntegrityError, sqlite3.ProgrammingError):
                    new.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", row)
    new.commit()


def _readable(
    old: sqlite3.Connection, new: sqlite3.Connection, table: str
) -> Iterator[tuple[object, ...]]:
    """Game by game where it can be, so that one bad page loses little."""
    queries = [f"SELECT * FROM {table}"]
    if table in ("moves", "options"):
        games = new.execute("SELECT id FROM games").fetchall()
        queries = [f"SELECT * FROM {table} WHERE game = {game}" for (game,) in games]
    for query in queries:
        with suppress(*TROUBLE):
            yield from old.execute(query)
