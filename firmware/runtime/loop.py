"""One queue, and the one loop that touches the game. Drivers and thoughts only enqueue."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue

from drivers.reader.readings import Reading
from firmware.runtime.tower import Tower
from firmware.ui.screen import Choice, Thought

# In seconds. A part that comes back is picked up within one period, and so is the watchdog fed.
CHECK_PERIOD = 2.0
# How often a finished thought looks whether the voice has finished too.
LISTEN_PERIOD = 0.25
# Readings past this many are dropped, so that a key never waits behind a flood.
MAX_READINGS = 16


class Pondering:
    """A screen's thought, on its way to a conclusion."""

    def __init__(self, thought: Thought, scene: object, since: float) -> None:
        self.scene = scene
        self.not_before = since + thought.pause
        self.paced = thought.pause > 0
        self._think = thought.think
        self.outcome: Choice | Exception | None = None
        self.concluded = False

    def think(self) -> None:
        try:
            self.outcome = self._think()
        except Exception as error:
            self.outcome = error

    def conclusion(self) -> Choice:
        if isinstance(self.outcome, Exception):
            raise self.outcome
        assert self.outcome
        return self.outcome


class Loop:
    def __init__(self, tower: Tower, feed: Callable[[], None] = lambda: None) -> None:
        self.tower = tower
        self._feed = feed
        # Unlike Queue's, SimpleQueue's put is safe in a signal handler.
        self._queue: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._room = threading.Semaphore(MAX_READINGS)
        self._pondering: Pondering | None = None
        self._check_at = tower.clock() + CHECK_PERIOD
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
                self._queue.get(timeout=self._patience())()

    def attend(self) -> None:
        """See to all that is due."""
        tower = self.tower
        if tower.clock() >= self._check_at:
            self._check_at = tower.clock() + self.check_period
            tower.check()
            self._feed()
        self._follow_thought()
        if (pondering := self._ready()) and self._has_been_followed(pondering):
            self._conclude(pondering)
            self._follow_thought()
        tower.tick()

    def settle(self, after_each: Callable[[], None] = lambda: None) -> None:
        """Finish all that is queued or being thought about, without waiting on real time."""
        while not self._queue.empty():
            self._queue.get()()
            after_each()
        while pondering := self._new_pondering():
            pondering.think()
            self._conclude(pondering)
            after_each()

    def _on_reading(self, reading: Reading) -> None:
        if self._room.acquire(blocking=False):
            self.put(partial(self._read, reading))

    def _read(self, reading: Reading) -> None:
        self._room.release()
        self.tower.read(reading)

    def _new_pondering(self) -> Pondering | None:
        """Forget a thought whose screen has gone, and return one that has just come up."""
        tower = self.tower
        thought = tower.navigator.shown.screen.thought
        scene = tower.table.now.game, tower.navigator.views
        if thought and self._pondering and self._pondering.scene == scene:
            return None
        self._pondering = Pondering(thought, scene, tower.clock()) if thought else None
        return self._pondering

    def _follow_thought(self) -> None:
        if pondering := self._new_pondering():
            threading.Thread(target=self._think, args=(pondering,), daemon=True).start()

    def _think(self, pondering: Pondering) -> None:
        pondering.think()
        self.put()

    def _ready(self) -> Pondering | None:
        pondering = self._pondering
        return pondering if pondering and pondering.outcome and not pondering.concluded else None

    def _has_been_followed(self, pondering: Pondering) -> bool:
        tower = self.tower
        return not pondering.paced or (
            tower.clock() >= pondering.not_before
            and tower.page_timer.on_last_page
            and not tower.parts.voice.speaking
        )

    def _conclude(self, pondering: Pondering) -> None:
        pondering.concluded = True
        self.tower.conclude(pondering.conclusion)

    def _patience(self) -> float:
        tower, now = self.tower, self.tower.clock()
        listen_at = now + LISTEN_PERIOD if self._ready() else None
        times = (self._check_at, tower.page_timer.turns_at, tower.dice.lapses_at, listen_at)
        return max(min(time for time in times if time is not None) - now, 0)
