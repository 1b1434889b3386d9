"""Stored games as records, and as files in a folder."""

import re
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from core.record import MAX_SIZE
from firmware.host.errors import Failure
from firmware.host.terminal import printable
from firmware.host.text import read_text
from firmware.play.options import CREATURES
from firmware.play.results import TOWER
from firmware.store import archive, rows
from firmware.store.archive import Listed


class Exported(NamedTuple):
    """A game's record. That of a damaged game is what replays, with the rest as comments."""

    number: int
    uid: str
    text: str
    flaw: str = ""

    @property
    def name(self) -> str:
        return f"game-{self.number}.txt"

    @property
    def file_text(self) -> str:
        """With the id by which a later export knows its own file."""
        return f"{self.text}# id: {printable(self.uid)}\n"


def export(db: sqlite3.Connection, game: Listed) -> Exported:
    moves = (move for _number, move, _by_person in rows.read_moves(db, game.id))
    lines, flaw = [printable(str(line)) for line in (game.header, *moves)], ""
    if game.status == "damaged":
        position, trouble = rows.replay(db, game.id, game.header, over=False)
        whole = position.length + 1 if position else 0
        lines[whole:] = [f"# {line}" for line in lines[whole:]]
        flaw = "damaged: some moves may be missing or wrong"
        if trouble:
            flaw = f"damaged after move {whole - 1}: {trouble}"
        if not whole:
            flaw = "lost: its header is damaged"
    if seats := _seats(db, game):
        lines.insert(1, f"# seats: {seats}")
    return Exported(game.id, game.uid, "".join(f"{line}\n" for line in lines), flaw)


def export_all(db: sqlite3.Connection) -> list[Exported]:
    return [export(db, game) for game in archive.every_game(db)]


def every(state_dir: Path) -> list[Exported]:
    """Raises Failure if the store cannot be read."""
    return archive.read(state_dir, export_all)[0]


def write_all(state_dir: Path, folder: Path) -> None:
    write(every(state_dir), folder)


def write(games: Iterable[Exported], folder: Path) -> tuple[list[Path], list[Path]]:
    """Return the files written, and those left alone because they hold another game."""
    written, refused = [], []
    for game in games:
        path = folder / game.name
        taken = path.exists() or path.is_symlink()
        if taken and game.flaw:
            continue  # an earlier export may be the only whole copy
        if taken and not _holds(path, game):
            refused.append(path)
        else:
            path.write_text(game.file_text, encoding="utf-8")
            written.append(path)
    return written, refused


def _holds(path: Path, game: Exported) -> bool:
    """A file with no id is known by its moves, all of which the game must have."""
    try:
        text = read_text(path, MAX_SIZE) if path.is_file() else "unknown"
    except Failure:
        return False
    if uid := re.search(r"^# id: (\S+)", text, re.MULTILINE):
        return uid[1] == game.uid
    theirs = _statements(text)
    return theirs == _statements(game.text)[: len(theirs)]


def _statements(record: str) -> list[str]:
    return [said for line in record.splitlines() if (said := line.partition("#")[0].strip())]


def _seats(db: sqlite3.Connection, game: Listed) -> str:
    """Who sat where: in a finished game, as it ended."""
    (packed,) = db.execute("SELECT result FROM games WHERE id = ?", (game.id,)).fetchone()
    result = packed and rows.read_result(game.header, packed)
    towers = [each.player for each in result.standings if each.by_tower] if result else []
    chosen = (*(result.creatures if result else ()), *CREATURES.of(rows.read_options(db, game.id)))
    return ", ".join(
        f"{seat} {creature}{' (the tower)' * (seat in towers and creature != TOWER)}"
        for seat, creature in enumerate(rows.seated(game.header, chosen), 1)
    )
