"""Arkham Horror's moving pictures."""

from math import sin

from firmware.play import Stage, circle, film

TOWN = """
..........#.....................................
..........#.....................................
.........###.........................#..........
.........###............#...........###.........
...#.....###...........###..#......#####........
..###...#####.........#####.#.....#######...##..
.#####..##o##..####..########.....##o#o##..####.
#######.#####.######.###o####.###.#######.######
##o#o##.##o##.##o###.########.#o#.##o####.##o###
################################################
"""
SKULL = """
....#######....
..###########..
.#############.
###############
###############
##oooo###oooo##
##oooo###oooo##
##ooo#####ooo##
#######o#######
.#####ooo#####.
...#########...
...#o#o#o#o#...
"""
JAW = "#o#o#o#o# ######### .#######."
RUNES = ("ooo ..o oo. o.. ooo", "o.o ... ooo .o. oo.", ".o. o.o .o. .oo .o.", "o.. ooo o.o ..o .o.")


def _eye(s: Stage, x: float, y: float, r: float, open_: float, look: float = 0) -> None:
    """With a slit for a pupil."""
    lid = [(across / 4 * r, (1 - (across / 4) ** 2) * r * 0.55 * open_) for across in range(-4, 5)]
    s.shape(*((x + a, y - d) for a, d in lid), *((x - a, y + d) for a, d in lid))
    if open_ > 0.3:
        s.disc(x + look, y, r / 7, 3 * open_, lit=False)


def _tentacle(s: Stage, x: float, height: float, phase: float) -> None:
    for rise in range(round(height)):
        part = rise / height
        bend = sin(rise / 4.5 - s.t * 0.6 + phase) * (1 + 3.5 * part)
        half = 3.2 * (1 - part)
        s.line((x + bend - half, 35 - rise), (x + bend + half, 35 - rise))
        if rise % 4 == 2 and part < 0.6:
            s.line((x + bend, 35 - rise), (x + bend + 1, 35 - rise), lit=False)


@film("doom")
def opening(s: Stage) -> None:
    """What hangs over the town is no moon."""
    s.put(TOWN, 24, 31)
    s.twinkle(4, 5, 0)
    s.twinkle(44, 18, 2)
    _eye(s, 26, 11, 16, s.go(0, 1, 1, 7), s.go(0, -6, 7, 9) + s.go(0, 10, 10, 13))


@film("clue", frames=9)
def action(s: Stage) -> None:
    """A lantern is lit."""
    s.ring(24, 4, 3)
    s.shape((21, 7), (27, 7), (32, 12), (16, 12))
    s.line((18, 12), (16, 21), (18, 30), (30, 30), (32, 21), (30, 12))
    s.box(16, 31, 32, 34)
    s.disc(24, 25, s.go(1, 3, 0, 3))
    s.shape((22, 24), (24 + s.sway(1, 5), s.go(23, 15, 0, 4)), (26, 24))
    for side in (-1, 1) if s.t > 2 else ():
        for slope in (-0.6, 0, 0.6):
            near, far = 12, s.go(13, 22, 2, 7)
            s.line((24 + side * near, 21 + slope * near), (24 + side * far, 21 + slope * far))


@film("doom", frames=9)
def monster(s: Stage) -> None:
    """Eyes, then teeth."""
    for side in (-1, 1):
        _eye(s, 24 + side * 11, 9, 8, s.go(0, 1, -1, 3))
        s.shape((24, 10), (24, 0), (24 + side * 18, 2), lit=False)
    for x in range(9, 40, 6) if s.t > 2 else ():
        y, fang = 23 - (x - 24) ** 2 / 50, s.go(1, 6, 2, 6)
        s.shape((x - 2, y), (x + 2, y), (x, y + fang))
        if x < 39:
            s.shape((x + 1, y + 2 * fang), (x + 5, y + 2 * fang), (x + 3, y + fang + 1))


@film("clue", frames=9)
def encounter(s: Stage) -> None:
    """A door opens on somebody."""
    s.line((11, 35), (11, 0), (37, 0), (37, 35))
    edge = s.go(35, 15, 0, 6)
    s.box(edge, 2, 35, 35)
    s.disc(26, 13, 3, lit=False)
    s.shape((20, 10), (23, 9), (23, 6), (29, 6), (29, 9), (32, 10), lit=False)
    s.shape((21, 18), (31, 18), (33, 35), (19, 35), lit=False)
    s.box(12, 1, edge, 35, lit=False)
    s.line((13, 35), (13, 2), (edge, 2), (edge, 35))
    if edge > 19:
        s.disc(edge - 3, 20, 1)


@film("doom", frames=9)
def mythos(s: Stage) -> None:
    for index, x in enumerate((8, 24, 40)):
        _tentacle(s, x, s.go(6, (25, 35, 28)[index], -1, 5 + index), 2 * index)


@film("doom")
def gate(s: Stage) -> None:
    """A whirl tears open, and something looks through."""
    size = s.go(4, 23, -1, 7)
    for arm in range(5):
        steps = (step / 10 for step in range(1, 11))
        spiral = [next(circle(24, 18, size * p, 1, arm / 5 + p * 0.6 - s.t / 40)) for p in steps]
        s.line(*((x, 18 + (y - 18) * 0.75) for x, y in spiral), width=2)
    if s.t > 6:
        s.disc(24, 18, s.go(3, 12, 6, 9), 0.7, lit=False)
        _eye(s, 24, 18, s.go(3, 10, 6, 9), s.go(0, 1, 8, 12))


@film("doom")
def reckoning(s: Stage) -> None:
    """A skull rises, and laughs."""
    y = s.go(34, 13, -1, 5)
    s.put(JAW, 24, y + 15 + (abs(s.sway(3, 8, 2)) if s.t > 5 else 0), 2)
    s.put(SKULL, 24, y, 2)
    for x in (16, 31) if s.t > 6 else ():
        s.box(x, y, x + 1, y + 1)


@film("grimoire")
def codex(s: Stage) -> None:
    """A scroll unrolls, and writes itself."""
    half = s.go(1, 18, -1, 5)
    s.box(24 - half, 6, 24 + half, 29)
    for index in range(max(min(2 * (s.t - 4), 18), 0)):
        s.put(RUNES[index * index % 7 % 4], 11 + index % 6 * 5, 10 + index // 6 * 7)
    for x in (22 - half, 26 + half):
        s.box(x - 3, 3, x + 3, 32, lit=False)
        s.box(x - 2, 3, x + 2, 32)
        s.line((x, 0), (x, 35))


@film("clue", frames=30, wide=True)
def won(s: Stage) -> None:
    """The tentacles sink, and the sun comes up."""
    y = s.go(44, 20, 5, 20)
    s.disc(64, y, 10)
    if s.t > 13:
        s.rays(64, y, 14, s.go(15, 24, 13, 22), 16, s.t / 300)
    for index, x in enumerate((12, 38, 88, 116)):
        _tentacle(s, x, s.go(34, 0, index, 10 + index), index)
    for x in (16, 64, 112):
        s.put(TOWN.replace("#", "o"), x, 30)
        s.put(TOWN, x, 31)
    for x, y in ((0, 12), (-12, 7), (-20, 14)) if s.t > 14 else ():
        x, flap = x + 3 * (s.t - 15), s.sway(1, 4, y)
        s.line((x - 3, y - 1 + flap), (x, y), (x + 3, y - 1 + flap))


@film("doom")
def lost(s: Stage) -> None:
    """The town goes under."""
    for index, x in enumerate((5, 42)):
        _tentacle(s, x, s.go(8, 35, -1, 7), 3 * index)
    s.put(TOWN, 24, s.go(31, 42, 5, 13))
    _eye(s, 24, 12, 13, s.go(0, 1, 2, 8))
