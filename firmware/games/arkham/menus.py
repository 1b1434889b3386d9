"""Arkham Horror's entries under `menu`."""

from collections.abc import Iterator
from functools import partial

from core.arkham.anytime import ROUNDS
from core.arkham.calls import COUNTS
from core.arkham.state import OUT, PHASES, State
from core.position import Position
from firmware.games.arkham import _, cup, investigators, names, ngettext, reference, sheet, skill
from firmware.games.arkham.codex import ending_screen
from firmware.games.arkham.names import DEPTHS, FATES, everyone, in_round, labelled, who
from firmware.play import Choice, Line, Screen, Table, Then, marked


def menu(table: Table[State]) -> list[Choice]:
    rules = Choice(_("Rules"), opens=partial(reference.chapters, table))
    status = Choice(_("Where are we?"), _("where we are"), opens=partial(_status, table))
    if table.position.over:
        return [rules, status]
    return [
        rules,
        sheet.key(table),
        skill.key(table),
        status,
        cup.key(table),
        Choice(_("Correct"), _("correct the tower"), opens=partial(_corrections, table)),
        Choice(_("Won, lost"), _("the game is won or lost"), opens=ending_screen),
    ]


def settings(table: Table[State]) -> list[Choice]:
    depth = Choice(_("Brisk, guided"), _("brisk or guided"), opens=partial(_depth, table))
    return [] if table.position.over else [depth, cup.holder_key(table)]


def _status(table: Table[State]) -> Screen:
    state = table.position.state
    phase = names.PHASES[state.phase].translated(_)
    lines = [
        *_turn(table.position),
        sheet.line(state),
        *sheet.armed(table.position),
        *[Line(_("Open anomalies: {n}", n=state.anomalies))] * bool(state.anomalies),
        Line(ngettext("{n} headline left.", "{n} headlines left.", state.headlines)),
        Line(cup.tokens_left(state.cup)),
        *_seats(table.position),
    ]
    title = Line.of(partial(in_round, table), phase) if state.round else phase
    return reference.reading("", lines)._replace(title=title)


def _turn(position: Position[State]) -> Iterator[Line]:
    state = position.state
    if player := state.player or state.drawer or state.choosing:
        yield Line.of(lambda name: _("Turn: {name}", name=name), who(position, player))
    if state.draws_left:
        yield Line(ngettext("{n} draw to go.", "{n} draws to go.", state.draws_left))
    waiting = [player for player in state.waiting if player != state.player]
    if waiting and state.guided and state.phase in ("action", "encounter"):
        yield Line.of(lambda name: _("Yet to go: {name}.", name=name), everyone(position, waiting))


def _seats(position: Position[State]) -> Iterator[Line]:
    state = position.state
    yield Line.of(lambda name: _("Leader: {name}", name=name), who(position, state.leader))
    for player, seat in enumerate(state.seats, 1):
        notes = [_(label) for name, label in names.CONDITIONS.items() if getattr(seat, name)]
        notes += [_(FATES[seat.status])] if seat.status in FATES else []
        notes += [_("No investigator")] if seat.status == OUT else []
        if what := ", ".join(notes):
            yield labelled(who(position, player), what)


def _depth(table: Table[State]) -> Screen:
    current = "guided" if table.position.state.guided else "brisk"
    choices = [
        marked(_(name.text), depth == current, _(name.words))._replace(move=f"depth {depth}")
        for depth, name in DEPTHS.items()
    ]
    return Screen(Line(_("How much help?")), choices=choices)


def _corrections(table: Table[State]) -> Screen:
    choices = [
        Choice(_("Headlines"), opens=partial(_counter, table, "headlines", _("Headlines"), COUNTS)),
        sheet.key(table),
        cup.key(table),
        Choice(
            _("Inves\xadtiga\xadtors"),
            _("investigators, and defeat"),
            opens=partial(investigators.everybody, table),
        ),
    ]
    if table.position.state.round:
        choices += [
            Choice(_("Round"), opens=partial(_counter, table, "round", _("Round"), ROUNDS)),
            Choice(_("Phase"), opens=_phase),
        ]
    return Screen(Line(_("Correct what?")), choices=choices)


def _counter(table: Table[State], what: str, name: str, allowed: range) -> Screen:
    count = getattr(table.position.state, what)
    more, fewer = (
        Choice(f"{by:+}", say, f"fix {what} {count + by}", then=Then.STAY)
        if count + by in allowed
        else None
        for by, say in ((1, _("one more")), (-1, _("one less")))
    )
    title = _("{what}: {n}", what=name, n=count)
    return Screen(Line(title, brief=title), choices=[more, None, None, fewer], ok=sheet.close())


def _phase() -> Screen:
    choices = [
        Choice(move=f"fix phase {phase}").named(names.PHASES[phase].translated(_))
        for phase in PHASES
    ]
    return Screen(Line(_("Start which phase?")), choices=choices)
