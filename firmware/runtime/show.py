"""Performing cues on the display and the hand. Their sounds and words go with the speech."""

from collections.abc import Callable, Sequence

from drivers.hand import Hand
from firmware.picture.layout import Layout
from firmware.ui.cue import Cue


class Show:
    def __init__(self, hand: Hand, clock: Callable[[], float]) -> None:
        self._hand, self._clock = hand, clock

    def begin(self, cues: Sequence[Cue]) -> None:
        """After each input, once the hand has been pointed. It cuts short what was playing."""
        if cues:
            self._hand.flourish()

    @property
    def due_at(self) -> float | None:
        """When the display next changes, or None if nothing is playing."""
        return None

    def over(self, frame: bytes, layout: Layout) -> bytes:
        """The screen's frame, with the moving picture as it is now."""
        return frame
