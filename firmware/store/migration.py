"""Copying a store into a new one, in memory: from an earlier version, or from a damaged file.

Version 1 is that of releases 1.0.0 and 1.1.0. The old store is never touched.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from core.errors import RuleError
from core.header import Header
from firmware.store import rows
from firmware.store.database import TROUBLE, Progress, unwatched
from firmware.store.schema import (
    STATUSES,
    TABLES,
    Damaged,
    checksum_of,
    has,
    new_store,
    verify_pages,
)

Row = tuple[Any, ...]

# A length with a flipped bit can ask for any amount of memory.
UNREADABLE = (*TROUBLE, MemoryError)

VERSION_1 = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        header TEXT NOT NULL,
        seed INTEGER NOT NULL,
        status TEXT NOT NULL,  -- unfinished, over or damaged
        started TEXT NOT NULL DEFAULT CURRENT_DATE  -- for people: most Pis have no clock
    )""",
    "CREATE TABLE desk (id INTEGER PRIMARY KEY, game INTEGER, faces TEXT, held TEXT)",
    *(TABLES[name] for name in ("moves", "options", "preferences")),
)
_ADDED_BY_1_1_0 = (
    "CREATE TABLE histories (game INTEGER PRIMARY KEY, asked TEXT NOT NULL, history TEXT NOT NULL)",
    "CREATE TABLE rematch (game INTEGER PRIMARY KEY, earlier INTEGER, later INTEGER)",
    "CREATE TABLE results (game INTEGER PRIMARY KEY, seal INTEGER, seats TEXT)",
)
# Release 1.0.0 did not note how a game was asked for. All other keys came from the owner's file.
_ASKED_KEYS = ("players", "scenario", "depth", "setup", "edition", "difficulty")


class GameRow(NamedTuple):
    """Version 1 has the first five columns."""

    id: int
    header: Any = ""
    seed: Any = 0
    status: Any = "damaged"
    started: Any = ""
    uid: Any = None
    played: Any = None
    checksum: Any = None
    result: Any = None
    asked: Any = None
    history: Any = None


def migrate(
    old: sqlite3.Connection, path: Path | None = None, progress: Progress = unwatched
) -> sqlite3.Connection:
    """From version 1. Raises Damaged, or SQLite's own error."""
    progress(0, 0)
    verify_pages(old, VERSION_1)
    # Version 1 also marked as damaged the games that it did not know. Where no damaged file was
    # ever set aside, nothing has been lost, and those are the ones that may replay.
    never_mended = path is not None and not any(path.parent.glob(f"{path.name}.damaged-*"))
    return copy(old, progress, sound=True, revive=never_mended)


def copy(
    old: sqlite3.Connection, progress: Progress, sound: bool = False, revive: bool = False
) -> sqlite3.Connection:
    """A game that is not whole is listed as damaged, with what is left of it.

    Unless the old store is known to be `sound`, what cannot be read is passed over.
    """
    source, new = _Source(old, sound), new_store()
    for table in ("options", "preferences", "lessons"):
        if has(old, [TABLES[table]]):
            # Under a borrowed first page, a store of 1.0.0 has other rows where lessons would be.
            query = f"SELECT * FROM {table} WHERE typeof(name) = 'text' ORDER BY 1"
            _insert(new, table, source.scan(query))
    on_table = source.on_table()
    _insert(new, "on_table", on_table[:1])
    games = source.games()
    cut = set()
    for game in games:
        progress(0, len(games))
        if not _insert_moves(source, new, game.id):
            cut.add(game.id)
    if not sound:
        _insert_hidden_moves(source, new, games, progress)
    for done, game in enumerate(games):
        progress(done, len(games))
        # Version 1 knew no order of play but that the game on the table came last.
        last = on_table and on_table[0][1] == game.id
        played = games[-1].id + 1 if last else game.id
        _insert_game(new, _completed(game, played), game.id not in cut, revive)
    new.commit()
    return new


class _Source:
    """The rows of a store of any version, in today's shape."""

    def __init__(self, db: sqlite3.Connection, sound: bool) -> None:
        self.db, self.sound = db, sound
        self._is_version_1, self._is_1_1_0 = has(db, VERSION_1), has(db, _ADDED_BY_1_1_0)

    def rows(self, query: str, *values: int) -> Iterator[Row]:
        with suppress(*(() if self.sound else UNREADABLE)):
            yield from self.db.execute(query, values)

    def scan(self, query: str) -> Iterator[Row]:
        """A damaged table is read from both ends, so that one bad page loses little."""
        yield from self.rows(query)
        if not self.sound:
            yield from self.rows(f"{query} DESC")

    def games(self) -> list[GameRow]:
        """A game that is known only by its moves keeps its id, so that it can be named as lost."""
        found = {row[0]: GameRow(*row) for row in self.scan("SELECT * FROM games ORDER BY 1")}
        seen = {*found, *(n for (n,) in self.scan("SELECT DISTINCT game FROM moves ORDER BY 1"))}
        for game in seen.intersection(range(1, len(seen) + 1)) - found.keys():
            found[game] = GameRow(
                *next(self.rows("SELECT * FROM games WHERE id = ?", game), [game])
            )
        checksums = {game: checksum for game, checksum, _seats in self._added("results")}
        histories = {game: rest for game, *rest in self._added("histories")}
        for game in found.keys() & checksums.keys():
            found[game] = found[game]._replace(checksum=checksums[game])
        for game in found.keys() & histories.keys():
            found[game] = found[game]._replace(asked=histories[game][0], history=histories[game][1])
        return [found[game] for game in sorted(found) if 0 < game < 2**31]

    def on_table(self) -> list[Row]:
        if not self._is_version_1:
            return [(1, *row[1:]) for row in self.scan("SELECT * FROM on_table ORDER BY 1")]
        linked = {game: others for game, *others in self._added("rematch")}
        return [
            (1, game, faces, held, *linked.get(game, (None, None)))
            for _id, game, faces, held in self.scan("SELECT * FROM desk ORDER BY 1")
        ]

    def _added(self, table: str) -> Iterable[Row]:
        return self.scan(f"SELECT * FROM {table} ORDER BY 1") if self._is_1_1_0 else ()


def _insert_moves(source: _Source, new: sqlite3.Connection, game: int) -> bool:
    """Return whether they could be read to their end."""
    select = "SELECT ?1, number, move, by_person FROM moves WHERE game = ?1"
    try:
        _insert(new, "moves", source.db.execute(select, (game,)).fetchall())
    except UNREADABLE:
        if source.sound:
            raise
        for number in count(1):
            if not (found := list(source.rows(f"{select} AND number = ?2", game, number))):
                return False
            _insert(new, "moves", found)
    return True


def _insert_hidden_moves(
    source: _Source, new: sqlite3.Connection, games: list[GameRow], progress: Progress
) -> None:
    """A bad key sends a search astray, past moves that a walk through the table still finds."""
    lengths = dict.fromkeys((game.id for game in games), 0)
    lengths.update(new.execute("SELECT game, count(*) FROM moves GROUP BY game"))
    hidden = {}
    for row in source.scan("SELECT * FROM moves WHERE typeof(number) = 'integer' ORDER BY game"):
        if row[1] == 1:
            progress(0, len(games))
        if row[1] > lengths.get(row[0], row[1]):
            hidden[row[:2]] = row
    for game, number in sorted(hidden):
        if number == lengths[game] + 1:
            _insert(new, "moves", [hidden[game, number]])
            lengths[game] = number


def _completed(game: GameRow, played: int) -> GameRow:
    """With a value of the right type wherever one is missing or damaged."""
    if not isinstance(game.header, str):
        game = game._replace(header="", status="damaged")
    # Made of what never changes in a game, so that it is the same however often it is migrated.
    uid = sha256(repr((game.id, game.header, game.seed, game.started)).encode()).hexdigest()[:24]
    defaults: dict[str, Any] = {
        "seed": 0,
        "started": "",
        "uid": uid,
        "played": float(played),
        "asked": "",
        "history": "",
    }
    game = game._replace(
        **{k: each for k, each in defaults.items() if type(getattr(game, k)) is not type(each)}
    )
    with suppress(RuleError):
        name, keys = Header.read(game.header)
        asked = Header(name, {key: value for key, value in keys.items() if key in _ASKED_KEYS})
        game = game._replace(asked=game.asked or str(asked))
    return game


def _insert_game(new: sqlite3.Connection, game: GameRow, whole: bool, revive: bool) -> None:
    _insert(new, "games", [game._replace(status="")])
    checksum, status, result = checksum_of(new, game.id), game.status, None
    proven = checksum is not None and game.checksum == checksum
    if checksum is None or game.checksum not in (None, checksum) or status not in STATUSES:
        status = "damaged"
    elif not (proven or whole or status == "over"):
        status = "damaged"  # only of a finished game can a replay tell that the end is missing
    elif status != "damaged" or revive:
        status, result = _judged(new, game, proven and status != "damaged")
    query = "UPDATE games SET status = ?, checksum = ?, result = ? WHERE id = ?"
    new.execute(query, (status, checksum, result, game.id))


def _judged(new: sqlite3.Connection, game: GameRow, proven: bool) -> tuple[str, str | None]:
    """Its status and its result. It is replayed only if one of them is in doubt."""
    if proven and game.status == "unfinished":
        return game.status, None
    if proven:
        with suppress(Damaged):
            return game.status, rows.write_result(rows.read_result(game.header, game.result))
    position, trouble = rows.replay(new, game.id, game.header, game.status == "over")
    if position and not trouble:
        result = rows.result_of(position, rows.read_options(new, game.id))
        return rows.status_of(position), result and rows.write_result(result)
    if proven or (position is None and game.header.startswith("game ")):
        return "over" if game.status == "over" else "unfinished", None  # only unavailable
    return "damaged", None


def _insert(new: sqlite3.Connection, table: str, found: Iterable[Row]) -> None:
    if found := list(found):
        marks = ",".join("?" * len(found[0]))
        new.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", found)
