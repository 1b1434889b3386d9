"""The way of an input: change the table, store it, then answer by display, hand and voice."""

import logging
import time
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from typing import Any

from core.position import Position
from core.record import record_of
from drivers.reader.readings import Reading
from drivers.voice.sounds import Sound
from firmware.host.errors import BadInput
from firmware.play.keeper import Arrival, Keeper, Snapshot
from firmware.play.moment import Game, Moment
from firmware.play.options import SHOW, SPEED, VOICE, VOLUME, Option, T
from firmware.runtime import speech
from firmware.runtime.bursts import Bursts
from firmware.runtime.dice_entry import DiceEntry
from firmware.runtime.faults import bad_file, bug
from firmware.runtime.menus.guards import after_burst
from firmware.runtime.menus.main import Menus
from firmware.runtime.narrator import Answer, Narrator
from firmware.runtime.navigator import Navigator
from firmware.runtime.page_timer import PageTimer
from firmware.runtime.parts import Parts
from firmware.runtime.show import Show
from firmware.runtime.speech import Speech
from firmware.store.saving import Store
from firmware.ui.language import current_language, use_language
from firmware.ui.screen import Choice, Line
from firmware.ui.words import use_cast

log = logging.getLogger(__name__)


class Cause(Enum):
    START = auto()
    KEY = auto()
    # A key that means nothing now, or that only wakes the display.
    IDLE_KEY = auto()
    READER = auto()
    THOUGHT = auto()


class Tower:
    """Takes one input at a time, always on the loop's thread.

    The keeper, the navigator, the dice entry and the narrator each own a piece of what an input can
    change. If anything raises before the store is written, each is put back to its mark.
    """

    def __init__(
        self,
        parts: Parts,
        store: Store,
        keeper: Keeper,
        menus: Menus,
        names: Mapping[str, str],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.parts, self.store, self.keeper, self.clock = parts, store, keeper, clock
        self.faults, self._language = menus.faults, menus.language
        self.dice = DiceEntry(keeper, clock)
        self.navigator = Navigator(keeper, self.dice, menus.home, menus.main)
        self._narrator = Narrator(keeper, self.navigator, self.dice, clock)
        self._show = Show(parts.hand, clock)
        self.page_timer = PageTimer(parts.display, self.navigator, self._show, clock)
        self._bursts = Bursts(clock)
        self._names = names
        self._heard: Sequence[object] = ()
        self._fault_notices: Sequence[Line] = ()
        self._hesitates_at: float | None = None
        # How many inputs there have been, and of the last: the moves that it added, and the words.
        self.inputs = 0
        self.steps: list[Position[Any]] = []
        self.said: Speech = []

    @property
    def playing(self) -> bool:
        return bool(self.keeper.now.game) and not self.keeper.position.over

    @property
    def due_at(self) -> float | None:
        """When `tick` next has something to do. Hesitation can wait for the loop's next look."""
        times = self.page_timer.due_at, self.dice.lapses_at
        return min((time for time in times if time is not None), default=None)

    def switch_on(self) -> None:
        self._save()
        self._take(Cause.START, lambda: None)

    def press(self, key: str) -> None:
        shown = self.navigator.shown
        choice = None if self.page_timer.asleep else shown.keys.get(key)
        if self._bursts.goes_on():
            self.steps, self.said = [], []
        elif not shown.screen.modal and (
            burst := self._bursts.notice(key, not choice, self.keeper.snapshot)
        ):
            self._take(Cause.KEY, partial(self._stop_burst, burst))
        elif choice:
            self._take(Cause.KEY, partial(self.navigator.perform, choice))
        else:
            self._take(Cause.IDLE_KEY, lambda: None)

    def read(self, reading: Reading) -> None:
        if self.navigator.minds_dice:
            self._take(Cause.READER, partial(self.navigator.read, reading))
        else:
            self.steps, self.said = [], []

    def prefer(self, option: Option[T], value: T) -> None:
        """Change a preference from outside the menu, and say it all again."""
        # They were worded as things were, perhaps in another language.
        self.keeper.clear_notices()
        self._take(Cause.IDLE_KEY, partial(self.keeper.prefer, option, value))

    def perform(self, choice: Choice) -> None:
        """A choice that comes from no key, and so does not cut the voice short."""
        self.conclude(lambda: choice)

    def conclude(self, conclusion: Callable[[], Choice]) -> None:
        """Act on the outcome of the screen's thought."""
        page = self.navigator.page

        def act() -> None:
            self.navigator.perform(conclusion())
            # The news only grows, and its first pages have been read.
            self.navigator.turn_to(0 if self.navigator.views else page)

        self._take(Cause.THOUGHT, act)

    def tick(self) -> None:
        """See to what time alone brings."""
        if self.dice.lapse():
            self._refresh()
            self.page_timer.show()
        self.page_timer.tick(self.playing)
        hesitates = self._hesitates_at is not None and self.clock() >= self._hesitates_at
        if hesitates and not self.parts.voice.speaking:
            self._hesitates_at = None
            self._say(speech.prompt(self.navigator.shown, brief=False), interrupt=False)

    def check(self) -> None:
        """Look for faults, and pick up the parts that are back."""
        self.faults.check()
        if changes := self._notice_faults():
            self.page_timer.show()
            self._say(speech.speak(changes), interrupt=False)
        # The self-test shows even those lines of the reader's that are no input.
        heard, self._heard = self._heard, self.parts.reader.heard if self.parts.reader else ()
        if heard != self._heard and self.navigator.views and self.navigator.shown.screen.throw:
            self._refresh()
            self.page_timer.show()

    def _stop_burst(self, burst: Sequence[Snapshot]) -> None:
        def key(game: Game) -> Hashable:
            return self.store.id_of(game) or game.identity

        now = self.keeper.now._replace(learnt={})
        changed = any(snapshot.now._replace(learnt={}) != now for snapshot in burst)
        put_back = partial(self.keeper.put_back, burst, key) if changed else None
        self.navigator.open(partial(after_burst, put_back))

    def _take(self, cause: Cause, act: Callable[[], None]) -> None:
        owners = self.keeper, self.navigator, self.dice, self._narrator
        marks = [owner.mark() for owner in owners]
        try:
            answer, angle = self._prepare(cause, act)
        except Exception as error:
            for put_back in marks:
                put_back()
            answer, angle = self._recover(error)
        self._save()
        faults = speech.speak(self._notice_faults())
        self.inputs += 1
        self._point(angle, answer)
        self.page_timer.wake()
        self.page_timer.show()
        tick: Speech = [Sound.TICK] if cause in (Cause.KEY, Cause.IDLE_KEY) else []
        self._say([*tick, *faults, *answer.speech], interrupt=cause is not Cause.THOUGHT)
        self._hesitates_at = answer.patience and self.clock() + answer.patience

    def _prepare(self, cause: Cause, act: Callable[[], None]) -> tuple[Answer, float]:
        """Work out the whole answer first, so that a bug in it leaves the store untouched."""
        keeper = self.keeper
        if self.parts.voice.speaking and cause is not Cause.THOUGHT:
            self._narrator.cut_short()
        then, before = keeper.now, self._narrator.before()
        repeats = cause in (Cause.START, Cause.IDLE_KEY)
        if not repeats:
            keeper.clear_notices()
        act()
        self.steps = _new_steps(then, keeper)
        self._refresh()
        angle = self.navigator.shown.screen.hand
        if angle is None:
            angle = keeper.guide.hand(keeper.position) if keeper.now.game else 0
        if cause is Cause.START and keeper.arrival is Arrival.BEGUN:
            return self._narrator.answer(before._replace(game=None), ()), angle
        if repeats:
            return self._narrator.repeat(), angle
        return self._narrator.answer(before, self.steps), angle

    def _recover(self, error: Exception) -> tuple[Answer, float]:
        keeper = self.keeper
        self._set_the_scene()
        if isinstance(error, BadInput):
            log.warning("%s", error)
            apology = bad_file(error)
        else:
            record = record_of(keeper.position) if keeper.now.game else "no game"
            log.error("This input failed. Please report it with:\n%s", record, exc_info=error)
            apology = bug(error)
        keeper.clear_notices()
        keeper.announce(apology)
        # A screen that cannot be shown is closed. A game that cannot must not stop every start.
        for retreat in (lambda: None, self.navigator.open):
            with suppress(Exception):
                return self._prepare(Cause.IDLE_KEY, retreat)
        return self._prepare(Cause.IDLE_KEY, partial(keeper.put, None))

    def _save(self) -> None:
        now = self.keeper.now
        # The reader's part of a roll would have lapsed by the next start.
        self.store.save(now if self.dice.lapses_at is None else now._replace(faces=()))

    def _set_the_scene(self) -> None:
        keeper = self.keeper
        use_language(self._language(self.navigator.views))
        use_cast(keeper.cast, self._names)

    def _refresh(self) -> None:
        self._set_the_scene()
        self.navigator.refresh(self.faults.alarm, self.faults.warnings())
        if self.parts.reader:
            self.parts.reader.expect(self.navigator.dice_awaited)

    def _notice_faults(self) -> Sequence[Line]:
        if faults := self.faults.changes():
            # The newest stand alone, or a part would be shown as both faulty and working.
            self.keeper.withdraw(self._fault_notices)
            self._fault_notices = faults
        changes = faults + self.store.notices()
        for line in changes:
            self.keeper.announce(line)
        if changes:
            self._refresh()
        return changes

    def _point(self, angle: float, answer: Answer) -> None:
        keeper = self.keeper
        self.parts.hand.point(angle)
        self._show.begin(answer.cues)
        won = self.steps and keeper.guide.is_won(keeper.position)
        if won and not answer.cues and keeper.preference(SHOW):
            self.parts.hand.flourish()

    def _say(self, answer: Speech, interrupt: bool) -> None:
        preference, voice = self.keeper.preference, self.parts.voice
        self.said = [] if preference(VOICE) == "off" else answer
        voice.tune(preference(VOLUME), speech.speed_at(preference(VOICE), preference(SPEED)))
        voice.say(self.said, current_language(), interrupt=interrupt)


def _new_steps(before: Moment, keeper: Keeper) -> list[Position[Any]]:
    if not (game := keeper.now.game):
        return []
    if before.game and before.game.identity is game.identity:
        return game.position.since(game.position.fork(before.game.position).length)
    # A game that comes back from the store brings no new moves.
    return game.position.since(0) if keeper.arrival is Arrival.BEGUN else []
