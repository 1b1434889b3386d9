"""Hints, and the review of a game's worst mistakes.

A hint is the strong level's move, with a reason that is true of the position and that a child can
use. The kinds of reason, in the order in which they are looked for, each with its numbers:

    wins ()                    the game is won this turn, whatever the photos show
    only-move ()               there is no other
    hopes (value)              the move is `reroll`: new dice may let the player `what` that value,
                               "take" or "flip", which these do not
    steals (victim, needed)    who needs so many more ghosts; `what` is "leader" if none needs fewer
    flips (value, target)      the card being flipped can flip the target, which the player holds
    ghosts (count)             at least so many more ghosts this turn, whatever the photos show
    amulet (total)             at least so many fragments in all by the end of this turn
    chain (flipper, target)    one is the card being taken, and the player holds the other
    token (value)              taking it gives the spent reroll token back
    pair (value)               the player holds one already, and one roll flips them all
    hides (value)              each of that value's unseen photos shows the effect `what`
    may-hide (value)           some do
    best ()                    nothing simpler can be said

A card "can flip" another when at least half of its unseen photos would allow that.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from core.game import Move, verb
from core.position import Position
from core.spooky.box import EFFECTS, VALUES
from core.spooky.moves import HIGH, possible_cards
from core.spooky.rules import Spooky
from core.spooky.state import State
from firmware.opponent.choice import choose
from firmware.opponent.plain import sure_gain, surely_wins, value_of, works
from firmware.opponent.search import THROWS, Search

KINDS = (
    *("wins", "only-move", "hopes", "steals", "flips", "ghosts", "amulet", "chain", "token"),
    *("pair", "hides", "may-hide", "best"),
)
# How much an effect is worth speaking of. The reason depends on it, never the move.
PRIZES = {"ghost": 1.0, "amulet": 1.0, "flip-high": 1.0, "pet": 0.7, "take-low": 0.3, "clue": 0.3}
LEAST_PRIZE = 0.5
# A smaller loss is too near the network's own error to be called a mistake.
LEAST_LOSS = 0.04
# Moves tried to weigh the move played, and again for the better one.
REVIEW_BUDGET = 300


class Reason(NamedTuple):
    kind: str
    numbers: tuple[int, ...] = ()
    what: str = ""


class Hint(NamedTuple):
    move: Move
    reason: Reason


def hint(rules: Spooky, state: State) -> Hint:
    """For a state that awaits an action or an effect."""
    move = choose(rules, state, "strong")
    return Hint(move, next(reasons(rules, state, move)))


def reasons(rules: Spooky, state: State, move: Move) -> Iterator[Reason]:
    """What can be said for the best move, the most telling first."""
    if surely_wins(rules, state, move):
        yield Reason("wins")
    if len(rules.legal(state)) == 1:
        yield Reason("only-move")
    if move == "reroll":
        yield from _hopes(rules, state)
    if verb(move) == "steal":
        yield _steals(state, value_of(move))
    if verb(move) == "flip":
        yield from _flips(rules, state, move)
    yield from _gains(rules, state, move)
    if verb(move) == "take":
        yield from _takes(rules, state, value_of(move))
    if verb(move) in ("take", "flip"):
        yield from _shows(rules, state, move)
    yield Reason("best")


def _hopes(rules: Spooky, state: State) -> Iterator[Reason]:
    """The move that adds most to what new dice promise: its worth, by how often it comes up."""
    search, spent = Search(rules, 0), state.with_house(state.player, reroll=False)
    at_hand = search.worths(spent)
    hopes: dict[Move, float] = defaultdict(float)
    for dice, chance in THROWS:
        rolled = spent._replace(dice=dice)
        if fresh := [move for move in rules.legal(rolled) if move not in (*at_hand, "clock")]:
            for move, worth in search.worths(rolled, fresh).items():
                hopes[move] += chance * (worth - max(at_hand.values()))
    if hopes:
        best = max(hopes, key=hopes.__getitem__)
        yield Reason("hopes", (value_of(best),), verb(best))


def _steals(state: State, victim: int) -> Reason:
    needs = {player: state.goal(player) - state.score(player) for player in state.seats}
    leads = needs[victim] == min(needs.values())
    return Reason("steals", (victim, needs[victim]), "leader" if leads else "")


def _flips(rules: Spooky, state: State, move: Move) -> Iterator[Reason]:
    pairs = [(value_of(move), target) for target in _held(state)]
    yield from _best_pair("flips", rules, state, pairs)


def _gains(rules: Spooky, state: State, move: Move) -> Iterator[Reason]:
    """A gain is no reason for a card that is taken, if any other move would bring it as well."""
    others = [other for other in rules.legal(state) if other != move]
    for what in ("ghosts", "amulets"):
        gain = sure_gain(rules, state, move, what)
        if not gain:
            continue
        if verb(move) != "take" or any(sure_gain(rules, state, o, what) < gain for o in others):
            total = state.house.amulets + gain
            yield Reason("ghosts", (gain,)) if what == "ghosts" else Reason("amulet", (total,))


def _takes(rules: Spooky, state: State, value: int) -> Iterator[Reason]:
    pairs = [pair for held in _held(state) for pair in ((held, value), (value, held))]
    yield from _best_pair("chain", rules, state, pairs)
    if rules.box.bonuses.get(value) == "reroll" and not state.house.reroll:
        yield Reason("token", (value,))
    if state.house.cards[value - 1]:
        yield Reason("pair", (value,))


def _shows(rules: Spooky, state: State, move: Move) -> Iterator[Reason]:
    value, after = value_of(move), rules.apply(state, move)[0]
    effects = [effect for effect in EFFECTS if verb(move) == "take" or works(after, effect)]
    counts = {effect: _showing(rules, state, value, effect) for effect in effects}
    effect = max(counts, key=lambda effect: counts[effect] * (1 + PRIZES.get(effect, 0)))
    if count := counts[effect]:
        always = count == len(possible_cards(rules.box, state, value))
        yield Reason("hides" if always else "may-hide", (value,), effect)


def _best_pair(
    kind: str, rules: Spooky, state: State, pairs: list[tuple[int, int]]
) -> Iterator[Reason]:
    prizes = {
        pair: _prize(rules, state, pair[1]) for pair in pairs if _can_flip(rules, state, *pair)
    }
    if prizes and max(prizes.values()) >= LEAST_PRIZE:
        yield Reason(kind, max(prizes, key=prizes.__getitem__))


def _can_flip(rules: Spooky, state: State, flipper: int, target: int) -> bool:
    count = _showing(rules, state, flipper, "flip-high" if target in HIGH else "flip-low")
    return flipper != target and 2 * count >= len(possible_cards(rules.box, state, flipper))


def _prize(rules: Spooky, state: State, value: int) -> float:
    photos = possible_cards(rules.box, state, value)
    return sum(PRIZES.get(effect, 0) for effect in "+".join(photos).split("+")) / len(photos)


def _showing(rules: Spooky, state: State, value: int, effect: str) -> int:
    return sum(effect in photo.split("+") for photo in possible_cards(rules.box, state, value))


def _held(state: State) -> list[int]:
    return [value for value in VALUES if state.house.cards[value - 1]]


class Mistake(NamedTuple):
    length: int  # of the position after the move played
    player: int
    played: Move
    better: Move  # what the hint would have been
    loss: float  # the chance of winning that it cost, from 0 to 1


def worst_mistakes(position: Position[State], count: int = 3) -> list[Mistake]:
    """At most `count` of the mistakes that led to a position, the worst first."""
    return sorted(_mistakes(position), key=lambda mistake: -mistake.loss)[:count]


def _mistakes(position: Position[State]) -> Iterator[Mistake]:
    rules = position.rules
    assert isinstance(rules, Spooky)
    for step in position.since(0):
        before = step.previous
        if before and before.ask in ("action", "effect") and step.move in before.legal:
            better = choose(rules, before.state, "strong")
            loss = 0 if better == step.move else _loss(rules, before.state, step.move, better)
            if loss >= LEAST_LOSS:
                yield Mistake(step.length, before.state.player, step.move, better, loss)


def _loss(rules: Spooky, state: State, played: Move, better: Move) -> float:
    return _worth(rules, state, better) - _worth(rules, state, played)


def _worth(rules: Spooky, state: State, move: Move) -> float:
    return 1 if surely_wins(rules, state, move) else Search(rules, REVIEW_BUDGET).worth(state, move)
