"""What lies around the dice: litter, a tray's wall, and uneven light."""

import string

import cv2
import numpy as np

from tools.camera.paint import Array, Rng, any_colour, between, blur, floats, mix, noise

Spot = tuple[float, float, float]  # x, y and width, in pixels


def stone(rng: Rng, side: int) -> Array:
    layers = [noise(rng, side, grain) * rng.random() for grain in (3, 9, 25, 60)]
    speckled: Array = sum(layers[1:], layers[0]) * between(rng, 0.02, 0.2)
    return speckled


def litter(picture: Array, rng: Rng) -> Spot:
    """Add a rivet, token, card, print, rim or hand, and say where."""
    side = len(picture)
    x, y = rng.uniform(0, side, 2)
    width = between(rng, 8, 130)
    mask = np.zeros((side, side), np.uint8)
    shapes = (disc, disc, box, block, block, shard, _print, _rim, _fingers)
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
    grain = stone(rng, side)[area] * rng.random()
    picture[area] = mix(picture[area], paint * (relief + grain)[..., None], cover)
    if shape is block:
        _scuff(picture, floats(x, y), width, rng)
    if shape in (disc, box) and rng.random() < 0.4:
        _stamp(picture, floats(x, y), width, rng)
    return x, y, width


def _point(place: Array) -> tuple[int, int]:
    return round(place[0]), round(place[1])


def disc(mask: Array, middle: Array, width: float, rng: Rng) -> None:
    axes = _point(floats(width, width * rng.uniform(0.7, 1)) / 2)
    line = -1 if rng.random() < 0.8 else int(width / 8) + 1
    cv2.ellipse(mask, _point(middle), axes, rng.uniform(0, 180), 0, 360, (255,), line)


def box(mask: Array, middle: Array, width: float, rng: Rng) -> None:
    oblong = (_point(middle), (width, width * rng.choice([1, 1.5, 3])), rng.uniform(0, 180))
    cv2.fillConvexPoly(mask, cv2.boxPoints(oblong).astype(np.int32), (255,))


def block(mask: Array, middle: Array, width: float, rng: Rng) -> None:
    """An oblong with round corners, such as a phone or a box."""
    oblong = (_point(middle), (width * 0.7, width * rng.uniform(1, 4)), rng.uniform(0, 180))
    corners = cv2.boxPoints(oblong).astype(np.int32)
    cv2.fillConvexPoly(mask, corners, (255,))
    cv2.polylines(mask, [corners], True, (255,), int(width * rng.uniform(0.1, 0.5)) + 1)


def shard(mask: Array, middle: Array, width: float, rng: Rng) -> None:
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
        shaded = paint * (rng.uniform(0.5, 1.3) + stone(rng, len(picture)))[..., None]
        picture[:] = mix(picture, shaded, np.clip(out / between(rng, 1, 5), 0, 1))
        out -= between(rng, 4, 40)


def light_unevenly(picture: Array, rng: Rng) -> None:
    """A fall-off, and perhaps the edge of a shadow or a veil of glare."""
    side = len(picture)
    gain = np.exp(noise(rng, side, side / 1.5) * rng.uniform(0, 0.3))
    if rng.random() < 0.18:
        shade = np.clip(noise(rng, side, side / 1.5) * between(rng, 2, 30), 0, 1)
        gain *= 1 - shade * rng.uniform(0.2, 0.65)
    picture *= gain[..., None]
    if rng.random() < 0.1:
        picture += np.clip(noise(rng, side, side / 3) - 0.4, 0, 1)[..., None] * rng.uniform(
            0.1, 0.5
        )
