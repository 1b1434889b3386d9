"""The store's tables, and what a sound store is. The tower and every command go by this check."""

import sqlite3
from collections.abc import Iterable
from typing import Any
from zlib import crc32

VERSION = 2
APPLICATION = b"Towr"
STATUSES = ("unfinished", "over", "damaged")

# Add tables and columns only at the end. Each table then begins on the same page in every
# version, which is how a store is read once its first page is lost.
TABLES = {
    "games": """CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        header TEXT NOT NULL,
        seed INTEGER NOT NULL,
        status TEXT NOT NULL,  -- unfinished, over or damaged
        started TEXT NOT NULL DEFAULT CURRENT_DATE,  -- for people: most Pis have no clock
        uid TEXT NOT NULL,  -- the same in every tower and backup
        played REAL NOT NULL,  -- highest in the game that had the last move
        checksum INTEGER,
        result TEXT,
        asked TEXT NOT NULL DEFAULT '',
        history TEXT NOT NULL DEFAULT ''
    )""",
    "last_played": "CREATE INDEX last_played ON games (played)",
    "moves": """CREATE TABLE moves (
        game INTEGER, number INTEGER, move TEXT NOT NULL, by_person INTEGER NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID""",
    "options": """CREATE TABLE options (
        game INTEGER, name TEXT, value TEXT NOT NULL, PRIMARY KEY (game, name)
    ) WITHOUT ROWID""",
    "preferences": (
        "CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID"
    ),
    # One row: the game, the dice that are no move yet, and the games that undo and redo lead to.
    "on_table": """CREATE TABLE on_table (
        id INTEGER PRIMARY KEY, game INTEGER, faces TEXT, held TEXT, earlier INTEGER, later INTEGER
    )""",
    "lessons": "CREATE TABLE lessons (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID",
}

# Queries that find nothing in a sound store.
_FLAWS = {
    "a game's entry makes no sense": f"""SELECT 1 FROM games WHERE status NOT IN {STATUSES}
        OR id < 1 OR typeof(header) != 'text' OR typeof(uid) != 'text'
        OR typeof(played) != 'real'""",
    "the game on the table is astray": "SELECT 1 FROM on_table WHERE id != 1",
    # SQLite's own check passes over the order of such tables before its version 3.41.
    **{
        f"the {table} are out of order": f"""SELECT 1 FROM {table} AS one
            WHERE (SELECT count(*) FROM {table} WHERE {same} name = one.name) != 1"""
        for table, same in (
            ("options", "game = one.game AND"),
            ("preferences", ""),
            ("lessons", ""),
        )
    },
}


class Damaged(sqlite3.DatabaseError):
    """Damage that SQLite itself does not notice."""


def new_store() -> sqlite3.Connection:
    """An empty one, in memory."""
    db = sqlite3.connect(":memory:")
    marks = (
        f"PRAGMA application_id = {int.from_bytes(APPLICATION)}; PRAGMA user_version = {VERSION}"
    )
    db.executescript(";".join((*TABLES.values(), marks)))
    return db


def version_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    return version


def has(db: sqlite3.Connection, tables: Iterable[str]) -> bool:
    """Whether it has the tables that these statements make, to the letter."""
    return {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master")}.issuperset(tables)


def verify(db: sqlite3.Connection) -> None:
    """Raises Damaged, or SQLite's own error. It reads every page, and replays nothing."""
    verify_pages(db, TABLES.values())
    for flaw, query in _FLAWS.items():
        if db.execute(query).fetchone():
            raise Damaged(flaw)
    query = "SELECT id, checksum, result FROM games WHERE status != 'damaged'"
    for game, checksum, result in db.execute(query):
        if checksum is None or checksum != checksum_of(db, game):
            raise Damaged(f"the moves of game {game} have changed")
        if result is not None:
            _checked(result)


def verify_pages(db: sqlite3.Connection, tables: Iterable[str]) -> None:
    """The part of the check that holds for every version."""
    if not has(db, tables):
        raise Damaged("its tables are not as they were made")
    if (verdict := db.execute("PRAGMA main.integrity_check(1)").fetchone()[0]) != "ok":
        raise Damaged(str(verdict).rpartition("\n")[2])
    query = """SELECT (SELECT count(*) FROM moves) != (
        SELECT total((SELECT count(*) FROM moves WHERE game = id)) FROM games)"""
    if db.execute(query).fetchone()[0]:
        raise Damaged("moves are astray")


def checksum_of(db: sqlite3.Connection, game: int) -> int | None:
    """Of a game's header and moves. None if the moves are not numbered 1, 2, 3."""
    query = """SELECT (SELECT header FROM games WHERE id = ?1), group_concat(move),
        count(*), total(number), total(typeof(number) = 'integer') FROM moves WHERE game = ?1"""
    header, moves, count, total, whole = db.execute(query, (game,)).fetchone()
    in_order = whole == count and total == count * (count + 1) / 2
    return crc32(f"{header} {moves}".encode()) if in_order else None


def pack(value: object) -> str:
    """As JSON, behind a checksum."""
    import json

    text = json.dumps(value, separators=(",", ":"))
    return f"{crc32(text.encode())} {text}"


def unpack(packed: object) -> Any:
    import json

    return json.loads(_checked(packed))


def _checked(packed: object) -> str:
    checksum, _space, text = str(packed).partition(" ")
    if checksum != str(crc32(text.encode())):
        raise Damaged("a game's result has changed")
    return text
