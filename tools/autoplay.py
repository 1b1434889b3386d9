"""Simulated people at the keys of a mock tower."""

from collections.abc import Iterator
from random import Random
from typing import Any

from core.game import Move, Rules
from core.position import Position
from drivers.keys import KEYS
from firmware.play import Choice, Screen
from tools.player import Player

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
    """The lines that answer the prompt. Each must be sent before the next is asked for."""
    screen = player.tower.navigator.shown.screen
    if screen.throw and (reader or screen.throw.by_keys):
        faces = random.choices("123456", k=screen.throw.dice)
        yield from [f"ROLL {' '.join(faces)}"] if reader else faces
        return
    move = casual_move(player.table.position, random)
    if not _leads_to(screen, move):
        offered = {choice.move for choice in (*screen.choices, screen.ok) if choice and choice.move}
        move = random.choice(sorted(offered))
    yield from keys_to(player, move)


def keys_to(player: Player, move: Move) -> Iterator[str]:
    """Through further pages and second questions. Each must be sent before the next is asked."""
    while True:
        keys = player.tower.navigator.shown.keys
        if key := next((key for key, choice in keys.items() if choice.move == move), None):
            yield key
            return
        opening = (key for key in "123456" if key in keys and _opens_on(keys[key], move))
        yield next(opening, "ok")


def _leads_to(screen: Screen, move: Move, depth: int = 2) -> bool:
    choices = [choice for choice in (*screen.choices, screen.ok) if choice]
    return any(choice.move == move for choice in choices) or (
        depth > 0 and any(_opens_on(choice, move, depth - 1) for choice in choices)
    )


def _opens_on(choice: Choice, move: Move, depth: int = 1) -> bool:
    return bool(choice.opens and not choice.does and _leads_to(choice.opens(), move, depth))


def whole_game(player: Player, random: Random, reader: bool = False) -> Iterator[str]:
    while not player.table.position.over:
        yield from decision(player, random, reader)


def finish(player: Player, seed: int = 0, reader: bool = False) -> list[dict[str, Any]]:
    """Play to the end, and return each answer."""
    return [player.press(line) for line in whole_game(player, Random(seed), reader)]


def random_input(random: Random) -> str:
    """Any key or reader's line: enough `ok` and numbers to get deep into games and menus."""
    if random.random() < 0.06:
        return random.choice(READER_LINES)
    return random.choices(KEYS, [4, 4, 4, 3, 3, 3, 2, 1.5, 4])[0]
