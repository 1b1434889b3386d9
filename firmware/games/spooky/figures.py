"""The cast and the props of Spooky Tower's moving pictures."""

from firmware.play import Stage, circle

PET = """
..###..........###..
.#####.######.#####.
.####o########o####.
####o##########o####
####o#oo####oo#o####
####o#oo####oo#o####
.##o############o##.
...#####oooo#####...
...######oo######...
...###o##oo##o###...
...####oo##oo####...
...##############...
...oooooooooooooo...
...######oo######...
..################..
..################..
..###.###..###.###..
..##...#....#...##..
"""
HEART = ".##.##. ####### ####### .#####. ..###.. ...#..."
STAR = "...#... ..###.. ####### .#####. .##.##. .#...#."
CROWN = """
##.....###.....##
##.....###.....##
.#......#......#.
.##....###....##.
.###..#####..###.
.###############.
.###o###o###o###.
.###############.
.ooooooooooooooo.
"""
BATS = (
    "#...#.#...# ##..###..## ########### .#########. ...#.#.#...",
    "....#.#.... ...#####... .#########. ####.#.#### #.#.....#.#",
)
GLOVE = """
.......oooooooo..
...oooo########oo
.oo##############
o################
o####oo##########
.oooo############
.o###############
.o###oo##########
..ooo############
..o##############
...oooo########oo
.......oooooooo..
"""
# The amulet's three fragments, about its centre, and which way each flies.
SHARDS = (
    (((-6, -10), (0, -10), (-2, -5), (1, -1), (-7, 4), (-13, -3)), (-1, -0.4)),
    (((0, -10), (6, -10), (13, -3), (7, 4), (1, -1), (-2, -5)), (1, -0.4)),
    (((-7, 4), (1, -1), (7, 4), (0, 12)), (0, 0.8)),
)


def ghost(s: Stage, x: float, y: float, r: int = 9, mouth: str = "smile", look: int = 0) -> None:
    """Its head has the radius r, and its hem ripples. The mouth is "smile", "oh" or "grin"."""
    x, y = round(x), round(y)
    for size, lit in ((r + 1, False), (r, True)):  # a black edge parts it from what is behind
        s.disc(x, y, size, lit=lit)
        s.box(x - size, y, x + size, y + size, lit)
    for across in range(-r, r + 1):
        wave = r / 6 + s.sway(r / 6, 8, across * 12 / r)
        s.line((x + across, y + r), (x + across, y + r + wave))
    for side in (-1, 1):
        hand = x + side * r * 1.4, y + r * 0.2 + s.sway(r * 0.3, 8, 2 * side)
        s.shape((x + side * r, y + r * 0.2), hand, (x + side * r, y + r * 0.7))
        _eye(s, x + look + side * round(r * 0.4), y - round(r * 0.15), r)
    _mouth(s, x + look, y + round(r * 0.5), r, mouth)


def _eye(s: Stage, x: int, y: int, r: int) -> None:
    if r < 7:
        s.box(x, y - 1, x, y, lit=False)
    elif r < 11:
        s.put(".o. ooo o#o ooo .o." if r > 8 else "oo oo oo", x, y)
    else:
        s.disc(x, y, r / 5, 1.5, lit=False)
        s.box(x, y - 1, x + 1, y)


def _mouth(s: Stage, x: int, y: int, r: int, mouth: str) -> None:
    if r < 7:
        s.line((x - 1, y), (x + 1, y), lit=False)
    elif mouth == "oh":
        s.disc(x, y + 1, r / 5, 1.2, lit=False)
    else:
        s.put("ooooooo .ooooo. ..ooo.." if mouth == "grin" else "o...o .ooo.", x, y + 1)


def shard(s: Stage, which: int, x: float, y: float) -> None:
    """Placed by the centre of the whole amulet."""
    s.shape(*((x + across, y + down) for across, down in SHARDS[which][0]))


def amulet(s: Stage, x: float, y: float, apart: float = 0) -> None:
    for which, (_, (across, down)) in enumerate(SHARDS):
        shard(s, which, x + across * apart, y + down * apart)
    if not apart:
        s.line((x - 12, y - 3), (x + 12, y - 3), lit=False)
        for side in (-1, 1):
            s.line((x + side * 2, y - 10), (x + side * 5, y - 3), (x, y + 10), lit=False)


def shutter(s: Stage, opening: float) -> None:
    """A camera's lens over the whole stage, with six blades that leave so much open."""
    turn = opening / 200
    corners = list(circle(24, 18, opening, 6, turn))
    beyond = list(circle(24, 18, 60, 6, turn))
    rim = list(circle(24, 18, 16, 6, turn + 0.22 - opening / 75))
    for n in range(6):
        s.shape(corners[n - 1], corners[n], beyond[n], beyond[n - 1], lit=False)
    for n in range(6):
        s.line(corners[n - 1], corners[n], rim[n])
    s.ring(24, 18, 17, 2)


def viewfinder(s: Stage) -> None:
    for x, inward in ((1, 5), (46, -5)):
        for y, down in ((1, 5), (34, -5)):
            s.line((x + inward, y), (x, y), (x, y + down))


def bat(s: Stage, x: float, y: float) -> None:
    s.put(BATS[s.t // 2 % 2], x, y)


def tower(s: Stage, x: float) -> None:
    s.shape((x - 9, 12), (x, 0), (x + 9, 12))
    s.box(x - 6, 14, x + 6, 35)
    s.disc(x, 20, 4, lit=False)
    s.line((x, 17), (x, 20), (x + 2, 20))
    s.box(x - 1, 30, x + 1, 35, lit=False)


def moon(s: Stage, x: float, y: float, r: int) -> None:
    s.disc(x, y, r)
    s.disc(x + r * 0.6, y - r * 0.3, r * 0.85, lit=False)


def fireworks(s: Stage, *places: tuple[int, int]) -> None:
    """Each rises and bursts in its turn, over and over."""
    for index, (x, y) in enumerate(places):
        age = (s.t + 5 * index) % 13
        if age < 3:
            s.line((x, 35 - (35 - y) * age / 3), (x, 38 - (35 - y) * age / 3))
        elif age < 10:
            far = (3, 6, 8, 10, 11, 12, 12)[age - 3]
            s.rays(x, y + age // 7, min(far, 1.8 * (age - 3)), far, 10)
