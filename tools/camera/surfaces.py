"""What dice land on."""

import cv2
import numpy as np

from tools.camera import table
from tools.camera.paint import Array, Rng, any_colour, between, blur, colour, floats, mix, noise


def surface(rng: Rng, side: int) -> Array:
    kind = rng.random()
    return (_board if kind < 0.16 else _clutter if kind < 0.22 else _stuff)(rng, side)


def _stuff(rng: Rng, side: int) -> Array:
    """Card, felt, wood, carpet, cloth or stone."""
    kinds = (*[_smooth] * 6, _wood, _carpet, _loops, _loops, _cloth, _weave, table.stone)
    texture = _turned(kinds[rng.integers(len(kinds))](rng, side), rng)
    base = colour(rng, (0, 0.12), (0.6, 0.95)) if rng.random() < 0.38 else any_colour(rng)
    swing = (base + 0.15) * floats(*rng.uniform(0.8, 1.2, 3))
    return np.dstack([(base[i] + texture * swing[i]).clip(0, 1) for i in range(3)])


def _board(rng: Rng, side: int) -> Array:
    """A game's board: painted fields with borders between them."""
    fields, borders = _cells(rng, side, between(rng, 45, 170))
    board = np.zeros((side, side, 3), np.float32)
    for kind in range(4):
        cv2.copyTo(_painting(rng, side), (fields % 4 == kind).view(np.uint8), board)
    edging = cv2.dilate(borders, np.ones((int(rng.integers(2, 14)),) * 2, np.uint8))
    board = mix(board, any_colour(rng), blur(edging, 0.8))
    return mix(board, any_colour(rng), blur(borders, 0.6) * rng.random())


def _painting(rng: Rng, side: int) -> Array:
    """Woods, rocks or crops: dabs of a few colours, lit from one side."""
    land = _stuff(rng, side)
    for _ in range(rng.integers(1, 4)):
        dabs = noise(rng, side, between(rng, 4, 24), between(rng, 1, 2.5))
        dabs += noise(rng, side, between(rng, 2, 8)) / 2 + noise(rng, side, 45) * rng.random()
        share = np.clip((dabs - rng.uniform(-0.3, 1.3)) * between(rng, 0.3, 3), 0, 1)
        shade = floats(*cv2.mean(land)[:3]) * between(rng, 0.25, 1.8)
        paint = shade if rng.random() < 0.5 else any_colour(rng)
        land = mix(land, paint, share * rng.uniform(0.3, 1))
        land *= 1 + (share - np.roll(share, 2, 0))[..., None] * rng.uniform(0, 0.6)
    return _turned(land.clip(0, 1), rng)


def _turned(picture: Array, rng: Rng) -> Array:
    side = len(picture)
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1)
    return cv2.warpAffine(picture, turn, (side, side), borderMode=cv2.BORDER_REFLECT)


def _cells(rng: Rng, side: int, width: float) -> tuple[Array, Array]:
    """A rough grid of cells: the number of each pixel's cell, and the cracks between them."""
    grid = np.mgrid[0:side:width, 0 : side : width * rng.uniform(0.7, 1.3)].reshape(2, -1)
    seeds = (grid + rng.normal(0, width * rng.uniform(0.08, 0.35), grid.shape)).clip(0, side - 1)
    free = np.ones((side, side), np.uint8)
    free[tuple(seeds.astype(int))] = 0
    cells = cv2.distanceTransformWithLabels(free, cv2.DIST_L2, 5)[1]
    return cells, (np.abs(cv2.Laplacian(cells.astype(np.float32), -1)) > 0).astype(np.float32)


def _weave(rng: Rng, side: int) -> Array:
    """Coarse threads, each stitch of its own brightness."""
    width = between(rng, 7, 40)
    rows, columns = (np.indices((side, side)) + noise(rng, side, width * 1.5) * width / 9) / width
    columns = columns * rng.uniform(0.5, 1) + rows // 1 * rng.choice([0, 0.5])
    stitches = rng.random((64, 64)) ** between(rng, 0.3, 3)
    bulge = np.abs(np.sin(rows * np.pi) * np.sin(columns * np.pi)) ** between(rng, 0.4, 2)
    fibres = 1 + noise(rng, side, between(rng, 2, 6), 4) * rng.uniform(0, 0.4)
    threads = stitches[rows.astype(int) % 64, columns.astype(int) % 64] * bulge * fibres
    return np.asarray((threads - threads.mean()) * between(rng, 0.5, 4), np.float32)


def _smooth(rng: Rng, side: int) -> Array:
    return noise(rng, side, between(rng, 1.5, 5)) * between(rng, 0.003, 0.1)


def _wood(rng: Rng, side: int) -> Array:
    grain = noise(rng, side, between(rng, 1.5, 5), 15) + noise(rng, side, between(rng, 8, 40), 6)
    rings = np.sin(noise(rng, side, 70, 4) * rng.uniform(2, 12))
    wood: Array = (grain + rings * rng.random()) * between(rng, 0.03, 0.16)
    return wood


def _carpet(rng: Rng, side: int) -> Array:
    pile = noise(rng, side, between(rng, 2, 16), rng.uniform(1, 2))
    pile = (pile, 1 - 2 * np.abs(pile), np.maximum(pile, 0.3) * 2 - 1)[rng.integers(3)]
    carpet: Array = (pile + 0.4 * noise(rng, side, 2)) * between(rng, 0.08, 0.5)
    return carpet


def _loops(rng: Rng, side: int) -> Array:
    """Lumps with dark cracks between them, lit from one side: looped pile, cork or leather."""
    width = between(rng, 8, 55)
    cracks = _cells(rng, side, width)[1]
    dome = cv2.distanceTransform((cracks == 0).view(np.uint8), cv2.DIST_L2, 3) / width
    cracks = blur(cracks, width * rng.uniform(0.03, 0.1)) * (1 + 0.7 * noise(rng, side, width / 2))
    height = np.sqrt(dome) * rng.uniform(0, 1.5) - cracks / cracks.max() * rng.uniform(0.5, 3)
    fibres = noise(rng, side, between(rng, 2, 7), rng.uniform(1, 3)) * rng.uniform(0.05, 0.35)
    relief = (height - np.roll(height, int(width / 6) + 1, 0)) * rng.uniform(0, 0.8)
    lumps = (height - height.mean() + relief + fibres) * between(rng, 0.12, 0.6)
    bent = np.indices((side, side), np.float32) + noise(rng, side, width / 2) * width * 0.08
    loops: Array = cv2.remap(
        lumps.astype(np.float32), bent[1], bent[0], cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT
    )
    return loops


def _clutter(rng: Rng, side: int) -> Array:
    """Shapes of every size lying over one another, as in a room."""
    things = np.zeros((side, side), np.uint8)
    widths = sorted((between(rng, 5, 130) for _ in range(rng.integers(10, 90))), reverse=True)
    for number, width in enumerate(widths, 1):
        mask = np.zeros_like(things)
        shape = (table.disc, table.box, table.block, table.shard)[rng.integers(4)]
        shape(mask, rng.uniform(0, side, 2), width, rng)
        things[mask > 0] = number
    paints = np.array([any_colour(rng) for _ in range(rng.integers(2, 9))])
    shades = rng.uniform(0.5, 1.2, (len(widths) + 1, 1)).astype(np.float32)
    picture = blur((rng.choice(paints, len(shades)) * shades)[things], between(rng, 0.5, 2))
    light = 1 + table.stone(rng, side) + noise(rng, side, 40) * rng.uniform(0, 0.25)
    return np.asarray((picture * light[..., None]).clip(0, 1))


def _cloth(rng: Rng, side: int) -> Array:
    """A weave, a check or spots."""
    waves = np.sin(np.arange(side, dtype=np.float32) * 6.28 / between(rng, 4, 60))
    weave = np.outer(waves, waves) if rng.random() < 0.5 else np.add.outer(waves, waves) / 2
    weave = np.clip((weave - rng.uniform(0, 0.7)) * between(rng, 1, 10), -1, 1)
    cloth: Array = (weave + noise(rng, side, 3) * rng.uniform(0, 0.6)) * rng.uniform(-0.4, 0.4)
    return cloth
