"""The running tower's hold on the store's file, whatever befalls it."""

import logging
import os
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from firmware.store import database, soundness
from firmware.store.archive import Job, T
from firmware.store.database import TROUBLE, is_damage
from firmware.store.schema import extend
from firmware.ui.language import N_

log = logging.getLogger(__name__)

# In pages: some 100 games. A larger store is verified while play goes on, and not before.
SMALL = 128


class StoreFile:
    """Runs jobs on the file, which it first mends if it is damaged, or writes again if it is gone.

    `on_new_file` is then told, with what the players should hear of it.
    """

    def __init__(self, path: Path, on_new_file: Callable[[str | None], None]) -> None:
        self.path = path
        self._on_new_file = on_new_file
        self._db: sqlite3.Connection | None = None
        self._inodes: list[int | None] = []
        # All that a deleted file held, until the disk takes it again.
        self._rescued: bytes | None = None
        self._damage: Exception | None = None
        self._audit: threading.Thread | None = None
        self.verified = False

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
        if self._db and not self.verified and not self._audit:
            self._audit = threading.Thread(target=self._verify_aside, daemon=True)
            self._audit.start()

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def _verify_aside(self) -> None:
        try:
            with closing(database.connect(self.path, "mode=ro")) as db:
                db.execute("BEGIN")
                soundness.verify(db)
        except TROUBLE as error:
            if is_damage(error) and not self.verified:
                self._damage = error

    def _transact(self, job: Job[T]) -> T:
        try:
            self._care()
            with self._db or self._open() as db:
                return job(db)
        except TROUBLE:
            # A connection made while the disk was read-only would stay so.
            self.close()
            raise

    def _care(self) -> None:
        if self._db and self._is_gone():
            with suppress(*TROUBLE):
                self._rescued = self._db.serialize()
            self.close()
        if self._rescued:
            database.replace(self.path, self._rescued)
            log.warning("%s was deleted or replaced, and is written again.", self.path)
            self._rescued = None
            self._on_new_file(N_("The saved games had gone. I have saved them again."))
        if self._damage:
            self._mend(self._damage)
        if not self._db and not self.path.exists():
            database.create(self.path)
            self._on_new_file(None)

    def _mend(self, damage: Exception) -> None:
        from firmware.store.salvage import salvage

        self.close()
        with closing(salvage(self.path)) as db:
            aside = database.replace(self.path, db.serialize())
        log.warning("The store is damaged (%s), and is set aside as %s.", damage, aside)
        self._damage, self.verified = None, True
        self._on_new_file(N_("Damaged saves were set aside. I kept what I could."))

    def _open(self) -> sqlite3.Connection:
        self._db = db = database.open_to_write(self.path)
        with db:
            db.execute("BEGIN")
            extend(db)
            if not self.verified and db.execute("PRAGMA page_count").fetchone()[0] <= SMALL:
                soundness.verify(db)
                self.verified = True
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
