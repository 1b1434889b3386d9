"""Arkham Horror's guide: which screen is up, and which moves need no asking."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from core.arkham.box import EDITIONS, Box, own_keys, used_by
from core.arkham.rules import Arkham
from core.arkham.state import CONDITIONS, State
from core.game import Move, verb
from core.header import Header
from core.position import Position
from firmware.games.arkham import (
    _,
    cardboard,
    codex,
    cup,
    investigators,
    menus,
    setup,
    sheet,
    skill,
    story,
    turns,
)
from firmware.games.arkham.names import any_language, in_round, kit_of
from firmware.play import Choice, Guide, Line, Piece, Screen, StandIn, Table, read_own_data

DEGREES = {"setup": 0, "action": 0, "monster": 90, "encounter": 180, "mythos": 270}
# What players report in the middle of a token.
_ASIDES = ("sheet", "anomaly", "outbreak", *CONDITIONS)


class ArkhamGuide(Guide[State]):
    """It gives no standings: players go by their investigators, and choose no creature."""

    together = True

    def rules(self, header: Header) -> Arkham:
        return Arkham(header)

    def own_keys(self, files: Mapping[str, Path]) -> dict[str, str]:
        return read_own_data(files.get("arkham"), own_keys)

    def data_template(self) -> str:
        return Path(__file__).with_name("template.toml").read_text("utf-8")

    def complete(self, header: Header, files: Mapping[str, Path]) -> Header:
        """A record with no edition is of the first, so a new game always names its own."""
        header = header.with_defaults({"edition": str(EDITIONS[-1])})
        scenario, edition = header.keys.get("scenario", ""), header.number("edition", EDITIONS)
        return header.with_defaults(used_by(scenario, self.own_keys(files), edition))

    def new_game(self, table: Table[State]) -> Screen:
        return setup.players(table, Box.of(self.own_keys(table.own_data), EDITIONS[-1]))

    def prompt(self, table: Table[State]) -> Screen:
        return _prompt(table)

    def menu(self, table: Table[State]) -> list[Choice]:
        return menus.menu(table)

    def settings(self, table: Table[State]) -> list[Choice]:
        return menus.settings(table)

    def tell(self, steps: Sequence[Position[State]]) -> list[Line]:
        return story.tell(steps)

    def narrate(self, table: Table[State], steps: Sequence[Position[State]]) -> list[Line]:
        return story.tell(steps, own_cup=not cup.tower_draws(table))

    def opening(self, table: Table[State]) -> list[Line]:
        return story.opening(table.position)

    def recap(self, table: Table[State], steps: Sequence[Position[State]]) -> list[Line]:
        return cardboard.recap(table.position)

    def put_back(self, table: Table[State], left: Position[State]) -> list[Line]:
        return cardboard.put_back(left, table.position, own_cup=not cup.tower_draws(table))

    def news(self, position: Position[State]) -> list[Position[State]]:
        """An aside leaves the procedure that it interrupts on the display."""
        steps = super().news(position)
        if steps and _is_aside(steps[0]) and not _in_codex(position):
            earlier = (s for s in position.backwards() if s.by_person)
            last = next((step for step in earlier if not _is_aside(step)), None)
            if last and verb(last.move) == "token":
                return [last, *steps]
        return steps

    def name_move(self, step: Position[State]) -> Line:
        return story.name_move(step)

    def progress(self, position: Position[State]) -> Line:
        n, title = position.state.round, any_language(kit_of(position).scenario.title)
        if not n:
            return Line("0", _("{title}, in the set-up", title=title))
        # Translators: "round 4", in three characters or so.
        return Line(_("R{n}", n=n), _("{title}, in round {n}", title=title, n=n))

    def stand_in(self, table: Table[State]) -> StandIn:
        position = table.position
        state = position.state
        sections = {
            _("Sheet"): [Line(sheet.said(state)), *sheet.armed(position)],
            _("Cup"): [Line(cup.tokens_left(state.cup)), *cup.odds(state.cup)],
        }
        pieces = [
            Piece.section(heading, *(Piece("line", line.text) for line in lines))
            for heading, lines in sections.items()
        ]
        return StandIn(pieces, dice=state.test.faces if state.test else ())

    def hand(self, position: Position[State]) -> float:
        return DEGREES[position.state.phase]

    def is_won(self, position: Position[State]) -> bool:
        return position.state.outcome == "won"

    def unasked(self, table: Table[State]) -> Move | None:
        if table.position.state.offer:
            return None  # any move would drop it
        return skill.unasked(table) or turns.unasked(table) or cup.unasked(table)


def _in_codex(position: Position[State] | None) -> bool:
    return bool(position and (position.state.reached or position.state.offer))


def _is_aside(step: Position[State]) -> bool:
    return verb(step.move) in _ASIDES or _in_codex(step.previous)


def _prompt(table: Table[State]) -> Screen:
    ask, state = table.position.ask, table.position.state
    if state.outcome:
        return _over(table, state)
    if ask == "codex":
        return codex.reached(table)
    if state.offer:
        return codex.offered(table, state.offer)
    if state.test:
        return skill.prompt(table, state.test)
    if ask == "investigator":
        return investigators.choose(table)
    if state.extra or (state.phase == "mythos" and not state.pauses):
        return cup.prompt(table)
    if state.phase == "setup":
        return setup.prompt(table)
    return turns.prompt(table)


def _over(table: Table[State], state: State) -> Screen:
    title = _("You have won!") if state.outcome == "won" else _("Arkham is lost")
    when = _("Round {n}.", n=state.round)
    lines = [Line(in_round(table, sheet.counts(state)), f"{when} {sheet.said(state)}")]
    return Screen(Line(title), lines, ok=Choice(_("Play again"), does=table.rematch))


GUIDE = ArkhamGuide()
