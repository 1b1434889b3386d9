"""`games`."""

import sys
from argparse import Namespace

from firmware.commands.folders import tower_state
from firmware.store import archive


def games(args: Namespace) -> None:
    state_dir, found = tower_state(args), False
    with archive.reading(state_dir) as db:
        for game in archive.entries(db):
            header = str(game.header).removeprefix("game ")
            shown = header if len(header) <= 60 else f"{header[:57]}..."
            print(f"{game.id:<4} {game.started}  {game.status:<10} {game.moves:>4} moves  {shown}")
            found = True
    if not found:
        print(f"No game is stored in {state_dir}.", file=sys.stderr)
