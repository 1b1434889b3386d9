"""A game gives cues, and the tower performs them."""

from collections.abc import Callable
from typing import NamedTuple

from drivers.hand.dial import Gesture
from drivers.voice.sounds import Sound


class Film(NamedTuple):
    """A moving picture. Make one with `firmware.picture.film.film`."""

    frames: int
    width: int
    # From a frame's number and the cue's star, the bits of a Bitmap.
    draw: Callable[[int, str], int]
    # An icon, which parades along the edge of a screen that has no room for the picture.
    badge: str


class Cue(NamedTuple):
    """One moment of the show. With the show off, none of it is performed."""

    name: str
    sound: Sound | None = None
    # Remarks, of which the tower says one, and never the same twice running.
    words: tuple[str, ...] = ()
    film: Film | None = None
    gesture: Gesture = ()
    # Of cues that come together all are heard, but only the weightiest is seen.
    weight: int = 1
    # An icon for the film to feature, such as the winner's.
    star: str = ""

    def saying(self, *words: str) -> "Cue":
        return self._replace(words=words)

    def starring(self, star: str) -> "Cue":
        return self._replace(star=star)
