"""Positions for the opponent's tests."""

from functools import cache
from random import Random

from core.position import Position
from core.spooky.corrections import allowed
from core.spooky.seating import seat_moves
from tools.opponent.boxes import owners_keys, rules_for
from tools.opponent.players import PLAYERS, play


def table(*moves, players=2, **keys):
    position = Position.start(rules_for(players, keys))
    for move in moves:
        position = position.play(move)
    return position


@cache
def game(seed, player="gentle"):
    """A whole game. Seeds go through 2, 3 and 4 players, and odd ones have an owner's box."""
    random = Random(seed)
    rules = rules_for(2 + seed % 3, owners_keys(random) if seed % 2 else None)
    return play(rules, [PLAYERS[player]] * rules.players, random)


def choices(position):
    return [step for step in position.since(0) if step.ask in ("action", "effect")]


def corrected(position, random):
    """The position after one correction of any kind, or after somebody has come or gone."""
    if not position.over and random.random() < 0.2:
        return position.play(random.choice(seat_moves(position.state)))
    player, value = random.choice(position.state.seats), random.randint(1, 12)
    what, *where = random.choice(
        [(what,) for what in ("clock", "park", "grimoire")]
        + [(what, player) for what in ("ghosts", "pets", "clues", "amulets", "token", "goal")]
        + [("town", value), ("cards", player, value)] * 3
    )
    number = random.choice(allowed(position.rules.box, position.state, what, *where))
    return position.play(" ".join(map(str, ["fix", what, *where, number])))
