"""What a sound store is. The tower, `doctor` and `export` all go by this one check."""

import sqlite3

from firmware.store import results
from firmware.store.database import Damaged
from firmware.store.schema import ADDED, RELEASED, statements_of

STATUSES = "('unfinished', 'over', 'damaged')"
# Queries that find nothing in a sound store.
_FLAWS = {
    "a game's entry makes no sense": f"""SELECT 1 FROM games
        WHERE status NOT IN {STATUSES} OR typeof(header) != 'text' OR id < 1""",
    "the desk is astray": "SELECT 1 FROM desk WHERE id != 1",
    "a game has no result": "SELECT 1 FROM games WHERE id NOT IN (SELECT game FROM results)",
    "a result has no game": "SELECT 1 FROM results WHERE game NOT IN (SELECT id FROM games)",
    "moves are astray": """SELECT 1 WHERE (SELECT count(*) FROM moves) != (
        SELECT total((SELECT count(*) FROM moves WHERE game = id)) FROM games)""",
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


def verify(db: sqlite3.Connection) -> None:
    """Raises Damaged, or SQLite's own error. It reads every page, and replays nothing."""
    if not has_its_tables(db):
        raise Damaged("its tables are not as they were made")
    if (verdict := db.execute("PRAGMA main.integrity_check(1)").fetchone()[0]) != "ok":
        raise Damaged(str(verdict).rpartition("\n")[2])
    for flaw, query in _FLAWS.items():
        if db.execute(query).fetchone():
            raise Damaged(flaw)
    if games := altered(db):
        raise Damaged(f"the moves of game {games[0]} have changed")
    results.verify(db)


def has_its_tables(db: sqlite3.Connection) -> bool:
    found = statements_of(db)
    return found.issuperset(RELEASED) and (found.issuperset(ADDED) or found.isdisjoint(ADDED))


def altered(db: sqlite3.Connection) -> list[int]:
    """The games that have gaps or a broken seal, and are not listed as damaged."""
    query = "SELECT id, seal FROM games JOIN results ON game = id WHERE status != 'damaged'"
    seals = ((game, kept, results.seal_of(db, game)) for game, kept in db.execute(query))
    return [game for game, kept, now in seals if now is None or kept not in (None, now)]
