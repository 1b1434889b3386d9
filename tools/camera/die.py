"""Ray-traces one die: a rounded cube from -1 to 1, with its corners cut by a sphere.

Sets of points and directions are 3 by N arrays, in the die's own axes.
"""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from tools.camera.looks import Light, Look
from tools.camera.paint import Array, Rng, between, blur, floats, mix, noise, unit

PIPS = {1: [(0, 0)], 2: [(-1, -1), (1, 1)], 4: [(-1, -1), (1, 1), (-1, 1), (1, -1)]}
PIPS |= {3: PIPS[2] + PIPS[1], 5: PIPS[4] + PIPS[1], 6: [*PIPS[4], (-1, 0), (1, 0)]}
CORNERS = np.array(list(product((-1, 1), repeat=3)), np.float32).T
RED = floats(0.1, 0.08, 0.75)
NO_PIPS = np.full((6, 2), 1e4)  # far out of any picture


@dataclass(frozen=True)
class Die:
    x: float  # the middle of the top face, in pixels
    y: float
    edge: float
    face: int
    look: Look
    turn: float = 0  # radians
    tilt: tuple[float, float] = (0, 0)  # radians: how far the top leans right and down

    @property
    def view(self) -> Array:
        """From the tray's axes to the camera's."""
        return rotation(-self.tilt[1], self.tilt[0], 0)

    @property
    def pose(self) -> Array:
        """From the die's axes to the camera's."""
        pose: Array = self.view @ rotation(0, 0, self.turn)
        return pose

    @property
    def middle(self) -> Array:
        middle: Array = floats(self.x, self.y) - self.pose[:2, 2] * self.edge / 2
        return middle

    @property
    def pips(self) -> Array:
        """Six rows of x and y for those on top, with spare ones if it has fewer."""
        places = _layout(self.face, self.look) @ self.pose[:2, :2].T * self.edge / 2
        return np.vstack([places + floats(self.x, self.y), NO_PIPS[self.face :]])


def _layout(face: int, look: Look) -> Array:
    squeeze = look.six if face == 6 else look.two if face == 2 else (1, 1)
    return np.array(PIPS[face], np.float32) * floats(*squeeze) * np.float32(look.spread)


def rotation(x: float, y: float, z: float) -> Array:
    return cv2.Rodrigues(floats(x, y, z))[0]


def draw_dice(picture: Array, dice: list[Die], light: Light, rng: Rng) -> None:
    """Paint the shadows, then the dice from the farthest to the nearest."""
    for die in dice:
        for lamp in light.lamps:
            _shadow(picture, die, lamp, (1 - light.ambient) / len(light.lamps), light.softness)
        _shadow(picture, die, floats(0, 0, 1), rng.uniform(0.1, 0.6), 0.12)
    for die in sorted(dice, key=lambda die: -(die.x * die.tilt[0] + die.y * die.tilt[1])):
        _body(picture, die, light, rng)


def _window(picture: Array, low: Array, high: Array) -> tuple[Array, Array]:
    """The part of the picture between two corners, and where it starts."""
    (left, top), (right, bottom) = np.maximum([low, high + 1], 0).astype(int)
    return picture[top:bottom, left:right], floats(left, top)


def _shadow(picture: Array, die: Die, lamp: Array, depth: float, softness: float) -> None:
    corners = rotation(0, 0, die.turn) @ CORNERS * (0.75 + 0.14 * die.look.ball)
    cast = corners - np.outer(lamp / lamp[2], corners[2] + 1)
    outline = (die.view @ cast)[:2].T * die.edge / 2 + die.middle
    sigma = softness * die.edge
    window, origin = _window(picture, outline.min(0) - 2 * sigma, outline.max(0) + 2 * sigma)
    if window.size:
        mask = np.zeros(window.shape[:2], np.float32)
        cv2.fillConvexPoly(mask, cv2.convexHull((outline - origin).round().astype(np.int32)), (1,))
        tint = depth * (1 - die.look.clear * die.look.body)
        window *= 1 - blur(mask, sigma)[..., None] * tint


def _body(picture: Array, die: Die, light: Light, rng: Rng) -> None:
    pose, middle = die.pose, die.middle
    reach = np.abs(pose[:2]).sum(1) * die.edge / 2 + 1
    window, origin = _window(picture, middle - reach, middle + reach)
    if not window.size:
        return
    rows, columns = np.indices(window.shape[:2], np.float32).reshape(2, -1)
    across = (np.stack([columns, rows]) + (origin - middle)[:, None]) / (die.edge / 2)
    eye = pose[2][:, None] + 1e-5
    points, gap = _trace(pose[:2].T @ across, eye, die.look)
    painted = _shade(points, eye, die, light, rng).T.reshape(window.shape)
    cover = np.clip(1 - gap * die.edge / 2, 0, 1).reshape(window.shape[:2])
    window[:] = mix(window, painted, cover)


def _trace(starts: Array, eye: Array, look: Look) -> tuple[Array, Array]:
    """Where each ray comes nearest to the die, and by how much it misses."""
    depth = ((np.sign(eye) - starts) / eye).min(0).clip(-2, 2)
    nearest = np.full_like(depth, 9)
    for _ in range(7):
        points = starts + eye * depth
        gap = np.maximum(*_gaps(points, look))
        depth = depth - gap * (gap < nearest)
        nearest = np.minimum(nearest, gap)
    return points, nearest


def _gaps(points: Array, look: Look) -> tuple[Array, Array]:
    """The distances to the rounded cube and to the sphere."""
    out = np.maximum(np.abs(points) - (1 - look.rounding), 0)
    return np.sqrt((out**2).sum(0)) - look.rounding, np.sqrt((points**2).sum(0)) - look.ball


def _normals(points: Array, look: Look) -> Array:
    cube, ball = _gaps(points, look)
    flat = unit(np.maximum(np.abs(points) - (1 - look.rounding), 0) * np.sign(points))
    return unit(flat + (unit(points) - flat) * np.clip(0.5 + (ball - cube) * 25, 0, 1))


def _pips(
    points: Array, faces: tuple[int, ...], die: Die, soft: float
) -> tuple[Array, Array, Array]:
    """How much of each point is pip, its offset from that pip's middle, and which face it is on."""
    look = die.look
    axes = np.abs(points).argmax(0)
    offset, number = np.zeros_like(points), np.zeros(len(axes), int)
    for axis, sign in product(range(3), (1, -1)):
        on = np.flatnonzero((axes == axis) & (points[axis] * sign >= 0))
        if not on.size:
            continue
        number[on] = face = faces[axis] if sign > 0 else 7 - faces[axis]
        plane = [[(axis + 1) % 3], [(axis + 2) % 3]]
        apart = points[plane, on][None] - _layout(face, look)[..., None]
        nearest = (apart**2).sum(1).argmin(0)
        radius = look.pip * {1: look.ace, 2: look.deuce}.get(face, 1)
        offset[plane, on] = apart[nearest, :, np.arange(on.size)].T / radius
    share = np.clip(0.5 + (1 - np.sqrt((offset**2).sum(0))) * look.pip / soft, 0, 1)
    return share, offset, number


def _plastic(points: Array, look: Look, rng: Rng) -> Array:
    body = np.repeat(look.body[:, None], points.shape[1], 1)
    if look.veining:
        cells = (rotation(*rng.normal(0, 2, 3))[:2] @ points * 17 + 32).clip(0, 63).astype(int)
        veins = noise(rng, 64, look.vein_grain * 14, rng.choice([1, 2, 5])) + 0.3 * noise(
            rng, 64, 5
        )
        share = np.clip(0.4 + 0.5 * veins[cells[0], cells[1]], 0, 1) * look.veining
        body += (look.vein[:, None] - body) * share
    return body


def _lettering(points: Array, text: str) -> Array:
    """How much of each point is covered by a word along one edge of the top."""
    mask = np.zeros((64, 64), np.uint8)
    cv2.putText(mask, text, (7, 19), 0, 2.4 / len(text), (255,), 2)
    columns, rows = (points[:2] * 32 + 32).clip(0, 63).astype(int)
    share: Array = mask[rows, columns] / np.float32(255) * (points[2] > 0.97)
    return share


def _streak(points: Array, rng: Rng) -> Array:
    """A thin, broken arc of light."""
    x, y, ahead, aside = rng.normal(0, (0.6, 0.6, 1, 1))
    off = np.hypot(points[0] - x, points[1] - y) - rng.uniform(0.4, 1.1)
    reach = np.clip(points[0] * ahead + points[1] * aside + 0.2, 0, 1)
    arc: Array = np.exp(-((off / rng.uniform(0.03, 0.13)) ** 2)) * reach
    return arc


def _glints(points: Array, look: Look, rng: Rng) -> Array:
    """Dashes of light along the rim of the top. They often come in facing pairs, as pips do."""
    away, around = np.hypot(points[0], points[1]), np.arctan2(points[1], points[0])
    rim = min(np.sqrt(look.ball**2 - 1), 1.1 - look.rounding / 2)
    heading, light = rng.uniform(0, 6.28), np.zeros_like(away)
    for _ in range(look.glints):
        heading += rng.normal(np.pi, rng.choice([0.3, 2]))
        along = np.sin((around - heading) / 2) / between(rng, 0.04, 0.25)
        across = (away - rim * rng.uniform(0.75, 1.05)) / rng.uniform(0.04, 0.1)
        light = np.maximum(light, np.exp(-(along**2) - across**2) * rng.uniform(0.4, 1.2))
    return np.asarray(light.clip(0, 1) * (points[2] > 0.8))


def _room(normals: Array, eye: Array, die: Die, light: Light, rng: Rng) -> Array:
    """Windows and ceiling lights, mirrored most where the eye grazes the plastic."""
    facing = (normals * eye).sum(0).clip(0, 1)
    rays = rotation(0, 0, die.turn) @ (2 * facing * normals - eye)
    seen = np.full_like(facing, 0.03)
    for window in light.windows:
        size, sharpness = between(rng, 0.01, 0.15), between(rng, 10, 80)
        seen += np.clip((window @ rays - 1 + size) * sharpness, 0, 1) * rng.uniform(0.2, 1)
    room: Array = seen * (0.7 + 3 * (1 - facing) ** 3) * die.look.mirror
    return room


def _ink(number: Array, offset: Array, look: Look, rng: Rng) -> Array:
    """The colour within each pip."""
    ink = np.where(np.isin(number, look.red), RED[:, None], look.ink[:, None])
    caught = np.clip(floats(*rng.normal(0, 1, 3)) @ offset + rng.normal(0, 0.4), -1, 1)
    bare = np.clip((np.sqrt((offset**2).sum(0)) - look.painted) * 8, 0, 1) * (look.painted < 1)
    inked: Array = ink * (1 + look.metal * (caught - 0.2))
    inked += (look.body[:, None] * 0.6 - inked) * bare
    return inked


def _through(points: Array, eye: Array, faces: tuple[int, ...], die: Die, rng: Rng) -> Array:
    """What a clear die shows of its far faces: their pips, dimmed and tinted, and their edges."""
    look = die.look
    inward = -unit(eye + _normals(points, look) * 0.5) + 1e-5
    far = points + inward * ((np.sign(inward) - points) / inward).min(0)
    ghost = _pips(far, faces, die, rng.uniform(0.08, 0.3))[0] * rng.uniform(0.1, 0.55)
    walls = floats(*rng.uniform(0.5, 1.4, 3))[np.abs(far).argmax(0)]
    rim = np.clip(np.sort(np.abs(points), 0)[1] * 5 - 3.8, 0, 1) * rng.uniform(-0.7, 0.8)
    body = look.body[:, None] * (walls + rim)
    seen: Array = (
        body + (look.ink * (0.25 + 0.95 * look.body))[:, None] * ghost - body * ghost * 0.7
    )
    return seen


def _shade(points: Array, eye: Array, die: Die, light: Light, rng: Rng) -> Array:
    look = die.look
    sides = [face for face in range(1, 7) if face not in (die.face, 7 - die.face)]
    first = int(rng.choice(sides))
    second = int(rng.choice([face for face in sides if face not in (first, 7 - first)]))
    faces = (first, second, die.face)
    pip, offset, number = _pips(points, faces, die, 2 / die.edge)
    surface = _plastic(points, look, rng)
    if look.rim:
        surface *= 1 + look.rim * np.clip(np.sort(np.abs(points), 0)[1] * 6 - 4.3, 0, 1)
    if look.maker and die.face == 1:
        surface += ((RED + look.ink)[:, None] / 2 - surface) * _lettering(points, look.maker)
    if look.clear:
        surface += (_through(points, eye, faces, die, rng) - surface) * look.clear
    surface += (_ink(number, offset, look, rng) - surface) * pip
    normals = _normals(points, look)
    flat, across = normals[2] > 0.995, points - normals * (points * normals).sum(0)
    dip = look.sunk * np.clip(1.1 - (across**2).sum(0) ** 2, 0, 1)
    normals = unit(normals - across * dip - offset * pip * look.hollow)
    lit = light.ambient * (0.75 + 0.25 * normals[2]) * (0.92 + 0.08 * points[2])
    shine = np.zeros_like(pip)
    for direction in light.lamps:
        lamp = rotation(0, 0, -die.turn) @ direction
        lit += np.maximum(lamp @ normals, 0) * (1.15 - light.ambient) / len(light.lamps)
        halfway = unit((lamp[:, None] + eye) - points * 0.06)
        shine += np.clip((halfway * normals).sum(0), 0.7, 1) ** look.polish * look.gloss
    if look.mirror:
        shine += _room(normals, eye, die, light, rng)
    # Glare on a flat face is capped, or the label would name pips that nobody can see.
    shine = np.minimum(shine, np.where(flat, rng.uniform(0.1, 0.4) + 0.4 * pip * look.hollow, 0.9))
    if look.streak:
        shine = np.maximum(shine, _streak(points, rng) * look.streak * (1 - 0.7 * pip))
    if look.glints:
        shine = np.maximum(shine, _glints(points, look, rng))
    shaded: Array = surface * lit * (1 - shine) + shine
    return shaded.astype(np.float32)
