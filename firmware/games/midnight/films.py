"""Midnight's moving pictures."""

from firmware.games.spooky.figures import bat, ghost, moon, tower
from firmware.picture.film import Stage, film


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
