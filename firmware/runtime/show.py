"""Performing cues on the display and the hand. Their sounds and words go with the speech."""

from collections.abc import Callable, Sequence

from drivers.hand import Hand
from firmware.picture.film import FRAMES_A_SECOND
from firmware.picture.film_screen import screened
from firmware.picture.layout import Layout
from firmware.ui.cue import Cue


class Show:
    """Goes by the clock, and holds nothing up: a frame that comes too late is left out."""

    def __init__(self, hand: Hand, clock: Callable[[], float]) -> None:
        self._hand, self._clock = hand, clock
        self._cue: Cue | None = None
        self._began = 0.0
        self._t = 0

    def begin(self, cues: Sequence[Cue]) -> None:
        """After each input, once the hand has been pointed. It cuts short what was playing."""
        by_weight = sorted(cues, key=lambda cue: -cue.weight)
        self._cue = next((cue for cue in by_weight if cue.film), None)
        self._began, self._t = self._clock(), 0
        self._hand.rest()
        if gesture := next((cue.gesture for cue in by_weight if cue.gesture), None):
            self._hand.flourish(gesture)

    @property
    def due_at(self) -> float | None:
        """When the display next changes, or None if nothing is playing."""
        return self._began + (self._t + 1) / FRAMES_A_SECOND if self._cue else None

    def over(self, frame: bytes, layout: Layout, page: int = 0) -> bytes:
        """The screen's frame, with the moving picture as it is now."""
        # Rounding must not leave it a hair short of the frame that is due.
        self._t = int((self._clock() - self._began) * FRAMES_A_SECOND + 1e-6)
        cue = self._cue
        if cue and cue.film and self._t < cue.film.frames:
            return screened(frame, layout, page, cue.film, self._t, cue.star)
        self._cue = None
        return frame
