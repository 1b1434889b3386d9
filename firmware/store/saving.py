"""The running tower's store. No fault of the disk or the file stops play."""

import logging
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from drivers.voice.sounds import Sound
from firmware.host.disk import has_room
from firmware.host.errors import Failure
from firmware.play.moment import Game, Identity, Moment
from firmware.store import _, archive, results, rows
from firmware.store.archive import Job, T
from firmware.store.database import FILE, TROUBLE
from firmware.store.file import StoreFile
from firmware.store.results import Result
from firmware.store.rows import Desk, Filing
from firmware.store.schema import VERSION
from firmware.ui.language import N_
from firmware.ui.screen import Line

log = logging.getLogger(__name__)

# In bytes: enough for an evening. With less, a fault would only come back a few moves later.
ROOM = 128 * 1024


class Store:
    """A Part like any other: it has a fault while there is something that it cannot save."""

    def __init__(self, state_dir: Path) -> None:
        self._state_dir = state_dir
        self._file = StoreFile(state_dir / FILE, self._save_all_again)
        self._now = Moment()
        # What the file is known to hold.
        self._desk = Desk()
        self._filings: WeakKeyDictionary[Identity, Filing] = WeakKeyDictionary()
        # Each game with unsaved changes. They pile up only while the disk refuses.
        self._unsaved: dict[Identity, Game] = {}
        self._behind = self._unreadable = False
        # Games with no seal are checked one by one, whenever the tower rests.
        self._resting = self._all_checked = self._refuses_notes = False
        self._tidings: list[str] = []
        self.fault: str | None = None

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def takes_notes(self) -> bool:
        return not (self.fault or self._refuses_notes)

    def past(self, now: Moment) -> Sequence[Any]:
        from firmware.games import guide_for
        from firmware.play import results
        from firmware.play.options import CREATURES
        from firmware.ui.words import cast_of

        if not (game := now.game) or not game.position.over:
            return []
        header = game.position.rules.header
        guide, cast = guide_for(header.game), cast_of(CREATURES.of(game.options))
        standings: Any = tuple(guide.standings(game.position, game.options))
        return [results.Result(header, cast, standings, guide.together)]

    def load(self, resume: bool = True, progress: object = None) -> Moment:
        """Raises TooNew."""
        self._desk = desk = self.read(rows.read_desk) or Desk()
        now = Moment(preferences=desk.preferences, learnt=desk.learnt)
        game = self.game(desk.game) if resume and desk.game else None
        if game and self._id(game):
            earlier, later = (self.game(n) if n else None for n in (desk.earlier, desk.later))
            now = now._replace(faces=desk.faces, held=desk.held, earlier=earlier, later=later)
        elif self.fault and not game:
            # It may only be unreadable for now, so it keeps its place until another takes it.
            self._desk = Desk(preferences=desk.preferences, learnt=desk.learnt)
        self._now = now._replace(game=game)
        return self._now

    def game(self, number: int) -> Game | None:
        """A stored game, or as much of it as replays."""
        for unsaved in self._unsaved.values():
            if self._id(unsaved) == number:
                return unsaved
        try:
            if game := self.read(lambda db: _whole_game(db, number)):
                self._file_under(number, game)
            return game
        except rows.Unplayable as error:
            self.note([Result(number, "damaged", cause=str(error))])
            self._tell(N_("A damaged game was set aside. Check the scores."))
            return error.rest

    def unfinished(self, most: int) -> list[archive.Entry]:
        return self.read(lambda db: archive.unfinished(db, most)) or []

    def read(self, job: Job[T]) -> T | None:
        """None if nothing can be read, and the players are then told so."""
        try:
            return self._file.run(job)
        except TROUBLE as error:
            self._fail(error)
        try:
            return archive.read(self._state_dir, job, thorough=False)[0]
        except Failure as error:
            if not self._unreadable:
                self._tell(N_("I cannot read the saved games just now."))
            self.fault, self._unreadable = str(error), True
            return None

    def save(self, now: Moment) -> None:
        """One transaction. If it fails, the next `save` or `check` makes up for it."""
        self._resting = self._all_checked = False
        self._now = now
        self._await_saving()
        self._catch_up()

    def check(self) -> None:
        self._catch_up()
        self._file.audit()
        if self._resting:
            self._check_games(1, but=self._id(self._now.game))
        self._resting = True

    def note(self, found: Sequence[Result]) -> None:
        """If the disk refuses, those games are only replayed again later."""

        def write(db: sqlite3.Connection) -> None:
            results.note(db, found)
            results.move_hall_on(db)

        for result in found:
            if result.cause:
                log.warning("Game %s is set aside as damaged: %s.", result.game, result.cause)
        try:
            self._file.run(write)
        except TROUBLE:
            self._refuses_notes = True

    def warn_of_memory(self) -> None:
        log.warning("%s is only in memory: games are lost with the power.", self._state_dir)
        self._tell(N_("I will forget these games when the power goes off."))

    def tidings(self) -> list[Line]:
        """What the players have yet to be told."""
        tidings, self._tidings = self._tidings, []
        return [Line(_(message), sound=Sound.ERROR) for message in tidings]

    def close(self) -> None:
        self._catch_up()
        if self._file.verified:
            self._all_checked = False
            self._check_games(results.BATCH)
        self._file.close()

    def _id(self, game: Game | None) -> int | None:
        return game and self._filings.get(game.identity, Filing()).id

    def _await_saving(self) -> None:
        self._behind = True
        for game in filter(None, (self._now.earlier, self._now.later, self._now.game)):
            filing = self._filings.get(game.identity, Filing())
            if filing != Filing.of(filing.id or 0, game):
                self._unsaved[game.identity] = game
            else:
                self._unsaved.pop(game.identity, None)

    def _catch_up(self) -> None:
        cramped = self.fault and not has_room(self._state_dir, ROOM)
        if not (self._behind or self._file.needs_care or (self.fault and not cramped)):
            return
        try:
            numbers, self._desk = self._file.run(self._write)
        except TROUBLE as error:
            self._fail(error)
            return
        saved = [(numbers[key], game) for key, game in self._unsaved.items()]
        self._unsaved, self._behind, self.fault = {}, False, self.fault if cramped else None
        self._unreadable = False
        self._refuses_notes &= not saved
        for number, game in saved:
            self._file_under(number, game)
        if over := [
            results.result_of(number, game) for number, game in saved if game.position.over
        ]:
            self.note(over)

    def _write(self, db: sqlite3.Connection) -> tuple[dict[Identity, int], Desk]:
        # New games come last, or one might take the id of a game that the file has lost.
        numbers = {
            game.identity: rows.write_game(db, game, self._filings.get(game.identity, Filing()))
            for game in sorted(self._unsaved.values(), key=lambda game: not self._id(game))
        }
        now = self._now
        game, earlier, later = (
            each and numbers.get(each.identity, self._id(each))
            for each in (now.game, now.earlier, now.later)
        )
        desk = Desk(game, earlier, later, now.faces, now.held, now.preferences, now.learnt)
        rows.write_desk(db, desk, self._desk)
        if self.fault:  # only a write can show that it has passed
            db.execute(f"PRAGMA user_version = {VERSION}")
        return numbers, desk

    def _file_under(self, number: int, game: Game) -> None:
        # An older value of the same game may still come back, as after a burst of keys.
        self._forget_filings(number)
        self._filings[game.identity] = Filing.of(number, game)

    def _forget_filings(self, number: int | None = None) -> None:
        for key, filing in list(self._filings.items()):
            if number in (None, filing.id):
                self._filings[key] = Filing(filing.id)

    def _save_all_again(self, tiding: str | None) -> None:
        if tiding:
            self._tell(tiding)
        self._forget_filings()
        # No game has this id, so the desk is written even if no game is on it.
        self._desk = Desk(0) if self._desk.game else Desk()
        if self._now != Moment():
            self._await_saving()

    def _check_games(self, most: int, but: int | None = None) -> None:
        """Replay games that have no seal yet, such as 1.0.0's."""

        def replay(db: sqlite3.Connection) -> list[Result]:
            games = [game for game in results.unchecked(db, most + 1) if game != but]
            return [results.replayed(db, game) for game in games[:most]]

        if self.takes_notes and not (self._behind or self._all_checked):
            with suppress(*TROUBLE):
                if found := self._file.run(replay):
                    self.note(found)
                self._all_checked = not found

    def _fail(self, error: Exception) -> None:
        denied = isinstance(error, PermissionError)
        remedy = "Check who owns it" if denied else "Free some space, or check the card"
        self.fault = f"cannot save to {self.path} ({error}). {remedy}."

    def _tell(self, tiding: str) -> None:
        if tiding not in self._tidings:
            self._tidings.append(tiding)


def _whole_game(db: sqlite3.Connection, number: int) -> Game:
    game = rows.read_game(db, number)
    query = "SELECT 1 FROM games JOIN results ON game = id WHERE id = ? AND status = 'damaged'"
    if db.execute(f"{query} AND seal NOTNULL", (number,)).fetchone():
        raise rows.Unplayable("some of its moves are lost or changed", game)
    return game
