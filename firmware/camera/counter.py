"""The second network: how many pips does this top face show, if it is one?"""

from pathlib import Path

import cv2
import numpy as np

from firmware.camera.finder import Spot
from firmware.camera.pictures import Array, halved

MODEL = Path(__file__).with_name("counter.onnx")
SIDE = 40  # of a close-up, in pixels
EDGE = 23  # of the die in it
VIEWS = ((1.0, 0.0, 1), (1.1, 0.15, -1), (0.92, -0.15, -1))  # zoom, turn and mirror
PLAIN = 0.98  # a first view as sure as this needs no other


def close_up(levels: list[Array], spot: Spot, zoom: float, turn: float, mirror: int) -> Array:
    """Taken twice as large and halved, which keeps the pips of a large die sharp."""
    level = int(np.clip(np.log2(spot.edge / EDGE) - 0.4, 0, len(levels) - 1))
    step = spot.edge / EDGE / zoom / 2 ** (level + 1)
    cos, sin = step * np.cos(turn), step * np.sin(turn)
    axes = np.array([[cos * mirror, -sin], [sin * mirror, cos]])
    middle = (np.array([spot.x, spot.y]) + 0.5) / 2**level - 0.5
    move = np.column_stack([axes, middle - axes.sum(1) * (SIDE - 0.5)])
    flags, border = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
    return halved(cv2.warpAffine(levels[level], move, (2 * SIDE,) * 2, None, flags, border))


def sharpness(levels: list[Array], spot: Spot) -> float:
    """Fine detail against coarse: about 1 for a die in focus, whatever its size and colours."""
    face = close_up(levels, spot, 1, 0, 1).astype(np.float32)
    soft, softer = (cv2.GaussianBlur(face, (0, 0), sigma) for sigma in (1.5, 4))
    fine, coarse = (each[6:-6, 6:-6].std() for each in (face - soft, soft - softer))
    return float(fine / (coarse + 0.01))


def as_input(close_ups: Array) -> Array:
    """Level the brightness and contrast of the middle, where the face is."""
    planes = close_ups.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    planes -= planes[..., 10:-10, 10:-10].mean((2, 3), keepdims=True)
    contrast = np.sqrt((planes[..., 10:-10, 10:-10] ** 2).mean((1, 2, 3), keepdims=True))
    levelled: Array = np.clip(planes / (contrast + 6), -4, 4)
    return levelled


class Counter:
    def __init__(self, model: Path = MODEL) -> None:
        self._network = cv2.dnn.readNetFromONNX(str(model))

    def chances(self, levels: list[Array], spot: Spot) -> Array:
        """The chance that the spot is no die, then of each face. In doubt, from several views."""
        views = (self._glance(close_up(levels, spot, *view)) for view in VIEWS)
        first = next(views)
        chances = _chances(first)
        return chances if chances.max() > PLAIN else _chances(np.mean([first, *views], axis=0))

    def _glance(self, picture: Array) -> Array:
        self._network.setInput(as_input(picture[None]))
        return np.asarray(self._network.forward().ravel())


def _chances(answer: Array) -> Array:
    odds = np.exp(answer - answer.max())
    chances: Array = odds / odds.sum()
    return chances
