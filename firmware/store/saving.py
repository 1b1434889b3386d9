"""The running tower's store. No fault of the disk or the file stops play."""

import logging
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from weakref import WeakKeyDictionary

from drivers.voice.sounds import Sound
from firmware.host.disk import has_room
from firmware.host.errors import Failure
from firmware.play.keeper import Keeper
from firmware.play.moment import Game, Identity, Moment
from firmware.play.results import Result
from firmware.store import _, archive, rows
from firmware.store.archive import Job, Listed, T
from firmware.store.database import FILE, TROUBLE, Progress, unwatched
from firmware.store.file import StoreFile
from firmware.store.rows import DamagedGame, Finished, OnTable, Saved, Unavailable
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
        self._on_table = OnTable()
        self._saved: WeakKeyDictionary[Identity, Saved] = WeakKeyDictionary()
        self._finished: list[Finished] | None = None
        # Each game with unsaved changes. They pile up only while the disk refuses.
        self._unsaved: dict[Identity, Game] = {}
        # Of the games in hand, saved or not.
        self._results: WeakKeyDictionary[Identity, Result | None] = WeakKeyDictionary()
        self._behind = self._unreadable = False
        self._notices: list[str] = []
        self.fault: str | None = None

    @property
    def path(self) -> Path:
        return self._file.path

    # Reading

    def load(self, resume: bool = True, progress: Progress = unwatched) -> Moment:
        """`progress` hears of a migration or a repair, now or later. Raises TooNew."""
        self._file.progress = progress
        self._on_table = saved = self.read(rows.read_table) or OnTable()
        now = Moment(preferences=saved.preferences, learnt=saved.learnt)
        game = self.game(saved.game) if resume and saved.game else None
        if game and self.id_of(game):
            earlier, later = (self.whole_game(n) if n else None for n in saved[1:3])
            now = now._replace(faces=saved.faces, held=saved.held, earlier=earlier, later=later)
        elif self.fault and not game:
            # It may only be unreadable for now, so it keeps its place until another takes it.
            self._on_table = OnTable(preferences=saved.preferences, learnt=saved.learnt)
        self._now = now._replace(game=game)
        return self._now

    def game(self, number: int) -> Game | None:
        """To put on the table. If it is not all there, the players are told."""
        try:
            return self._game(number)
        except Unavailable as error:
            log.warning("Game %s is unavailable, and is left as it is: %s.", number, error)
            self._tell(N_("This version cannot play that game. It stays stored."))
            return None
        except DamagedGame as error:
            log.warning("Game %s is set aside as damaged: %s.", number, error)
            self._set_aside(number)
            self._tell(N_("A damaged game was set aside."))
            if error.rest:
                self._tell(N_("Here is what is left of it. Check the scores."))
            return error.rest

    def whole_game(self, number: int) -> Game | None:
        with suppress(Unavailable, DamagedGame):
            return self._game(number)
        return None

    def look_at(self, number: int) -> Game | None:
        """Only to describe it: this value is not the one that is saved."""
        with suppress(Unavailable, DamagedGame):
            return self._unsaved_game(number) or self.read(lambda db: rows.read_game(db, number))
        return None

    def id_of(self, game: Game | None) -> int | None:
        return game and self._saved.get(game.identity, Saved()).id

    def last_played(self, *statuses: str) -> list[Listed]:
        return self.read(lambda db: archive.last_played(db, *statuses)) or []

    def finished(self, now: Moment | None = None) -> list[Finished]:
        """Those that count at this moment, saved or not. The one on the table comes last."""
        now = now or self._now
        if self._finished is None:
            self._finished = self.read(rows.read_finished)
        games = {**self._unsaved, **{game.identity: game for game in _games_of(now)}}
        fresh = [game for game in games.values() if game is now.game or not self._is_saved(game)]
        replaced, away = set(map(self.id_of, fresh)), rows.ids_put_away(now.preferences)
        found = [each for each in self._finished or () if each.id not in replaced]
        for game in sorted(fresh, key=lambda game: game is now.game):
            if (result := self._result_of(game)) and result.standings:
                saved = self._saved.get(game.identity, Saved())
                found.append(Finished(saved.id or 0, saved.uid, result))
        return [each for each in found if each.uid not in away]

    def past(self, now: Moment) -> Sequence[Result]:
        return [each.result for each in self.finished(now)]

    def read(self, job: Job[T]) -> T | None:
        """None if nothing can be read, and the players are then told so."""
        try:
            return self._file.run(job)
        except TROUBLE as error:
            self._fail(error)
        if self._file.replacement:
            with suppress(*TROUBLE):
                return job(self._file.replacement.db)
        try:
            return archive.read(self._state_dir, job, thorough=False)[0]
        except Failure as error:
            if not self._unreadable:
                self._tell(N_("I cannot read the saved games just now."))
            self.fault, self._unreadable = str(error), True
            return None

    def take_in(self, keeper: Keeper) -> None:
        """Bring the running tower up to date, after a backup has been restored beside it."""
        self._finished = None
        if restored := self.read(rows.read_table):
            preferences, learnt = restored.preferences, restored.learnt
            self._on_table = self._on_table._replace(preferences=preferences, learnt=learnt)
            keeper.adopt(preferences, learnt)

    # Writing

    def save(self, now: Moment) -> None:
        """One transaction. If it fails, the next `save` or `check` makes up for it."""
        # Each is written only once, since the game may be resumed and played on afterwards.
        written = self._now.others
        put_back = [game for game in now.others if not any(game is each for each in written)]
        self._now = now
        self._note_changes(*put_back)
        self._catch_up()

    def check(self) -> None:
        self._catch_up()
        self._file.audit()

    def close(self) -> None:
        self._catch_up()
        self._file.close()

    def warn_of_memory(self) -> None:
        log.warning("%s is only in memory: games are lost with the power.", self._state_dir)
        self._tell(N_("I will forget these games when the power goes off."))

    def notices(self) -> list[Line]:
        """What the players have yet to be told."""
        notices, self._notices = self._notices, []
        return [Line(_(message), sound=Sound.ERROR) for message in notices]

    def _game(self, number: int) -> Game | None:
        def read(db: sqlite3.Connection) -> Game:
            game = rows.read_game(db, number)
            query = "SELECT uid, header, result FROM games WHERE id = ?"
            uid, header, result = db.execute(query, (number,)).fetchone()
            self._results[game.identity] = result and rows.read_result(header, result)
            self._note_saved(game.identity, Saved(number, uid).with_all_of(game))
            return game

        return self._unsaved_game(number) or self.read(read)

    def _unsaved_game(self, number: int) -> Game | None:
        return next((game for game in self._unsaved.values() if self.id_of(game) == number), None)

    def _set_aside(self, number: int) -> None:
        """If the disk refuses, the damage is only found again later."""
        self._finished = None
        query = "UPDATE games SET status = 'damaged', result = NULL WHERE id = ?"
        with suppress(*TROUBLE):
            self._file.run(lambda db: db.execute(query, (number,)))

    def _result_of(self, game: Game) -> Result | None:
        return rows.result_of(game.position, game.options, self._results.get(game.identity))

    def _is_saved(self, game: Game) -> bool:
        saved = self._saved.get(game.identity, Saved())
        return saved == saved.with_all_of(game)

    def _note_changes(self, *others: Game) -> None:
        self._behind = True
        for game in (*others, *_games_of(self._now)):
            if self._is_saved(game):
                self._unsaved.pop(game.identity, None)
            elif self._unsaved.get(game.identity) is not game:
                self._unsaved[game.identity] = game
                self._results[game.identity] = self._result_of(game)

    def _catch_up(self) -> None:
        cramped = self.fault and not has_room(self._state_dir, ROOM)
        if not (self._behind or self._file.needs_care or (self.fault and not cramped)):
            return
        try:
            written, self._on_table = self._file.run(self._write)
        except TROUBLE as error:
            self._fail(error)
            return
        for identity, saved in written.items():
            if self._results.get(identity) or self._was_over(identity):
                self._finished = None
            self._note_saved(identity, saved)
        self._unsaved, self._behind, self.fault = {}, False, self.fault if cramped else None
        self._unreadable = False

    def _was_over(self, identity: Identity) -> bool:
        saved = self._saved.get(identity, Saved())
        return saved.position.over if saved.position else bool(saved.id)

    def _write(self, db: sqlite3.Connection) -> tuple[dict[Identity, Saved], OnTable]:
        written = {}
        # New games come last, or one might take the id of a game that the file has lost.
        for game in sorted(self._unsaved.values(), key=lambda game: not self.id_of(game)):
            saved, result = (
                self._saved.get(game.identity, Saved()),
                self._results.get(game.identity),
            )
            written[game.identity] = rows.write_game(db, game, saved, result)
        now = self._now
        ids = (
            written[each.identity].id if each and each.identity in written else self.id_of(each)
            for each in (now.game, now.earlier, now.later)
        )
        on_table = OnTable._make((*ids, now.faces, now.held, now.preferences, now.learnt))
        rows.write_table(db, on_table, self._on_table)
        if self.fault:  # only a write can show that it has passed
            db.execute(f"PRAGMA user_version = {VERSION}")
        return written, on_table

    def _note_saved(self, identity: Identity, saved: Saved) -> None:
        # An older value of the same game may still come back, and must then be written whole.
        self._forget_saved(saved.id)
        self._saved[identity] = saved

    def _forget_saved(self, number: int | None = None) -> None:
        for identity, saved in list(self._saved.items()):
            if number in (None, saved.id):
                self._saved[identity] = Saved(saved.id, saved.uid)

    def _save_all_again(self, notice: str | None) -> None:
        if notice:
            self._tell(notice)
        self._forget_saved()
        self._finished = None
        # No game has this id, so the row is written even if no game is on the table.
        self._on_table = OnTable(0) if self._on_table.game else OnTable()
        if self._now != Moment():
            self._note_changes()

    def _fail(self, error: Exception) -> None:
        denied = isinstance(error, PermissionError)
        remedy = "Check who owns it" if denied else "Free some space, or check the card"
        self.fault = f"cannot save to {self.path} ({error}). {remedy}."

    def _tell(self, notice: str) -> None:
        if notice not in self._notices:
            self._notices.append(notice)


def _games_of(now: Moment) -> list[Game]:
    return [game for game in (now.earlier, now.later, now.game) if game]
