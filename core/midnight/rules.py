"""Midnight, as every game offers itself.

Its events are Spooky Tower's, and these:

    glow (value, ghosts)    the player used the glowing building, and takes a park ghost
    omen (target) kind      haunt (target) kind
"""

from collections.abc import Mapping

from core.errors import BadHeader, IllegalMove, quoted
from core.game import OVER, Event, Move, verb
from core.header import Header
from core.midnight import hauntings
from core.midnight.levels import LEVELS, USUAL_LEVEL
from core.midnight.night import Night, Secrets
from core.spooky.box import Box
from core.spooky.rules import Spooky
from core.spooky.state import MOST_PLAYERS, State
from core.spooky.turn import Turn

HAUNTING_VERBS = ("haunt", "omen")


def night_of(state: State) -> Night:
    assert isinstance(state, Night)
    return state


class Midnight(Spooky):
    DRAWS = (*Spooky.DRAWS, *HAUNTING_VERBS)
    SHAPES = (*Spooky.SHAPES, *hauntings.SHAPES)
    PLAYERS = range(1, MOST_PLAYERS + 1)
    KEYS = ("players", "level", "first")

    def __init__(self, header: Header) -> None:
        super().__init__(header)
        self.level = header.keys.get("level", USUAL_LEVEL)
        if self.level not in LEVELS:
            found, levels = quoted(self.level), ", ".join(LEVELS)
            raise BadHeader(f"the header has level as {found}: use {levels}")
        self.task = LEVELS[self.level][self.players - 1]
        # Alone, one turn would be too little time to act on an omen.
        self.turns_in_a_round = max(self.players, 2)

    def start(self) -> Night:
        secrets = Secrets(self.task.ghosts, self.task.rounds, hauntings.DECK)
        return Night(*super().start())._replace(variant=secrets)

    def ask(self, state: State) -> str:
        night = night_of(state)
        if night.outcome:
            return OVER
        return "haunting" if night.secrets.lull else super().ask(state)

    def chances(self, state: State) -> Mapping[Move, int]:
        if self.ask(state) == "haunting":
            return hauntings.draws(self.box, night_of(state))
        return super().chances(state)

    def apply(self, state: State, move: Move) -> tuple[State, tuple[Event, ...]]:
        if verb(move) in HAUNTING_VERBS:
            self.require_legal(state, move)
            kind, target = hauntings.haunting_of(move)
            event = Event(verb(move), state.player, (target,), kind)
            return hauntings.haunt(self.box, night_of(state), move), (event,)
        if move.startswith("fix goal"):
            raise IllegalMove("in Midnight the whole table has one goal, which its level sets")
        if verb(move) == "fix":
            # Like a win, midnight is called again afterwards if it still stands.
            state = night_of(state).with_secrets(struck_midnight=False)
        return super().apply(state, move)

    def turn(self, state: State) -> Turn:
        return NightTurn(self.box, state, self.turns_in_a_round)

    def view(self, state: State) -> dict[str, object]:
        night = night_of(state)
        secrets = night.secrets
        return super().view(state) | {
            "winner": None,
            "outcome": night.outcome,
            "ghosts": night.ghosts,
            "goal": secrets.goal,
            "round": secrets.round,
            "rounds_left": night.rounds_left,
            "fog": secrets.fog,
            "glow": secrets.glow,
            "omen": str(secrets.omen) if secrets.omen else None,
        }


class NightTurn(Turn):
    def __init__(self, box: Box, state: State, turns_in_a_round: int) -> None:
        super().__init__(box, state)
        self._turns_in_a_round = turns_in_a_round

    def _perform(self, move: Move, whole_pile: bool) -> None:
        super()._perform(move, whole_pile)
        night = night_of(self.state)
        glow = night.secrets.glow
        if move in (f"take {glow}", f"flip {glow}") and glow and night.park:
            self.state = night._replace(park=night.park - 1).with_secrets(glow=None)
            self._hold(ghosts=night.house.ghosts + 1)
            self._tell("glow", glow, self.state.house.ghosts)

    def pass_turn(self) -> None:
        night = night_of(self.state)
        if night.acted:
            self.state = self._time_passes(night)
        super().pass_turn()

    def _time_passes(self, night: Night) -> Night:
        """Turns are counted, not seats, so that the night is as long whoever leaves or joins."""
        secrets = night.secrets
        if night.plays_again and secrets.free_turns:
            return night.with_secrets(free_turns=secrets.free_turns - 1)
        if secrets.turns_played + 1 < self._turns_in_a_round:
            return night.with_secrets(turns_played=secrets.turns_played + 1)
        return night.with_secrets(
            turns_played=0, round=secrets.round + 1, lull=True, fog=None, glow=None
        )
