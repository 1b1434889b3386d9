"""Looks ahead through core's rules, where it is most likely to matter, within a budget.

Chance is averaged, each player makes their own best move, and the network judges the leaves.
"""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from math import log
from operator import mul

from core.dice import ROLLS
from core.game import Move
from core.spooky.rules import Spooky
from core.spooky.state import State
from firmware.opponent.network import Chances, network_for

# A move that seems this much worse than the best, in log odds, gets half the attention.
DOUBT = 0.04
# The attention that each round shares out among the lines. A state that gets 1 is opened.
ROUNDS = (4, 8, 16, 32, 64, 128)
# A roll has many branches and hides few surprises, so it needs more.
ROLL_COST = 8
THROWS = [(tuple(map(int, roll.split()[1:])), ways / 36) for roll, ways in ROLLS.items()]


class Node:
    """A state, what it seems worth and, once it is opened, what may follow."""

    __slots__ = ("branches", "chances", "state")

    def __init__(self, state: State, chances: Chances) -> None:
        self.state = state
        self.chances = chances
        # How likely each thing is that chance may bring, and what the player then picks from.
        self.branches: list[tuple[float, list[Node]]] = []


class Search:
    """One decision's work. The budget counts moves tried: 0 looks one move ahead."""

    def __init__(self, rules: Spooky, budget: int) -> None:
        self._rules = rules
        self._left = budget
        self._nodes: dict[State, Node] = {}

    def worths(self, state: State, moves: Iterable[Move] = ()) -> dict[Move, float]:
        """The player's chance of winning after each of the moves, by default all that are legal."""
        options = {move: self._after(state, move) for move in moves or self._rules.legal(state)}
        player = state.player - 1
        for attention in self._rounds():
            shares = _attention(list(options.values()), player)
            # The favourite needs no closer look than its nearest rival.
            most = sorted([0.0, *shares])[-2]
            for node, share in zip(options.values(), shares, strict=True):
                self._deepen(node, attention * min(share, most))
        return {move: node.chances[player] for move, node in options.items()}

    def worth(self, state: State, move: Move) -> float:
        """The same for one move, with the whole budget spent on it."""
        node = self._after(state, move)
        for attention in self._rounds():
            self._deepen(node, attention)
        return node.chances[state.player - 1]

    def _rounds(self) -> Iterator[int]:
        return takewhile(lambda _: self._left > 0, ROUNDS)

    def _deepen(self, node: Node, attention: float) -> None:
        if attention < (1 if node.state.acted else ROLL_COST) or node.state.winner:
            return
        if not node.branches:
            if self._left <= 0:
                return
            node.branches = self._branches(node.state)
        for child, share in _shares(node).items():
            self._deepen(child, attention * share)
        node.chances = _backed_up(node)

    def _branches(self, state: State) -> list[tuple[float, list[Node]]]:
        if not state.acted:
            return self._throws(state)
        if photos := self._rules.chances(state):
            total = sum(photos.values())
            return [(ways / total, [self._after(state, move)]) for move, ways in photos.items()]
        return [(1.0, [self._after(state, move) for move in self._rules.legal(state)])]

    def _throws(self, state: State) -> list[tuple[float, list[Node]]]:
        # What a move does is the same whichever roll allowed it.
        tried: dict[Move, Node] = {}
        branches = []
        self._left -= len(THROWS) // 2
        for dice, chance in THROWS:
            rolled = state._replace(dice=dice)
            moves = self._rules.legal(rolled)
            tried |= {move: self._after(rolled, move) for move in moves if move not in tried}
            branches.append((chance, [tried[move] for move in moves]))
        return branches

    def _after(self, state: State, move: Move) -> Node:
        """Play a move, then each that has no alternative."""
        while True:
            self._left -= 1
            state = self._rules.apply(state, move)[0]
            if not state.acted or len(moves := self._rules.legal(state)) != 1:
                break
            move = moves[0]
        if not (node := self._nodes.get(state)):
            node = self._nodes[state] = Node(state, self._judge(state))
        return node

    def _judge(self, state: State) -> Chances:
        if state.winner:
            return tuple(float(p == state.winner) for p in range(1, len(state.houses) + 1))
        box = self._rules.box
        return network_for(box, state).chances(box, state)


def log_odds(chance: float) -> float:
    return log((chance + 1e-9) / (1 - chance + 1e-9))


def _attention(options: list[Node], player: int) -> list[float]:
    """Share out a whole among a player's options. A poor one keeps a little: it may surprise."""
    odds = [log_odds(node.chances[player]) for node in options]
    best = max(odds)
    weights = [1 / (1 + ((best - mine) / DOUBT) ** 2) for mine in odds]
    total = sum(weights)
    return [weight / total for weight in weights]


def _shares(node: Node) -> dict[Node, float]:
    shares: dict[Node, float] = {}
    for chance, options in node.branches:
        split = _attention(options, node.state.player - 1) if len(options) > 1 else [1.0]
        for option, share in zip(options, split, strict=True):
            shares[option] = shares.get(option, 0) + chance * share
    return shares


def _backed_up(node: Node) -> Chances:
    player = node.state.player - 1
    weights = [chance for chance, _ in node.branches]
    picks = [max(options, key=lambda o: o.chances[player]).chances for _, options in node.branches]
    return tuple(sum(map(mul, weights, column)) for column in zip(*picks, strict=True))
