"""Drawn throws at a busy table: a sleeve fidgets, the exposure drifts, and dice do not lie long."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from firmware.camera.pictures import RATE
from tools.camera import pieces, surfaces
from tools.camera.die import Die
from tools.camera.looks import random_look
from tools.camera.paint import Array, Rng, any_colour, floats
from tools.camera.staging import HIGH, WIDE, Stage

LYING = 6  # pictures of the dice at rest before a hand comes for them


class Film(NamedTuple):
    pictures: list[Array]
    faces: list[int]
    rest: int  # the first picture in which every die lies still


def films(rng: Rng, throws: int) -> Iterator[Film]:
    """One table, with one set of dice, thrown again and again."""
    surface = surfaces.surface(rng, WIDE)[:HIGH].copy()
    look, edge = random_look(rng, floats(*cv2.mean(surface)[:3])), rng.uniform(26, 44)
    for _ in range(3):
        pieces.piece(surface[:, :HIGH], rng)
    stage, cloth, count = Stage(rng, surface=surface), any_colour(rng) * 255, rng.integers(1, 6)
    for _ in range(throws):
        dice = stage.throw(rng.integers(1, 7, count).tolist(), edge, look)
        before = [stage.picture([])] * 8 + list(_tumble(stage, dice, rng))
        pictures = [*before, *[stage.picture(dice)] * LYING, *_gather(stage, dice)]
        busy = [_fidget(picture, cloth, n / len(pictures)) for n, picture in enumerate(pictures)]
        yield Film(busy, [die.face for die in dice], len(before))


def _tumble(stage: Stage, dice: list[Die], rng: Rng) -> Iterator[Array]:
    """Each die stops in its own time, and is a blur until then."""
    early = [0, *rng.integers(0, 7, len(dice) - 1)]

    def at(left: float) -> list[Die]:
        return [_rolling(die, max(left - n, 0)) for die, n in zip(dice, early, strict=True)]

    for left in range(10, 0, -1):
        hand = (WIDE / 2, HIGH - 60 + (10 - left) * 50)
        one, other = (stage.picture(at(left - late), hand) for late in (0, 0.25))
        yield cv2.addWeighted(one, 0.5, other, 0.5, 0)


def _rolling(die: Die, left: float) -> Die:
    face = (die.face + int(np.ceil(left)) - 1) % 6 + 1
    way = (floats(WIDE / 2, HIGH) - die.middle) * (left / 11) ** 1.5
    return replace(die, x=die.x + way[0], y=die.y + way[1], turn=die.turn + left / 2, face=face)


def _gather(stage: Stage, dice: list[Die]) -> Iterator[Array]:
    hand = floats(WIDE / 2, HIGH + 80)
    for index, goal in enumerate([*(die.middle for die in dice), hand]):
        for x, y in np.linspace(hand, goal, RATE // 3)[1:]:
            yield stage.picture(dice[index:], (x, y))
        hand = goal


def _fidget(picture: Array, cloth: Array, through: float) -> Array:
    swing = np.sin(through * 6 * np.pi)
    picture = picture.copy()
    cv2.ellipse(picture, (0, round(240 + 90 * swing)), (22, 130), 0, 0, 360, cloth.tolist(), -1)
    return cv2.convertScaleAbs(picture, alpha=1 + 0.12 * swing)
