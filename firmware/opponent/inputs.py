"""What the network sees of a state, from the seat of the player who has the turn.

Hidden cards are described by what they may do, so that an owner's box needs no training of its
own. Nor does a handicap: a seat that needs fewer ghosts is seen as having caught the difference.
tools/opponent/inputs.h is the trainer's copy of this file.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any

from core.spooky.box import EFFECTS, GRIMOIRE, MOVE_EFFECTS, Box, Card
from core.spooky.moves import possible_cards
from core.spooky.state import AMULETS_TO_WIN, GHOSTS_TO_WIN, State

SEATS = 4
DECKS = 13
# An input counts sixtieths, so that a share of up to six cards is whole.
ONE = 60
# Values that are flipped in much the same ways: by a die, by a low sum, by a high one, seldom.
BAND = (0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3)

SIZES = {
    "town": DECKS * 5,
    "unseen": DECKS * len(EFFECTS),
    "held": SEATS * 12 * 4,
    "promised": SEATS * 4 * len(EFFECTS),
    "ghosts": SEATS * 5,
    "pets": SEATS * 3,
    "clues": SEATS * 4,
    "amulets": SEATS * 2,
    "token": SEATS,
    "next park": SEATS * 3,
    "players": 3,
    "strays": 4,
    "park": 6,
    "dial": 4 * 6,
    "acted": 1,
    "replays": 2,
    "due": len(MOVE_EFFECTS) * 4,
    "flipped": DECKS * 3,
    "face up": len(EFFECTS),
}
START = dict(zip(SIZES, accumulate(SIZES.values(), initial=0), strict=False))
INPUTS = sum(SIZES.values())

# The inputs that are on: the index and the amount of each.
Inputs = Iterator[tuple[int, int]]
# A function that gives some of the inputs, with its arguments. A move changes few parts.
Part = tuple[Callable[..., Inputs], tuple[Any, ...]]


def racers(state: State) -> list[int]:
    """The seats that the network sees, in the order in which they play. It needs two at least."""
    order = [*state.seats[state.player - 1 :], *state.seats[: state.player - 1]]
    present = [seat for seat in order if seat == state.player or not state.houses[seat - 1].away]
    return present if len(present) > 1 else order[:2]


def parts(box: Box, state: State) -> Iterator[Part]:
    houses = [state.houses[player - 1] for player in racers(state)]
    held = ((), *zip(*[house.cards for house in houses], strict=True))
    piles = zip((state.grimoire, *state.town), held, state.unseen, box.decks, strict=True)
    for deck, pile in enumerate(piles):
        yield _deck, (deck, *pile)
    costs = box.park[len(box.park) - state.park :]
    for seat, house in enumerate(houses):
        yield _house, (seat, costs, house.ghosts + GHOSTS_TO_WIN - house.goal, *house[1:5])
    yield _table, (len(houses), state.stray_pets, state.park, box.dial, state.clock)
    yield _turn, (state.acted, state.replays, state.urgent + state.pool)
    if state.flipped:
        yield _face_up, (state.flipped, possible_cards(box, state, state.flipped[0]))


def _deck(
    deck: int, town: int, held: tuple[int, ...], unseen: tuple[Card, ...], whole: tuple[Card, ...]
) -> Inputs:
    in_play = town + sum(held)
    if not in_play:
        return
    cards = unseen if len(unseen) >= in_play else whole
    yield from _count("town", deck, town, 5)
    yield from _shares("unseen", deck, cards, 1)
    for seat, count in enumerate(held):
        if count and deck != GRIMOIRE:
            yield from _steps("held", seat * 12 + deck - 1, count, 4)
            yield from _shares("promised", seat * 4 + BAND[deck], cards, count)


def _house(
    seat: int, costs: tuple[int, ...], ghosts: int, pets: int, clues: int, amulets: int, token: bool
) -> Inputs:
    bought = 0
    for cost in costs:
        if ghosts + bought >= GHOSTS_TO_WIN or amulets >= AMULETS_TO_WIN:
            break
        if clues < cost:
            yield from _count("next park", seat, cost - clues, 3)
            break
        bought, clues = bought + 1, clues - cost
    if ghosts + bought < 0:
        # A sixth ghost to catch is taken to cost as much as the first one gains.
        yield START["ghosts"] + seat * 5, -ONE
    yield from _steps("ghosts", seat, ghosts + bought, 5)
    yield from _steps("clues", seat, bought, 4)
    yield from _steps("pets", seat, pets, 3)
    yield from _steps("amulets", seat, amulets, 2)
    yield from _steps("token", seat, token, 1)


def _table(players: int, strays: int, park: int, dial: tuple[str, ...], clock: int) -> Inputs:
    yield START["players"] + players - 2, ONE
    yield START["strays"] + strays, ONE
    yield START["park"] + min(park, 5), ONE
    for ahead in range(4):
        yield START["dial"] + ahead * 6 + EFFECTS.index(dial[(clock + 1 + ahead) % 6]), ONE


def _turn(acted: bool, replays: int, due: tuple[str, ...]) -> Inputs:
    yield from _steps("acted", 0, acted, 1)
    yield from _steps("replays", 0, replays, 2)
    for index, effect in enumerate(MOVE_EFFECTS):
        yield from _steps("due", index, due.count(effect), 4)


def _face_up(flipped: tuple[int, ...], cards: tuple[Card, ...]) -> Inputs:
    yield from _steps("flipped", flipped[0], len(flipped), 3)
    yield from _shares("face up", 0, cards, len(flipped))


def _count(family: str, member: int, count: int, most: int) -> Inputs:
    """One input for each count from 1 to `most`, of which one at most is on."""
    if count:
        yield START[family] + member * most + min(count, most) - 1, ONE


def _steps(family: str, member: int, count: int, most: int) -> Inputs:
    """As many inputs on as the count."""
    for step in range(min(count, most)):
        yield START[family] + member * most + step, ONE


def _shares(family: str, member: int, cards: tuple[Card, ...], drawn: int) -> Inputs:
    """How much of each effect is expected from some of these cards."""
    for effect, count in Counter("+".join(cards).split("+")).items():
        index = START[family] + member * len(EFFECTS) + EFFECTS.index(effect)
        yield index, count * ONE // len(cards) * min(drawn, 5)
