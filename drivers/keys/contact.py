"""Telling presses from the rest of what a switch and its wire do."""

import threading
from collections.abc import Callable

# In seconds. A worn switch opens for up to 0.06 within a press; a finger takes 0.08 to come back.
DEBOUNCE = 0.07
GLITCH = 0.004


class Contact:
    """A press is a closing that lasts GLITCH, after the switch has been open for `debounce`.

    It is the same on every back end, whereas gpiozero's `bounce_time` means something else on
    each. A closing is known to have lasted once it ends late enough, or once `confirm` is called.
    """

    def __init__(
        self,
        down: bool,
        debounce: float,
        between: Callable[[float, float], float],
        on_press: Callable[[], None],
    ) -> None:
        self.down = down
        self.doubtful: float | None = None  # when it closed, while that may yet be a spike
        self._opened: float | None = None
        self._debounce, self._between, self._on_press = debounce, between, on_press
        self._lock = threading.RLock()

    def sense(self, ticks: float, down: bool) -> None:
        with self._lock:
            if down == self.down:
                return
            self.down = down
            if down:
                self._close(ticks)
            else:
                self._open(ticks)

    def confirm(self, closed: float) -> None:
        """The closing at that time has lasted, unless it has been settled meanwhile."""
        with self._lock:
            if self.doubtful == closed:
                self.doubtful = None
                self._on_press()

    def _close(self, ticks: float) -> None:
        if self._opened is None or not 0 <= self._between(ticks, self._opened) < self._debounce:
            self.doubtful = ticks

    def _open(self, ticks: float) -> None:
        if self.doubtful is not None and self._between(ticks, self.doubtful) >= GLITCH:
            self.confirm(self.doubtful)
        if self.doubtful is None:  # a spike must not shut out the press that follows it
            self._opened = ticks
        self.doubtful = None
