"""One visit of a stick: the offers, the one job that is chosen, and the word that it may go.

Whatever touches the stick runs on a thread, which leaves a step for the loop to take. Words are
chosen in that step, since the language is the loop's.
"""

import errno
import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from drivers.voice.sounds import Sound
from firmware.host.errors import BadInput, Failure
from firmware.runtime.live_settings import PREFERENCES
from firmware.settings import Settings
from firmware.stick import _, files, ngettext
from firmware.stick.port import Watch
from firmware.store.calibration import load_pulses
from firmware.store.database import TooNew
from firmware.ui.language import current_language
from firmware.ui.screen import Choice, Line, Screen, Then, View

if TYPE_CHECKING:
    from firmware.stick.mistakes import Mistake

log = logging.getLogger(__name__)

Step = Callable[[], None]
# A title, and its lines.
News = Callable[[], list[Line]]


class Visit:
    def __init__(self, watch: Watch) -> None:
        self._watch, self._port, self._tower = watch, watch.port, watch.tower
        self._page: View = self._offer
        self._step: Step | None = None
        self._offering = self._gone = False
        self._settings: Sequence[Path] = ()
        self._backups: Sequence[Path] = ()
        self.worker: threading.Thread
        self._work(self._look_round)

    def go_on(self) -> bool:
        """Called after each turn of the loop. False once the visit is over."""
        self._gone |= not self._port.occupied
        if self._step and not self._tower.navigator.shown.screen.modal:
            step, self._step = self._step, None
            self._working = False
            self._tower.conclude(lambda: Choice(does=step))
        elif self._offering and self._gone:
            self._offering = False
            self._tower.conclude(lambda: Choice(does=self._close))
        elif self._offering and not self._is_up:
            self._start(lambda: partial(self._tell, _all_done))
        return self._working or not self._gone

    def _work(self, job: Callable[[], Step]) -> None:
        def work() -> None:
            try:
                step = job()
            except OSError as error:
                log.warning("stick: %s", error)
                step = partial(self._tell, partial(_mishap, error))
            except Failure as failure:
                log.warning("stick: %s", failure)
                step = partial(self._tell, _bad_card)
            except Exception:
                log.exception("stick: the job failed. Please report this.")
                step = partial(self._tell, _bug)
            if step != self._open:
                self._port.eject()
            self._step = step
            self._watch.loop.put()

        self._offering, self._working = False, True
        self.worker = threading.Thread(target=work, name="stick", daemon=True)
        self.worker.start()

    def _start(self, job: Callable[[], Step]) -> None:
        self._page = _busy
        self._work(job)

    # The jobs.

    def _look_round(self) -> Step:
        if not self._port.mounted:
            return partial(self._tell, _unreadable)
        self._settings = files.find(self._port.mount, files.is_settings)
        self._backups = files.find(self._port.mount, files.is_backup)
        return self._open

    def _save(self) -> Step:
        from firmware.stick.save import save

        watch = self._watch
        number, whole = save(self._port.mount, watch.state_dir, self._in_force(), watch.doctor)
        return partial(self._tell, partial(_saved, number, whole))

    def _load(self, file: Path) -> Step:
        from firmware.stick import mistakes

        try:
            changes = self._changes_in(file)
        except mistakes.Mistake as mistake:
            mistake.file.stat()  # a stick that has gone is no mistake of the owner's
            log.warning("stick: %s", mistake)
            return partial(self._tell, partial(_mistake, mistake, mistake.note_in(file.parent)))
        mistakes.drop_note(file.parent)
        return partial(self._try, changes) if changes else partial(self._tell, _same)

    def _restore(self, file: Path) -> Step:
        from firmware.stick.mistakes import Mistake
        from firmware.store import backup

        try:
            restored = backup.restore(self._watch.state_dir, file)
        except (BadInput, TooNew) as failure:
            log.warning("stick: %s", failure)
            file.stat()
            return partial(self._tell, _too_new if isinstance(failure, TooNew) else _bad_backup)
        changes = {}
        # A fresh card lacks the names and the game data too, and they lie beside the backup.
        for beside in [each for each in self._settings if each.parent == file.parent][:1]:
            with suppress(Mistake, Failure):
                changes = self._changes_in(beside)
        return partial(self._take_in, restored.games, changes)

    def _changes_in(self, file: Path) -> dict[str, Any]:
        from firmware.stick.settings_file import changes_in, keep_data

        settings = self._in_force()
        changes, data = changes_in(file, self._port.mount, settings, self._tower.settings.files)
        return changes | (keep_data(data, self._watch.state_dir, settings) if data else {})

    def _in_force(self) -> Settings:
        """With what has been chosen in the menu since."""
        stored = self._tower.keeper.now.preferences
        chosen = {key: each.of(stored) for key, each in PREFERENCES.items() if each.name in stored}
        return self._tower.settings.files.changed(chosen).settings()

    # The steps.

    def _open(self) -> None:
        if not self._gone:
            self._offering = True
            self._tower.navigator.open(*self._tower.navigator.views, self._view)

    def _close(self) -> None:
        navigator = self._tower.navigator
        if self._is_up:
            navigator.open(*navigator.views[: navigator.views.index(self._view)])

    def _tell(self, news: News, load: Step | None = None) -> None:
        """If they have played on, as a notice: a new screen would take a key that is the game's."""
        self._page = partial(_last_page, news, load)
        if self._tower.navigator.views[-1:] != (self._view,):
            for line in (*news(), _pull()):
                self._tower.keeper.announce(line)

    def _try(self, changes: dict[str, Any]) -> None:
        self._close()
        self._tower.keeper.announce(_pull())
        self._tower.settings.propose(changes)

    def _take_in(self, games: int, changes: dict[str, Any]) -> None:
        self._tower.store.take_in(self._tower.keeper)
        if pulses := load_pulses(self._watch.state_dir):
            self._tower.parts.hand.calibrate(pulses)
        self._tell(partial(_restored, games), partial(self._try, changes) if changes else None)

    # The screens.

    @property
    def _is_up(self) -> bool:
        return self._view in self._tower.navigator.views

    def _view(self) -> Screen:
        return self._page()

    def _turn_to(self, page: View) -> Choice:
        return Choice(does=partial(setattr, self, "_page", page))

    def _offer(self) -> Screen:
        # Translators: the three things that the tower offers to do with a USB stick.
        save = Choice(_("Save"), _("save everything on the stick"))
        load = Line(_("Load settings"), _("load settings from the stick"))
        restore = Line(_("Restore"), _("restore a backup"))
        choices = [
            save._replace(does=partial(self._start, self._save)),
            self._turn_to(self._which_settings).named(load),
            self._turn_to(self._which_backup).named(restore),
        ]
        # Translators: a key that does nothing with the USB stick, and lets it be pulled out.
        leave = Choice(_("Eject"), _("leave the stick alone"), then=Then.BACK)
        return Screen(Line(_("USB stick")), choices=choices, ok=leave)

    def _which_settings(self) -> Screen:
        none = _("There is no settings file on this stick. Save first, then edit the one it makes.")
        return self._which(_("Which settings?"), self._settings, self._load, none)

    def _which_backup(self) -> Screen:
        none = _("There is no backup on this stick.")
        return self._which(_("Which backup?"), self._backups, self._restore, none)

    def _which(
        self, title: str, found: Sequence[Path], job: Callable[[Path], Step], none: str
    ) -> Screen:
        choices = [
            Choice(does=partial(self._start, partial(job, file))).named(self._name(file))
            for file in found
        ]
        back = self._turn_to(self._offer).named(Line(_("Back")))
        if not choices:
            return Screen(Line(_("USB stick")), [Line(none)], ok=back, back=back)
        return Screen(Line(title), choices=choices, back=back)

    def _name(self, file: Path) -> Line:
        if number := files.save_number(file.parent):
            # Translators: the folder that the tower wrote on a USB stick, by its number.
            return Line(_("No. {n}", n=number), _("save number {n}", n=number))
        loose = self._port.mount in (file.parent, file.parent.parent)
        name = "".join(filter(str.isprintable, file.stem if loose else file.parent.name))
        return Line(name[:12], name[:40])


def _busy() -> Screen:
    lines = [Line(_("Leave the stick in. I will tell you when I have finished."))]
    return Screen(Line(_("One moment")), lines, ok=Choice(_("Play on"), then=Then.BACK))


def _last_page(news: News, load: Step | None) -> Screen:
    title, *lines = news()
    choices = [Choice(_("Load settings"), _("load its settings too"), does=load)] if load else []
    return Screen(title, [*lines, _pull()], choices, ok=Choice(_("Close"), then=Then.BACK))


def _pull() -> Line:
    return Line(_("You may pull the stick out."))


def _all_done() -> list[Line]:
    return []


def _saved(number: int, whole: bool) -> list[Line]:
    which = Line(_("This is save number {n}.", n=number))
    if not whole:
        return _failed(Line(_("I could not save every game. The report says why.")), which)
    # Translators: the tower has finished writing to the USB stick.
    return [Line(_("Saved")), which]


def _restored(games: int) -> list[Line]:
    added = ngettext("{n} game was added.", "{n} games were added.", games)
    # Translators: the tower has finished reading a backup from the USB stick.
    return [Line(_("Restored")), Line(added if games else _("I had all its games already."))]


def _same() -> list[Line]:
    return [Line(_("No change")), Line(_("These are the settings that I have already."))]


def _failed(*lines: Line) -> list[Line]:
    # Translators: the title when a job with the USB stick has failed.
    return [Line(_("{warning}Not done"), _("That did not work."), sound=Sound.ERROR), *lines]


def _mistake(mistake: "Mistake", noted: bool) -> list[Line]:
    """The cause is in English, so no other voice reads it."""
    file, line = mistake.file.name[:40], mistake.line
    place = (
        _("There is a mistake in {file}, on line {line}.", file=file, line=line)
        if line
        else _("There is a mistake in {file}.", file=file)
    )
    cause = mistake.cause.partition(". ")[0].removesuffix(".")[:140]
    lines = [Line(place), Line(cause, f"{cause}." if current_language() == "en" else "")]
    if noted:
        lines.append(Line(_("The file {file} on the stick says more.", file=files.NOTE)))
    return _failed(*lines, _unchanged())


def _too_new() -> list[Line]:
    return _failed(Line(_("This backup is from a newer version. Update the tower first.")))


def _bad_backup() -> list[Line]:
    return _failed(Line(_("This backup is damaged or too large. Try another.")), _unchanged())


def _mishap(error: OSError) -> list[Line]:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        cause = _("The stick is full. Make room on it, or take another.")
    elif error.errno == errno.EROFS:
        cause = _("I cannot write on the stick. Unlock it, or repair it on a computer.")
    else:
        cause = _("The stick was pulled out too soon, or is damaged. Try again.")
    return _failed(Line(cause), _unchanged())


def _unreadable() -> list[Line]:
    return _failed(Line(_("I cannot read this stick. Take one that is FAT32 or exFAT.")))


def _bad_card() -> list[Line]:
    return _failed(Line(_("My own memory card is full or damaged.")), _unchanged())


def _bug() -> list[Line]:
    return _failed(Line(_("Something went wrong. The report of the next save will say what.")))


def _unchanged() -> Line:
    return Line(_("Nothing in the tower has changed."))
