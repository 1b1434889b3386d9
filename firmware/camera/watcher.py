"""One throw is one roll: from a stream of pictures to the lines that the tower gets."""

import statistics
from collections import deque
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from firmware.camera.pictures import Array
from firmware.camera.reading import ALIKE, Die
from firmware.camera.tabletop import SETTLED, STILL, Sight, Tabletop
from firmware.camera.throw import HELD, NUDGE, Glimpse, Sighting, Throw, matches, slid
from firmware.camera.view import alike, thumbnail

GLANCE = 0.4  # seconds between readings while things move, and none has come to rest
Read = Callable[[Array], list[Die]]


class Watcher:
    """Give it each picture. It starts afresh when the light goes off."""

    def __init__(self, read: Read) -> None:
        self._read = read
        self._watch: _Watch | None = None

    def see(self, picture: Array, now: float) -> str | None:
        """The line to send, if this picture ends a throw."""
        if self._watch and self._watch.holds_for(picture):
            return self._watch.see(picture, now)
        self._watch = _Watch(self._read, picture, now)
        return None


class _Watch:
    def __init__(self, read: Read, picture: Array, now: float) -> None:
        self._read, self._read_at = read, now
        self._table = Tabletop(thumbnail(picture), now)
        self._scale = self._table.small.shape[1] / picture.shape[1]
        self._film = deque([(picture, now)])  # the pictures over which a die must lie still
        self._edge = max(self._table.small.shape) / 25  # of a die, until one is seen
        self._known = self._dice(picture)  # those that are accounted for
        self._throw: Throw | None = None

    def holds_for(self, picture: Array) -> bool:
        return picture.shape == self._film[0][0].shape and not self._table.dark

    def see(self, picture: Array, now: float) -> str | None:
        self._film.append((picture, now))
        while now - self._film[1][1] >= STILL:
            self._film.popleft()
        self._table.see(thumbnail(picture), now)
        worth_reading = self._table.calm < SETTLED and self._glance()
        line = None
        if self._throw or worth_reading:
            self._read_at, line = now, self._judge(self._dice(picture), now)
        if not self._throw:
            self._table.learn()
        return line

    def _glance(self) -> bool:
        """Reading is slow on a Pi. It is done at once only if something has come to rest."""
        table, sight = self._table, self._sight([])
        table.track(sight)
        unread = table.moved_at + STILL > self._read_at
        if np.count_nonzero(unread & sight.loose & ~sight.moving & ~table.restless) > 3:
            return not sight.tumbling([]) or table.now - self._read_at >= STILL
        return table.now - self._read_at >= GLANCE and bool((unread & ~table.restless).any())

    def _dice(self, picture: Array) -> list[Die]:
        return [replace(die, spot=die.spot.scaled(self._scale)) for die in self._read(picture)]

    def _judge(self, dice: list[Die], now: float) -> str | None:
        sight = self._sight(dice)
        sightings = self._sightings(dice, sight)
        new = [each.die for each in sightings]
        unseen = [die for die in self._known if not matches(die, dice)]
        gone = [die for die in unseen if sight.new_at(die.spot)]  # else the reading only wavered
        blur = sight.tumbling([each.die.spot for each in sightings if each.still])
        nudged = all(matches(die, gone, NUDGE) for die in new)
        glimpse = Glimpse(sightings, blur, knocked=nudged or slid(new, gone))
        if not self._throw and not nudged and any(each.thrown for each in sightings):
            self._throw = Throw(now)
        if not (throw := self._throw):
            if glimpse.at_rest:
                self._accept(sight, dice, self._known)
        elif line := throw.verdict(glimpse, now):
            self._accept(sight, dice, self._known + throw.rested)
            return None if throw.mirage else line
        return None

    def _accept(self, sight: Sight, dice: list[Die], earlier: list[Die]) -> None:
        """Dice under a hand are remembered, or they would be a new roll when it lifts."""
        hidden = [die for die in earlier if not matches(die, dice) and sight.covered(die.spot)]
        self._known = dice + hidden
        self._table.accept(sight, threw=bool(self._throw))
        self._throw = None

    def _sight(self, dice: list[Die]) -> Sight:
        if edges := [die.spot.edge for die in dice if die.sure and not matches(die, self._known)]:
            self._edge = statistics.median(edges)
        return Sight(self._table, [die.spot for die in dice + self._known], self._edge)

    def _sightings(self, dice: list[Die], sight: Sight) -> list[Sighting]:
        new = [die for die in dice if not self._lay_there(die, dice, sight)]
        new += [Die(spot, 0, 0) for spot in sight.strays()]
        sightings = [Sighting(die, self._still(die), sight.held(die.spot)) for die in new]
        return [each for each in sightings if each.die.sure or each.held < HELD]  # else a knuckle

    def _lay_there(self, die: Die, dice: list[Die], sight: Sight) -> bool:
        """The pixels count as well as the reading, which may waver on what never moved."""
        # A card that passes for a large die is not new because a real one landed against it.
        smaller = [d.spot for d in dice if d.sure and d.spot.edge * ALIKE < die.spot.edge]
        if matches(die, self._known) or not sight.new_at(die.spot, but_for=smaller):
            return True
        turned_over = matches(replace(die, chance=0), self._known)
        return not turned_over and sight.as_before(die.spot)

    def _still(self, die: Die) -> bool:
        *earlier, last = (picture for picture, _ in self._film)
        return all(alike(picture, last, die.spot.scaled(1 / self._scale)) for picture in earlier)
