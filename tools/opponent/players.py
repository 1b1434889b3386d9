"""Everybody whom the benchmark can seat, and a game between them."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from core.game import Move
from core.position import Position
from core.spooky.rules import Spooky
from core.spooky.state import State
from firmware.opponent import LEVELS
from firmware.opponent.choice import choose
from tools.autoplay import casual
from tools.opponent.rival import rival_move

Player = Callable[[Spooky, State, Random], Move]


def _random(rules: Spooky, state: State, random: Random) -> Move:
    return random.choice(rules.legal(state))


def _level(level: str, rules: Spooky, state: State, random: Random) -> Move:
    return choose(rules, state, level)


PLAYERS: dict[str, Player] = {
    "random": _random,
    "casual": casual,
    "rival": lambda rules, state, _: rival_move(rules, state),
    **{level: partial(_level, level) for level in LEVELS},
}


def play(rules: Spooky, seats: Sequence[Player], random: Random) -> Position[State]:
    """A whole game."""
    position = Position.start(rules)
    while not position.over:
        state = position.state
        if chances := rules.chances(state):
            move = random.choices(list(chances), list(chances.values()))[0]
        else:
            move = seats[state.player - 1](rules, state, random)
        position = position.play(move)
    return position
