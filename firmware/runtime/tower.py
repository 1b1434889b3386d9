"""The way of an input: change the table, store it, then answer by display, hand and voice."""

import logging
import time
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

from core.position import Position
from core.record import record_of
from drivers.reader.readings import Reading
from drivers.voice.sounds import Sound
from firmware.play.table import Moment, Table
from firmware.runtime import speech
from firmware.runtime.dice_entry import DiceEntry
from firmware.runtime.faults import Faults
from firmware.runtime.menus.main import Menus
from firmware.runtime.navigator import Navigator
from firmware.runtime.page_timer import PageTimer
from firmware.runtime.parts import Parts
from firmware.runtime.preferences import Preferences
from firmware.runtime.speech import Speech
from firmware.store.saving import Store
from firmware.ui.language import _, use_language
from firmware.ui.screen import Choice, Line, View

log = logging.getLogger(__name__)


class Cause(Enum):
    START = auto()
    KEY = auto()
    # A key that means nothing now, or that only wakes the display.
    IDLE_KEY = auto()
    READER = auto()
    THOUGHT = auto()


class Before(NamedTuple):
    """All that an input can change."""

    now: Moment
    views: tuple[View, ...]
    page: int
    choice_page: int


class Tower:
    def __init__(
        self,
        parts: Parts,
        store: Store,
        table: Table,
        preferences: Preferences,
        menus: Menus,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.parts, self.store, self.table, self.clock = parts, store, table, clock
        self._preferences = preferences
        self.faults: Faults = menus.faults
        self.dice = DiceEntry(table, clock)
        self.navigator = Navigator(table, self.dice, menus.home, menus.main)
        self.page_timer = PageTimer(parts.display, self.navigator, clock)
        # The answer to the last input: the moves that it added, and what was said.
        self.steps: list[Position[Any]] = []
        self.said: Speech = []

    @property
    def playing(self) -> bool:
        return bool(self.table.now.game) and not self.table.position.over

    def switch_on(self) -> None:
        self._save()
        self._take(Cause.START, lambda: None)

    def press(self, key: str) -> None:
        choice = None if self.page_timer.asleep else self.navigator.shown.keys.get(key)
        if choice:
            self._take(Cause.KEY, partial(self.navigator.perform, choice))
        else:
            self._take(Cause.IDLE_KEY, lambda: None)

    def read(self, reading: Reading) -> None:
        self._take(Cause.READER, partial(self.navigator.read, reading))

    def conclude(self, conclusion: Callable[[], Choice]) -> None:
        """Act on the outcome of the screen's thought."""
        page = self.navigator.page

        def act() -> None:
            self.navigator.perform(conclusion())
            # The news only grows, and its first pages have been read.
            self.navigator.page = 0 if self.navigator.views else page

        self._take(Cause.THOUGHT, act)

    def tick(self) -> None:
        """See to what time alone brings."""
        if self.dice.lapse():
            self._refresh()
            self.page_timer.show()
        self.page_timer.tick(self.playing)

    def check(self) -> None:
        """Look for faults, and pick up the parts that are back."""
        self.faults.check()
        if changes := self._notice_faults():
            self.page_timer.show()
            self._say(speech.speak(changes), interrupt=False)

    def _take(self, cause: Cause, act: Callable[[], None]) -> None:
        navigator = self.navigator
        before = Before(self.table.now, navigator.views, navigator.page, navigator.choice_page)
        if cause not in (Cause.START, Cause.IDLE_KEY):
            self.table.notices = []
        try:
            act()
            answer, angle = self._prepare(cause, before)
        except Exception:
            self._roll_back(cause, before)
            answer, angle = self._prepare(Cause.IDLE_KEY, before)
        self._save()
        answer = speech.speak(self._notice_faults()) + answer
        self.page_timer.wake()
        self.page_timer.show()
        self._point(angle)
        tick: Speech = [Sound.TICK] if cause in (Cause.KEY, Cause.IDLE_KEY) else []
        self._say(tick + answer, interrupt=cause is not Cause.THOUGHT)

    def _prepare(self, cause: Cause, before: Before) -> tuple[Speech, float]:
        """Work out the whole answer first, so that a bug in it leaves the store untouched."""
        table = self.table
        self.steps = _new_steps(before.now, table.now)
        self._refresh()
        angle = self.navigator.shown.screen.hand
        if angle is None:
            angle = table.guide.hand(table.position) if table.now.game else 0
        silent = self._preferences["voice"] == "off"
        return [] if silent else self._answer(cause, before), angle

    def _answer(self, cause: Cause, before: Before) -> Speech:
        table, navigator, shown = self.table, self.navigator, self.navigator.shown
        if cause in (Cause.START, Cause.IDLE_KEY):
            entered = self.dice.entered(shown.screen.throw) if shown.screen.throw else ()
            recap = [*table.notices, *shown.news, *_entered(entered)]
            return speech.speak(recap) + speech.prompt(shown, brief=False)
        brief = self._preferences["voice"] == "brief"
        news = table.guide.tell(self.steps) if self.steps else []
        answer = speech.speak([*table.notices, *news], brief)
        if len(table.now.faces) > len(before.now.faces):
            return answer + speech.speak(_entered(table.now.faces[len(before.now.faces) :]), brief)
        if shown.screen.thought and answer:
            return answer
        if (
            navigator.views == before.views
            and navigator.page != before.page
            and shown.screen.reading
        ):
            return answer + speech.rest_of_text(shown, navigator.page)
        if navigator.choice_page > before.choice_page:
            return answer + speech.speak(speech.choices(shown))
        return answer + speech.prompt(shown, brief) or speech.prompt(shown, brief=False)

    def _roll_back(self, cause: Cause, before: Before) -> None:
        game = before.now.game
        record = record_of(game.position) if game else "no game"
        log.exception("This input failed, and changed nothing. Please report it with:\n%s", record)
        self.table.now = before.now
        self.navigator.views = ()
        if cause is Cause.START:
            # A game that cannot be shown must not stop every start.
            self.table.put(None)
        said = _("Something went wrong. Nothing has changed.")
        self.table.notices = [Line(_("{warning}Error: nothing changed"), said, sound=Sound.ERROR)]

    def _save(self) -> None:
        now = self.table.now
        # The reader's part of a roll would have lapsed by the next start.
        self.store.save(now if self.dice.lapses_at is None else now._replace(faces=()))

    def _refresh(self) -> None:
        use_language(self._preferences["language"])
        self.navigator.refresh(self.faults.alarm, self.faults.warnings())

    def _notice_faults(self) -> list[Line]:
        changes = self.faults.changes() + self.store.tidings()
        if changes:
            self.table.notices = [*changes, *self.table.notices][:6]
            self._refresh()
        return changes

    def _point(self, angle: float) -> None:
        self.parts.hand.point(angle)
        if self.steps and self.table.guide.is_won(self.table.position):
            self.parts.hand.flourish()

    def _say(self, answer: Speech, interrupt: bool) -> None:
        preferences, voice = self._preferences, self.parts.voice
        self.said = [] if preferences["voice"] == "off" else answer
        voice.tune(preferences.step("volume"), preferences.step("speed"))
        voice.say(self.said, preferences["language"], interrupt=interrupt)


def _new_steps(before: Moment, now: Moment) -> list[Position[Any]]:
    if not now.game:
        return []
    if before.game and before.game.filing is now.game.filing:
        return now.game.position.since(now.game.position.fork(before.game.position).length)
    # A game that comes back from the store brings no new moves.
    return [] if now.game.filing.id else now.game.position.since(0)


def _entered(faces: tuple[int, ...]) -> list[Line]:
    if not faces:
        return []
    shown = ", ".join(map(str, faces))
    return [Line("", _("{face}. Next die?", face=shown), shown)]
