"""The running tower's store. No fault of the disk or the file stops play."""

import logging
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar
from weakref import WeakKeyDictionary

from drivers.voice.sounds import Sound
from firmware.play.moment import Game, Identity, Moment
from firmware.store import archive, rows
from firmware.store.database import FILE, TROUBLE, is_damage, open_to_read, open_to_write, rebuild
from firmware.store.rows import Filing
from firmware.ui.language import N_, _
from firmware.ui.screen import Line

log = logging.getLogger(__name__)

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]


class Store:
    """A Part like any other: it has a fault while there is something that it cannot save."""

    def __init__(self, state_dir: Path) -> None:
        self._path = state_dir / FILE
        self._db: sqlite3.Connection | None = None
        self._saved: Moment | None = None
        self._now = Moment()
        # Each game with unsaved changes. There is more than one only while the disk refuses.
        self._unsaved: dict[Identity, Game] = {}
        self._filings: WeakKeyDictionary[Identity, Filing] = WeakKeyDictionary()
        self._tidings: list[str] = []
        self.fault: str | None = None

    def load(self, resume: bool = True) -> Moment:
        """Raises TooNew."""
        number, now = self._read(rows.read_desk) or (None, Moment())
        game = self.game(number) if resume and number else None
        if not (game and self._filing(game).id):
            return Moment(game, preferences=now.preferences, learnt=now.learnt)
        self._saved = self._now = now._replace(game=game)
        return self._now

    def game(self, number: int) -> Game | None:
        """A stored game, or as much of it as replays."""
        for unsaved in self._unsaved.values():
            if self._filing(unsaved).id == number:
                return unsaved
        try:
            if game := self._read(lambda db: rows.read_game(db, number)):
                self._filings[game.identity] = Filing(number, game.position, rows.options_of(game))
            return game
        except rows.Unplayable as error:
            log.warning("Game %s will not replay (%s), and is set aside.", number, error)
            self._tidings.append(N_("A damaged game was set aside. Check the scores."))
            with suppress(*TROUBLE):
                query = "UPDATE games SET status = 'damaged' WHERE id = ?"
                self._attempt(lambda db: db.execute(query, (number,)))
            return error.rest

    def unfinished(self, most: int) -> list[archive.Entry]:
        return self._read(lambda db: archive.unfinished(db, most)) or []

    def save(self, now: Moment) -> None:
        """One transaction. If it fails, the next `save` or `check` makes up for it."""
        self._now = now
        if now.game:
            self._unsaved[now.game.identity] = now.game
        self.check()

    def check(self) -> None:
        if self._now == self._saved and not self.fault:
            self._unsaved.clear()
            return
        try:
            numbers = self._attempt(self._write)
        except TROUBLE as error:
            self.fault = (
                f"cannot save to {self._path} ({error}). Free some space, or check the card."
            )
            return
        for key, game in self._unsaved.items():
            self._filings[key] = Filing(numbers[key], game.position, rows.options_of(game))
        self._unsaved.clear()
        self._saved, self.fault = self._now, None

    def tidings(self) -> list[Line]:
        """What the players have yet to be told."""
        tidings, self._tidings = self._tidings, []
        return [Line(_(message), sound=Sound.ERROR) for message in tidings]

    def close(self) -> None:
        if self.fault:
            self.check()
        self._disconnect()

    def _filing(self, game: Game) -> Filing:
        return self._filings.get(game.identity, Filing())

    def _write(self, db: sqlite3.Connection) -> dict[Identity, int]:
        numbers = {
            key: rows.write_game(db, game, self._filing(game))
            for key, game in self._unsaved.items()
        }
        game = self._now.game
        number = game and numbers.get(game.identity, self._filing(game).id)
        rows.write_desk(db, number, self._now, self._saved)
        return numbers

    def _read(self, job: Job[T]) -> T | None:
        with suppress(*TROUBLE):
            return self._attempt(job)
        with suppress(*TROUBLE), closing(open_to_read(self._path)) as db:
            return job(db)
        return None

    def _attempt(self, job: Job[T]) -> T:
        try:
            return self._transact(job)
        except TROUBLE as error:
            if not is_damage(error):
                raise
            self._start_afresh(error)
            return self._transact(job)

    def _transact(self, job: Job[T]) -> T:
        try:
            self._db = self._db or open_to_write(self._path)
            with self._db as db:
                return job(db)
        except TROUBLE:
            # A connection made while the disk was read-only would stay so.
            self._disconnect()
            raise

    def _start_afresh(self, error: Exception) -> None:
        aside = rebuild(self._path)
        log.warning("The store is damaged (%s), and is set aside as %s.", error, aside)
        self._tidings.append(N_("Damaged saves were set aside. I kept what I could."))
        self._saved = None
        if game := self._now.game:
            self._unsaved[game.identity] = game
        for key, filing in list(self._filings.items()):
            self._filings[key] = Filing(filing.id)

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
        self._db = None
