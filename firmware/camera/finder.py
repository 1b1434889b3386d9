"""The first network: where in a picture might the top face of a die be?"""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from firmware.camera.pictures import Array

MODEL = Path(__file__).with_name("finder.onnx")
CELL = 8  # the network answers once for each square of this many pixels
EDGE = 22  # it knows dice of about this many pixels; larger ones show in the halved pictures
SMALLEST, LARGEST = 13, 36  # the edges that it is taught to find without fail
FAINTEST = 0.12
MOST = 40


class Spot(NamedTuple):
    x: float
    y: float
    edge: float
    score: float = 1

    def distance(self, other: "Spot") -> float:
        return float(np.hypot(self.x - other.x, self.y - other.y))

    def like(self, other: "Spot", times: float = 1.8) -> bool:
        """Near enough in size to be dice of one throw."""
        return 1 / times < self.edge / other.edge < times

    def scaled(self, scale: float) -> "Spot":
        return Spot(self.x * scale, self.y * scale, self.edge * scale, self.score)


def as_input(pictures: Array) -> Array:
    scaled: Array = pictures.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    scaled /= 64  # in place, since fresh memory costs more than the sums
    scaled -= 2
    return scaled


class Finder:
    def __init__(self, model: Path = MODEL) -> None:
        self._model = model
        # A network is slow to change its size of picture, so each level has its own.
        self._networks: dict[int, cv2.dnn.Net] = {}

    def find(self, levels: list[Array]) -> list[Spot]:
        """The likeliest spots first."""
        votes = np.vstack([self._votes(level, picture) for level, picture in enumerate(levels)])
        spots: list[Spot] = []
        while len(votes) and len(spots) < MOST:
            x, y, edge, score = votes[votes[:, 3].argmax()]
            near = np.hypot(votes[:, 0] - x, votes[:, 1] - y) < 0.4 * edge
            same = near & (np.abs(np.log(votes[:, 2] / edge)) < 0.5)
            x, y, edge = np.average(votes[same, :3], axis=0, weights=votes[same, 3] ** 2).tolist()
            spots.append(Spot(x, y, edge, float(score)))
            votes = votes[~same]
        return spots

    def _votes(self, level: int, picture: Array) -> Array:
        """Rows of x, y, edge and score, in the pixels of the whole picture."""
        if level not in self._networks:
            self._networks[level] = cv2.dnn.readNetFromONNX(str(self._model))
        below, beside = (-side % CELL for side in picture.shape[:2])
        picture = cv2.copyMakeBorder(picture, 0, below, 0, beside, cv2.BORDER_REPLICATE)
        self._networks[level].setInput(as_input(picture[None]))
        answer = self._networks[level].forward()[0]
        scores = 1 / (1 + np.exp(-answer[0].clip(-20, 20)))
        rows, columns = np.nonzero(scores > FAINTEST)
        right, down, size = answer[1:, rows, columns]
        x, y = (((cell * CELL) + 0.5) * 2**level - 0.5 for cell in (columns + right, rows + down))
        return np.column_stack([x, y, EDGE * np.exp(size) * 2**level, scores[rows, columns]])
