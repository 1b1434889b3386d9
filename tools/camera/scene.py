"""A whole drawn picture: a table, litter and a throw of dice, with the truth about it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from tools.camera import pieces, surfaces, table
from tools.camera.die import Die, draw_dice, rotation
from tools.camera.looks import Light, Look, hard_look, random_light
from tools.camera.paint import Array, Rng, between, blur, floats

SIDE = 224
STEEP = 0.58  # radians: from a camera more slanted than this, only "up" tells a top from a side


@dataclass(frozen=True)
class Scene:
    picture: Array  # 8 bits
    dice: Array  # rows of x, y, edge, face
    pips: Array  # of each die
    decoys: Array  # rows of x, y, width: places that might be taken for a top face
    upright: bool = False  # whether turning the picture would spoil it


def scene(rng: Rng) -> Scene:
    """Dice of every kind, from above or from the side, among things that look like dice."""
    picture = surfaces.surface(rng, SIDE)
    decoys = [table.litter(picture, rng) for _ in range(rng.choice([0, 0, 0, 1, 2, 4]))]
    decoys += [pieces.piece(picture, rng) for _ in range(rng.choice([0, 0, 0, 3, 6, 10]))]
    upright = rng.random() < 0.38
    tilt, looks = _tilt(rng, upright), partial(hard_look, rng, floats(*cv2.mean(picture)[:3]))
    if rng.random() < 0.05:  # so close that a pip is as large as a die elsewhere
        dice = _throw(rng, 2, between(rng, 70, 170), tilt, looks)
    else:
        dice = _throw(rng, rng.integers(2, 10), 36, tilt, looks)
        if rng.random() < 0.18:
            dice = _against_a_wall(picture, dice, rng)
    # A piece that a die hides in part is no lesson.
    decoys = [(x, y, w) for x, y, w in decoys if all(_apart(die, x, y) for die in dice)]
    light = random_light(rng)
    if rng.random() < 0.07:
        _reflect(picture, dice, light, rng)
    draw_dice(picture, dice, light, rng)
    table.light_unevenly(picture, rng)
    decoys += [side for die in dice[:2] for side in _sides(die)]
    truth = np.reshape([(die.x, die.y, die.edge, die.face) for die in dice], (-1, 4))
    pips = np.reshape([die.pips for die in dice], (-1, 6, 2))
    return Scene(to_bytes(picture), truth, pips, np.reshape(decoys, (-1, 3)), upright)


def _apart(die: Die, x: float, y: float) -> bool:
    return bool(np.hypot(die.x - x, die.y - y) > 0.8 * die.edge)


def _against_a_wall(picture: Array, dice: list[Die], rng: Rng) -> list[Die]:
    """The wall of a tray or a bowl touches the first die. Returns the dice on its inner side."""
    heading, radius = rng.uniform(0, 6.28), between(rng, 110, 3000)
    inward = floats(np.cos(heading), np.sin(heading))
    middle = dice[0].middle + inward * (radius - dice[0].edge * rng.uniform(0.45, 0.75))
    table.wall(picture, middle, radius, rng)
    return [die for die in dice if np.hypot(*(die.middle - middle)) < radius - 0.4 * die.edge]


def _reflect(picture: Array, dice: list[Die], light: Light, rng: Rng) -> None:
    """China and varnish show each die again, beneath it."""
    mirror, drops = picture.copy(), (die.pose[:2, 2] * die.edge for die in dice)
    below = [replace(d, x=d.x - x, y=d.y - y) for d, (x, y) in zip(dice, drops, strict=True)]
    draw_dice(mirror, below, light, rng)
    picture += blur(mirror - picture, between(rng, 0.5, 3)) * rng.uniform(0.1, 0.45)


def to_bytes(picture: Array) -> Array:
    return np.asarray(picture.clip(0, 1) * 255, np.uint8)


def _tilt(rng: Rng, upright: bool) -> Array:
    if upright:
        return floats(rng.normal(0, 0.1), -rng.triangular(0.42, 0.75, 1.08))
    heading = rng.uniform(0, 6.28)
    slant = STEEP * rng.random() ** 1.3
    return floats(np.cos(heading) * slant, np.sin(heading) * slant)


def _throw(
    rng: Rng, count: int | np.integer, edge: float, tilt: Array, looks: Callable[[], Look]
) -> list[Die]:
    view = rotation(-tilt[1], tilt[0], 0)[:2, :2]
    look, matched = looks(), rng.random() < 0.25
    uneven = 0.13 if rng.random() < 0.15 else 0.03  # in a bowl, each die leans its own way
    dice = []
    for x, y, size, turn in _scatter(rng, count, edge):
        place = view @ floats(x, y)
        lean = tilt + place / SIDE * 0.2 + rng.normal(0, uneven, 2)
        left, top = place + SIDE / 2
        die = Die(left, top, size, int(rng.integers(1, 7)), look, turn, (lean[0], lean[1]))
        dice.append(die if matched else replace(die, look=looks()))
    return dice


def _scatter(rng: Rng, count: int | np.integer, edge: float) -> list[Array]:
    """Rows of x, y, edge and turn on the tray: apart, in a huddle or side by side."""
    placed: list[Array] = []
    huddle, variety = rng.choice([0, 0, 0.4, 0.9]), rng.choice([0.01, 0.12])
    for _ in range(count * 6):
        size = edge * np.exp(rng.normal(0, variety))
        place, turn = rng.uniform(-0.41, 0.41, 2) * SIDE, rng.uniform(0, 6.28)
        if placed and rng.random() < huddle:
            other = placed[rng.integers(len(placed))]
            heading, gap = rng.uniform(0, 6.28), rng.uniform(1, 1.35)
            if rng.random() < 0.5:
                heading, gap = other[3] + rng.integers(4) * np.pi / 2, rng.uniform(1, 1.08)
                turn = other[3] + rng.integers(4) * np.pi / 2 + rng.normal(0, 0.04)
                heading += rng.normal(0, 0.1)
            place = (
                other[:2] + floats(np.cos(heading), np.sin(heading)) * gap * (size + other[2]) / 2
            )
        new = floats(*place, size, turn)
        if len(placed) < count and not any(_collide(new, old) for old in placed):
            placed.append(new)
    return placed


def _collide(one: Array, other: Array) -> bool:
    boxes = [
        ((x, y), (0.96 * size,) * 2, turn * 57.3)
        for x, y, size, turn in (one.tolist(), other.tolist())
    ]
    return cv2.rotatedRectangleIntersection(boxes[0], boxes[1])[0] != cv2.INTERSECT_NONE


def _sides(die: Die) -> list[table.Spot]:
    """The side faces that show plainly."""
    normals = [die.pose[:, axis] * sign for axis in (0, 1) for sign in (1, -1)]
    places = [die.middle + normal[:2] * die.edge / 2 for normal in normals if normal[2] > 0.35]
    return [(x, y, die.edge) for x, y in places]
