"""Things as large as a die that are none: tokens, pawns, hinges, logos, and far-off trays.

Each is painted on a patch, where it is WIDTH pixels wide, and then laid on the table.
"""

import cv2
import numpy as np

from tools.camera.die import Die, draw_dice
from tools.camera.looks import hard_look, random_light
from tools.camera.paint import Array, Rng, any_colour, between, blur, colour, floats, mix, noise
from tools.camera.table import Spot

PATCH, WIDTH = 112, 48
MIDDLE = PATCH // 2
AWAY = np.hypot(*(np.indices((PATCH, PATCH), np.float32) - MIDDLE))
Patch = tuple[Array, Array]  # colours, and how much of each pixel they cover


def piece(picture: Array, rng: Rng) -> Spot:
    """Add one, and say where."""
    kinds = (*(_token, _emblem, _label, _lump, _gem) * 2, _token, _label, _hinge, _pawn, _tray)
    paint, cover = kinds[rng.integers(len(kinds))](rng)
    x, y = rng.uniform(0.08, 0.92, 2) * len(picture)
    width = between(rng, 27, 68)
    move = cv2.getRotationMatrix2D((MIDDLE, MIDDLE), rng.uniform(0, 360), width / WIDTH)
    move[1] *= min(rng.uniform(0.5, 1.25), 1)
    left, top = max(int(x) - MIDDLE, 0), max(int(y) - MIDDLE, 0)
    under = picture[top : int(y) + MIDDLE, left : int(x) + MIDDLE]
    move[:, 2] = (x - left, y - top) - move[:, :2].sum(1) * MIDDLE
    size = under.shape[1::-1]
    paint = cv2.warpAffine(paint.astype(np.float32), move, size, borderMode=cv2.BORDER_REPLICATE)
    cover = blur(cv2.warpAffine(cover.astype(np.float32), move, size), 0.6)
    shadow = np.roll(blur(cover, 2), tuple(rng.integers(-4, 5, 2)), (0, 1))
    under *= 1 - shadow[..., None] * max(rng.uniform(-0.3, 0.6), 0)
    under[:] = mix(under, paint.clip(0, 1), cover)
    return x, y, width


def _blank() -> Array:
    return np.zeros((PATCH, PATCH), np.uint8)


def _plate(rng: Rng, paint: Array) -> Array:
    plate: Array = (
        paint * (1 + noise(rng, PATCH, between(rng, 4, 50)) * rng.uniform(0, 0.1))[..., None]
    )
    return plate


def _outline(rng: Rng, corners: int) -> Array:
    """A regular shape. With many corners it is a disc."""
    turns = (np.arange(corners) + 0.5) * 2 * np.pi / corners
    points = np.column_stack([np.cos(turns), np.sin(turns)]) / np.cos(np.pi / corners) ** 0.7
    points = points * WIDTH / 2 + rng.normal(0, 0.5 if corners > 8 else 1.5, points.shape)
    return cv2.fillPoly(_blank(), [(points + MIDDLE).round().astype(np.int32)], (1,))


def _pale_or_any(rng: Rng) -> Array:
    return colour(rng, (0, 0.35), (0.7, 1)) if rng.random() < 0.55 else any_colour(rng)


def _ink(rng: Rng, paper: Array) -> Array:
    while np.abs((ink := any_colour(rng)) - paper).max() < 0.35:
        pass
    return ink


def _write(mask: Array, text: str, high: float, down: float, rng: Rng) -> None:
    font, bold = int(rng.integers(5)), int(rng.integers(1, 4))
    scale = cv2.getFontScaleFromHeight(font, round(high))
    (wide, _), _ = cv2.getTextSize(text, font, scale, bold)
    cv2.putText(
        mask, text, (MIDDLE - wide // 2, round(MIDDLE + down + high / 2)), font, scale, (255,), bold
    )


def _token(rng: Rng) -> Patch:
    """A counter, a coin or a key, with a number or a letter on it."""
    paper, mask = _pale_or_any(rng), _blank()
    text = str(rng.integers(2, 21)) if rng.random() < 0.7 else chr(rng.integers(65, 91))
    _write(mask, text, between(rng, 8, 28), rng.normal(0, 2), rng)
    if rng.random() < 0.4:
        _write(mask, "." * rng.integers(1, 6), 12, 9, rng)
    if rng.random() < 0.3:
        mask[np.abs(AWAY - rng.uniform(18, 23)) < 1] = 255
    paint = mix(_plate(rng, paper), _ink(rng, paper), mask / np.float32(255))
    return paint, _outline(rng, rng.choice([24, 24, 24, 6, 5, 4]))


def _emblem(rng: Rng) -> Patch:
    """A logo, or a small picture on a card or a board."""
    paper = _pale_or_any(rng)
    paint = _plate(rng, paper)
    for _ in range(rng.integers(1, 4)):
        mask, kind = _blank(), rng.random()
        points = rng.normal(MIDDLE + rng.normal(0, 5, 2), 9, (rng.integers(4, 9), 2)).astype(
            np.int32
        )
        if kind < 0.35:
            cv2.fillPoly(mask, [points], (255,))
        elif kind < 0.55:
            cv2.polylines(mask, [points], False, (255,), int(rng.integers(1, 4)))
        elif kind < 0.7:
            axes, arc = rng.integers(10, 22, 2).tolist(), rng.uniform(150, 450)
            cv2.ellipse(mask, (MIDDLE, MIDDLE), axes, 0, 0, arc, (255,), int(rng.integers(2, 5)))
        else:
            text = "".join(rng.choice(list("2345?:1aeRSNok&"), rng.integers(2, 5)))
            _write(mask, text, rng.uniform(9, 17), rng.uniform(-13, 13), rng)
        paint = mix(paint, _plate(rng, _ink(rng, paper)), mask / np.float32(255))
    return paint, _outline(rng, rng.choice([24, 6, 4, 4, 3]))


def _label(rng: Rng) -> Patch:
    """A tile, a sticker or a sail: a few figures, and a small painting of something."""
    paper = _pale_or_any(rng)
    paint = _plate(rng, paper) * (1 + noise(rng, PATCH, 40) * rng.uniform(0, 0.12))[..., None]
    for _ in range(rng.integers(1, 4)):
        middle = MIDDLE + rng.normal(0, (8, 7)) + (0, 6)
        away = np.hypot(*(np.indices((PATCH, PATCH), np.float32).T - middle).T)
        blot = 1 - away / rng.uniform(6, 17) + noise(rng, PATCH, between(rng, 5, 14)) * 0.45
        tint = _ink(rng, paper) * (1 + noise(rng, PATCH, 5) * rng.uniform(0, 0.4))[..., None]
        paint = mix(paint, tint, np.clip(blot * between(rng, 2, 10), 0, 1))
    mask, text = _blank(), "".join(rng.choice(list("0123456789:?+x"), rng.integers(1, 4)))
    _write(mask, text, rng.uniform(8, 16), rng.uniform(-16, -6), rng)
    paint = mix(paint, colour(rng, (0, 0.8), (0, 0.4)), mask / np.float32(255))
    bent = np.indices((PATCH, PATCH), np.float32) + noise(rng, PATCH, 35) * rng.uniform(0, 5)
    return paint, cv2.remap(_outline(rng, rng.choice([4, 4, 4, 5, 24])), bent[1], bent[0], 0)


def _moulded(cover: Array, paint: Array, rng: Rng) -> Array:
    """Lit as if it were rounded, with glints."""
    height = blur(cover.astype(np.float32), between(rng, 2, 7))
    height += noise(rng, PATCH, between(rng, 8, 30), rng.uniform(1, 3)) * between(rng, 0.02, 0.25)
    slope = height - np.roll(height, 3, 0)
    glint = np.clip((slope - slope.max() * rng.uniform(0.5, 1)) * 20, 0, 1) * rng.random()
    return mix(paint * (1 + slope * rng.uniform(1, 4))[..., None], floats(1, 1, 1), glint)


def _lump(rng: Rng) -> Patch:
    """A shoe, a knob or a figure."""
    cover = _blank()
    for _ in range(rng.integers(1, 5)):
        end = np.clip(rng.normal(MIDDLE, 15, 2), 24, PATCH - 24).astype(int).tolist()
        cv2.line(cover, (MIDDLE, MIDDLE), end, (1,), int(rng.integers(12, 46)))
    paint = colour(rng, (0, 0.5), (0.05, 0.35)) if rng.random() < 0.5 else any_colour(rng)
    return _moulded(cover, paint, rng), cover


def _gem(rng: Rng) -> Patch:
    """Flat sides and no pips: a gem, a wooden house, or the corner of something larger."""
    cover = _outline(rng, rng.choice([3, 5, 6, 7, 24]))
    for _ in range(rng.integers(3)):
        end = rng.normal(MIDDLE, 30, 2).clip(22, PATCH - 22).astype(int).tolist()
        cv2.line(cover, (MIDDLE, MIDDLE), end, (1,), int(rng.integers(20, 44)))
    places = np.indices((PATCH, PATCH), np.float32).reshape(2, -1).T
    middles = rng.normal(MIDDLE, 20, (rng.integers(3, 10), 1, 2)).astype(np.float32)
    side = ((places - middles) ** 2).sum(2).argmin(0).reshape(PATCH, PATCH)
    shades = np.exp(rng.normal(0, between(rng, 0.15, 0.6), len(middles))).astype(np.float32)
    paint = colour(rng, (0, 0.6), (0.08, 0.35)) if rng.random() < 0.6 else any_colour(rng)
    paint = _plate(rng, paint) * blur(shades[side], between(rng, 0.5, 2.5))[..., None]
    sparks = noise(rng, PATCH, between(rng, 3, 7)) + noise(rng, PATCH, 20) * 0.7
    return mix(paint, _pale_or_any(rng), np.clip(sparks - rng.uniform(1.3, 4), 0, 1)), cover


def _pawn(rng: Rng) -> Patch:
    cover, paint = _outline(rng, 24), colour(rng, (0.5, 1), (0.3, 1))
    top, head = (MIDDLE, MIDDLE - int(rng.integers(0, 38))), _blank()
    cv2.line(cover, (MIDDLE, MIDDLE), top, (1,), 14)
    cv2.circle(head, top, int(rng.integers(10, 17)), (1,), -1)
    return mix(_moulded(cover, paint, rng), _moulded(head, paint, rng), head), cover | head


def _hinge(rng: Rng) -> Patch:
    """A long metal plate, with a joint and screws."""
    cover, marks = _blank(), _blank()
    half, long = int(rng.integers(13, 26)), int(rng.integers(38, 54))
    cover[MIDDLE - half : MIDDLE + half, MIDDLE - long : MIDDLE + long] = 1
    cv2.line(
        marks, (0, MIDDLE + half // 2), (PATCH, MIDDLE + half // 2), (1,), int(rng.integers(1, 5))
    )
    radius = int(rng.integers(3, 8))
    for x in np.linspace(MIDDLE - long + 12, MIDDLE + long - 12, rng.integers(2, 5)):
        cv2.circle(marks, (round(x), MIDDLE - 3), radius, (1,), int(rng.choice([-1, 2])))
    metal = _moulded(cover, colour(rng, (0, 0.5), (0.3, 0.95)), rng)
    return mix(metal, metal * between(rng, 0.15, 1.6), marks), cover


def _tray(rng: Rng) -> Patch:
    """A whole bowl, whose dice are as small as pips."""
    cover = _outline(rng, rng.choice([24, 24, 24, 8, 6]))
    floor = _pale_or_any(rng)
    paint = _plate(rng, floor).astype(np.float32)
    inside = cv2.distanceTransform(cover, cv2.DIST_L2, 3)
    rim = rng.uniform(1.5, 6)
    paint *= 1 - np.exp(-np.abs(inside - rim) / between(rng, 1, 6))[..., None] * rng.uniform(0, 0.6)
    paint[inside < rim] = _pale_or_any(rng)
    look, edge = hard_look(rng, floor), rng.uniform(3, 7.5)
    places = MIDDLE + rng.uniform(-12, 12, (rng.integers(0, 6), 2))
    dice = [Die(x, y, edge, int(rng.integers(1, 7)), look, rng.uniform(0, 7)) for x, y in places]
    draw_dice(paint, dice, random_light(rng), rng)
    return paint, cover
