"""What a die is made of, and the light that falls on it."""

from dataclasses import dataclass, replace

import numpy as np

from tools.camera.paint import Array, Rng, between, colour, floats, unit

LUMA = floats(0.15, 0.55, 0.3)


@dataclass(frozen=True)
class Look:
    """Lengths are in half edges."""

    body: Array
    ink: Array
    vein: Array  # the second colour of marble, speckle or wood
    veining: float = 0
    vein_grain: float = 1
    clear: float = 0  # how much the far faces show through
    rounding: float = 0.15  # of the edges
    ball: float = 1.6  # the radius of the sphere that cuts off the corners
    pip: float = 0.19
    spread: float = 0.5
    six: tuple[float, float] = (1, 1)  # the six's columns and rows, against the spread
    two: tuple[float, float] = (1, 1)  # the same for the two, whose pips may sit close together
    ace: float = 1  # the one's pip, against the others
    deuce: float = 1  # the two's pips
    maker: str = ""  # printed beside the one's pip
    red: tuple[int, ...] = ()  # faces with red pips
    hollow: float = 0.5
    gloss: float = 0.3
    polish: float = 40
    streak: float = 0  # a lamp mirrored in a face that is not quite flat
    glints: int = 0  # small, sharp reflections where the top curves away
    rim: float = 0  # edges that are lighter or darker than the faces
    sunk: float = 0  # how much a face dips as the plastic cools
    mirror: float = 0  # how much of the room it reflects
    metal: float = 0  # pips that are bright only where they catch the light
    painted: float = 1  # the share of a pip's width that the paint fills


@dataclass(frozen=True)
class Light:
    lamps: tuple[Array, ...]  # directions: x right, y down, z up from the tray
    ambient: float = 0.6
    softness: float = 0.1
    windows: tuple[Array, ...] = ()  # directions of bright things, which only show as reflections


def random_light(rng: Rng) -> Light:
    slant = rng.uniform(0.15, 0.9)
    lamps = (unit(floats(*rng.normal(0, slant, 2), 1)) for _ in range(rng.integers(1, 3)))
    windows = (unit(floats(*rng.normal(0, 1, 2), rng.uniform(0.1, 1))) for _ in range(4))
    return Light(tuple(lamps), rng.uniform(0.3, 0.9), between(rng, 0.02, 0.3), tuple(windows))


def random_look(rng: Rng, ground: Array) -> Look:
    """Some dice are much the colour of the ground that they lie on."""
    body = np.clip(ground * between(rng, 0.8, 1.3), 0, 1) if rng.random() < 0.07 else _body(rng)
    spread = rng.triangular(0.37, 0.5, 0.63)
    pip = min(rng.triangular(0.11, 0.2, 0.31), 0.55 * spread + 0.01)
    eastern = rng.random() < 0.12
    coloured = body.min() < 0.55
    return Look(
        body=body,
        ink=_ink(rng, body),
        vein=np.clip(body * between(rng, 0.3, 2.4) + floats(*rng.uniform(-0.08, 0.22, 3)), 0, 1),
        veining=rng.uniform(0.3, 1) * (rng.random() < (0.5 if coloured else 0.08)),
        vein_grain=between(rng, 0.12, 2),
        clear=rng.uniform(0.2, 1) * (rng.random() < (0.35 if coloured else 0.04)),
        rounding=between(rng, 0.04, 0.4),
        ball=max(rng.uniform(1.33, 1.8), float(np.hypot(1, spread * 1.414 + pip * 0.8))),
        pip=pip,
        spread=spread,
        six=(rng.uniform(0.75, 1.05), rng.uniform(0.95, 1.15)),
        ace=rng.uniform(1.3, 2.1) if eastern or rng.random() < 0.08 else 1,
        red=((1,), (1, 4))[rng.integers(2)] if eastern and not coloured else (),
        hollow=rng.uniform(0, 1),
        gloss=between(rng, 0.06, 1.2),
        polish=between(rng, 15, 300),
        streak=rng.uniform(0.15, 0.8) * (rng.random() < 0.3),
        rim=rng.uniform(-0.7, 0.5) * (rng.random() < 0.35),
        glints=int(rng.integers(1, 4)) * (rng.random() < 0.15),
        sunk=rng.uniform(0, 0.3),
        mirror=between(rng, 0.1, 1) * (rng.random() < 0.45),
        metal=rng.uniform(0.2, 0.8) * (rng.random() < 0.12),
        painted=min(rng.uniform(0.72, 1.7), 1),
    )


def hard_look(rng: Rng, ground: Array) -> Look:
    """Most are of the kinds that are most easily misread."""
    look = random_look(rng, ground)
    if rng.random() < 0.08:
        look = replace(look, maker="".join(rng.choice(list("ABCEGHKLMNRSTY"), rng.integers(4, 8))))
    kinds = (*[_eastern] * 4, *(_dark, _marbled, _gilded, _smoky) * 2, _worn_round, _glassy)
    return kinds[rng.integers(len(kinds))](look, rng) if rng.random() < 0.62 else look


def _eastern(look: Look, rng: Rng) -> Look:
    """Large pips in a huddle, a huge red one and a red four."""
    spread = rng.uniform(0.33, 0.5)
    pip = min(rng.uniform(0.16, 0.26), 0.6 * spread)
    deuce = rng.uniform(1, 1.3)
    apart = pip * deuce * rng.uniform(1.05, 1.8) / spread
    angle = rng.choice([0, np.pi / 4])
    look = replace(look, spread=spread, pip=pip, deuce=deuce, maker="", ace=rng.uniform(1.3, 2.4))
    rows = max(1.02 * 2 * pip / spread, 1) * rng.uniform(1, 1.1)
    six = (max(rng.uniform(0.55, 1), 1.05 * pip / spread), rows)
    look = replace(look, two=(apart * np.cos(angle), apart * np.sin(angle)), six=six, metal=0)
    if rng.random() < 0.2:
        return look
    blue = floats(rng.uniform(0.3, 0.8), rng.uniform(0.05, 0.35), rng.uniform(0.02, 0.15))
    ink = blue if rng.random() < 0.55 else colour(rng, (0, 0.4), (0.02, 0.16))
    red = (1, 4) if rng.random() < 0.75 else (1,)
    return replace(
        look, body=colour(rng, (0, 0.15), (0.7, 1)), ink=ink, red=red, veining=0, clear=0
    )


def _dark(look: Look, rng: Rng) -> Look:
    """Pips that differ from the plastic in hue more than in brightness."""
    body = colour(rng, (0, 0.3) if rng.random() < 0.55 else (0.5, 1), (0.12, 0.45))
    while np.abs((ink := colour(rng, (0.55, 1), (0.3, 0.7))) - body).max() < 0.19:
        pass
    vein = np.clip(body * between(rng, 0.3, 2.2), 0, 1)
    streak = rng.uniform(0.1, 0.6) * (rng.random() < 0.6)
    return replace(look, body=body, ink=ink, vein=vein, streak=streak, pip=max(look.pip, 0.18))


def _smoky(look: Look, rng: Rng) -> Look:
    """Grey glass with dull red pips."""
    body = colour(rng, (0, 0.2), (0.16, 0.42))
    ink = floats(*rng.uniform(0.06, 0.22, 2), body[2] + rng.uniform(0.1, 0.35))
    look = _cast(replace(look, body=body, ink=ink, vein=body * between(rng, 0.5, 1.8)), rng)
    pip = look.spread * rng.uniform(0.42, 0.56)
    return replace(look, pip=pip, clear=rng.uniform(0, 0.6), rim=rng.uniform(-0.7, 0.1))


def _marbled(look: Look, rng: Rng) -> Look:
    """Swirls that stand out as much as the pips do."""
    body = colour(rng, (0.5, 1), (0.25, 0.8))
    vein = body * between(rng, 0.2, 0.6) if rng.random() < 0.7 else colour(rng, (0.3, 1), (0.2, 1))
    while np.abs((ink := _ink(rng, body)) - vein).max() < 0.15:
        pass
    look = replace(look, body=body, vein=vein, vein_grain=between(rng, 0.4, 2), clear=0)
    return _cast(replace(look, ink=ink, veining=rng.uniform(0.6, 1)), rng)


def _cast(look: Look, rng: Rng) -> Look:
    """The large pips and the polish of a hobby shop's dice."""
    spread, pip = rng.uniform(0.42, 0.54), rng.uniform(0.18, 0.26)
    streak, mirror = rng.uniform(0.1, 0.7) * (rng.random() < 0.5), between(rng, 0.1, 0.6)
    look = replace(look, spread=spread, pip=pip, ball=rng.uniform(1.36, 1.7), ace=1, red=())
    return replace(look, streak=streak, mirror=mirror, metal=0, painted=1)


def _gilded(look: Look, rng: Rng) -> Look:
    """Small pips of gold or silver, which a glint outshines."""
    gold = floats(rng.uniform(0.1, 0.4), rng.uniform(0.55, 0.78), 0.9)
    ink = (gold if rng.random() < 0.7 else floats(0.8, 0.8, 0.8)) * rng.uniform(0.65, 1)
    body = floats(*rng.uniform(0.02, 0.16, 2), rng.uniform(0.3, 0.65))
    shape = _worn_round(look, rng) if rng.random() < 0.7 else look
    metal, mirror = rng.uniform(0.1, 0.7), rng.uniform(0.3, 1)
    shape = replace(shape, metal=metal, mirror=mirror, gloss=between(rng, 0.3, 1.4))
    glints, streak = int(rng.integers(5)), rng.uniform(0.3, 0.9) * (rng.random() < 0.3)
    return replace(shape, body=body, ink=ink, veining=0, red=(), glints=glints, streak=streak)


def _worn_round(look: Look, rng: Rng) -> Look:
    """With no sharp edge, little parts the top from the sides."""
    spread, pip = rng.uniform(0.4, 0.5), rng.uniform(0.13, 0.2)
    ball, rounding = rng.uniform(1.33, 1.45), rng.uniform(0.1, 0.35)
    return replace(look, spread=spread, pip=pip, ball=ball, rounding=rounding, rim=0, clear=0)


def _glassy(look: Look, rng: Rng) -> Look:
    body, ink = colour(rng, (0.7, 1), (0.3, 0.9)), colour(rng, (0, 0.2), (0.75, 1))
    clear, mirror = rng.uniform(0.5, 1), rng.uniform(0.2, 1)
    return replace(look, body=body, ink=ink, clear=clear, mirror=mirror, veining=0, red=())


def _body(rng: Rng) -> Array:
    kind = rng.random()
    if kind < 0.24:
        return colour(rng, (0, 0.1), (0.75, 1))
    if kind < 0.34:  # ivory and wood
        return floats(rng.uniform(0.45, 0.8), rng.uniform(0.8, 0.92), 0.95)
    if kind < 0.47:
        return colour(rng, (0, 0.6), (0.04, 0.3))
    return colour(rng, (0.35, 1), (0.25, 1))


def _ink(rng: Rng, body: Array) -> Array:
    """Black, white or a colour, so long as it stands out."""
    while True:
        kind = rng.random()
        if kind < 0.35:
            ink = colour(rng, (0, 0.4), (0.02, 0.16))
        elif kind < 0.64:
            ink = colour(rng, (0, 0.15), (0.7, 1))
        else:
            ink = colour(rng, (0.4, 1), (0.35, 1))
        if abs(LUMA @ (ink - body)) > 0.2 or np.abs(ink - body).max() > (0.25 + 0.4 * body.min()):
            return ink
