"""A cheap camera: each shot of a drawn scene has its own angle, colours, blur and noise."""

import cv2
import numpy as np

from tools.camera.paint import Array, Rng, between, blur
from tools.camera.scene import SIDE, Scene

GRAIN = np.random.default_rng(0).standard_normal((512, 512, 3), np.float32)
GRAIN = (0.6 * GRAIN + 0.8 * GRAIN[..., :1]).astype(np.float32)
LEVELS = np.arange(256) / 255


def shoot(scene: Scene, zoom: float, side: int, rng: Rng) -> Scene:
    """A square shot; where the scene is too small to fill it, the rest is flat."""
    size = round(SIDE * zoom)
    zoom = size / SIDE
    double = cv2.resize(scene.picture, (2 * size, 2 * size))  # halving is OpenCV's fast case
    small = cv2.resize(double, (size, size), interpolation=cv2.INTER_AREA)
    angle = rng.normal(0, 6) if scene.upright else rng.integers(4) * 90 + rng.normal(0, 8)
    move = cv2.getRotationMatrix2D((size / 2, size / 2), angle, 1)
    move[0] *= rng.uniform(0.92, 1.08) * rng.choice([-1, 1])
    move *= [[scene.stretch**0.5], [scene.stretch**-0.5]]
    slack = abs(size - side) / 2
    move[:, 2] = side / 2 + rng.uniform(-slack, slack, 2) - move[:, :2].sum(1) * size / 2
    fill = small[0, 0].tolist()
    picture = cv2.warpAffine(small, move, (side, side), borderValue=fill)

    def moved(rows: Array) -> Array:
        places = (rows[:, :2] + 0.5) * zoom - 0.5
        return np.column_stack(
            [places @ move[:, :2].T + move[:, 2], rows[:, 2] * zoom, rows[:, 3:]]
        )

    # Face 0 marks a die that cannot be read, such as one that the scene's own border cuts.
    dice = moved(scene.dice)
    margin = np.minimum(scene.dice[:, :2], SIDE - scene.dice[:, :2]).min(1)
    dice[margin < 0.45 * scene.dice[:, 2], 3] = 0
    picture = _expose(picture, rng)
    dice[[not _legible(picture, *die[:3]) for die in dice], 3] = 0
    return Scene(_spoil(picture, zoom, rng), dice, moved(scene.decoys))


def _legible(picture: Array, x: float, y: float, edge: float) -> bool:
    """A network that is told of pips that nobody can see learns to imagine them."""
    left, top, right, bottom = (
        max(round(v + way * edge), 0) for way in (-0.33, 0.37) for v in (x, y)
    )
    face = picture[top:bottom, left:right]
    return bool(face.size) and int(np.ptp(face, axis=(0, 1)).max()) > 32


def _expose(picture: Array, rng: Rng) -> Array:
    saturation = rng.uniform(0.5, 1.3)
    hues = np.eye(3)[rng.permutation(3)] if rng.random() < 0.5 else np.eye(3)
    balance = np.exp(rng.normal(0, 0.09, (3, 1))) * between(rng, 0.6, 1.3)
    picture = cv2.transform(picture, (hues * saturation + (1 - saturation) / 3) * balance)
    black = rng.uniform(-0.06, 0.12)
    curve = black + (1 - black) * LEVELS ** between(rng, 0.65, 1.4)
    return cv2.LUT(picture, (curve.clip(0, 1) * 255).astype(np.uint8))


def _spoil(picture: Array, zoom: float, rng: Rng) -> Array:
    soft = picture.astype(np.float32)
    if rng.random() < 0.5:
        soft = blur(soft, rng.uniform(0.3, 0.4 + 1.05 * min(zoom, 1)))
    top, left = rng.integers(0, len(GRAIN) - len(soft), 2)
    soft += GRAIN[top : top + len(soft), left : left + len(soft)] * between(rng, 0.5, 8)
    if rng.random() < 0.5:
        soft += (soft - blur(soft, rng.uniform(0.7, 1.6))) * rng.uniform(0.3, 1.6)
    picture = soft.clip(0, 255).astype(np.uint8)
    if rng.random() < 0.3:
        return picture
    jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 96))])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
