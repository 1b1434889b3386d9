"""One queue, and the one loop that touches the game. Drivers and thoughts only enqueue."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue

from drivers.reader.readings import Reading
from firmware.runtime.tower import Tower
from firmware.ui.screen import Choice, Thought

log = logging.getLogger(__name__)

# In seconds. A part that comes back is picked up within one period, and so is the watchdog fed.
CHECK_PERIOD = 2.0
# How often a finished thought looks whether the voice has finished too.
LISTEN_PERIOD = 0.25
# Readings past this many are dropped, so that a key never waits behind a flood.
MAX_READINGS = 16
# In seconds: the longest that a thought may take, and then wait for the voice and the pages.
LONGEST_THOUGHT = 30
LONGEST_WAIT = 90


class Thinking:
    """A screen's thought, on its way to a conclusion."""

    def __init__(self, thought: Thought, scene: object, since: float) -> None:
        self.scene = scene
        self._thought, self._since = thought, since
        self._outcome: Choice | Exception | None = None
        self.concluded = False

    def think(self) -> None:
        try:
            self._outcome = self._thought.think()
        except Exception as error:
            self._outcome = error

    @property
    def waiting(self) -> bool:
        """Whether it is only waiting to be concluded."""
        return self._outcome is not None and not self.concluded

    def is_due(self, now: float, followed: bool) -> bool:
        """`followed` says that the players have seen and heard all that came before."""
        age, pause = now - self._since, self._thought.pause
        if self._outcome is None:
            return age >= LONGEST_THOUGHT and not self.concluded
        return self.waiting and (not pause or (age >= pause and followed) or age >= LONGEST_WAIT)

    def conclusion(self) -> Choice:
        self.concluded = True
        if isinstance(self._outcome, Choice):
            return self._outcome
        raise self._outcome or TimeoutError(f"a thought took more than {LONGEST_THOUGHT} s")


class Loop:
    """Sleeps until an input comes or something is due. No bug in what it calls can end it."""

    def __init__(self, tower: Tower, feed: Callable[[], None] = lambda: None) -> None:
        self.tower = tower
        self._feed = feed
        # Unlike Queue's, SimpleQueue's put is safe in a signal handler.
        self._queue: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._room = threading.Semaphore(MAX_READINGS)
        self._thinking: Thinking | None = None
        self._concluded_at_input = 0
        self._check_at = tower.clock() + CHECK_PERIOD
        self._bugs: set[str] = set()
        self._stumbled = False
        self.check_period = CHECK_PERIOD
        self.running = True
        tower.parts.keys.listen(lambda key: self.put(partial(tower.press, key)))
        if tower.parts.reader:
            tower.parts.reader.listen(self._on_reading)

    def put(self, job: Callable[[], object] = lambda: None) -> None:
        self._queue.put(job)

    def stop(self) -> None:
        self.running = False
        self.put()

    def run(self, after_each: Callable[[], None] = lambda: None) -> None:
        self._check_at = self.tower.clock()
        while self.running:
            self.attend()
            after_each()
            with suppress(Empty):
                self._safely(self._queue.get(timeout=self._patience()))

    def attend(self) -> None:
        """See to all that is due."""
        tower, self._stumbled = self.tower, False
        if tower.clock() >= self._check_at:
            self._check_at = tower.clock() + self.check_period
            self._safely(tower.check)
            self._feed()
        self._safely(self._attend_to_thought)
        self._safely(tower.tick)

    def settle(self, after_each: Callable[[], None] = lambda: None) -> None:
        """Finish all that is queued or being thought about, without waiting on real time."""
        while not self._queue.empty():
            self._safely(self._queue.get())
            after_each()
        while thinking := self._new_thinking():
            thinking.think()
            self._conclude(thinking)
            after_each()

    def _safely(self, job: Callable[[], object]) -> None:
        try:
            job()
        except Exception as error:
            self._stumbled = True
            # What fails by the clock fails again and again, and must not fill the card.
            if (kind := f"{type(error)} {getattr(job, '__name__', '')}") not in self._bugs:
                self._bugs.add(kind)
                log.exception("The tower stumbled, and goes on. Please report this.")

    def _on_reading(self, reading: Reading) -> None:
        if self._room.acquire(blocking=False):
            self.put(partial(self._read, reading))

    def _read(self, reading: Reading) -> None:
        self._room.release()
        self.tower.read(reading)

    def _attend_to_thought(self) -> None:
        tower = self.tower
        self._start_thinking()
        followed = tower.page_timer.on_last_page and not tower.parts.voice.speaking
        if self._thinking and self._thinking.is_due(tower.clock(), followed):
            self._conclude(self._thinking)
            self._start_thinking()

    def _new_thinking(self) -> Thinking | None:
        """Forget a thought whose screen has gone, and return one that has just come up."""
        tower, old = self.tower, self._thinking
        thought = tower.navigator.shown.screen.thought
        scene = tower.keeper.now.game, tower.navigator.views
        # A thought that came to nothing is tried again at the next input.
        again = old and old.concluded and tower.inputs > self._concluded_at_input
        if thought and old and old.scene == scene and not again:
            return None
        self._thinking = Thinking(thought, scene, tower.clock()) if thought else None
        return self._thinking

    def _start_thinking(self) -> None:
        if thinking := self._new_thinking():
            threading.Thread(target=self._think, args=(thinking,), daemon=True).start()

    def _think(self, thinking: Thinking) -> None:
        thinking.think()
        self.put()

    def _conclude(self, thinking: Thinking) -> None:
        self.tower.conclude(thinking.conclusion)
        self._concluded_at_input = self.tower.inputs

    def _patience(self) -> float:
        now = self.tower.clock()
        listen_at = now + LISTEN_PERIOD if self._thinking and self._thinking.waiting else None
        # After a stumble, what was due may be due still.
        times = (
            [self._check_at] if self._stumbled else [self._check_at, self.tower.due_at, listen_at]
        )
        return max(min(time for time in times if time is not None) - now, 0)
