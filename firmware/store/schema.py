"""The store's tables.

An update that does not start goes back to 1.0.0, which must still find its games. So its tables
and its version stay to the letter, and all that came later lies beside them. Triggers keep the
additions true, since they fire for 1.0.0 too.
"""

import sqlite3

VERSION = 1
APPLICATION = b"Towr"

RELEASED = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        header TEXT NOT NULL,
        seed INTEGER NOT NULL,
        status TEXT NOT NULL,  -- unfinished, over or damaged
        started TEXT NOT NULL DEFAULT CURRENT_DATE  -- for people: most Pis have no clock
    )""",
    "CREATE INDEX unfinished ON games (id) WHERE status = 'unfinished'",
    """CREATE TABLE moves (
        game INTEGER, number INTEGER, move TEXT NOT NULL, by_person INTEGER NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID""",
    """CREATE TABLE options (
        game INTEGER, name TEXT, value TEXT NOT NULL, PRIMARY KEY (game, name)
    ) WITHOUT ROWID""",
    "CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    # One row: the game on the table, and the dice that are no move yet.
    "CREATE TABLE desk (id INTEGER PRIMARY KEY, game INTEGER, faces TEXT, held TEXT)",
)

_ADDED_TABLES = (
    "CREATE TABLE lessons (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID",
    "CREATE TABLE histories (game INTEGER PRIMARY KEY, asked TEXT NOT NULL, history TEXT NOT NULL)",
    # One row at most, which counts only while its game is on the table.
    "CREATE TABLE rematch (game INTEGER PRIMARY KEY, earlier INTEGER, later INTEGER)",
    # A row for each game. It is empty until the game has been checked, and whenever it changes.
    "CREATE TABLE results (game INTEGER PRIMARY KEY, seal INTEGER, seats TEXT)",
    # One row at most: the hall of fame as it stood after that game.
    "CREATE TABLE hall (game INTEGER PRIMARY KEY, tally TEXT NOT NULL)",
)
_UNSEAL = "UPDATE results SET seal = NULL, seats = NULL WHERE seal NOTNULL AND game ="
ADDED = (
    *_ADDED_TABLES,
    "CREATE INDEX unchecked ON results (game) WHERE seal ISNULL",
    "CREATE TRIGGER begun AFTER INSERT ON games BEGIN "
    "INSERT OR REPLACE INTO results (game) VALUES (new.id); END",
    f"CREATE TRIGGER judged AFTER UPDATE OF status ON games BEGIN {_UNSEAL} new.id; END",
    f"CREATE TRIGGER played AFTER INSERT ON moves BEGIN {_UNSEAL} new.game; END",
    f"CREATE TRIGGER undone AFTER DELETE ON moves BEGIN {_UNSEAL} old.game; "
    "UPDATE histories SET history = '' WHERE game = old.game; END",
    "CREATE TRIGGER recounted AFTER UPDATE ON results WHEN old.seats IS NOT new.seats BEGIN "
    "DELETE FROM hall WHERE game >= new.game; END",
)


def new_store(statements: tuple[str, ...] = RELEASED + ADDED) -> sqlite3.Connection:
    """An empty one, in memory."""
    db = sqlite3.connect(":memory:")
    marks = (
        f"PRAGMA application_id = {int.from_bytes(APPLICATION)}; PRAGMA user_version = {VERSION}"
    )
    db.executescript(";".join((*statements, marks)))
    return db


def statements_of(db: sqlite3.Connection) -> set[str]:
    return {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master")}


def extend(db: sqlite3.Connection) -> None:
    """Give a store of 1.0.0 the additions."""
    _add(db, ADDED)


def stand_in(db: sqlite3.Connection) -> None:
    """As `extend`, for a reader: the file stays as it is."""
    db.execute("PRAGMA temp_store = MEMORY")
    _add(db, tuple(table.replace("TABLE", "TEMP TABLE") for table in _ADDED_TABLES))


def _add(db: sqlite3.Connection, statements: tuple[str, ...]) -> None:
    if statements_of(db).isdisjoint(ADDED):
        for statement in statements:
            db.execute(statement)
        db.execute("INSERT INTO results (game) SELECT id FROM games")
