"""Batches of pictures for each network, with the right answers."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np

from firmware.camera import counter, finder
from firmware.camera.finder import CELL, LARGEST, SMALLEST, Finder, Spot
from firmware.camera.pictures import pyramid
from tools.camera.die import NO_PIPS
from tools.camera.lens import shoot
from tools.camera.paint import Array, Rng, between
from tools.camera.scene import SIDE, Scene, scene

SHOT, WINDOW = 112, 96  # the finder sees a part of each shot
Batch = tuple[Array, ...]  # pictures, and the truth about them


def _reused(draw: Callable[[], Scene], uses: int, rng: Rng) -> Iterator[Scene]:
    """Drawing is slow, so each scene comes about `uses` times, among others of late."""
    lately = deque((draw() for _ in range(100)), maxlen=3000)
    for turn in count():
        if turn % uses == 0:
            lately.append(draw())
        yield lately[rng.integers(len(lately))]


def finder_batches(rng: Rng, size: int = 32) -> Iterator[Batch]:
    scenes = _reused(lambda: scene(rng), 30, rng)
    shots = _reused(lambda: shoot(next(scenes), between(rng, 0.31, 1.1), SHOT, rng), 3, rng)
    while True:
        pictures, cells = zip(*(_window(next(shots), rng) for _ in range(size)), strict=True)
        yield finder.as_input(np.stack(pictures)), np.stack(cells)


def _window(shot: Scene, rng: Rng) -> tuple[Array, Array]:
    left, top = rng.integers(SHOT - WINDOW + 1, size=2)
    picture, dice = shot.picture[top:, left:][:WINDOW, :WINDOW], shot.dice - (left, top, 0, 0)
    if rng.random() < 0.5:
        picture, dice[:, 0] = picture[:, ::-1], WINDOW - 1 - dice[:, 0]
    return picture, _cells(dice)


def _cells(dice: Array) -> Array:
    """For each cell: whether it is on a top face, the way to its middle, its size, and a weight.

    A die a little too small or too large need not be found, but if it is, it must be measured.
    """
    rows, columns = np.indices((WINDOW // CELL,) * 2)
    x, y, edge, face = dice[dice[:, 2] < 1.6 * LARGEST].T[..., None, None]
    right, down = x / CELL - columns, y / CELL - rows
    away = np.hypot(right, down) * CELL
    in_view = (face > 0) & (np.minimum(x, y) > 0) & (np.maximum(x, y) < WINDOW)
    on = in_view & (away < np.maximum(0.33 * edge, 5.7))
    free = (away > np.maximum(0.5 * edge, 8)).all(0)
    weight = free | (on & (edge >= SMALLEST) & (edge <= LARGEST)).any(0)
    measures = (right, down, np.log(edge / finder.EDGE))
    means = [(each * on).sum(0) / np.maximum(on.sum(0), 1) for each in measures]
    return np.array([on.any(0), *means, weight], np.float32)


def _with_false_finds(drawn: Scene, trained: Finder) -> Scene:
    """Add the finder's own mistakes to the decoys, for the counter to learn from."""
    finds = [np.array(spot[:3]) for spot in trained.find(pyramid(drawn.picture)[:3])]
    false = [find for find in finds if find[2] > 20 and _no_die(find, drawn.dice)][:6]
    return replace(drawn, decoys=np.vstack([drawn.decoys, *false * 3]))


def _no_die(spot: Array, dice: Array) -> bool:
    near = np.hypot(*(dice[:, :2] - spot[:2]).T) < 0.42 * dice[:, 2]
    return not (near & (np.abs(np.log(spot[2] / dice[:, 2])) < 0.6)).any()


def counter_batches(finder_model: Path, rng: Rng, size: int = 96) -> Iterator[Batch]:
    trained = Finder(finder_model)
    scenes = _reused(lambda: _with_false_finds(scene(rng), trained), 16, rng)
    waiting: list[tuple[Array, int, Array]] = []
    while True:
        while len(waiting) < 20 * size:  # a deep pool, so that a batch mixes many scenes
            waiting += _close_ups(next(scenes), rng)
        waiting = [waiting[index] for index in rng.permutation(len(waiting))]
        pictures, faces, pips = zip(*(waiting.pop() for _ in range(size)), strict=True)
        yield counter.as_input(np.stack(pictures)), np.array(faces), np.array(pips, np.float32)


def _close_ups(drawn: Scene, rng: Rng) -> Iterator[tuple[Array, int, Array]]:
    """Each with its face, and with its pips in pixels from its middle."""
    zoom = 0.4 + 0.65 * rng.random() ** 1.2
    shot = shoot(drawn, zoom, round(SIDE * zoom), rng)
    levels, side = pyramid(shot.picture), len(shot.picture)
    whole = [
        (*die, pips)
        for die, pips in zip(shot.dice, shot.pips, strict=True)
        if die[3] and 0.4 * die[2] < min(*die[:2], *(side - die[:2]))
    ]
    for x, y, edge, face, pips in whole + [(*spot, 0, NO_PIPS) for spot in _decoys(shot, rng)]:
        right, down, larger = rng.normal(0, (0.045, 0.045, 0.08)) * (1 + (rng.random() < 0.2))
        spot = Spot(x + right * edge, y + down * edge, edge)
        turn = rng.normal(0, 0.12) if drawn.upright else rng.uniform(0, 6.28)
        cos, sin = np.cos(turn), np.sin(turn)
        seen = (pips - spot[:2]) @ [[cos, -sin], [sin, cos]] * np.exp(larger) * counter.EDGE / edge
        yield counter.close_up(levels, spot, np.exp(larger), turn, 1), int(face), seen


def _decoys(shot: Scene, rng: Rng) -> list[Array]:
    """Litter, bare table, and the wrong part or the wrong amount of a die."""
    side = len(shot.picture)
    spots = list(rng.permutation(shot.decoys)[:3])
    if rng.random() < 0.15:
        spots.append(np.array([*rng.uniform(0, side, 2), between(rng, 14, 60)]))
    for x, y, edge, _ in rng.permutation(shot.dice)[: rng.integers(2)]:
        right, down = rng.normal(0, 0.45 * edge, 2)
        spots.append(np.array([x + right, y + down, edge * rng.choice([0.4, 1, 1, 2.3])]))
    return [s for s in spots if _no_die(s, shot.dice) and s[:2].min() > 0 and s[:2].max() < side]
