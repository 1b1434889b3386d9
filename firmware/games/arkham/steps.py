"""The shape of a step: its summary, the same three keys, and ok to go on."""

from collections.abc import Sequence

from core.arkham.state import State
from firmware.games.arkham import _, sheet, skill
from firmware.games.arkham.names import PHASES, named
from firmware.games.arkham.reference import how
from firmware.play.table import Table
from firmware.ui.screen import Choice, Line, Screen


def step(
    table: Table[State], title: Line, lines: Sequence[Line], ok: Choice, third: Choice | None = None
) -> Screen:
    return Screen(title, lines, [how(table), sheet.key(table), third or skill.key(table)], ok)


def in_round(table: Table[State], text: str) -> str:
    return _("Round {n}: {what}", n=table.position.state.round, what=text)


def to_phase(table: Table[State], phase: str) -> Choice:
    label, said = named(PHASES[phase])
    return Choice(label, said, f"end {table.position.state.phase}")


def with_spare(choices: Sequence[Choice | None], *spare: Choice) -> list[Choice | None]:
    """Six keys, of which the last that are free take the spare choices."""
    keys = [*choices, *[None] * (6 - len(choices))]
    free = [place for place, choice in enumerate(keys) if not choice]
    for place, choice in zip(reversed(free), spare, strict=False):
        keys[place] = choice
    return keys
