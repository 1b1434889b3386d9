"""Things of a die's size and shape, found with no network: those miss dice of unknown kinds."""

import cv2
import numpy as np

from firmware.camera.finder import Spot
from firmware.camera.pictures import Array

EDGE = 8  # pixels to a die's edge, in the picture that is searched
AROUND = 2 * EDGE  # the table's colour is taken from this far
CONTRAST = 70  # of 255, against the table
NARROWEST, WIDEST = 0.9 * EDGE, 1.7 * EDGE
FILLED = 0.8  # the least share of its bounding box, which a round token does not fill
PIPS, ROUND = 2, 3  # the fewest pips, and the least curvature of one


def lumps(picture: Array, edge: float) -> list[Spot]:
    scale = EDGE / edge
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    # Beyond the border lies more table, so that a die which the border cuts still stands out.
    plain = np.median(small, axis=(0, 1)).tolist()
    wider = cv2.copyMakeBorder(small, *(AROUND,) * 4, cv2.BORDER_CONSTANT, value=plain)
    table = cv2.medianBlur(wider, 2 * AROUND + 1)[AROUND:-AROUND, AROUND:-AROUND]
    unlike = (cv2.absdiff(small, table).max(2) > CONTRAST).astype(np.uint8)
    unlike = cv2.morphologyEx(unlike, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    found = []
    for outline in cv2.findContours(unlike, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        # An outline runs through the middles of its pixels.
        (x, y), sides, _turn = cv2.minAreaRect(outline)
        narrow, wide = sorted(side + 1 for side in sides)
        area = cv2.contourArea(outline) + cv2.arcLength(outline, True) / 2 + 1
        if narrow >= NARROWEST and wide <= WIDEST and area >= FILLED * narrow * wide:
            found.append(Spot((x + 0.5) / scale, (y + 0.5) / scale, edge, 0))
    return [spot for spot in found if _pips(picture, spot) >= PIPS]


def _pips(picture: Array, spot: Spot) -> int:
    """Round marks near its middle, which most game pieces lack."""
    side = round(spot.edge * 1.5)
    patch = cv2.getRectSubPix(picture, (side, side), (spot.x, spot.y))
    face = cv2.resize(patch, (48, 48), interpolation=cv2.INTER_AREA).mean(2)
    soft = cv2.GaussianBlur(face, (0, 0), 2)
    across, down, both = (cv2.Sobel(soft, -1, *order) for order in ((2, 0), (0, 2), (1, 1)))
    # The lesser of the two curvatures: a line or an edge curves only one way.
    curve = np.abs(across + down) / 2 - np.hypot((across - down) / 2, both)
    peaks = (curve == cv2.dilate(curve, np.ones((5, 5), np.uint8))) & (curve > ROUND)
    return int(np.count_nonzero(peaks[12:-12, 12:-12]))
