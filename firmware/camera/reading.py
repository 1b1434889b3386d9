"""From one still picture to the dice in it, and the line that tells the tower."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from firmware.camera.counter import Counter
from firmware.camera.finder import Finder, Spot
from firmware.camera.pictures import Array, pyramid, shrink

UNSURE = "UNSURE"
MOST_DICE = 10
LONGEST = 960  # larger pictures are searched at this size
SURE = 0.85  # the least chance of a face that is sent
MAYBE = 0.35  # a spot with less chance of being a die is passed over
HUGE = 0.25  # of the picture


@dataclass(frozen=True)
class Die:
    spot: Spot
    face: int
    chance: float  # that it is a die and shows this face
    faint: bool = False  # beside a sure die, it is more likely a shoe, a logo or a game piece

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
            worth = _worth_counting(spot, seen, _cut_off(spot, levels[0]))
            if worth and (die := self._count(levels, spot)):
                seen.append(die)
        scale = picture.shape[1] / levels[0].shape[1]
        return [replace(die, spot=die.spot.scaled(scale)) for die in _distinct(seen)]

    def _count(self, levels: list[Array], spot: Spot) -> Die | None:
        cut_off = _cut_off(spot, levels[0])
        if cut_off and spot.score > 0.5:
            return Die(spot, 0, 0)
        chances = self._counter.chances(levels, spot)
        # The two networks are two witnesses, so their odds multiply.
        score = min(spot.score, 0.97)
        yes, no = score * (1 - chances[0]), (1 - score) * chances[0]
        if (is_die := yes / (yes + no)) < MAYBE:
            return None
        face = int(chances[1:].argmax()) + 1
        chance = float(is_die * chances[face] / chances[1:].sum())
        if spot.edge > HUGE * min(levels[0].shape[:2]):
            chance **= 4  # its pips may be whole dice, too blurred to tell
        faint = chances[0] > (0.8 if score > 0.9 else 0.6) or max(score, chances[face]) < 0.6
        return Die(spot, face, 0 if cut_off or chances[0] > 0.5 else chance, faint and not cut_off)


def _brightened(picture: Array) -> Array:
    brightest = np.percentile(picture[::4, ::4], 99.9)
    return (
        cv2.convertScaleAbs(picture, alpha=200 / max(brightest, 40)) if brightest < 180 else picture
    )


def _worth_counting(spot: Spot, seen: list[Die], cut_off: bool) -> bool:
    """Once a die is known, a faint spot must be of its size, or lie on it: it may be a bowl."""
    sure = [die.spot for die in seen if die.sure]
    if not sure or (spot.score > 0.9 and any(_lies_in(spot, other) for other in sure)):
        return True
    times = 2.5 if spot.score > 0.8 else 1.6 if cut_off and spot.score > 0.7 else 1.25
    return any(spot.like(other, times) for other in sure)


def _cut_off(spot: Spot, picture: Array) -> bool:
    """Pips beyond the picture's border would go uncounted."""
    high, wide = picture.shape[:2]
    return min(spot.x, spot.y, wide - 1 - spot.x, high - 1 - spot.y) < 0.4 * spot.edge


def _distinct(seen: list[Die]) -> list[Die]:
    """Two dice cannot lie in one place, nor differ hugely in size: keep the likelier."""
    dice: list[Die] = []
    for die in sorted(seen, key=lambda die: -die.chance * die.spot.score):
        if _is_bowl(die, seen) or any(_overlap(die.spot, other.spot) for other in dice):
            continue
        times = 2.5 if die.chance > 0.6 else 1.8
        fits = not dice or any(die.spot.like(other.spot, times) for other in dice)
        if die.sure or (fits and not (die.faint and dice and dice[0].sure)):
            dice.append(die)
    return dice


def _is_bowl(die: Die, seen: list[Die]) -> bool:
    """Dice in a round tray pass for the pips of a huge one. A pip passes only for a 1."""
    return any(each.sure and each.face > 1 and _lies_in(each.spot, die.spot) for each in seen)


def _lies_in(small: Spot, large: Spot) -> bool:
    return small.edge < 0.4 * large.edge and _overlap(small, large)


def _overlap(one: Spot, other: Spot) -> bool:
    return one.distance(other) < 0.55 * max(one.edge, other.edge)
