"""How two pictures of one table differ, whatever the camera did to its exposure between them."""

from collections.abc import Sequence

import cv2
import numpy as np

from firmware.camera.finder import Spot
from firmware.camera.pictures import Array, halved

THUMBNAIL = 320  # the longest side, at most
CHANGE = 16  # in levels of 255: more than a camera's noise, once the picture is shrunk
DEEPEST_SHADE = 0.45  # of the light
ALIKE = 0.9  # the least correlation between two sights of a die at rest


def thumbnail(picture: Array) -> Array:
    """By halving, which costs a fraction of any other way to shrink."""
    while max(picture.shape) > THUMBNAIL and min(picture.shape[:2]) > 1:
        picture = halved(picture)
    return picture


def gains(before: Array, after: Array) -> Array:
    """How much brighter most of the picture has become, in each colour."""
    old, new = (each[::10, ::10].reshape(-1, 3) + np.float32(4) for each in (before, after))
    return np.asarray(np.median(new / old, axis=0))


def exposed_like(after: Array, before: Array) -> Array:
    return cv2.transform(before, np.diag(gains(before, after).clip(0.4, 2.5)))


def moved(before: Array, after: Array) -> Array:
    return _plain(cv2.absdiff(before, after), after)


def changed(before: Array, after: Array) -> Array:
    """A shift by a pixel is no change: a table shakes."""
    square = np.ones((3, 3), np.uint8)
    above = cv2.subtract(after, cv2.dilate(before, square))
    return _plain(cv2.max(above, cv2.subtract(cv2.erode(before, square), after)), after)


def shaded(before: Array, after: Array) -> Array:
    """Where the colour is the same, in a little less light."""
    old, new = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) + np.float32(4) for each in (before, after))
    light = (new / old).clip(DEEPEST_SHADE, 1.1)
    return ~changed(cv2.multiply(before, cv2.merge([light] * 3), dtype=cv2.CV_8U), after)


def _plain(difference: Array, picture: Array) -> Array:
    beyond = cv2.addWeighted(difference, 1, picture, -0.06, 0)
    return np.asarray(cv2.inRange(beyond, np.zeros(3), np.full(3, CHANGE, float)) == 0)


def alike(one: Array, other: Array, spot: Spot) -> bool:
    """Whether both pictures show the same thing there, in any light."""
    before, after = (_close_up(each, spot) for each in (one, other))
    match = cv2.matchTemplate(before, after[1:-1, 1:-1], cv2.TM_CCOEFF_NORMED)
    return bool(match.max() > ALIKE and before.std(axis=(0, 1)).max() > 2)


def _close_up(picture: Array, spot: Spot) -> Array:
    side = max(round(1.4 * spot.edge), 2)
    patch = cv2.getRectSubPix(picture, (side, side), (spot.x, spot.y))
    return cv2.resize(patch, (22, 22), interpolation=cv2.INTER_AREA)


def grown(mask: Array, pixels: float) -> Array:
    side = 2 * round(pixels) + 1
    return np.asarray(cv2.dilate(mask.view(np.uint8), np.ones((side, side), np.uint8)) > 0)


def near(spots: Sequence[Spot], reach: float, like: Array) -> Array:
    """The pixels within so many edges of these spots."""
    mask = np.zeros(like.shape[:2], np.uint8)
    for x, y, edge, _ in spots:
        cv2.circle(mask, (round(x), round(y)), max(round(edge * reach), 1), (1,), -1)
    return mask.view(bool)


def rim(picture: Array) -> Array:
    return np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])


def share(mask: Array, of: Array) -> float:
    return float(mask[of].mean()) if of.any() else 0
