"""The shape of a step: its summary, the same three keys, and ok to go on."""

from collections.abc import Sequence

from core.arkham.state import State
from firmware.games.arkham import _, happened, skill
from firmware.games.arkham.names import PHASES, lesson, named
from firmware.games.arkham.reference import how
from firmware.play import Choice, Line, Screen, Table


def step(
    table: Table[State],
    kind: str,
    title: Line,
    lines: Sequence[Line],
    ok: Choice,
    *more: Choice | None,
) -> Screen:
    """Each kind is a lesson. A second row of keys leaves room for only two rows of text."""
    keys = happened.among(table, [how(table), skill.key(table), *more])
    return Screen(title, lines, keys, ok, lesson=lesson(kind, times=2))


def in_round(table: Table[State], text: str) -> str:
    return _("Round {n}: {what}", n=table.position.state.round, what=text)


def to_phase(table: Table[State], phase: str) -> Choice:
    label, said = named(PHASES[phase])
    return Choice(label, said, f"end {table.position.state.phase}")


def done(move: str = "next") -> Choice:
    return Choice(_("Done"), move=move)
