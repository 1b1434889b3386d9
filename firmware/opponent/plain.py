"""What anybody can tell of a move, and what it is sure to bring whatever the photos show."""

from collections.abc import Callable

from core.game import Move, verb
from core.spooky.box import INSTANT_EFFECTS, Card
from core.spooky.moves import effect_moves, possible_cards
from core.spooky.rules import Spooky
from core.spooky.state import State

# Moves tried for one proof. What takes more to prove is not claimed.
PROOF_BUDGET = 60


def plain_moves(rules: Spooky, state: State) -> list[Move]:
    """The legal moves, less those that would look silly. The easier levels keep to these."""
    moves = list(rules.legal(state))
    if catches := [move for move in moves if _catches(rules, state, move)]:
        return catches
    useful = [move for move in moves if move != "reroll" and not _wasted(rules, state, move)]
    return useful or (["reroll"] if "reroll" in moves else moves)


def value_of(move: Move) -> int:
    return int(move.split()[1])


def ghost_share(rules: Spooky, state: State, move: Move) -> float:
    """How likely the card that a move takes or flips is to show a ghost."""
    if verb(move) not in ("take", "flip"):
        return 0
    photos = possible_cards(rules.box, state, value_of(move))
    return sum("ghost" in photo for photo in photos) / len(photos)


def _catches(rules: Spooky, state: State, move: Move) -> bool:
    return verb(move) == "flip" and ghost_share(rules, state, move) > 0.5


def _wasted(rules: Spooky, state: State, move: Move) -> bool:
    """A flip whose photos mostly do nothing here."""
    if verb(move) != "flip":
        return False
    after, photos = rules.apply(state, move)[0], possible_cards(rules.box, state, value_of(move))
    return 2 * sum(works(after, photo) for photo in photos) < len(photos)


def works(state: State, photo: Card) -> bool:
    """Whether any of a photo's effects could apply now."""
    return any(e in INSTANT_EFFECTS or effect_moves(state, e) for e in photo.split("+"))


def winning_move(rules: Spooky, state: State) -> Move | None:
    """A move that wins the game this turn, the soonest proved."""
    proofs = {move: _proof(rules, state, move, _has_won) for move in rules.legal(state)}
    return min(filter(proofs.__getitem__, proofs), key=proofs.__getitem__, default=None)


def surely_wins(rules: Spooky, state: State, move: Move) -> bool:
    return _proof(rules, state, move, _has_won) > 0


def sure_gain(rules: Spooky, state: State, move: Move, what: str) -> int:
    """How many more "ghosts" or "amulets" the player can be sure of, by playing on well."""
    seat, gain = state.player - 1, 0

    def gained_more(later: State) -> bool:
        now: int = getattr(later.houses[seat], what)
        before: int = getattr(state.house, what)
        return now > before + gain

    while _proof(rules, state, move, gained_more):
        gain += 1
    return gain


def _has_won(state: State) -> bool:
    return state.winner is not None


def _proof(rules: Spooky, start: State, first: Move, goal: Callable[[State], bool]) -> int:
    """How many moves were tried to prove that the goal is met this turn, or 0."""
    tried = 0

    def reaches(before: State, move: Move) -> bool:
        nonlocal tried
        if (tried := tried + 1) > PROOF_BUDGET:
            return False
        state = rules.apply(before, move)[0]
        if goal(state) or state.winner or not state.acted:
            return goal(state)
        each = all if state.flipped else any
        return each(reaches(state, move) for move in rules.legal(state))

    return tried if reaches(start, first) else 0
