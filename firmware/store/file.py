"""The running tower's hold on the store's file, whatever befalls it."""

import logging
import os
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from firmware.store import database, schema
from firmware.store.archive import Job, T
from firmware.store.database import TROUBLE, Progress, is_damage, unwatched
from firmware.ui.language import N_

log = logging.getLogger(__name__)

# In pages: some 100 games. A larger store is verified while play goes on, and not before.
SMALL = 128


class Replacement(NamedTuple):
    """A whole store in memory, until the disk takes it in the file's place."""

    db: sqlite3.Connection
    # For the log, and for the players.
    cause: str
    notice: str | None = None
    migrated: bool = False


class StoreFile:
    """Runs jobs on the file, which it first replaces if it is old, damaged or gone.

    `on_new_file` is then told, with what the players should hear of it.
    """

    def __init__(self, path: Path, on_new_file: Callable[[str | None], None]) -> None:
        self.path = path.absolute()
        self.progress: Progress = unwatched
        self.replacement: Replacement | None = None
        self._on_new_file = on_new_file
        self._db: sqlite3.Connection | None = None
        self._inodes: list[int | None] = []
        self._damage: Exception | None = None
        self._audit: threading.Thread | None = None
        self._verified = False

    @property
    def needs_care(self) -> bool:
        return bool(self._damage or self._is_gone())

    def run(self, job: Job[T]) -> T:
        """In one transaction. Raises any TROUBLE, or TooNew."""
        try:
            return self._transact(job)
        except TROUBLE as error:
            # Otherwise a new connection may do: closing the old one has freed the log's room.
            if is_damage(error):
                self._damage = error
            return self._transact(job)

    def audit(self) -> None:
        """Begin to verify a large store, once."""
        if self._db and not self._verified and not self._audit:
            self._audit = threading.Thread(target=self._verify_aside, daemon=True)
            self._audit.start()

    def close(self) -> None:
        self._disconnect()
        self._drop_replacement()

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
            database.IN_USE.discard(self.path)
        self._db = None

    def _drop_replacement(self) -> None:
        if self.replacement:
            self.replacement.db.close()
        self.replacement = None

    def _verify_aside(self) -> None:
        try:
            with closing(database.connect(self.path, "mode=ro")) as db:
                db.execute("BEGIN")
                schema.verify(db)
        except TROUBLE as error:
            if is_damage(error) and not self._verified:
                self._damage = error

    def _transact(self, job: Job[T]) -> T:
        try:
            self._care()
            with self._db or self._open() as db:
                return job(db)
        except TROUBLE:
            # A connection made while the disk was read-only would stay so.
            self._disconnect()
            raise

    def _care(self) -> None:
        self.replacement = self.replacement or self._make_replacement()
        if new := self.replacement:
            self._disconnect()
            old = database.replace(self.path, new.db, new.migrated)
            log.warning("%s %s.%s", self.path, new.cause, f" It is kept as {old}." if old else "")
            self._drop_replacement()
            self._damage = None
            self._on_new_file(new.notice)
        if not self._db and not self.path.exists():
            database.create(self.path)
            self._on_new_file(None)

    def _make_replacement(self) -> Replacement | None:
        if self._db and self._is_gone():
            with suppress(*TROUBLE):
                notice = N_("The saved games had gone. I have saved them again.")
                rescued = database.in_memory(self._db.serialize())
                return Replacement(rescued, "was deleted or replaced, and is written again", notice)
            self._disconnect()
        if self._damage:
            from firmware.store.salvage import salvage

            self._disconnect()
            mended, self._verified = salvage(self.path, self.progress), True
            notice = N_("Damaged saves were set aside. I kept what I could.")
            return Replacement(mended, f"was damaged ({self._damage})", notice)
        if not self._db and self.path.exists() and database.is_old(self.path):
            from firmware.store.migration import migrate

            with closing(database.open_to_read(self.path)) as old:
                new, self._verified = migrate(old, self.path, self.progress), True
            return Replacement(new, "was an earlier version's, and is migrated", migrated=True)
        return None

    def _open(self) -> sqlite3.Connection:
        self._db = db = database.open_to_write(self.path)
        database.IN_USE.add(self.path)
        if not self._verified and db.execute("PRAGMA page_count").fetchone()[0] <= SMALL:
            schema.verify(db)
            self._verified = True
        elif not schema.has(db, schema.TABLES.values()):
            raise schema.Damaged("its tables are not as they were made")
        self._inodes = self._inodes_now()
        return db

    def _is_gone(self) -> bool:
        """An open file takes writes even once it is deleted, and loses them with the power."""
        return bool(self._db) and self._inodes_now() != self._inodes

    def _inodes_now(self) -> list[int | None]:
        return [_inode(f"{self.path}{suffix}") for suffix in ("", "-wal")]


def _inode(path: str) -> int | None:
    try:
        return os.stat(path).st_ino  # noqa: PTH116 - at each press, and a Path takes longer
    except OSError:
        return None
