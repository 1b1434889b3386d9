"""Arkham Horror's guide."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from core.arkham.box import Box, own_keys, used_by
from core.arkham.rules import Arkham
from core.arkham.state import State
from core.game import Move
from core.header import Header
from core.position import Position
from firmware.games.arkham import menus, moves, mythos, prompts, setup, story, turns
from firmware.host.owner_files import read_own_data
from firmware.play.guide import Guide
from firmware.play.table import Table
from firmware.ui.screen import Choice, Line, Screen

DEGREES = {"setup": 0, "action": 0, "monster": 90, "encounter": 180, "mythos": 270}


class ArkhamGuide(Guide[State]):
    def rules(self, header: Header) -> Arkham:
        return Arkham(header)

    def own_keys(self, files: Mapping[str, Path]) -> dict[str, str]:
        return read_own_data(files.get("arkham"), own_keys)

    def complete(self, header: Header, files: Mapping[str, Path]) -> Header:
        return header.with_defaults(used_by(header.keys.get("scenario", ""), self.own_keys(files)))

    def new_game(self, table: Table[State]) -> Screen:
        return setup.new_game(table, Box.of(self.own_keys(table.own_data)))

    def prompt(self, table: Table[State]) -> Screen:
        return prompts.prompt(table)

    def menu(self, table: Table[State]) -> list[Choice]:
        return menus.menu(table)

    def tell(self, steps: Sequence[Position[State]]) -> list[Line]:
        return story.tell(steps)

    def name_move(self, step: Position[State]) -> Line:
        return moves.name_move(step)

    def hand(self, position: Position[State]) -> float:
        return DEGREES[position.state.phase]

    def is_won(self, position: Position[State]) -> bool:
        return position.state.outcome == "won"

    def unasked(self, table: Table[State]) -> Move | None:
        return turns.unasked(table) or mythos.unasked(table)


GUIDE = ArkhamGuide()
