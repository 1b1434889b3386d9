"""What dice land on, and the things around them that are not dice."""

import string

import cv2
import numpy as np

from tools.camera.paint import Array, Rng, any_colour, between, blur, colour, floats, mix, noise

Spot = tuple[float, float, float]  # x, y and width, in pixels


def surface(rng: Rng, side: int) -> Array:
    """Card, felt, wood, carpet, cloth or stone."""
    kinds = (_smooth, _smooth, _smooth, _wood, _carpet, _loops, _loops, _cloth, _stone, _jumble)
    texture = kinds[rng.integers(len(kinds))](rng, side)
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1)
    texture = cv2.warpAffine(texture, turn, (side, side), borderMode=cv2.BORDER_REFLECT)
    base = colour(rng, (0, 0.12), (0.6, 0.95)) if rng.random() < 0.2 else any_colour(rng)
    swing = (base + 0.15) * floats(*rng.uniform(0.8, 1.2, 3))
    return np.dstack([(base[i] + texture * swing[i]).clip(0, 1) for i in range(3)])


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
    grid = np.mgrid[0:side:width, 0 : side : width * rng.uniform(0.7, 1.3)].reshape(2, -1)
    seeds = (grid + rng.normal(0, width * rng.uniform(0.08, 0.35), grid.shape)).clip(0, side - 1)
    free = np.ones((side, side), np.uint8)
    free[tuple(seeds.astype(int))] = 0
    away, cells = cv2.distanceTransformWithLabels(free, cv2.DIST_L2, 5)
    cracks: Array = (np.abs(cv2.Laplacian(cells.astype(np.float32), -1)) > 0).astype(np.float32)
    cracks = blur(cracks, width * rng.uniform(0.03, 0.1)) * (1 + 0.7 * noise(rng, side, width / 2))
    height = -((away / width) ** 2) * rng.uniform(0, 3) - cracks / cracks.max() * rng.uniform(
        0.5, 3
    )
    fibres = noise(rng, side, between(rng, 2, 7), rng.uniform(1, 3)) * rng.uniform(0.05, 0.35)
    relief = (height - np.roll(height, int(width / 6) + 1, 0)) * rng.uniform(0, 0.8)
    lumps = (height - height.mean() + relief + fibres) * between(rng, 0.12, 0.6)
    bent = np.indices((side, side), np.float32) + noise(rng, side, width / 2) * width * 0.08
    loops: Array = cv2.remap(
        lumps.astype(np.float32), bent[1], bent[0], cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT
    )
    return loops


def _jumble(rng: Rng, side: int) -> Array:
    """Shapes of every size lying over one another, as in a room or on a game's board."""
    jumble = np.zeros((side, side), np.uint8)
    for width in sorted((between(rng, 5, 130) for _ in range(rng.integers(10, 70))), reverse=True):
        mask = np.zeros_like(jumble)
        (_disc, _box, _block, _shard)[rng.integers(4)](mask, rng.uniform(0, side, 2), width, rng)
        jumble[mask > 0] = rng.integers(256)
    shapes = blur(jumble.astype(np.float32) / 128 - 1, between(rng, 0.5, 2)) * rng.uniform(0.2, 0.9)
    textured: Array = shapes + _stone(rng, side) * 0.5
    return textured


def _cloth(rng: Rng, side: int) -> Array:
    """A weave, a check or spots."""
    waves = np.sin(np.arange(side, dtype=np.float32) * 6.28 / between(rng, 4, 60))
    weave = np.outer(waves, waves) if rng.random() < 0.5 else np.add.outer(waves, waves) / 2
    weave = np.clip((weave - rng.uniform(0, 0.7)) * between(rng, 1, 10), -1, 1)
    cloth: Array = (weave + noise(rng, side, 3) * rng.uniform(0, 0.6)) * rng.uniform(-0.4, 0.4)
    return cloth


def _stone(rng: Rng, side: int) -> Array:
    layers = [noise(rng, side, grain) * rng.random() for grain in (3, 9, 25, 60)]
    stone: Array = sum(layers[1:], layers[0]) * between(rng, 0.02, 0.2)
    return stone


def litter(picture: Array, rng: Rng) -> Spot:
    """Add a rivet, token, card, print, rim or hand, and say where."""
    side = len(picture)
    x, y = rng.uniform(0, side, 2)
    width = between(rng, 8, 130)
    mask = np.zeros((side, side), np.uint8)
    shapes = (_disc, _disc, _box, _block, _block, _shard, _print, _rim, _fingers)
    shape = shapes[rng.integers(len(shapes))]
    shape(mask, floats(x, y), width, rng)
    left, top, wide, high = cv2.boundingRect(mask)
    area = np.s_[max(top - 12, 0) : top + high + 12, max(left - 12, 0) : left + wide + 12]
    cover = blur(mask[area].astype(np.float32) / 255, between(rng, 0.4, 2))
    if rng.random() < 0.5:
        shadow = np.roll(blur(cover, 2.5), tuple(rng.integers(-4, 5, 2)), (0, 1))
        picture[area] *= 1 - shadow[..., None] * rng.uniform(0.2, 0.6)
    skin = floats(0.55, 0.68, 0.92) * rng.uniform(0.35, 1)
    paint = skin if shape is _fingers and rng.random() < 0.7 else any_colour(rng)
    relief = 1 + (blur(cover, 3) - np.roll(blur(cover, 3), 2, 0)) * rng.uniform(-2, 2)
    grain = _stone(rng, side)[area] * rng.random()
    picture[area] = mix(picture[area], paint * (relief + grain)[..., None], cover)
    if shape is _block:
        _scuff(picture, floats(x, y), width, rng)
    if shape in (_disc, _box) and rng.random() < 0.4:
        _stamp(picture, floats(x, y), width, rng)
    return x, y, width


def _point(place: Array) -> tuple[int, int]:
    return round(place[0]), round(place[1])


def _disc(mask: Array, middle: Array, width: float, rng: Rng) -> None:
    axes = _point(floats(width, width * rng.uniform(0.7, 1)) / 2)
    line = -1 if rng.random() < 0.8 else int(width / 8) + 1
    cv2.ellipse(mask, _point(middle), axes, rng.uniform(0, 180), 0, 360, (255,), line)


def _box(mask: Array, middle: Array, width: float, rng: Rng) -> None:
    box = (_point(middle), (width, width * rng.choice([1, 1.5, 3])), rng.uniform(0, 180))
    cv2.fillConvexPoly(mask, cv2.boxPoints(box).astype(np.int32), (255,))


def _block(mask: Array, middle: Array, width: float, rng: Rng) -> None:
    """An oblong with round corners, such as a phone or a box."""
    box = (_point(middle), (width * 0.7, width * rng.uniform(1, 4)), rng.uniform(0, 180))
    corners = cv2.boxPoints(box).astype(np.int32)
    cv2.fillConvexPoly(mask, corners, (255,))
    cv2.polylines(mask, [corners], True, (255,), int(width * rng.uniform(0.1, 0.5)) + 1)


def _shard(mask: Array, middle: Array, width: float, rng: Rng) -> None:
    cv2.fillPoly(mask, [(middle + rng.normal(0, width / 2, (6, 2))).astype(np.int32)], (255,))


def _print(mask: Array, middle: Array, width: float, rng: Rng) -> None:
    for line in range(rng.integers(1, 4)):
        text = "".join(rng.choice(list(string.ascii_letters + string.digits + ".:%  "), 9))
        start = _point(middle + floats(-width, line * width / 2))
        cv2.putText(
            mask, text, start, int(rng.integers(8)), width / 60, (255,), int(width / 30) + 1
        )


def _rim(mask: Array, middle: Array, width: float, rng: Rng) -> None:
    """A tray's wall or a cable, perhaps turning a corner."""
    angle = rng.uniform(0, 6.28)
    for heading in (angle, angle + rng.choice([1.57, 3.14])):
        end = middle + 400 * floats(np.cos(heading), np.sin(heading))
        cv2.line(mask, _point(middle), _point(end), (255,), int(width / 3))


def _fingers(mask: Array, middle: Array, width: float, rng: Rng) -> None:
    angle = rng.uniform(0, 6.28)
    palm = middle + 3 * width * floats(np.cos(angle), np.sin(angle))
    for finger in range(rng.integers(1, 6)):
        tip = middle + finger * 0.8 * width * floats(-np.sin(angle), np.cos(angle))
        cv2.line(mask, _point(tip), _point(palm), (255,), int(width * 0.7))


def _scuff(picture: Array, middle: Array, width: float, rng: Rng) -> None:
    """Sockets, seams and scratches, which are no pips."""
    mask = np.zeros(picture.shape[:2], np.uint8)
    for _ in range(rng.integers(1, 5)):
        start = middle + rng.normal(0, width / 2, 2)
        end = start + rng.normal(0, width * between(rng, 0.04, 0.6), 2)
        cv2.line(mask, _point(start), _point(end), (255,), int(width * rng.uniform(0, 0.07)) + 1)
    picture[mask > 0] *= between(rng, 0.2, 2)


def _stamp(picture: Array, middle: Array, width: float, rng: Rng) -> None:
    """A letter, as on a key or a token."""
    letter = str(rng.choice(list("ABCEFGHKMNRSTWXZ2345679+#")))
    start = _point(middle + floats(-0.25, 0.25) * width)
    ink = any_colour(rng)
    mask = np.zeros(picture.shape[:2], np.uint8)
    cv2.putText(mask, letter, start, 0, width / 42, (255,), int(width / 16) + 1)
    picture[mask > 127] = ink


def wall(picture: Array, middle: Array, radius: float, rng: Rng) -> None:
    """All that lies outside a circle becomes a wall, its rim, and the table beyond."""
    rows, columns = np.indices(picture.shape[:2], np.float32)
    out = np.hypot(columns - middle[0], rows - middle[1]) - radius
    picture *= 1 - np.exp(-np.abs(out[..., None]) / between(rng, 2, 25)) * rng.uniform(0, 0.6)
    paint = any_colour(rng) if rng.random() < 0.6 else floats(*cv2.mean(picture)[:3])
    for _ in range(3):
        shaded = paint * (rng.uniform(0.5, 1.3) + _stone(rng, len(picture)))[..., None]
        picture[:] = mix(picture, shaded, np.clip(out / between(rng, 1, 5), 0, 1))
        out -= between(rng, 4, 40)


def light_unevenly(picture: Array, rng: Rng) -> None:
    """A fall-off, and perhaps the edge of a shadow or a veil of glare."""
    side = len(picture)
    gain = np.exp(noise(rng, side, side / 1.5) * rng.uniform(0, 0.3))
    if rng.random() < 0.25:
        shade = np.clip(noise(rng, side, side / 1.5) * between(rng, 2, 30), 0, 1)
        gain *= 1 - shade * rng.uniform(0.2, 0.65)
    picture *= gain[..., None]
    if rng.random() < 0.15:
        picture += np.clip(noise(rng, side, side / 3) - 0.4, 0, 1)[..., None] * rng.uniform(
            0.1, 0.5
        )
