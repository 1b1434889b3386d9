"""A cheap camera: each shot of a drawn scene has its own angle, colours, blur and noise."""

import cv2
import numpy as np

from firmware.camera.pictures import halved
from tools.camera.paint import Array, Rng, between, blur
from tools.camera.scene import SIDE, Scene

GRAIN = np.random.default_rng(0).standard_normal((512, 512, 3), np.float32)
GRAIN = (0.6 * GRAIN + 0.8 * GRAIN[..., :1]).astype(np.float32)
LEVELS = np.arange(256) / 255


def shoot(scene: Scene, zoom: float, side: int, rng: Rng) -> Scene:
    """A square shot. Beyond the scene, it is flat."""
    size = SIDE * zoom
    # Through a wide lens, the dice at either side lean outwards.
    lean = rng.normal(0, rng.choice([7, 20]))
    angle = lean if scene.upright else lean + rng.integers(4) * 90
    move = cv2.getRotationMatrix2D((0, 0), angle, zoom)
    move[0] *= rng.choice([-1, 1])
    move = _stretch(rng) @ move
    slack = max(size - side, 0) / 2 + 8
    move[:, 2] = side / 2 + rng.uniform(-slack, slack, 2) - move[:, :2].sum(1) * SIDE / 2
    twice = 2 * move + [0, 0, 0.5]  # drawn large and halved, so that small dice stay sharp
    fill = scene.picture[0, 0].tolist()
    picture = halved(cv2.warpAffine(scene.picture, twice, (2 * side,) * 2, borderValue=fill))

    def moved(rows: Array) -> Array:
        places = rows[:, :2] @ move[:, :2].T + move[:, 2]
        return np.column_stack([places, rows[:, 2] * zoom, rows[:, 3:]])

    # Face 0 marks a die that cannot be read, such as one that the scene's own border cuts.
    dice = moved(scene.dice)
    margin = np.minimum(scene.dice[:, :2], SIDE - scene.dice[:, :2]).min(1)
    dice[margin < 0.45 * scene.dice[:, 2], 3] = 0
    picture = _expose(picture, rng)
    dice[[not _legible(picture, *die[:3]) for die in dice], 3] = 0
    pips = scene.pips @ move[:, :2].T + move[:, 2]
    soft = 4 if rng.random() < 0.07 else 1  # a die out of focus is still a die, and in doubt
    return Scene(_spoil(picture, zoom * soft, rng), dice, pips, moved(scene.decoys))


def _stretch(rng: Rng) -> Array:
    """Some pictures are resized out of shape, and a wide lens draws out its corners."""
    wider = np.clip(rng.normal(0, 0.18 if rng.random() < 0.35 else 0.02), -0.38, 0.38)
    skew = rng.normal(0, rng.choice([0.01, 0.07]))
    return np.array([[np.exp(wider), skew], [skew, np.exp(-wider)]])


def _legible(picture: Array, x: float, y: float, edge: float) -> bool:
    """A network that is told of pips that nobody can see learns to imagine them."""
    left, top, right, bottom = (
        max(round(v + way * edge), 0) for way in (-0.33, 0.37) for v in (x, y)
    )
    face = picture[top:bottom, left:right]
    return bool(face.size) and bool(cv2.meanStdDev(face)[1].max() > 9)


def _expose(picture: Array, rng: Rng) -> Array:
    saturation = rng.uniform(0.6, 1.35)
    hues = np.eye(3)[rng.permutation(3)] if rng.random() < 0.4 else np.eye(3)
    sample = picture[::4, ::4]  # a camera aims at grey, but spares most of the highlights
    gain = min((150 / (sample.mean() + 5)) ** 0.7, 300 / (sample.max() + 5.0))
    balance = np.exp(rng.normal(0, 0.08, (3, 1))) * gain * between(rng, 0.7, 1.25)
    picture = cv2.transform(picture, (hues * saturation + (1 - saturation) / 3) * balance)
    black = rng.uniform(-0.12, 0.09)
    curve = black + (1 - black) * LEVELS ** between(rng, 0.72, 1.4)
    return cv2.LUT(picture, (curve.clip(0, 1) * 255).astype(np.uint8))


def _spoil(picture: Array, softest: float, rng: Rng) -> Array:
    soft: Array = picture.astype(np.float32)
    if rng.random() < 0.35:
        across = rng.uniform(0.35, 0.3 + 0.95 * softest)
        down = across * between(rng, 0.7, 1.4)  # a camera that shook
        # It is light that spreads, not its numbers: bright pips swell, and dark ones shrink.
        soft = np.sqrt(cv2.GaussianBlur(soft * soft, (0, 0), across, sigmaY=down))
    top, left = rng.integers(0, len(GRAIN) - len(soft), 2)
    soft += GRAIN[top : top + len(soft), left : left + len(soft)] * between(rng, 0.3, 7)
    if rng.random() < 0.5:
        soft += (soft - blur(soft, rng.uniform(0.7, 1.6))) * rng.uniform(0.3, 1.6)
    picture = soft.clip(0, 255).astype(np.uint8)
    if rng.random() < 0.3:
        return picture
    jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 96))])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
