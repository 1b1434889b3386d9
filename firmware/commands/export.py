"""`export`."""

import os
import sqlite3
import sys
from argparse import Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from firmware.commands.folders import tower_state
from firmware.host.errors import BadInput, Failure
from firmware.host.terminal import printable, printable_lines
from firmware.store import archive, results, rows

# A game with no seal is checked by a replay, which takes too long for thousands.
_MOST_REPLAYS = 200


class Exported(NamedTuple):
    """A game's record. That of a damaged game is what replays, with the rest as comments."""

    game: int
    record: str
    flaw: str = ""


def export(args: Namespace) -> None:
    state_dir = tower_state(args)
    found, damage = archive.read(state_dir, _all if args.all else partial(_one, args.id))
    if args.all:
        _write(found, args.all)
    elif found:
        print(found[0].record, end="")
    elif not damage and args.id is None:
        raise BadInput(f"no game is stored in {state_dir}. Play one first, or check --state-dir")
    elif not damage:
        raise BadInput(f"there is no game {args.id}. `towerkeeper games` lists the ids")
    for each in found:
        if each.flaw:
            _tell(f"Game {each.game} is {each.flaw}.")
    if damage:
        raise damage


def _one(game: int | None, db: sqlite3.Connection) -> list[Exported]:
    game = archive.latest(db) if game is None else game
    listed = [entry for entry in archive.entries(db) if entry.id == game]
    return [_exported(db, entry, suspect=True) for entry in listed]


def _all(db: sqlite3.Connection) -> list[Exported]:
    suspects = set(results.unchecked(db)[-_MOST_REPLAYS:])
    return [_exported(db, entry, entry.id in suspects) for entry in archive.entries(db)]


def _exported(db: sqlite3.Connection, entry: archive.Entry, suspect: bool) -> Exported:
    record = printable_lines(archive.record(db, entry.id) or "")
    flaw = "damaged: some moves may be missing or wrong" if entry.status == "damaged" else ""
    try:
        if suspect or flaw:
            rows.read_game(db, entry.id)
    except rows.Unplayable as error:
        whole = error.rest.position.length + 1 if error.rest else 0
        lines = record.splitlines(keepends=True)
        record = "".join(lines[:whole] + [f"# {line}" for line in lines[whole:]])
        flaw = (
            f"damaged after move {whole - 1}: {error}" if whole else "lost: its header is damaged"
        )
    return Exported(entry.id, record, flaw)


def _write(found: list[Exported], folder: Path) -> None:
    written = 0
    try:
        for new in reversed([each for each in (folder, *folder.parents) if not each.exists()]):
            new.mkdir(exist_ok=True)
            _hand_over(new)
        for game, record, flaw in found:
            path = folder / f"game-{game}.txt"
            # An earlier export may be the only whole copy.
            if not (flaw and path.exists()):
                path.write_text(record, encoding="utf-8")
                _hand_over(path)
                written += 1
    except PermissionError as error:
        remedy = "Begin the command with sudo alone, with no -u: the records will be yours"
        raise Failure(f"cannot write to {folder} ({error.strerror}). {remedy}") from error
    _tell(f"Records written to {folder}: {written}")


def _hand_over(path: Path) -> None:
    """Under sudo, to the person who asked. A USB stick's FAT has no owners."""
    with suppress(KeyError, ValueError, OSError):
        os.lchown(path, int(os.environ["SUDO_UID"]), int(os.environ["SUDO_GID"]))


def _tell(message: str) -> None:
    print(printable(message), file=sys.stderr)
