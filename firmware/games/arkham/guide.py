"""Arkham Horror's guide."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from core.arkham.box import EDITIONS, Box, own_keys, used_by
from core.arkham.rules import Arkham
from core.arkham.state import CONDITIONS, State
from core.game import Move, verb
from core.header import Header
from core.position import Position
from firmware.games.arkham import cup, jumps, menus, moves, mythos, new_game, prompts, story, turns
from firmware.host.owner_files import read_own_data
from firmware.play import Choice, Guide, Line, Screen, Table

DEGREES = {"setup": 0, "action": 0, "monster": 90, "encounter": 180, "mythos": 270}
# What players report in the middle of a token or an action.
_ASIDES = ("sheet", "anomaly", "outbreak", *CONDITIONS)


class ArkhamGuide(Guide[State]):
    """It gives no standings: players go by their investigators, and choose no creature."""

    def rules(self, header: Header) -> Arkham:
        return Arkham(header)

    def own_keys(self, files: Mapping[str, Path]) -> dict[str, str]:
        return read_own_data(files.get("arkham"), own_keys)

    def complete(self, header: Header, files: Mapping[str, Path]) -> Header:
        scenario, edition = header.keys.get("scenario", ""), header.number("edition", EDITIONS, 1)
        return header.with_defaults(used_by(scenario, self.own_keys(files), edition))

    def new_game(self, table: Table[State]) -> Screen:
        return new_game.players(table, Box.of(self.own_keys(table.own_data), EDITIONS[-1]))

    def prompt(self, table: Table[State]) -> Screen:
        return prompts.prompt(table)

    def menu(self, table: Table[State]) -> list[Choice]:
        return menus.menu(table)

    def tell(self, steps: Sequence[Position[State]]) -> list[Line]:
        return story.tell(steps)

    def narrate(self, table: Table[State], steps: Sequence[Position[State]]) -> list[Line]:
        return story.tell(steps, own_cup=not cup.tower_draws(table))

    def opening(self, table: Table[State]) -> list[Line]:
        return story.opening(table.position)

    def recap(self, table: Table[State], steps: Sequence[Position[State]]) -> list[Line]:
        return jumps.recap(table.position)

    def put_back(self, table: Table[State], left: Position[State]) -> list[Line]:
        return jumps.put_back(left, table.position, own_cup=not cup.tower_draws(table))

    def news(self, position: Position[State]) -> list[Position[State]]:
        """An aside leaves the procedure that it interrupts on the display."""
        steps = super().news(position)
        if steps and _is_aside(steps[0]) and not _in_codex(position):
            earlier = (s for s in position.backwards() if s.by_person)
            last = next((step for step in earlier if not _is_aside(step)), None)
            if last and verb(last.move) in ("token", "act"):
                return [last, *steps]
        return steps

    def name_move(self, step: Position[State]) -> Line:
        return moves.name_move(step)

    def hand(self, position: Position[State]) -> float:
        return DEGREES[position.state.phase]

    def is_won(self, position: Position[State]) -> bool:
        return position.state.outcome == "won"

    def unasked(self, table: Table[State]) -> Move | None:
        if table.position.state.offer:
            return None  # any move would drop it
        return turns.unasked(table) or mythos.unasked(table)


def _in_codex(position: Position[State] | None) -> bool:
    return bool(position and (position.state.reached or position.state.offer))


def _is_aside(step: Position[State]) -> bool:
    return verb(step.move) in _ASIDES or _in_codex(step.previous)


GUIDE = ArkhamGuide()
