"""Looking into a store, and harming it."""

import re
import resource
import sqlite3
from contextlib import closing, contextmanager

from firmware.store import archive, records
from firmware.store.database import FILE


def sql(state_dir, *statements):
    with closing(sqlite3.connect(state_dir / FILE)) as db, db:
        return [db.execute(statement).fetchall() for statement in statements][-1]


def stored(state_dir):
    """The record of each game."""

    return [uncommented(game.text) for game in records.every(state_dir)]


def uncommented(record):
    """Without the comments that tell who sat where, and the game's id."""
    return re.sub(r"(?m)^# (seats|id): .*\n", "", record)


def statuses(state_dir):
    return [entry.status for entry in archive.read(state_dir, archive.every_game)[0]]


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@contextmanager
def full_disk(largest=0):
    """The kernel lets no file grow past this, as on a full card."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (largest, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
