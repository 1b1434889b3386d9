"""What lies on the table between throws, and what has come into view since. All in thumbnails."""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from firmware.camera import view
from firmware.camera.finder import Spot
from firmware.camera.pictures import Array
from firmware.camera.view import grown, near, rim, share

# In seconds.
STILL = 0.12  # three pictures, which leaves time to read the last within 0.3 s
SETTLED = 1.5  # a hand, a shadow or a light that stays this long is part of the table
DARK = 0.4  # the light is off, and nothing only passed in front of the lens
MEMORY = 3  # of where loose things moved
# The share of that memory in which they did: a die that rolled there, a sleeve, and a pendulum.
ROLLED, FIDGETS, RESTLESS = 0.05, 0.09, 0.22
AROUND = 8  # pixels
# How far a die and its surroundings reach, in edges.
BODY, RING = 1.2, 1.9
# The least area of a hand, in faces of a die: anywhere, at the border, and where one just was.
PALM, FINGERS, TIP = 16, 3, 0.1
ARM = 10  # edges: anything longer is no die, however thin


class Tabletop:
    """It remembers the table twice, so that a hand may rest on it and leave again."""

    def __init__(self, small: Array, now: float) -> None:
        self.small = self.clear = self.lately = small
        self.now = self.stirred_at = now
        self.moved_at = np.full(small.shape[:2], now - SETTLED)
        self.rolling = np.zeros(small.shape[:2], np.float32)
        self.restless = np.zeros(small.shape[:2], bool)
        self.reached_at = rim(self.moved_at)  # when a hand last crossed the border there
        self._step = 0.0

    def see(self, small: Array, now: float) -> None:
        moved = view.moved(view.exposed_like(small, self.small), small)
        if np.count_nonzero(moved) > 3:
            self.moved_at[moved] = self.stirred_at = now
        self.small, self.now, self._step = small, now, min((now - self.now) / MEMORY, 0.1)
        self.rolling *= 1 - self._step

    @property
    def calm(self) -> float:
        """Seconds since anything moved."""
        return self.now - self.stirred_at

    @property
    def dark(self) -> bool:
        return self.calm > DARK and bool(view.gains(self.clear, self.small).max() < 0.3)

    def track(self, sight: "Sight") -> None:
        moved = grown(sight.loose & (self.moved_at == self.now), AROUND)
        self.rolling += moved * np.float32(self._step)
        self.reached_at[rim(sight.hands) & rim(sight.moving)] = self.now

    def learn(self) -> None:
        """Between throws, whatever stays becomes part of the table."""
        self.restless = self.rolling > RESTLESS
        if self.calm >= SETTLED:
            self.lately = self.small
        else:
            self._take(~grown(self.now - self.moved_at < SETTLED, AROUND))

    def accept(self, sight: "Sight", threw: bool) -> None:
        """All in view is accounted for. Hands are left out."""
        if threw or not sight.hidden.any():
            self._take(~grown(sight.hands | sight.moving | sight.shade, 2) | sight.dice)
            self.clear = self.lately

    def _take(self, where: Array) -> None:
        seen = view.exposed_like(self.lately, self.small)
        self.lately = cv2.copyTo(seen, where.view(np.uint8), self.lately.copy())


class Sight:
    """One picture against the table, parted into hands, shadows and loose things."""

    def __init__(self, table: Tabletop, dice: list[Spot], edge: float) -> None:
        self._table, self._edge, small = table, edge, table.small
        self.dice = near(dice, BODY, small)
        self._border, wide = np.ones_like(self.dice), round(edge) + 1
        self._border[wide:-wide, wide:-wide] = False
        self.moving = table.now - table.moved_at < STILL
        self._pasts = [view.exposed_like(small, past) for past in (table.clear, table.lately)]
        clear, lately = (view.changed(past, small) for past in self._pasts)
        self._changed = clear & lately
        self._since_clear = clear & ~view.shaded(self._pasts[0], small)
        self._things = self._since_clear & lately & ~view.shaded(self._pasts[1], small)
        self.shade = self._changed & ~self._things
        self.hands = self._large(self._things)
        # A grey die on a grey table passes for a shadow, but for a small one.
        specks = self._changed & ~self._large(self._changed)
        self.loose = (self._things | specks) & ~self.hands

    @cached_property
    def hidden(self) -> Array:
        """Under a hand, even one that has lain there for long."""
        return self._large(self._since_clear)

    def new_at(self, spot: Spot, but_for: Sequence[Spot] = ()) -> bool:
        its_own = near([spot], 0.6, self.dice) & ~near(but_for, 1, self.dice)
        return share(self._changed, its_own) > 0.03

    def as_before(self, spot: Spot) -> bool:
        return any(view.alike(past, self._table.small, spot) for past in self._pasts)

    def held(self, spot: Spot) -> float:
        """How much of what surrounds it is a hand. A sleeve along the border hides no whole die."""
        return share(self.hands, near([spot], RING, self.dice) & ~self.dice & ~self._border)

    def covered(self, spot: Spot) -> bool:
        return share(self.hidden, near([spot], RING, self.dice)) > 0.1

    def tumbling(self, resting: list[Spot]) -> bool:
        """A die in flight is a blur that no network finds, but it is loose, and it moves."""
        # A die is soon past the border, where a sleeve goes on fidgeting.
        fidgets = self._table.restless | (self._border & (self._table.rolling > FIDGETS))
        elsewhere = ~near(resting, BODY, self.dice) & ~fidgets
        solid = grown(~grown(~self.loose, self._edge / 6), self._edge / 3) & self.loose
        return bool(np.count_nonzero(solid & self.moving & elsewhere) > 0.2 * self._edge**2)

    def strays(self) -> list[Spot]:
        """Things of a die's size that rolled in and lie still, where no die was found."""
        table = self._table
        lying = self._things & self.loose & ~self.moving & (table.rolling > ROLLED)
        lying &= ~view.shaded(table.small, self._pasts[1])  # where a shadow has lifted
        lying[[0, -1]] = lying[:, [0, -1]] = False  # or a sliver there would pass for more
        cores = ~grown(~lying | table.restless, self._edge / 4) & ~self.dice
        *_, middles = cv2.connectedComponentsWithStats(cores.view(np.uint8))
        spots = [Spot(x, y, self._edge) for x, y in middles[1:].tolist()]
        return [spot for spot in spots if self._arrived(spot)]

    def _arrived(self, spot: Spot) -> bool:
        """The place that a thing has left is a change too, but to something plainer."""
        place = near([spot], 1, self.dice)
        now, before = (each[place].std(0).sum() for each in (self._table.small, self._pasts[1]))
        return bool(now > 1.5 * before)

    def _large(self, mask: Array) -> Array:
        """Those of its patches that are too large for dice, not counting the dice in them."""
        joined = grown(mask, self._edge / 3).view(np.uint8)
        count, patches, boxes, _ = cv2.connectedComponentsWithStats(joined)
        faces = np.bincount(patches[mask & ~self.dice], minlength=count) / self._edge**2
        large = faces > PALM
        border = rim(patches)
        tips = border[self._table.now - self._table.reached_at < SETTLED]
        large[border] = faces[border] > FINGERS
        large[tips] = faces[tips] > TIP
        large[1:] |= boxes[1:, 2:4].max(1) > ARM * self._edge
        return np.asarray(large[patches.astype(np.intp)])
