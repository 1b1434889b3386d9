"""`games`."""

import sys
from argparse import Namespace

from firmware.commands.folders import tower_state
from firmware.host.terminal import printable
from firmware.store import archive


def games(args: Namespace) -> None:
    state_dir = tower_state(args)
    entries, damage = archive.read(state_dir, archive.entries)
    for game in entries:
        header = game.header.removeprefix("game ")
        shown = header if len(header) <= 60 else f"{header[:57]}..."
        figures = f"{game.id:<4} {game.started!s:<10}  {game.status:<10} {game.moves!s:>4} moves"
        print(printable(f"{figures}  {shown}"))
    if damage:
        raise damage
    if not entries:
        print(printable(f"No game is stored in {state_dir}."), file=sys.stderr)
