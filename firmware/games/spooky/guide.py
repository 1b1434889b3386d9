"""Spooky Tower's guide."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from core.game import Move, verb
from core.header import Header
from core.position import Position
from core.spooky.box import NOTCHES, own_keys
from core.spooky.rules import Spooky
from core.spooky.state import State
from firmware.games.spooky import _, hints, menus, prompts, seats, setup, story
from firmware.games.spooky.cards import choice_of, rules_of
from firmware.games.spooky.unasked import moot_move
from firmware.host.owner_files import read_own_data
from firmware.play.guide import Guide
from firmware.play.table import Table
from firmware.ui.icons import dice_icons
from firmware.ui.screen import Choice, Line, Screen, Throw
from firmware.ui.words import all_of, seat, seat_name

NOTCH_DEGREES = 360 // len(NOTCHES)


class SpookyGuide(Guide[State]):
    def rules(self, header: Header) -> Spooky:
        return Spooky(header)

    def own_keys(self, files: Mapping[str, Path]) -> dict[str, str]:
        return read_own_data(files.get("spooky"), own_keys)

    def new_game(self, table: Table[State]) -> Screen:
        return setup.new_game(table)

    def prompt(self, table: Table[State]) -> Screen:
        return prompts.prompt(table)

    def menu(self, table: Table[State]) -> list[Choice]:
        return menus.menu(table)

    def tell(self, steps: Sequence[Position[State]]) -> list[Line]:
        return story.tell(steps)

    def news(self, position: Position[State]) -> list[Position[State]]:
        """Cards reported one after another are told together, once the last is in."""
        steps = super().news(position)
        while steps and position.ask != "reveal" and _follows_report(steps[0]):
            steps.insert(0, steps[0].previous or steps[0])
        return steps

    def name_move(self, step: Position[State]) -> Line:
        event = step.events[0]
        if event.kind == "fix":
            return story.correction(event)
        if event.kind == "roll":
            what = dice_icons(event.numbers), _("the roll of {dice}", dice=all_of(event.numbers))
        else:
            choice = choice_of(step.move)
            what = choice.label, choice.say or ""
        return Line(f"{seat(event.player)} {what[0]}", f"{seat_name(event.player)}, {what[1]}")

    def hand(self, position: Position[State]) -> float:
        return position.state.clock * NOTCH_DEGREES

    def hint(self, position: Position[State]) -> Move | None:
        return hints.best_move(position)

    def review(self, position: Position[State]) -> list[str]:
        return hints.review(position)

    def unasked(self, table: Table[State]) -> Move | None:
        position = table.position
        if position.ask != "roll":
            return moot_move(rules_of(position), position.state)
        its_own = position.move == "reroll" or seats.level(table.options, position.state.player)
        if its_own and seats.tower_rolls(table.options):
            return prompts.roll_move(table.roll("roll", 2))
        return None

    def holds(self, table: Table[State]) -> Throw | None:
        return None if table.position.over else prompts.TWO_DICE


def _follows_report(step: Position[State]) -> bool:
    return verb(step.move) == "reveal" == verb(step.previous.move if step.previous else "")


GUIDE = SpookyGuide()
