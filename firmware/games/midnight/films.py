"""Midnight's moving pictures."""

from core.midnight.chief import ROWS
from firmware.games.spooky.figures import CROWN, bat, ghost, moon, tower
from firmware.play import Stage, film


@film("tower")
def opening(s: Stage) -> None:
    """The moon rises, and ghosts steal out from behind the tower."""
    moon(s, 7, s.go(16, 6, -1, 7), 5)
    ghost(s, s.go(24, 40, 4, 9), 13 + s.sway(1, 6), 5)
    ghost(s, s.go(24, 8, 7, 12), 26 + s.sway(1, 6), 5)
    s.box(17, 12, 31, 35, lit=False)
    tower(s, 24)
    s.twinkle(42, 30, 1)


@film("ghost")
def haunting(s: Stage) -> None:
    """Boo!"""
    r = round(s.go(4, 14, 1, 9))
    ghost(s, 24 + s.sway(s.go(16, 0, 0, 9), 9, 6), s.go(7, 15, 0, 9), r, "oh" if r > 8 else "smile")
    if s.t > 8:
        for side in (-1, 1):
            s.line((24 + side * 17, 6), (24 + side * 21, 2))
            s.line((24 + side * 19, 11), (24 + side * 23, 10))


@film("clue")
def omen(s: Stage) -> None:
    """The mist in a crystal ball clears."""
    if s.t > 4:
        ghost(s, 24, 14, round(s.go(3, 7, 4, 9)), "oh")
    for index, y in enumerate((8, 12, 16, 20)):
        if (half := s.go(7, 0, 3 + index % 2, 8)) > 0.5:
            x = 24 + s.sway(3, 6, 3 * index)
            s.line((x - half, y), (x + half, y))
    s.ring(24, 15, 14)
    s.shape((16, 30), (32, 30), (36, 35), (12, 35))
    s.twinkle(5, 8, 6)
    s.twinkle(43, 20, 9)


@film("clock")
def time_gained(s: Stage) -> None:
    """The sand runs upward."""
    sand = s.go(2, 10, 0, 11)
    for way, depth in ((-1, sand), (1, 12)):
        s.line(*((17 + x, 18 + way * y) for x, y in ((-1, 0), (-10, 11), (-10, 15))))
        s.line(*((17 + x, 18 + way * y) for x, y in ((1, 0), (10, 11), (10, 15))))
        s.box(5, 18 + way * 16, 29, 18 + way * 17)
        if way < 0:
            s.shape((17, 17), (17 - depth * 0.75, 16 - depth), (17 + depth * 0.75, 16 - depth))
    s.shape((9, 32), (17, 22 + sand), (25, 32))
    for y in range(20 + -s.t % 3, 31, 3):
        s.line((17, y), (17, y))
    if s.t > 4:
        s.write("+", 39, s.go(28, 14, 4, 10), 3)


@film("clock")
def last_round(s: Stage) -> None:
    """A candle burns down, and eyes open in the dark."""
    top, lean = s.go(17, 26, 0, 13), s.sway(2, 6)
    s.box(20, top, 28, 32)
    s.line((22, top + 1), (22, top + 4), lit=False)
    s.box(14, 34, 34, 35)
    s.disc(24, top - 6, 3)
    s.shape((21, top - 7), (24 + lean, top - 15), (27, top - 7))
    s.line((24, top - 6), (24, top - 4), lit=False)
    for x, y, at in ((7, 9, 4), (40, 14, 7), (8, 25, 10)):
        if s.t >= at:
            s.put(".##...##. ####.#### ##oo.##oo .##...##." if s.t > at else "####.####", x, y)


@film("ghost")
def lost(s: Stage) -> None:
    """The ghosts have the tower tonight, and are merry about it."""
    tower(s, 10)
    bat(s, s.go(20, 42, 0, 13), 3)
    ghost(s, 34, 22 - abs(s.sway(4, 10)), 9, "grin")


# The trail. The star is the building that was asked about, then those of which the answer speaks.

_FLAMES = (
    "...#... ..##... ..###.# .###### ####### ###.### .#...#.",
    "...#... ...##.. #.###.. ######. ####### ###.### .#...#.",
)
_FLAKES = (
    "...#... .#.#.#. ..#.#.. ##.#.## ..#.#.. .#.#.#. ...#...",
    "....... .#.#.#. ..###.. .##.##. ..###.. .#.#.#. .......",
)


def _town(s: Stage, sprites: tuple[str, str]) -> None:
    """The answer spreads from the building that was asked about."""
    asked, *near = map(int, (s.star or "6 2 5 7 10").split())
    for row, buildings in enumerate(ROWS):
        for column, building in enumerate(buildings):
            x, y = 6 + 12 * column, 6 + 12 * row
            if building == asked:
                s.write(str(building), x, y + 1)
                if s.t < 3:
                    s.ring(x, y, 7 + 3 * s.t)
            elif building in near and s.t > 2:
                s.put(sprites[s.t // 2 % 2], x, y)
            else:
                s.box(x - 1, y - 1, x, y)


@film("clue")
def hot(s: Stage) -> None:
    _town(s, _FLAMES)


@film("clue")
def cold(s: Stage) -> None:
    _town(s, _FLAKES)


@film("clue")
def door(s: Stage) -> None:
    """After the knocks, it swings open on the dark."""
    s.box(12, 1, 36, 35)
    s.box(14, 3, 34, 35, lit=False)
    edge, slant = s.go(33, 19, 5, 12), s.go(0, 4, 5, 12)
    s.shape((15, 4), (edge, 4 + slant), (edge, 35 - slant), (15, 35))
    s.disc(edge - 3, 20, 1, lit=False)
    for at, y in ((0, 12), (2, 20)):
        s.twinkle(42, y, at)


# The chiefs


@film("ghost")
def sleeper(s: Stage) -> None:
    """In a nightcap, he snores."""
    y = 21 + round(s.sway(1, 14))
    ghost(s, 17, y, 10, "oh")
    for x in (13, 21):
        s.box(x - 2, y - 5, x + 2, y + 1)
        s.put("o...o .ooo.", x, y)
    s.shape((8, y - 8), (14, y - 18), (4, y - 17), (16, y - 20), (26, y - 8))
    s.line((7, y - 7), (27, y - 7), lit=False)
    s.disc(3, y - 15, 2)
    for index, (x, top) in enumerate(((34, 19), (39, 12), (44, 5))):
        if s.t > 3 * index:
            s.write("zZZ"[index], x, top)


@film("ghost")
def dragon(s: Stage) -> None:
    """He has flames for hair, and an eye patch."""
    for index, x in enumerate((17, 24, 31)):
        s.shape((x - 4, 16), (x + s.sway(2, 5, index), 1 + 3 * abs(index - 1)), (x + 4, 16))
    ghost(s, 24, 22, 10, "grin")
    s.disc(28, 20, 3, lit=False)
    s.line((17, 14), (34, 23), lit=False)
    for x in (4, 43):
        s.put(_FLAMES[s.t // 2 % 2], x, 32)


@film("ghost")
def knitter(s: Stage) -> None:
    """Her scarf grows and grows."""
    s.disc(15, 5, 4)
    s.line((7, 1), (23, 6))
    ghost(s, 15, 19, 10)
    for x in (11, 19):
        s.ring(x, 17, 4, lit=False)
    end = round(s.go(30, 47, 0, 12))
    s.box(4, 26, end, 31, lit=False)
    for x in range(4, end, 4):
        s.box(x, 27, x + 2, 30)
    s.disc(40, 14, 4)
    s.line((37, 12), (43, 15), lit=False)
    s.line((40, 18), (end, 26))


@film("ghost")
def frost(s: Stage) -> None:
    """She wears icicles, and it snows."""
    for x, top in ((16, 6), (20, 3), (24, 0), (28, 3), (32, 6)):
        s.shape((x - 1, 14), (x, top), (x + 1, 14))
    ghost(s, 24 + s.t % 2, 22, 10)
    for x, lead in ((4, 0), (43, 11), (5, 19), (44, 28)):
        s.put(_FLAKES[0], x, (2 * s.t + lead) % 36)


@film("ghost")
def runner(s: Stage) -> None:
    """He skids in, in a headband, with lightning behind him."""
    x = round(s.go(8, 33, 0, 6))
    s.line((x - 32, 22), (x - 24, 14), (x - 22, 24), (x - 14, 16), width=2)
    for y in (8, 30):
        s.line((x - 28 + s.t % 3, y), (x - 14, y))
    ghost(s, x, 19, 10, "grin", look=2)
    s.line((x - 9, 13), (x + 9, 13), lit=False)
    s.line((x - 9, 13), (x - 15, 11 + s.sway(2, 4)))


@film("ghost")
def liar(s: Stage) -> None:
    """Under his top hat, his nose grows."""
    ghost(s, 16, 23, 10)
    s.box(10, 1, 22, 11)
    s.line((10, 9), (22, 9), lit=False)
    s.box(5, 12, 27, 13)
    s.line((5, 14), (27, 14), lit=False)
    tip = s.go(22, 46, 2, 11)
    s.box(17, 23, tip + 1, 26, lit=False)
    s.box(16, 24, tip, 25)


@film("ghost")
def couple(s: Stage) -> None:
    """They dance, in their crowns."""
    for x, lead in ((12, 0), (36, 4)):
        y = 21 + round(s.sway(2, 8, lead))
        ghost(s, x, y, 8, look=1 if lead == 0 else -1)
        s.put(CROWN, x, y - 11)
    s.twinkle(24, 5, 5)
