"""Each reason is checked against the rules by means other than those that found it."""

from functools import cache
from random import Random

import pytest

from core.spooky.moves import possible_cards
from firmware.opponent.choice import choose
from firmware.opponent.hint import KINDS, Hint, Reason, hint, reasons
from tests.firmware.opponent.tables import choices, corrected, game, table


def ensures(position, goal, player):
    """Whether the player can reach the goal before the next roll, whatever the photos."""
    if goal(position.state.houses[player - 1]):
        return True
    if position.ask in ("roll", "over"):
        return False
    each = all if position.ask == "reveal" else any
    return each(ensures(position.play(move), goal, player) for move in position.legal)


def photos_of(position, value):
    return possible_cards(position.rules.box, position.state, value)


def can_flip(position, flipper, target):
    """Lay the two cards alone before the player, flip one, and try each of its photos."""
    state = position.state
    cards = tuple(int(value in (flipper, target)) for value in range(1, 13))
    state = state.with_house(state.player, cards=cards, ghosts=0, amulets=0)
    state = state._replace(dice=(), acted=True, flipped=(flipper,), urgent=(), pool=())
    rules, photos = position.rules, photos_of(position, flipper)
    afters = [rules.apply(state, f"fix photo {photo}")[0] for photo in photos]
    return 2 * sum(f"flip {target}" in rules.legal(after) for after in afters) >= len(photos)


def is_true(position, move, reason):
    state, after = position.state, position.play(move)
    house, player = state.house, state.player
    match reason:
        case "wins", (), "":
            return ensures(after, lambda mine: mine.wins, player)
        case "only-move", (), "":
            return position.legal == [move]
        case "hopes", (value,), what:
            hoped = f"{what} {value}"
            comes_up = any(hoped in after.play(roll).legal for roll in after.legal)
            return move == "reroll" and comes_up and hoped not in position.legal
        case "steals", (victim, needed), what:
            needs = [other.goal - other.ghosts for other in state.houses]
            leader = "leader" if needed == min(needs) else ""
            return (move, needs[victim - 1], what) == (f"steal {victim}", needed, leader)
        case "flips", (value, target), "":
            held = after.state.house.cards[target - 1]
            return move == f"flip {value}" and held and can_flip(position, value, target)
        case "ghosts", (count,), "":
            return count and ensures(
                after, lambda mine: mine.ghosts >= house.ghosts + count, player
            )
        case "amulet", (total,), "":
            return total > house.amulets and ensures(after, lambda m: m.amulets >= total, player)
        case "chain", pair, "":
            held = all(after.state.houses[player - 1].cards[value - 1] for value in pair)
            return (
                move in [f"take {value}" for value in pair] and held and can_flip(position, *pair)
            )
        case "token", (value,), "":
            return move == f"take {value}" and "token" in [event.kind for event in after.events]
        case "pair", (value,), "":
            return move == f"take {value}" and after.state.houses[player - 1].cards[value - 1] > 1
        case "hides" | "may-hide" as kind, (value,), what:
            showing = [what in photo.split("+") for photo in photos_of(position, value)]
            return move.endswith(f" {value}") and any(showing) and all(showing) == (kind == "hides")
        case "best", (), "":
            return True
    return False


@cache
def positions():
    random = Random(1)
    played = [position for seed in range(6) for position in choices(game(seed, "fair"))]
    changed = [corrected(corrected(position, random), random) for position in played[::4]]
    return played + [position for position in changed if position.ask in ("action", "effect")]


def test_every_reason_for_every_move_is_true():
    kinds = set()
    for position in positions():
        for move in position.legal:
            for reason in reasons(position.rules, position.state, move):
                assert is_true(position, move, reason), (position.state, move, reason)
                kinds.add(reason.kind)
    assert kinds == set(KINDS)


def test_the_hint_is_the_strong_levels_move():
    for position in positions()[::20]:
        move, reason = hint(position.rules, position.state)
        assert move == choose(position.rules, position.state, "strong")
        assert is_true(position, move, reason)


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        (("fix ghosts 1 4", "fix cards 1 10 1", "roll 5 5"), Hint("flip 10", Reason("wins"))),
        (
            ("fix ghosts 1 2", "fix cards 1 12 1", "roll 6 6"),
            Hint("flip 12", Reason("ghosts", (2,))),
        ),
        (("fix cards 1 1 2", "roll 6 6"), Hint("take 12", Reason("chain", (1, 12)))),
        (
            ("fix cards 1 1 1", "fix cards 1 12 1", "fix ghosts 1 2", "roll 1 2"),
            Hint("flip 1", Reason("flips", (1, 12))),
        ),
        (
            ("fix cards 1 10 2", "fix ghosts 1 3", "roll 2 2"),
            Hint("reroll", Reason("hopes", (10,), "flip")),
        ),
        (
            ("fix goal 1 3", "fix ghosts 1 2", "fix cards 1 10 1", "roll 5 5"),
            Hint("flip 10", Reason("wins")),
        ),
        (
            ("fix goal 1 6", "fix ghosts 1 4", "fix cards 1 10 1", "fix token 1 0", "roll 5 5"),
            Hint("flip 10", Reason("ghosts", (1,))),
        ),
        (("roll 4 5", "take 9"), Hint("clock", Reason("only-move"))),
    ],
)
def test_known_hints(moves, expected):
    position = table(*moves)
    assert hint(position.rules, position.state) == expected


def test_an_owners_one_that_flips_nothing_is_not_said_to():
    position = table("fix cards 1 1 2", "roll 6 6", photos1="clue,clue,clue,clue,flip-high")
    assert "chain" not in [r.kind for r in reasons(position.rules, position.state, "take 12")]
