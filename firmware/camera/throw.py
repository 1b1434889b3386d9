"""From the first new die in view to the line for the whole throw."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from firmware.camera.reading import UNSURE, Die, line_for

SAME_PLACE, NUDGE = 0.2, 2.0  # in edges
SAME_SIZE = 1.5  # two readings of one die differ by less than this many times
# How much of what surrounds a die is a hand: one that may hide others, or has let go, or holds it.
BESIDE, FREE, HELD = 0.15, 0.3, 0.5
# In seconds.
DOUBT = 0.5  # for a later picture to clear a doubt
LOST = 0.18  # for a die that was lost from sight to show again
LINGER = 1.0  # for a hand to leave the dice
SPIN = 3.0  # for a blur to become a die


class Sighting(NamedTuple):
    """A die that did not lie there before."""

    die: Die
    still: bool
    held: float

    @property
    def thrown(self) -> bool:
        """It lies on the table, or is plainly on its way there."""
        return self.held < FREE if self.still else self.die.sure and not self.held

    @property
    def counts(self) -> bool:
        """The roll is not whole without it, even if a hand lies beside it."""
        return self.die.sure and (self.held < HELD if self.still else self.thrown)


class Glimpse(NamedTuple):
    """What one picture shows of a throw."""

    sightings: list[Sighting]
    blur: bool  # something else moves that may be a die
    knocked: bool

    @property
    def rolling(self) -> bool:
        return any(not each.still and each.held < HELD for each in self.sightings)

    @property
    def loose(self) -> int:
        """How many dice roll or lie clear of any hand."""
        return sum(each.held < BESIDE and each.die.face > 0 for each in self.sightings)

    @property
    def held(self) -> float:
        return max((each.held for each in self.sightings), default=0)

    @property
    def at_rest(self) -> bool:
        return not (self.rolling or self.blur) and self.held < BESIDE


class Throw:
    """Dice have been seen, so the tower will be told something, unless they were a mirage."""

    def __init__(self, now: float) -> None:
        self._rolled_at = self._moved_at = now
        # Dice in view, in two pictures running. If fewer are left, a hand hides one or took it.
        self._most = self._last = 0
        self._doubted: str | None = None
        self._loose, self._lost_at = 0, now - LOST
        self._seen: list[Sighting] = []

    @property
    def rested(self) -> list[Die]:
        """Each die that has lain still, whether or not it still shows."""
        dice = [each.die for each in self._seen if each.still]
        return [die for index, die in enumerate(dice) if not matches(die, dice[:index])]

    @property
    def mirage(self) -> bool:
        """One doubt in one picture, as when a hand uncovers a pattern in the cloth."""
        return len(self._seen) == 1 and not self._seen[0].die.sure

    def verdict(self, glimpse: Glimpse, now: float) -> str | None:
        """None while it is too soon to say."""
        self._seen += glimpse.sightings
        count = sum(each.counts for each in glimpse.sightings)
        self._most, self._last = max(self._most, min(count, self._last)), count
        if glimpse.loose < self._loose:
            self._lost_at = now
        self._loose = glimpse.loose
        if glimpse.rolling:
            self._rolled_at, self._doubted = now, None
        if glimpse.rolling or (glimpse.blur and glimpse.sightings):
            self._moved_at = now
            return UNSURE if now - self._rolled_at > SPIN else None
        if glimpse.held >= BESIDE and now - self._moved_at < LINGER:
            return None
        if now - self._lost_at < LOST and now - self._rolled_at < DOUBT:
            return None
        line = self._line(glimpse)
        # After a doubt, one lucky picture is not enough.
        if line != UNSURE and self._doubted in (None, line):
            return line
        self._doubted = line if glimpse.sightings else None
        return UNSURE if now - self._moved_at > DOUBT else None

    def _line(self, glimpse: Glimpse) -> str:
        if len(glimpse.sightings) < self._most or glimpse.held >= HELD or glimpse.knocked:
            return UNSURE
        return line_for([each.die for each in glimpse.sightings])


def matches(die: Die, others: list[Die], reach: float = SAME_PLACE) -> bool:
    return any(
        die.spot.distance(other.spot) < reach * die.spot.edge
        and die.spot.like(other.spot, SAME_SIZE)
        and (die.face == other.face or not (die.sure and other.sure))
        for other in others
    )


def slid(new: list[Die], old: list[Die]) -> bool:
    """The same faces in the same pattern: more likely a knock to the tray than a throw."""
    if len(new) < 2 or len(new) != len(old):
        return False
    now, before = (np.mean([die.spot[:2] for die in dice], 0) for dice in (new, old))
    right, down = now - before
    back = [replace(d, spot=d.spot._replace(x=d.spot.x - right, y=d.spot.y - down)) for d in new]
    return all(matches(die, old) for die in back)
