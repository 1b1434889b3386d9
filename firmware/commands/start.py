"""The first moments of `run`: a sign of life, while the rest of the program loads."""

import gc
from argparse import Namespace

from drivers.display.controller import PAGES, WIDTH
from firmware.commands.folders import tower_folder
from firmware.host import systemd

# No words, since the players' language is in the store. Each dot becomes a square of pixels.
TOWER = """\
.......##.......
......####......
.....######.....
....########....
...##########...
....#......#....
....#..#...#....
....#..#...#....
....#..###.#....
....#......#....
....########....
....########....
....###..###....
....###..###....
"""
DOT = 4


def start(args: Namespace) -> None:
    systemd.log_where_killed()
    # Starting makes many objects and no garbage, so collecting meanwhile is time lost.
    gc.disable()
    try:
        if systemd.booting():
            show_sign_of_life(args)
        from firmware.commands.run import run

        run(args)
    finally:
        gc.enable()


def show_sign_of_life(args: Namespace) -> None:
    from drivers.display.oled import oled_for
    from firmware.settings import salvage_settings

    panel = salvage_settings(args.config, tower_folder(args)).display
    if panel.fitted:
        display = oled_for(panel)
        display.show(waiting_frame())
        display.let_go()


def waiting_frame(done: float = 0) -> bytes:
    """The tower, over a bar for the share of some long work that is done."""
    rows, columns = TOWER.split(), [0] * WIDTH
    left = (WIDTH - DOT * len(rows[0])) // 2
    for y, row in enumerate(rows, 1):
        for x in range(DOT * len(row)):
            columns[left + x] |= (row[x // DOT] == "#") * (2**DOT - 1) << DOT * y
    for x in range(round(done * WIDTH)):
        columns[x] |= 0b11 << 8 * PAGES - 2
    return bytes(column >> 8 * page & 0xFF for page in range(PAGES) for column in columns)
