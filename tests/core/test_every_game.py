"""Our games, through the suite that every game must pass."""

from importlib import import_module
from random import Random

from firmware.games import GAMES
from firmware.testing import suite
from tools.autoplay import casual_move

HEADERS = {
    "spooky": ["players=2", "players=3", "players=4", "players=3 goals=6,3,4 first=2"],
    "midnight": [
        *(f"players={night % 4 + 1} night={night}" for night in range(1, 8)),
        *("players=1 level=easy", "players=3 level=normal", "players=4 level=hard"),
    ],
    "clock": [f"players={n}" for n in (2, 3, 4)],
    "arkham": [
        "players=1 scenario=azathoth",
        "players=3 scenario=tyrants",
        "players=2 scenario=umordhoth depth=guided",
        "players=6 scenario=dead depth=guided",
        "players=3 scenario=veil edition=2 difficulty=story",
        "players=2 scenario=ithaqua depth=guided setup=yes edition=2",
    ],
}


def random_game(game, seed):
    random = Random(seed)
    return suite.random_game(f"{game} {random.choice(HEADERS[game])}", random)


# One class of tests for each game.
for game in GAMES:
    globals()[f"Test{game.capitalize()}"] = type(
        game,
        (suite.GameSuite,),
        {
            "HEADERS": [f"{game} {keys}" for keys in HEADERS[game]],
            "conserved": staticmethod(import_module(f"tests.core.{game}.conserved").conserved),
            "pick": staticmethod(casual_move),
        },
    )
