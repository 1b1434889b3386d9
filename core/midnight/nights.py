"""Each night as a row of data. Records rely on these rows for ever."""

from typing import NamedTuple

from core.midnight.chief import Chief, Couple, Dragon, Frost, Knitter, Liar, Runner, Sleeper


class Row(NamedTuple):
    # For 1 to 4 players, tuned with tools/bench/midnight.py.
    ghosts: tuple[int, int, int, int]
    rounds: tuple[int, int, int, int]
    hauntings: tuple[str, ...]
    # With none, the ghosts alone win the night, nobody lends a token and no pet sniffs.
    chief: Chief | None = None


_GENTLE = ("glow", "glow", "whisper", "whisper", "moonrise")
_DARING = (*_GENTLE, "dare", "dare")
_TRICKY = (*_DARING, "trap", "trap")
_WEATHER = (
    *("runaway", "runaway", "fog", "fog", "glow", "glow", "jump", "moon"),
    *("storm", "storm", "whirl", "dare", "dare"),
)

NIGHTS = {
    1: Row((3, 3, 3, 3), (7, 9, 7, 6), _GENTLE, Sleeper()),
    2: Row((4, 4, 4, 4), (8, 10, 8, 6), _DARING, Dragon()),
    3: Row((4, 4, 4, 4), (7, 10, 8, 6), _TRICKY, Knitter()),
    4: Row((4, 4, 4, 4), (8, 10, 8, 7), _TRICKY, Frost()),
    5: Row((4, 5, 5, 4), (7, 10, 8, 6), _TRICKY, Runner()),
    6: Row((5, 5, 5, 5), (7, 9, 7, 6), _TRICKY, Liar()),
    7: Row((7, 7, 7, 8), (7, 9, 6, 6), _TRICKY, Couple()),
}
# The menu does not offer these, but a header may ask for one.
LEVELS = {
    "easy": Row((6, 5, 8, 7), (12, 14, 14, 10), _WEATHER),
    "normal": Row((8, 6, 9, 9), (13, 13, 13, 10), _WEATHER),
    "hard": Row((9, 7, 10, 11), (12, 12, 12, 10), _WEATHER),
}
USUAL_LEVEL = "normal"
