"""Midnight, as every game offers itself.

All that it adds to Spooky Tower is asked between two turns, in this order: the tower's answers
("trail"), where a pet sniffs ("sniff"), the chief's building ("name"), and the "haunting".

Its events are Spooky Tower's, and these:

    omen (target) kind      haunt (target) kind
    glow (value)            a `park` that costs nothing follows
    trap (value)            the table loses a round
    trail (value) answer    moved: the chief has gone next door
    sniff (value)           name (value)          wait          escape (values)
    reroll (lender)         with a friend's token
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from core.errors import BadHeader, IllegalMove, quoted
from core.game import OVER, Event, Move, verb
from core.header import Header
from core.midnight import chief, hauntings
from core.midnight.chief import Hunt
from core.midnight.nights import LEVELS, NIGHTS, USUAL_LEVEL, Row
from core.midnight.state import Night, Secrets
from core.spooky.box import VALUES
from core.spooky.rules import Spooky
from core.spooky.state import FRAGMENTS, MOST_PLAYERS, State
from core.spooky.turn import Turn

HAUNTING_VERBS = ("haunt", "omen")
HUNT_VERBS = frozenset(map(verb, chief.SHAPES))


def night_of(state: State) -> Night:
    assert isinstance(state, Night)
    return state


def namings(night: Night) -> list[Move]:
    return [f"name {value}" for value in night.hunt.unnamed] if night.may_name else []


class Midnight(Spooky):
    DRAWS = (*Spooky.DRAWS, *HAUNTING_VERBS)
    SHAPES = (*Spooky.SHAPES, *hauntings.SHAPES, *chief.SHAPES)
    PLAYERS = range(1, MOST_PLAYERS + 1)
    KEYS = ("players", "night", "level", "first")

    def __init__(self, header: Header) -> None:
        super().__init__(header)
        # From 1 to 7, or 0 at a level.
        self.number = header.number("night", range(1, len(NIGHTS) + 1), default=0)
        if self.number and "level" in header.keys:
            raise BadHeader("the header gives both a night and a level: keep one")
        self.row = NIGHTS[self.number] if self.number else _level(header)

    def start(self) -> Night:
        row, column = self.row, self.players - 1
        secrets = Secrets(
            goal=row.ghosts[column],
            rounds=row.rounds[column],
            deck=row.hauntings,
            whole_deck=row.hauntings,
            hunt=Hunt.of(row.chief) if row.chief else None,
            turns_in_a_round=None if row.chief else max(self.players, 2),
        )
        return Night(*super().start())._replace(extension=secrets)

    def ask(self, state: State) -> str:
        night = night_of(state)
        secrets = night.secrets
        if night.outcome:
            return OVER
        if (hunt := secrets.hunt) and not (night.dice or night.acted):
            if hunt.asked or secrets.struck_midnight or not hunt.guesses_left:
                return "trail"
            if hunt.sniffs:
                return "sniff"
            if night.may_name and not (hunt.waiting and night.rounds_left):
                return "name"
        return "haunting" if secrets.lull else super().ask(state)

    def legal(self, state: State) -> Sequence[Move]:
        match self.ask(state):
            case "sniff":
                return [f"sniff {value}" for value in VALUES]
            case "name":
                night = night_of(state)
                return [*namings(night), "wait"] if night.rounds_left else namings(night)
        return super().legal(state)

    def chances(self, state: State) -> Mapping[Move, int]:
        night = night_of(state)
        match self.ask(state):
            case "haunting":
                return hauntings.draws(self.box, night)
            case "trail":
                return Counter(map(night.hunt.told, night.hunt.hideouts))
        return super().chances(state)

    def apply(self, state: State, move: Move) -> tuple[State, tuple[Event, ...]]:
        night, kind = night_of(state), verb(move)
        if kind in HAUNTING_VERBS:
            self.require_legal(state, move)
            what, target = hauntings.haunting_of(move)
            event = Event(kind, state.player, (target,), what)
            return hauntings.haunt(self.box, night, move), (event,)
        if kind in HUNT_VERBS:
            # A table that chose to wait may change its mind before any roll.
            if not (self.ask(state) == "roll" and move in namings(night)):
                self.require_legal(state, move)
            turn = NightTurn(self.box, night)
            turn.hunt(move)
            return turn.state, tuple(turn.events)
        if move.startswith("fix goal"):
            raise IllegalMove("in Midnight the whole table has one goal, which the night sets")
        if kind == "fix":
            # Like a win, a loss is called again afterwards if it still stands.
            hunt = night.secrets.hunt and night.hunt._replace(escaped=())
            night = night.with_secrets(struck_midnight=False, hunt=hunt)
        return super().apply(night, move)

    def turn(self, state: State) -> Turn:
        return NightTurn(self.box, state)

    def view(self, state: State) -> dict[str, object]:
        night = night_of(state)
        secrets = night.secrets
        view = super().view(state) | {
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
        if hunt := secrets.hunt:
            view |= {
                "whisper": secrets.whisper,
                "trap": secrets.trap,
                "trail": list(map(list, hunt.trail)),
                "suspects": hunt.suspects,
            }
        return view


def _level(header: Header) -> Row:
    if (level := header.keys.get("level", USUAL_LEVEL)) not in LEVELS:
        raise BadHeader(f"the header has level as {quoted(level)}: use {', '.join(LEVELS)}")
    return LEVELS[level]


class NightTurn(Turn):
    @property
    def night(self) -> Night:
        return night_of(self.state)

    def hunt(self, move: Move) -> None:
        """Play a move that concerns the chief."""
        before = self.night.hunt
        after = before.after(move)
        self.state = self.night.with_secrets(hunt=after)
        kind, *words = move.split()
        answer = words.pop() if kind == "trail" else ""
        self._tell(kind, *map(int, words), what=answer)
        if after.chief.moves_after(after.trail) != before.chief.moves_after(before.trail):
            self._tell("moved")
        self._call_win()

    def pass_turn(self) -> None:
        night = self.night
        if night.acted and night.plays_again and night.secrets.free_turns:
            self.state = night.with_secrets(free_turns=night.secrets.free_turns - 1)
        else:
            if night.acted:
                night = night.with_secrets(played=(*night.secrets.played, night.player))
            self.state = night.next_round() if night.round_is_over else night
        super().pass_turn()

    def _reroll(self) -> None:
        if self.state.house.reroll:
            super()._reroll()
        elif lender := self.night.lender:
            self.state = self.state.with_house(lender, reroll=False)
            self._tell("reroll", lender)

    def _take(self, value: int) -> None:
        super()._take(value)
        if value == self.night.secrets.whisper:
            self.state = self.night.with_secrets(whisper=None, hunt=self.night.hunt.asking(value))
        self._disturb(value)

    def _flip(self, value: int, count: int) -> None:
        super()._flip(value, count)
        if hunt := self.night.secrets.hunt:
            self.state = self.night.with_secrets(hunt=hunt.asking(value))
        self._disturb(value)

    def _disturb(self, value: int) -> None:
        """What a haunted building does to the first who takes or flips it."""
        night = self.night
        if value == night.secrets.glow and night.park:
            self.state = night._replace(park=night.park - 1).with_secrets(glow=None)
            self._hold(ghosts=night.house.ghosts + 1)
            self._tell("glow", value)
            self._tell("park", 0, self.state.house.ghosts)
        elif value == night.secrets.trap:
            self.state = night.with_secrets(trap=None, rounds=night.secrets.rounds - 1)
            self._tell("trap", value)

    def _gain_at_once(self, effect: str) -> None:
        if effect == "amulet" and self.night.fragments >= FRAGMENTS:
            self._lose(effect)
        else:
            super()._gain_at_once(effect)

    def _lose(self, effect: str) -> None:
        if effect == "pet" and (hunt := self.night.secrets.hunt) and not hunt.found:
            self.state = self.night.with_secrets(hunt=hunt._replace(sniffs=hunt.sniffs + 1))
        else:
            super()._lose(effect)
