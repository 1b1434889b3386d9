"""Random inputs through the loop, menus included: python -m tools.bench.soak [INPUTS]"""

import gc
import logging
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from firmware.testing.player import Player, playing
from tools.autoplay import random_input


class Bugs(logging.Handler):
    """The tower survives a bug by logging it, so that is where to look for one."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[1]:
            raise AssertionError(record.getMessage()) from record.exc_info[1]


def soak(player: Player, inputs: int, seed: int = 1) -> Iterator[str]:
    """Yields the game on the table after each input. Raises at the first bug."""
    random, bugs = Random(seed), Bugs()
    logging.getLogger().addHandler(bugs)
    try:
        for _ in range(inputs):
            player.press(random_input(random))
            if random.random() < 0.01:
                player.wait(11)
            game = player.keeper.now.game
            yield game.position.rules.header.game if game else "none"
    finally:
        logging.getLogger().removeHandler(bugs)


def megabytes() -> float:
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4 / 1024


def main(inputs: int) -> None:
    games: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder, playing(Path(folder)) as player:
        for done, game in enumerate(soak(player, inputs), 1):
            games[game] += 1
            if done % (inputs // 10) == 0:
                print(f"{done:>7} inputs: {megabytes():.1f} MB", flush=True)
    print(f"Nothing raised. Inputs by game: {dict(games)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
