"""Guided turns: who goes, their actions, and their encounter."""

from functools import partial

from core.arkham.state import STAND, Seat, State
from core.game import Move
from core.position import Position
from firmware.games.arkham import _, facts, happened, ngettext, skill
from firmware.games.arkham.names import (
    ACTIONS,
    everyone,
    lesson,
    named,
    note,
    sentences,
    sheet_of,
    who,
)
from firmware.games.arkham.reference import how, paragraph
from firmware.games.arkham.steps import done, in_round, step
from firmware.play import N_, Choice, Line, Screen, Table
from firmware.ui.words import emblem

_SUMMARIES = {
    "move": N_("2 spaces, +2 at $1 each. Stop at ready monsters."),
    "gather": N_("Take $1."),
    "focus": N_("A focus token: +1 to that skill. One per skill."),
    "trade": N_("In your space: swap allies, items, spells, money, clues, remnants."),
}


def unasked(table: Table[State]) -> Move | None:
    position = table.position
    state = position.state
    if position.ask == "turn" and len(state.waiting) == 1:
        return f"turn {state.waiting[0]}"
    if position.ask == "action" and not state.seat(state.player).actions:
        return "end turn"
    return None


def whose_turn(table: Table[State]) -> Screen:
    """The players take the lower keys, then those above, and a sixth takes ok."""
    position = table.position
    state = position.state
    players = [
        Choice(*who(position, player), f"turn {player}") if player in state.waiting else None
        for player in sorted(state.order)
    ]
    sixth = players[5] if players[5:] else None
    keys = [*[how(table), skill.key(table)][: max(5 - max(len(players), 3), 0)], *players[:5]]
    text, said = _("who acts?"), _("Who acts next?")
    if state.phase == "encounter":
        text, said = _("encounter?"), _("Who has the next encounter?")
    return Screen(
        Line(in_round(table, text), said, said),
        skipped(table),
        happened.among(table, keys),
        sixth or players[state.waiting[0] - 1],
        lesson=lesson("whose turn", 2, True),
    )


def skipped(table: Table[State]) -> list[Line]:
    """Who has no encounter."""
    state = table.position.state
    players = [p for p in state.order if state.seat(p).engaged and not state.seat(p).done]
    if state.phase != "encounter" or not players:
        return []
    names = everyone(table.position, players)
    shown = "".join(map(emblem, players)) if len(players) > 1 else names.label
    text = _("Engaged: {players}", players=shown)
    return [Line(text, _("No encounter while engaged: {players}.", players=names.said))]


def which_action(table: Table[State]) -> Screen:
    state = table.position.state
    seat = state.seat(state.player)
    title = note(
        who(table.position, state.player), ngettext("{n} action", "{n} actions", seat.actions)
    )
    ok = Choice(_("End turn"), _("end your turn"), "end turn")
    if state.pauses:
        ok = Choice(_("Pass"), _("do without this action"), "end turn")
    kind, why, lines = "actions", "", []
    if seat.delayed:
        kind, why = "delayed actions", _("Delayed: stand up first.")
        lines, ok = [Line(why)], _act(seat, STAND) or ok
        keys = [how(table), skill.key(table), _act(seat, STAND)]
    elif seat.engaged:
        kind, why, lines = "engaged actions", _("Engaged"), [Line("", paragraph("action", 2))]
        keys = [how(table), skill.key(table), *_acts(seat, "attack", "evade", "focus")]
    else:
        more = Choice(_("Other…"), _("focus, or another action"), opens=partial(_more, table))
        keys = [*_acts(seat, "move", "gather", "ward", "research"), more]
    title = title._replace(brief=sentences(title.say or "", why))
    taught = lesson(kind, 2 if kind == "actions" else 1, True)
    return Screen(title, lines, happened.among(table, keys), ok, lesson=taught)


def tell(step: Position[State], action: str) -> list[Line]:
    """How an action is done. One that is a test leaves the display to its odds."""
    name = _(ACTIONS[action].said)
    shown = _(_SUMMARIES[action]) if action in _SUMMARIES else paragraph(action)
    said = sentences(name, paragraph(action))
    lines = [Line("" if step.state.test else shown, said, name, lesson=lesson(f"act {action}"))]
    if action == "focus" and (sheet := sheet_of(step, step.state.player)):
        lines.append(Line(facts.focus_limit(sheet)))
    return lines


def action(table: Table[State]) -> Screen:
    state = table.position.state
    title = note(who(table.position, state.player), _(ACTIONS[state.doing].label))
    met = Choice(_("Engaged"), _("a monster engages you"), f"engaged {state.player} yes")
    may_meet = state.doing == "move" and not state.seat(state.player).engaged
    return step(table, "doing", Line(title.text, "", ""), [], done(), met if may_meet else None)


def encounter(table: Table[State]) -> Screen:
    state = table.position.state
    if not state.step:
        title = note(who(table.position, state.player), _("encounter"))
        line = Line(_("Resolve 1 card for your space: neighbourhood, street or anomaly."))
        return step(table, "encounter", title._replace(brief=title.say), [line], done())
    lines = [
        Line(_("Ordinary: {bottom}UNDER deck."), paragraph("encounter", 1)),
        Line(_("Event, {clue} won: discard."), ""),
        Line(_("Else mix with {top}TOP 2."), ""),
    ]
    title = Line(_("Put the card away"), brief=_("Put the card away"))
    return step(table, "put away", title, lines, done("end turn"))


def _act(seat: Seat, action: str) -> Choice | None:
    return Choice(*named(ACTIONS[action]), f"act {action}") if action in seat.choices else None


def _acts(seat: Seat, *actions: str) -> list[Choice | None]:
    return [_act(seat, action) for action in actions]


def _more(table: Table[State]) -> Screen:
    state = table.position.state
    acts = _acts(state.seat(state.player), "focus", "attack", "trade", "component")
    title = Line(who(table.position, state.player).label, _("Which action?"), _("Which action?"))
    choices = [*acts, skill.key(table), happened.grant_key(table)]
    return Screen(title, choices=choices, ok=how(table), lesson=lesson("other actions", 2, True))
