"""`export`."""

import sqlite3
import sys
from argparse import Namespace
from pathlib import Path

from firmware.commands.folders import tower_state
from firmware.host.errors import BadInput
from firmware.store import archive

_LARGEST_ID = 2**63 - 1


def export(args: Namespace) -> None:
    state_dir = tower_state(args)
    with archive.reading(state_dir) as db:
        records = _all(db) if args.all else {}
        record = "" if args.all else _one(db, args.id, state_dir)
    if args.all:
        _write(records, args.all)
    print(record, end="")


def _one(db: sqlite3.Connection, game: int | None, state_dir: Path) -> str:
    if game is None and (game := archive.latest(db)) is None:
        raise BadInput(f"no game is stored in {state_dir}. Play one first, or check --state-dir")
    if abs(game) > _LARGEST_ID or not (record := archive.record(db, game)):
        raise BadInput(f"there is no game {game}. `towerkeeper games` lists the ids")
    return record


def _all(db: sqlite3.Connection) -> dict[str, str]:
    games = list(archive.entries(db))
    return {f"game-{game.id}.txt": archive.record(db, game.id) or "" for game in games}


def _write(records: dict[str, str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, record in records.items():
        (folder / name).write_text(record, encoding="utf-8")
    print(f"Records written to {folder}: {len(records)}", file=sys.stderr)
