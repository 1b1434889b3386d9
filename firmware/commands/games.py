"""`games`."""

import sqlite3
import sys
from argparse import Namespace
from functools import cache

from core.header import Header
from firmware.commands.folders import tower_state
from firmware.games import rules_for
from firmware.host.terminal import printable
from firmware.store import archive, rows


def games(args: Namespace) -> None:
    state_dir = tower_state(args)
    lines, damage = archive.read(state_dir, _lines)
    for line in lines:
        print(printable(line))
    if damage:
        raise damage
    if not lines:
        print(printable(f"No game is stored in {state_dir}."), file=sys.stderr)


def _lines(db: sqlite3.Connection) -> list[str]:
    away, is_known = rows.ids_put_away(rows.read_table(db).preferences), cache(_is_known)
    lines = []
    for game in archive.every_game(db):
        header = game.header.removeprefix("game ")
        shown = header if len(header) <= 60 else f"{header[:57]}..."
        figures = f"{game.id:<4} {game.started!s:<10}  {game.status:<10} {game.moves!s:>4} moves"
        unavailable = game.status != "damaged" and not is_known(game.header)
        notes = "  (unavailable)" * unavailable + "  (put away)" * (game.uid in away)
        lines.append(f"{figures}  {shown}{notes}")
    return lines


def _is_known(header: str) -> bool:
    try:
        rules_for(Header.read(header))
    except Exception:  # a plug-in may raise anything
        return False
    return True
