"""Small children hammer keys. Speed alone proves nothing, so we look for speed without sense."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from firmware.play.keeper import Snapshot

# In seconds: the longest gap within a burst, and the quiet that ends one once it is noticed.
GAP = 0.8
QUIET = 1.5
# A press that comes later than this may be a quick reader's, and counts for half.
QUICK = 0.35
# Nobody reads a screen as fast as this, so even keys that all do something may be a burst.
BLIND = 0.18
# A burst has so many of these, among its last presses: points for nonsense, and different keys.
WINDOW, POINTS, KEYS = 12, 5, 4
# More presses in a row than this that make sense are play, and Put back stops at them.
LUCKY = 5
# No more presses than this are put back.
LONGEST = 40


class Press(NamedTuple):
    at: float
    # Seconds since the press before, or 0 for the first of a run.
    gap: float
    key: str
    idle: bool
    points: float
    before: Snapshot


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

    def notice(self, key: str, idle: bool, before: Snapshot) -> list[Snapshot]:
        """If this press makes a burst: how things stood before each press of it."""
        now, run = self._clock(), self._run
        # Where no time passes, as in a script, nothing is quick.
        if run and not 0 < now - run[-1].at <= GAP:
            run.clear()
        gap, last = (now - run[-1].at, run[-1].key) if run else (0, "")
        points = _points(key, idle, last) * (0.5 if gap > QUICK else 1)
        run.append(Press(now, gap, key, idle, points, before))
        if not _is_burst(list(run)[-WINDOW:]):
            return []
        burst, self._quiet_at = _nonsense(list(run)), now + QUIET
        run.clear()
        return [press.before for press in burst]


def _points(key: str, idle: bool, last: str) -> int:
    """Players do change their minds, and repeat a key, but seldom at once and again."""
    if key == last:
        return int(idle)
    return 3 if idle else int(key in ("back", "menu")) + int(last in ("back", "menu"))


def _is_burst(recent: Sequence[Press]) -> bool:
    if sum(press.points for press in recent) < POINTS or len({p.key for p in recent}) < KEYS:
        return False
    return any(press.idle for press in recent) or _pace(recent) < BLIND


def _nonsense(run: Sequence[Press]) -> Sequence[Press]:
    """The end of a run, back to where it was still play: sensible for long, or much slower."""
    start, pace = len(run) - 1, _pace(run[-KEYS:])
    for index in reversed(range(len(run))):
        if run[index].points:
            start = index
        elif start - index > LUCKY:
            return run[start:]
        if run[index].gap > max(2 * pace, QUICK) and _is_burst(run[index:]):
            return run[index:]
    return run


def _pace(presses: Sequence[Press]) -> float:
    return (presses[-1].at - presses[0].at) / (len(presses) - 1)
