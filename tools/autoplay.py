"""Simulated people at the keys of a mock tower."""

from collections.abc import Iterator
from random import Random
from typing import Any

from core.game import Move, Rules
from core.position import Position
from drivers.keys import KEYS
from firmware.testing.player import Player, answer_prompt
from firmware.testing.player import keys_to as keys_to

READER_LINES = ("ROLL 3 5", "ROLL 6 6", "Dice: 2", "ROLL 7 1", "ROLL 1 2 3", "UNSURE", "Rolling...")


def casual_move(position: Position[Any], random: Random) -> Move:
    """Chance by its odds, and a player's move as `casual` makes it."""
    if chances := position.rules.chances(position.state):
        return random.choices(list(chances), list(chances.values()))[0]
    return casual(position.rules, position.state, random)


def casual(rules: Rules[Any], state: Any, random: Random) -> Move:
    """In Spooky Tower, a family's play: no plan, and a liking for ghosts."""
    legal = rules.legal(state)
    # Squared, so that the obvious move is made most of the time.
    return random.choices(legal, [_appeal(state, move) ** 2 for move in legal])[0]


def _appeal(state: Any, move: Move) -> float:
    match move.split():
        case ["flip", value]:
            return float(state.house.cards[int(value) - 1] * (6 if int(value) > 6 else 1))
        case ["take", value]:
            return 3 if int(value) > 6 else 1
        case ["reroll"]:
            return 0.4
        case _:
            return 1


def decision(player: Player, random: Random, reader: bool = False) -> Iterator[str]:
    return answer_prompt(player, random, reader, casual_move)


def whole_game(player: Player, random: Random, reader: bool = False) -> Iterator[str]:
    while not player.keeper.position.over:
        yield from decision(player, random, reader)


def finish(player: Player, seed: int = 0, reader: bool = False) -> list[dict[str, Any]]:
    """Play to the end, and return each answer."""
    return [player.press(line) for line in whole_game(player, Random(seed), reader)]


def random_input(random: Random) -> str:
    """Any key or reader's line: enough `ok` and numbers to get deep into games and menus."""
    if random.random() < 0.06:
        return random.choice(READER_LINES)
    return random.choices(KEYS, [4, 4, 4, 3, 3, 3, 2, 1.5, 4])[0]
