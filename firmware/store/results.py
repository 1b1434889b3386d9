"""What is noted of a game once it has left the table or ended, so that it is replayed only once.

Its seal shows any later damage to its moves. Its seats are what it adds to the hall of fame.
"""

import logging
import sqlite3
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple
from zlib import crc32

from firmware.play.moment import Game
from firmware.store import rows
from firmware.store.database import Damaged

if TYPE_CHECKING:
    from firmware.store.hall import Hall

log = logging.getLogger(__name__)

# The stored hall lags by so many games, so that undoing a win does not call for a whole recount.
LAG = 8
# So many games are replayed in one go where somebody may be waiting.
BATCH = 20


class Result(NamedTuple):
    """What a game came to. A damaged one has a cause."""

    game: int
    status: str
    seats: Sequence[Any] = ()
    cause: str = ""


def unchecked(db: sqlite3.Connection, most: int = -1) -> list[int]:
    query = "SELECT game FROM results WHERE seal ISNULL ORDER BY game LIMIT ?"
    return [game for (game,) in db.execute(query, (most,))]


def uncounted(db: sqlite3.Connection, most: int = -1) -> list[int]:
    """The finished games that the stored results lack."""
    query = """SELECT game FROM results CROSS JOIN games ON id = game
        WHERE seal ISNULL AND status = 'over' ORDER BY game LIMIT ?"""
    return [game for (game,) in db.execute(query, (most,))]


def replayed(db: sqlite3.Connection, number: int) -> Result:
    try:
        return result_of(number, rows.read_game(db, number))
    except rows.Unplayable as error:
        return Result(number, "damaged", cause=str(error))


def result_of(number: int, game: Game) -> Result:
    from firmware.store.hall import seats_of

    try:
        seats = seats_of(game) if game.position.over else []
    except Exception:
        log.exception("Game %s is left out of the hall of fame. Please report this.", number)
        seats = []
    return Result(number, rows.status_of(game.position), seats)


def note(db: sqlite3.Connection, results: Iterable[Result]) -> None:
    for game, status, seats, _cause in results:
        db.execute("UPDATE games SET status = ?1 WHERE id = ?2 AND status != ?1", (status, game))
        row = seal_of(db, game) or 0, _pack(seats) if seats else None, game
        db.execute("UPDATE results SET seal = ?, seats = ? WHERE game = ?", row)


def seal_of(db: sqlite3.Connection, game: int) -> int | None:
    """A checksum of the record. None if its moves are not numbered 1, 2, 3."""
    query = """SELECT (SELECT header FROM games WHERE id = ?1), group_concat(move),
        count(*), total(number), total(typeof(number) = 'integer') FROM moves WHERE game = ?1"""
    header, moves, count, total, whole = db.execute(query, (game,)).fetchone()
    in_order = whole == count and total == count * (count + 1) / 2
    return crc32(f"{header} {moves}".encode()) if in_order else None


def hall(db: sqlite3.Connection, more: Sequence[Result] = ()) -> "Hall":
    """Of the stored results, and of these that are not stored."""
    last, so_far = _stored_hall(db, before=min((result.game for result in more), default=None))
    games = dict(_seats_after(db, last)) | {result.game: result.seats for result in more}
    return _with_games(so_far, sorted(games.items()))


def move_hall_on(db: sqlite3.Connection) -> None:
    """So that showing it takes only the last few results, however many there are."""
    last, so_far = _stored_hall(db)
    gap = next(iter(uncounted(db, 1)), None)
    if games := _seats_after(db, last, before=gap)[:-LAG]:
        db.execute("DELETE FROM hall")
        row = games[-1][0], _pack(_with_games(so_far, games).as_lists())
        db.execute("INSERT INTO hall VALUES (?, ?)", row)


def verify(db: sqlite3.Connection) -> None:
    """Raises Damaged."""
    query = "SELECT seats FROM results WHERE seats NOTNULL UNION ALL SELECT tally FROM hall"
    for (packed,) in db.execute(query):
        _opened(packed)


def _with_games(so_far: "Hall", games: Iterable[tuple[int, Any]]) -> "Hall":
    from firmware.store.hall import Seat

    for number, seats in games:
        so_far.add(number, map(Seat._make, seats))
    return so_far


def _stored_hall(db: sqlite3.Connection, before: int | None = None) -> tuple[int, "Hall"]:
    from firmware.store.hall import Hall

    query = "SELECT game, tally FROM hall WHERE ?1 ISNULL OR game < ?1"
    row = db.execute(query, (before,)).fetchone()
    return (row[0], Hall(*_unpack(row[1]))) if row else (0, Hall())


def _seats_after(
    db: sqlite3.Connection, last: int, before: int | None = None
) -> list[tuple[int, Any]]:
    query = """SELECT game, seats FROM results WHERE seats NOTNULL
        AND game > ? AND game < coalesce(?, 9e18) ORDER BY game"""
    return [(game, _unpack(seats)) for game, seats in db.execute(query, (last, before))]


def _pack(value: object) -> str:
    """JSON behind a checksum, so that what is read back needs no other check."""
    import json

    text = json.dumps(value, separators=(",", ":"))
    return f"{crc32(text.encode())} {text}"


def _unpack(packed: object) -> Any:
    import json

    return json.loads(_opened(packed))


def _opened(packed: object) -> str:
    checksum, _space, text = str(packed).partition(" ")
    if checksum != str(crc32(text.encode())):
        raise Damaged("a game's result has changed")
    return text
