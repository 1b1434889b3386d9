"""From one still picture to the dice in it, and the line that tells the tower.

A roll is sent only if every die is sure, and one is in focus and not tiny. A doubt spoils it if it
is likely to be a die. Beside a sure pair it must be likelier still, since Spooky Tower throws two
dice and the tower refuses a roll with too few.
"""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from firmware.camera.counter import Counter, sharpness
from firmware.camera.finder import SMALLEST, Finder, Spot
from firmware.camera.lumps import lumps
from firmware.camera.pictures import Array, pyramid, shrink

UNSURE = "UNSURE"
MOST_DICE = 10
LONGEST = 960  # larger pictures are searched at this size
SURE = 0.85  # the least chance of a face that is sent
RASH = 6  # the networks overstate the odds of a die this many times
MAYBE = 0.35  # a spot with less chance of being a die is passed over
DOUBT = 2  # the least odds of being a die that spoil a roll of sure ones
THIRD = 15  # the same beside a pair, which is the usual throw, unless the doubt has a likely face
ALIKE = 1.35  # dice of one throw may look this many times as large as each other
UNLIKE = 30  # beyond that, a doubt's odds fall as this power of the difference
SHARP = 0.47  # the least sharpness of a die in focus
CUT = 3  # odds that stand in for the counter's, where the border cuts a spot
HUGE = 0.25  # of the picture


@dataclass(frozen=True)
class Die:
    spot: Spot
    face: int
    chance: float  # that it is a die and shows this face
    odds: float = math.inf  # that it is a die at all, and no shoe, logo or game piece

    @property
    def sure(self) -> bool:
        return self.chance >= SURE


def line_for(dice: Sequence[Die]) -> str:
    if not 0 < len(dice) <= MOST_DICE or not all(die.sure for die in dice):
        return UNSURE
    return " ".join(["ROLL", *sorted(str(die.face) for die in dice)])


class Eye:
    def __init__(self, finder: Finder | None = None, counter: Counter | None = None) -> None:
        self._finder, self._counter = finder or Finder(), counter or Counter()

    def read(self, picture: Array) -> list[Die]:
        """Every die, and everything that may be one."""
        levels = pyramid(_brightened(shrink(picture, LONGEST)))
        seen: list[Die] = []
        for spot in self._finder.find(levels):
            if _worth_counting(spot, seen) and (die := self._count(levels, spot)):
                seen.append(die)
        dice = _distinct(seen)
        if not any(_easy_to_find(levels, die.spot) for die in dice):
            dice = [replace(die, chance=0) for die in dice]
        dice += _unread(levels[0], dice)
        scale = picture.shape[1] / levels[0].shape[1]
        return [replace(die, spot=die.spot.scaled(scale)) for die in dice]

    def _count(self, levels: list[Array], spot: Spot) -> Die | None:
        if _cut_off(spot, levels[0]):
            return Die(spot, 0, 0, CUT * _odds(spot.score)) if spot.score > 0.5 else None
        chances = self._counter.chances(levels, spot)
        odds = _odds(spot.score) / _odds(chances[0])  # two witnesses, so their odds multiply
        if odds < _odds(MAYBE):
            return None
        face = int(chances[1:].argmax()) + 1
        chance = float(odds / (RASH + odds) * chances[face] / chances[1:].sum())
        if spot.edge > HUGE * min(levels[0].shape[:2]):
            chance **= 4  # its pips may be whole dice, too blurred to tell
        return Die(spot, face, chance, odds)


def _unread(picture: Array, dice: list[Die]) -> list[Die]:
    """Something of the sure dice's size may be one more, of a kind that neither network knows."""
    if not (edges := [die.spot.edge for die in dice if die.sure]):
        return []
    spots = lumps(picture, statistics.median(edges))
    return [Die(s, 0, 0) for s in spots if all(s.distance(die.spot) > s.edge for die in dice)]


def _odds(chance: float) -> float:
    """Neither network is ever quite certain."""
    return float(chance + 0.001) / float(1.001 - chance)


def _brightened(picture: Array) -> Array:
    brightest = np.percentile(picture[::4, ::4], 99.9)
    return (
        cv2.convertScaleAbs(picture, alpha=200 / max(brightest, 40)) if brightest < 180 else picture
    )


def _easy_to_find(levels: list[Array], spot: Spot) -> bool:
    """The finder misses some dice that are tiny or soft, though the rest can be counted."""
    return spot.edge > SMALLEST and sharpness(levels, spot) > SHARP


def _worth_counting(spot: Spot, seen: list[Die]) -> bool:
    """Once a die is known, a faint spot must be of its size, or lie on it: it may be a bowl."""
    sure = [die.spot for die in seen if die.sure]
    if not sure or (spot.score > 0.9 and any(_lies_in(spot, other) for other in sure)):
        return True
    times = 2.5 if spot.score > 0.8 else 1.25
    return any(spot.like(other, times) for other in sure)


def _cut_off(spot: Spot, picture: Array) -> bool:
    """Pips beyond the picture's border would go uncounted."""
    high, wide = picture.shape[:2]
    return min(spot.x, spot.y, wide - 1 - spot.x, high - 1 - spot.y) < 0.36 * spot.edge


def _distinct(seen: list[Die]) -> list[Die]:
    """Two dice cannot lie in one place: keep the likelier."""
    dice: list[Die] = []
    for die in sorted(seen, key=lambda die: (not die.sure, -die.chance * die.spot.score)):
        apart = not any(_overlap(die.spot, other.spot) for other in dice)
        if apart and not _is_bowl(die, seen) and (die.sure or _may_belong(die, dice)):
            dice.append(die)
    return dice


def _may_belong(doubt: Die, dice: list[Die]) -> bool:
    """The dice of one throw are much alike in size, and the things around them are not."""
    sizes = [abs(math.log(doubt.spot.edge / die.spot.edge)) for die in dice if die.sure]
    if not sizes:
        return True
    unlike = math.exp(UNLIKE * max(min(sizes) - math.log(ALIKE), 0))
    least = THIRD if len(sizes) == 2 and doubt.chance < 0.5 else DOUBT
    return doubt.odds > least * unlike


def _is_bowl(die: Die, seen: list[Die]) -> bool:
    """Dice in a round tray pass for the pips of a huge one. A pip passes only for a 1."""
    return any(each.sure and each.face > 1 and _lies_in(each.spot, die.spot) for each in seen)


def _lies_in(small: Spot, large: Spot) -> bool:
    return small.edge < 0.4 * large.edge and _overlap(small, large)


def _overlap(one: Spot, other: Spot) -> bool:
    return one.distance(other) < 0.55 * max(one.edge, other.edge)
