"""Spooky Tower, as every game offers itself."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import ClassVar

from core.dice import ROLLS
from core.errors import BadData, IllegalMove, UnreadableMove
from core.game import OVER, Event, Move, Rules, verb
from core.header import Header
from core.notation import read_words
from core.spooky import corrections, seating
from core.spooky.box import BOX_KEYS, Box, read_card
from core.spooky.moves import action_moves, due_effects, effect_moves, possible_cards
from core.spooky.state import MOST_PLAYERS, House, State
from core.spooky.turn import Turn

PLAYERS = range(2, MOST_PLAYERS + 1)
SHAPES = (
    *("roll N N", "reroll", "take N", "flip N", "reveal X", "clock", "pet", "steal N", "grimoire"),
    *corrections.SHAPES,
    *seating.SHAPES,
)


class Spooky(Rules[State]):
    DRAWS: ClassVar[tuple[str, ...]] = ("roll",)
    SHAPES: ClassVar[tuple[str, ...]] = SHAPES
    PLAYERS: ClassVar[range] = PLAYERS
    # The header's keys, beside those of the box.
    KEYS: ClassVar[tuple[str, ...]] = ("players", "goals", "first")

    def __init__(self, header: Header) -> None:
        super().__init__(header)
        header.refuse_unknown((*self.KEYS, *BOX_KEYS))
        self.players = header.number("players", self.PLAYERS)
        self.goals = seating.read_goals(header, self.players)
        self.first = header.number("first", range(1, self.players + 1), default=1)
        self.box = Box.of(header)

    def start(self) -> State:
        return State.set_up(self.box, self.goals, self.first)

    def ask(self, state: State) -> str:
        if state.winner:
            return OVER
        if state.flipped:
            return "reveal"
        if state.acted:
            return "effect"
        return "action" if state.dice else "roll"

    def legal(self, state: State) -> Sequence[Move]:
        match self.ask(state):
            case "action":
                return action_moves(state)
            case "effect":
                moves = (m for effect in due_effects(state) for m in effect_moves(state, effect))
                return list(dict.fromkeys(moves))
            case _:
                return list(self.chances(state))

    def chances(self, state: State) -> Mapping[Move, int]:
        match self.ask(state):
            case "roll":
                return ROLLS
            case "reveal":
                cards = possible_cards(self.box, state, state.flipped[0])
                return Counter(f"reveal {card}" for card in cards)
            case _:
                return {}

    def read(self, text: str) -> Move:
        return _read(text, self.SHAPES)

    def apply(self, state: State, move: Move) -> tuple[State, tuple[Event, ...]]:
        turn = self.turn(state)
        if move.startswith("fix "):
            corrections.correct(turn, self.read(move))
        elif verb(move) in seating.VERBS:
            if self.ask(state) == OVER:
                raise IllegalMove("the game is over")
            seating.reseat(turn, self.read(move))
        else:
            self.require_legal(state, move)
            turn.play(move)
        turn.settle()
        return turn.state, tuple(turn.events)

    def turn(self, state: State) -> Turn:
        return Turn(self.box, state)

    def view(self, state: State) -> dict[str, object]:
        return {
            "player": state.player,
            "winner": state.winner,
            "clock": state.clock,
            "town": list(state.town),
            "park": state.park,
            "players": list(map(_house_view, state.houses)),
        }


@lru_cache(maxsize=256)  # a game has few different moves, and resuming reads them all
def _read(text: str, shapes: tuple[str, ...]) -> Move:
    words = read_words(re.sub(r" ?\+ ?", "+", " ".join(text.split())), shapes)
    if words[0] == "roll":
        words[1:] = sorted(words[1:], key=int)
    elif words[0] == "reveal" or words[:2] == ["fix", "photo"]:
        try:
            words[-1] = read_card(words[-1])
        except BadData as error:
            raise UnreadableMove(str(error)) from error
    return " ".join(words)


def _house_view(house: House) -> dict[str, object]:
    view = {**house._asdict(), "cards": list(house.cards)}
    # Left out when they are as usual, so that a record of release 1.0.0 gives the same JSON.
    for field in ("goal", "away"):
        if view[field] == House._field_defaults[field]:
            del view[field]
    return view
