"""Spooky Tower's moving pictures."""

from firmware.games.spooky.figures import (
    CROWN,
    GLOVE,
    HEART,
    PET,
    STAR,
    amulet,
    bat,
    fireworks,
    ghost,
    shard,
    shutter,
    viewfinder,
)
from firmware.play import ICONS, Stage, circle, film


@film("amulet")
def opening(s: Stage) -> None:
    """The amulet trembles and breaks, and lets a ghost out."""
    if s.t < 5:
        amulet(s, 24 + (s.sway(1, 2, 0.5) if s.t > 1 else 0), 17)
        s.twinkle(40, 6, 0)
    else:
        amulet(s, 24, 17, s.go(2, 32, 5, 12))
    if s.t > 6:
        ghost(s, 24, 16, round(s.go(3, 11, 6, 11)), "grin")


@film("ghost")
def capture(s: Stage) -> None:
    """A ghost drifts into the viewfinder, and is caught on a photograph."""
    if s.t < 5:
        ghost(s, s.go(10, 24, -1, 3), 16 + s.sway(1, 5), 10, look=2 if s.t < 2 else 0)
        viewfinder(s)
    else:
        s.box(8, 0, 40, 35)
        s.box(10, 2, 38, 29, lit=False)
        ghost(s, 24, 14, 9, "oh")
        for x, y, at in ((3, 8, 7), (44, 24, 8), (44, 6, 10), (3, 28, 10)):
            s.twinkle(x, y, at)
    if 3 <= s.t <= 6:
        shutter(s, (12, 5, 1, 10)[s.t - 3])


@film("pet")
def pet(s: Stage) -> None:
    x, y = s.go(-2, 19, -1, 6), 25 - abs(s.sway(7 if s.t < 8 else 2, 8))
    s.line((x + 8, y + 6), (x + 12, y + 4), (x + 13 + s.sway(2, 4), y - 1), width=2)
    s.put(PET, x, y)
    if s.t > 5:
        s.put(HEART, 39, s.go(16, 7, 5, 11), 2 if s.t > 7 else 1)


@film("pet")
def theft(s: Stage) -> None:
    """A glove creeps up on a pet, and whisks it away."""
    pull = s.go(0, 52, 7, 11)
    s.put(PET, 14 + pull, 22)
    x = s.go(52, 30, -1, 6) + pull
    s.box(x + 10, 17, 99, 26)
    s.put(GLOVE, x, 22)
    if 4 < s.t < 9:
        s.write("!", 14 + pull, 6)
    if s.t > 8:
        for y, lag in ((15, 0), (22, 6), (29, 2)):
            s.line((pull - 26 - lag, y), (pull - 12 - lag, y))
    if s.t > 10:
        s.write("?", 12, 18, 2)


@film("amulet")
def fragment(s: Stage) -> None:
    if s.t > 5:
        s.rays(24, 17, s.go(14, 19, 5, 12), s.go(17, 23, 5, 10), 12)
    amulet(s, 24, s.go(-6, 17, -1, 5) - 2 * (s.t == 6))
    s.twinkle(41, 5, 8)
    s.twinkle(5, 29, 10)


@film("grimoire")
def grimoire(s: Stage) -> None:
    """The book opens, a leaf turns, and magic rises."""
    _leaf(s, 1)
    _leaf(s, s.go(1, -1, 0, 4), cover=s.t < 2)
    if 4 < s.t < 9:
        _leaf(s, s.go(1, -1, 4, 9))
    s.line((24, 17), (24, 34), lit=False)
    for index, x in enumerate((14, 33, 22, 40, 7, 29, 17)):
        s.twinkle(x, 11 - 2 * (s.t - 3 - index), 3 + index)


def _leaf(s: Stage, reach: float, cover: bool = False) -> None:
    """1 lies to the right, and -1 to the left."""
    x, lift = 24 + 20 * reach, 2 + 9 * (1 - reach * reach)
    corners = (24, 18), (x, 18 - lift), (x, 34 - lift), (24, 34)
    s.shape(*corners)
    if abs(reach) < 1:
        s.line(*corners, lit=False)
    if cover:
        s.disc((24 + x) / 2, 26 - lift / 2, 4, lit=False)
    elif abs(reach) > 0.5:
        for y in (22, 26, 30):
            s.line((24 + 4 * reach, y), (24 + 16 * reach, y - lift * 0.7), lit=False)


@film("clock", frames=9)
def bell(s: Stage) -> None:
    lean = s.sway(0.3, 8)
    side = ((2, 3), (6, 5), (8, 10), (9, 19), (13, 25), (13, 26))
    body = [*side, *((-across, down) for across, down in reversed(side))]
    s.disc(24 - lean * 10, 30, 3)
    s.shape(*((24 + x + y * lean, 1 + y - x * lean) for x, y in body))
    s.line((15 + 22 * lean, 23 + 9 * lean), (33 + 22 * lean, 23 - 9 * lean), lit=False)
    s.ring(24, 2, 2)
    if abs(lean) > 0.1:
        for way, y in ((-1, 9), (1, 9)):
            s.line((24 + way * 17, y - 4), (24 + way * 20, y), (24 + way * 21, y + 4))


@film("clock")
def midnight(s: Stage) -> None:
    """The hand comes up to twelve, and startles the bats."""
    x = 24 + (s.sway(1, 2, 0.5) if 5 < s.t < 9 else 0)
    s.ring(x, 18, 15, 2)
    s.rays(x, 18, 11, 12, 12)
    s.line((x, 18), *circle(x, 18, 10, 1, s.go(-0.45, 0, -1, 5)), width=2)
    s.disc(x, 18, 2)
    if s.t > 5:
        for side in (-1, 1):
            bat(s, 24 + side * s.go(14, 19, 5, 9), s.go(18, 2, 5, 13))
            bat(s, 24 + side * s.go(12, 20, 6, 12), s.go(34, 28, 6, 13))


@film("ghost")
def match_point(s: Stage) -> None:
    """Only one more: the last ghost looks about and trembles, or the cue's star does."""
    x = 14 + s.sway(0.6, 2, 0.5)
    s.write("1", 39, 19 - abs(s.sway(4, 10)), 3)
    if s.star:
        s.write(s.star, x, 18, 3)
    else:
        ghost(s, x, 17, 9, "oh", (-2, 2)[s.t // 4 % 2])
        _snap(s)


@film("ghost")
def leader(s: Stage) -> None:
    ghost(s, 24, 22 + (s.t == 7), 10, "grin" if s.t > 6 else "oh")
    s.put(CROWN, 24, s.go(-4, 9, 2, 7) + (s.t == 7))
    for x, y, at in ((7, 8, 7), (41, 5, 8), (43, 16, 10)):
        s.twinkle(x, y, at)
    _snap(s)


@film("ghost")
def comeback(s: Stage) -> None:
    """One from far behind streaks past the others."""
    for start in (30, 46):
        ghost(s, start - s.go(0, 22, 3, 13), 6, 4)
    x = s.go(2, 34, 2, 10)
    ghost(s, x, 23, 9, "grin", 2)
    for y, lag in ((17, 0), (22, 5), (27, 1), (32, 4)):
        s.line((x - 28 - lag + s.t % 2, y), (x - 14 - lag, y))
    _snap(s)


def _snap(s: Stage) -> None:
    """News of the race comes with a capture, and so opens with its shutter."""
    if s.t < 3:
        shutter(s, (2, 7, 13)[s.t])


@film("flip")
def chain(s: Stage) -> None:
    """Cards turn over, each setting off the next."""
    for index in range(3):
        turn = s.go(-1, 1, 3 * index - 1, 3 * index + 3)
        x, y, half = 8 + 16 * index, 23 - 8 * (1 - turn * turn), 7 * abs(turn)
        s.box(x - half, y - 11, x + half, y + 11)
        if turn > 0.4:
            s.box(x - half + 1, y - 10, x + half - 1, y + 10, lit=False)
        if turn == 1:
            for place in range(-index, index + 1, 2):
                s.put(STAR, x, y + 3.4 * place)
        s.twinkle(x, 5, 3 * index + 3)


@film("ghost", frames=40, wide=True)
def win(s: Stage) -> None:
    """The winner is crowned, and the ghosts dance."""
    fireworks(s, (10, 12), (118, 11), (38, 9), (91, 10))
    for index, x in enumerate((18, 38, 90, 110)):
        ghost(s, x, s.go(48, 26, index, index + 7) - abs(s.sway(4, 12, 3 * index)), 7, "grin")
    _crowned(s, 0)


@film("amulet", frames=40, wide=True)
def amulet_win(s: Stage) -> None:
    """The fragments fly together, and the amulet shines for the winner."""
    if s.t < 9:
        apart = s.go(50, 0, -1, 9)
        for which, (across, down) in enumerate(((-1, 0), (1, 0), (0, 0.4))):
            shard(s, which, 64 + across * apart, 17 + down * apart)
        return
    x = s.go(64, 27, 16, 22)
    s.rays(x, 17, 16, s.go(17, 25, 8, 12), 12, s.t / 150)
    amulet(s, x, 17)
    if s.t > 19:
        fireworks(s, (92, 12), (114, 22), (112, 11))
        _crowned(s, 21)


def _crowned(s: Stage, at: int) -> None:
    hop = abs(s.sway(2, 10)) if s.t > at + 10 else 0
    s.write(s.star or ICONS["tower"], 64, s.go(46, 24, at - 2, at + 4) - hop, 3)
    s.put(CROWN, 64, s.go(-6, 6, at + 4, at + 9) - hop)
