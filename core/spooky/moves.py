"""Which moves a state allows."""

from collections.abc import Iterable

from core.game import Move
from core.spooky.box import VALUES, Box, Card
from core.spooky.state import State

LOW = range(1, 9)
HIGH = range(9, 13)


def dice_values(state: State) -> tuple[int, int, int]:
    low, high = state.dice
    return low, high, low + high


def action_moves(state: State) -> list[Move]:
    values = sorted(set(dice_values(state)))
    moves = _takes(state, values) + _flips(state, values)
    if state.can_reroll:
        return [*moves, "reroll"]
    return moves or ["clock"]


def possible_cards(box: Box, state: State, deck: int) -> tuple[Card, ...]:
    """What a hidden card may be. If a correction brought cards back, it may be any."""
    unseen = state.unseen[deck]
    return unseen if len(unseen) >= state.hidden(deck) else box.decks[deck]


def due_effects(state: State) -> tuple[str, ...]:
    """The effects that may be played next. The narrower come first, to be used up first."""
    return state.urgent[:1] or tuple(sorted(set(state.pool), reverse=True))


def effect_moves(state: State, effect: str) -> list[Move]:
    match effect:
        case "clock":
            return ["clock"]
        case "grimoire":
            return ["grimoire"] if state.grimoire else []
        case "pet":
            return ["pet"] if state.stray_pets else [f"steal {p}" for p in state.victims]
        case "take-low" | "take-any":
            return _takes(state, LOW if effect == "take-low" else VALUES)
        case _:
            return _flips(state, LOW if effect == "flip-low" else HIGH)


def _takes(state: State, values: Iterable[int]) -> list[Move]:
    town = state.town
    return [f"take {value}" for value in state.open(values) if town[value - 1]]


def _flips(state: State, values: Iterable[int]) -> list[Move]:
    cards = state.house.cards
    return [f"flip {value}" for value in state.open(values) if cards[value - 1]]
