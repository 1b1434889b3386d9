"""Which moves the tower may play without asking: those that give nothing up."""

from core.game import Move
from core.spooky.moves import possible_cards
from core.spooky.rules import Spooky
from core.spooky.state import State

# Past this many states the tower just asks, rather than keep a key waiting.
BUDGET = 120


class TooMany(Exception):
    pass


def moot_move(rules: Spooky, state: State) -> Move | None:
    """The only move, or one after which all that could happen still can."""
    legal = rules.legal(state)
    if len(legal) == 1:
        return legal[0]
    if not _is_open(rules, state) or _is_real_choice(state, len(legal)):
        return None
    outcomes = Outcomes(rules)
    try:
        everything = outcomes.of(state)
    except TooMany:
        return None
    return next((m for m in legal if outcomes.of(rules.apply(state, m)[0]) == everything), None)


class Outcomes:
    """The states in which a turn can end, or next wait for a card that nobody can know."""

    def __init__(self, rules: Spooky) -> None:
        self._rules = rules
        self._known: dict[State, frozenset[State]] = {}
        self._begun = 0

    def of(self, state: State) -> frozenset[State]:
        if state not in self._known:
            # Counted on the way down, which also bounds the depth: a chain may be very long.
            self._begun += 1
            if self._begun > BUDGET:
                raise TooMany
            self._known[state] = self._search(state)
        return self._known[state]

    def _search(self, state: State) -> frozenset[State]:
        rules = self._rules
        if not _is_open(rules, state):
            return frozenset([state])
        afters = (rules.apply(state, move)[0] for move in rules.legal(state))
        return frozenset().union(*map(self.of, afters))


def _is_open(rules: Spooky, state: State) -> bool:
    """Whether what comes next is known, but for its order or a player's choice of effect."""
    if rules.ask(state) != "reveal":
        return rules.ask(state) == "effect"
    cards = possible_cards(rules.box, state, state.flipped[0])
    return len(set(cards)) == 1 or len(cards) == len(state.flipped)


def _is_real_choice(state: State, moves: int) -> bool:
    """Effects of one kind, with more moves than there are effects, need no search."""
    effects = state.urgent + state.pool
    return not state.flipped and len(set(effects)) == 1 and moves > len(effects)
