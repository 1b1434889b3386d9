"""Small children hammer keys. Speed alone proves nothing, so we look for speed without sense."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from firmware.play.moment import Moment

# In seconds: the longest gap within a burst, and the quiet that ends one once it is noticed.
GAP = 0.8
QUIET = 1.5
# A press that comes later than this may be a quick reader's, and counts for half.
QUICK = 0.45
# A burst has so many of these, among its last presses: points for nonsense, and different keys.
WINDOW, POINTS, KEYS = 12, 5, 4
# No more presses than this are put back.
LONGEST = 40


class Press(NamedTuple):
    at: float
    key: str
    points: float
    before: Moment


class Bursts:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._run: deque[Press] = deque(maxlen=LONGEST)
        self._quiet_at: float | None = None

    def goes_on(self) -> bool:
        """Whether this press belongs to a burst that has been stopped already."""
        now = self._clock()
        going = self._quiet_at is not None and now < self._quiet_at
        self._quiet_at = now + QUIET if going else None
        return going

    def notice(self, key: str, idle: bool, before: Moment) -> Moment | None:
        """If this press makes a burst, the moment at which that began."""
        now, run = self._clock(), self._run
        # Where no time passes, as in a script, nothing is quick.
        if run and not 0 < now - run[-1].at <= GAP:
            run.clear()
        weight = 0.5 if run and now - run[-1].at > QUICK else 1
        run.append(Press(now, key, weight * _points(key, idle, run[-1].key if run else ""), before))
        recent = list(run)[-WINDOW:]
        if sum(press.points for press in recent) < POINTS or len({p.key for p in recent}) < KEYS:
            return None
        began, self._quiet_at = run[0].before, now + QUIET
        run.clear()
        return began


def _points(key: str, idle: bool, last: str) -> int:
    """Players do change their minds, and repeat a key, but seldom at once and again."""
    if key == last:
        return int(idle)
    return 3 if idle else int(key in ("back", "menu")) + int(last in ("back", "menu"))
