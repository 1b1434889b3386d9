"""Looking into a store, and harming it."""

import resource
import sqlite3
from contextlib import closing, contextmanager

from firmware.store import archive
from firmware.store.database import FILE


def sql(state_dir, *statements):
    with closing(sqlite3.connect(state_dir / FILE)) as db, db:
        return [db.execute(statement).fetchall() for statement in statements][-1]


def stored(state_dir):
    """The record of each game."""

    def records(db):
        return [archive.record(db, entry.id) for entry in archive.entries(db)]

    return archive.read(state_dir, records)[0]


def statuses(state_dir):
    return [entry.status for entry in archive.read(state_dir, archive.entries)[0]]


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
