"""The move that each level makes. It depends on the rules, the state and the level alone."""

from collections.abc import Callable
from random import Random

from core.game import Move
from core.spooky.rules import Spooky
from core.spooky.state import State
from firmware.opponent.plain import ghost_share, plain_moves, winning_move
from firmware.opponent.search import Search, log_odds

# Moves that the strong level may try for one decision.
BUDGET = 250
# How far the fair level may misjudge a move, in log odds.
FAIR_ERROR = 1.0
# What a card that surely shows a ghost adds to a whim of 0 to 1.
GENTLE_LIKING = 0.25


def choose(rules: Spooky, state: State, level: str) -> Move:
    """For a state that awaits an action or an effect."""
    think = MINDS[level]
    if not state.rivals:
        raise ValueError("the tower plays only games of each against the others")
    if (ask := rules.ask(state)) not in ("action", "effect"):
        raise ValueError(f"no player has a choice when the ask is '{ask}'")
    moves = rules.legal(state)
    return moves[0] if len(moves) == 1 else winning_move(rules, state) or think(rules, state)


def _strong(rules: Spooky, state: State) -> Move:
    worths = Search(rules, BUDGET).worths(state)
    return max(worths, key=worths.__getitem__)


def _fair(rules: Spooky, state: State) -> Move:
    """Looks one move ahead, and overrates each plain move a little. So it seldom rerolls."""
    plain, worths = plain_moves(rules, state), Search(rules, 0).worths(state)
    seen = {move: log_odds(worths[move]) + FAIR_ERROR * _whim(state, move) for move in plain}
    if "reroll" in worths:
        seen["reroll"] = log_odds(worths["reroll"])
    return max(seen, key=seen.__getitem__)


def _gentle(rules: Spooky, state: State) -> Move:
    """Has no plan, only a liking for cards with ghosts on them."""

    def appeal(move: Move) -> float:
        return _whim(state, move) + GENTLE_LIKING * ghost_share(rules, state, move)

    return max(plain_moves(rules, state), key=appeal)


def _whim(state: State, move: Move) -> float:
    """A number from 0 to 1 that looks random, and is always the same."""
    return Random(f"{move} {state}").random()


MINDS: dict[str, Callable[[Spooky, State], Move]] = {
    "gentle": _gentle,
    "fair": _fair,
    "strong": _strong,
}
