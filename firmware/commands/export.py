"""`export`."""

import os
import sqlite3
import sys
from argparse import Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path

from firmware.commands.folders import tower_state
from firmware.host.errors import BadInput, Failure
from firmware.host.terminal import printable
from firmware.store import archive, records
from firmware.store.records import Exported


def export(args: Namespace) -> None:
    state_dir, refused = tower_state(args), []
    job = records.export_all if args.all else partial(_one, args.id)
    found, damage = archive.read(state_dir, job)
    if args.all:
        refused = _write(found, args.all)
    elif found:
        print(found[0].text, end="")
    elif not damage and args.id is None:
        raise BadInput(f"no game is stored in {state_dir}. Play one first, or check --state-dir")
    elif not damage:
        raise BadInput(f"there is no game {args.id}. `towerkeeper games` lists the ids")
    for each in found:
        if each.flaw:
            tell(f"Game {each.number} is {each.flaw}.")
    for path in refused:
        tell(f"{path} holds a different game, and is left as it is.")
    if damage:
        raise damage
    if refused:
        raise Failure(f"games not written: {len(refused)}. Export into a new folder")


def _one(number: int | None, db: sqlite3.Connection) -> list[Exported]:
    number = archive.latest(db) if number is None else number
    return [records.export(db, game) for game in archive.every_game(db) if game.id == number]


def _write(found: list[Exported], folder: Path) -> list[Path]:
    """Return the files that hold other games."""
    try:
        for new in reversed([each for each in (folder, *folder.parents) if not each.exists()]):
            new.mkdir(exist_ok=True)
            hand_over(new)
        written, refused = records.write(found, folder)
    except PermissionError as error:
        remedy = "Begin the command with sudo alone, with no -u: the records will be yours"
        raise Failure(f"cannot write to {folder} ({error.strerror}). {remedy}") from error
    for path in written:
        hand_over(path)
    tell(f"Records written to {folder}: {len(written)}")
    return refused


def hand_over(path: Path) -> None:
    """Under sudo, to the person who asked. A USB stick's FAT has no owners."""
    with suppress(KeyError, ValueError, OSError):
        os.lchown(path, int(os.environ["SUDO_UID"]), int(os.environ["SUDO_GID"]))


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)
