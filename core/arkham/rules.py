"""Arkham Horror, as every game offers itself."""

from collections.abc import Collection, Mapping, Sequence

from core.arkham import anytime, asking, codex, flow
from core.arkham.box import EDITIONS, Box, Kit
from core.arkham.cup import DIFFICULTIES
from core.arkham.fields import TABLES
from core.arkham.skill import SkillTest
from core.arkham.state import CHOOSING, Seat, State
from core.errors import BadData, BadHeader, quoted
from core.game import Event, Move, Rules
from core.header import Header
from core.notation import read_words

PLAYERS = range(1, 7)
KEYS = ("players", "scenario", "depth", "setup", "edition", "difficulty")
SHAPES = (
    *("next", "end X", "turn N", "act X", "token X", "investigator N X"),
    *("die N", "reroll N", "place N", "free"),
    *anytime.SHAPES,
)
_DATA = tuple(f"{table}." for table in TABLES)
# Edition 1 is viewed exactly as it was released.
_NEW_FIELDS = ("blessed", "cursed", "player", "skill")


class Arkham(Rules[State]):
    """The procedure of a game, in either edition."""

    DRAWS = ("token", "die", "investigator")

    def __init__(self, header: Header) -> None:
        super().__init__(header)
        plain = {key: text for key, text in header.keys.items() if not key.startswith(_DATA)}
        header._replace(keys=plain).refuse_unknown(KEYS)
        edition = header.number("edition", EDITIONS, default=1)
        self.players = header.number("players", PLAYERS)
        try:
            box = Box.of(header.keys, edition)
        except BadData as error:
            raise BadHeader(f"in the header, {error}") from error
        self.scenario = box.scenarios[_word(header, "scenario", box.scenarios)]
        self.kit = Kit(edition, self.scenario, box.investigators)
        self.cup = self.scenario.cup.at(_word(header, "difficulty", DIFFICULTIES, "standard"))
        self._shapes = SHAPES + anytime.SECOND_EDITION * (edition > 1)
        self._guided = _word(header, "depth", anytime.DEPTHS, "brisk") == "guided"
        self._sets_up = _word(header, "setup", ("yes", "no"), "no") == "yes"

    def start(self) -> State:
        state = State((Seat(),) * self.players, self.cup, self._guided)
        if self._sets_up:
            state = state.with_seats(status=CHOOSING)._replace(round=0, phase="setup")
        return codex.open_with(self.scenario.calls, state) if self.kit.edition > 1 else state

    def ask(self, state: State) -> str:
        return asking.ask(state)

    def legal(self, state: State) -> Sequence[Move]:
        return asking.legal(self.kit, state)

    def chances(self, state: State) -> Mapping[Move, int]:
        return asking.chances(state)

    def read(self, text: str) -> Move:
        return " ".join(read_words(text, self._shapes))

    def apply(self, state: State, move: Move) -> tuple[State, tuple[Event, ...]]:
        after = None if state.outcome else anytime.play(self.kit, state, self.read(move))
        if after is None:
            self.require_legal(state, move)
            after = flow.play(self.kit, state, move)
        after = flow.settle(self.kit, after)
        return after, flow.events(state, move, after)

    def view(self, state: State) -> dict[str, object]:
        test, draw = state.test, state.extra or state.draw
        view: dict[str, object] = {
            "round": state.round,
            "phase": state.phase,
            "cup": {kind: state.cup.count(kind) for kind in state.cup.mix},
            "doom": state.doom,
            "clues": state.clues,
            "headlines": state.headlines,
            "mix": state.cup.mix,
            "thresholds": {t: state.threshold(t) or None for t in anytime.called(self.kit)},
            "depth": anytime.DEPTHS[state.guided],
            "step": state.step,
            "leader": state.leader,
            "player": state.choosing or state.player or state.drawer or None,
            "token": (draw and draw.kind) or None,
            "players": [self._known(_view_of_seat(seat)) for seat in state.seats],
            "used": sorted(state.used),
            "test": test and self._known(_view_of(test)),
            "outcome": state.outcome or None,
        }
        if self.kit.edition > 1:
            offer = state.offer and {"kind": state.offer.kind, "calls": list(state.offer.calls)}
            view |= {"offer": offer, "granted": bool(state.pauses), "anomalies": state.anomalies}
        return view

    def _known(self, fields: dict[str, object]) -> dict[str, object]:
        return {k: v for k, v in fields.items() if self.kit.edition > 1 or k not in _NEW_FIELDS}


def _view_of_seat(seat: Seat) -> dict[str, object]:
    """What later releases added is given only where it holds, so older records read as before."""
    view = seat._asdict() | {"taken": list(seat.taken)}
    del view["extra"]
    return {name: value for name, value in view.items() if value or name != "reckoning"}


def _view_of(test: SkillTest) -> dict[str, object]:
    return {
        "dice": test.dice or None,
        "luck": test.luck,
        "faces": list(test.faces),
        "successes": test.successes if test.settled else None,
        "action": test.action or None,
        "player": test.player or None,
        "skill": test.skill or None,
    }


def _word(header: Header, key: str, words: Collection[str], default: str = "") -> str:
    word = header.keys.get(key, default)
    if word not in words:
        found = f"has {key} as {quoted(word)}" if word else f"has no {key}"
        raise BadHeader(f"the header {found}: arkham takes {key}= one of {', '.join(words)}")
    return word
