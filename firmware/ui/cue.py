"""A game gives cues, and the tower performs them."""

from typing import NamedTuple

from drivers.voice.sounds import Sound


class Cue(NamedTuple):
    """One moment of the show. With the show off, none of it is performed."""

    name: str
    sound: Sound | None = None
    # Remarks, of which the tower says one, and never the same twice running.
    words: tuple[str, ...] = ()

    def saying(self, *words: str) -> "Cue":
        return self._replace(words=words)
