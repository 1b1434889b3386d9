"""Guided turns: who goes, their actions, and their encounter."""

from functools import partial

from core.arkham.state import STAND, Seat, State
from core.game import Move
from firmware.games.arkham import _, facts, ngettext, party
from firmware.games.arkham.names import ACTIONS, everyone, named, note, sheet_of, who
from firmware.games.arkham.reference import how, paragraph
from firmware.games.arkham.steps import in_round, step, with_spare
from firmware.play.table import Table
from firmware.ui.language import N_
from firmware.ui.screen import Choice, Line, Screen
from firmware.ui.words import emblem

_SUMMARIES = {
    "move": N_("Up to 2 spaces; 2 more at $1 each. A monster stops and engages you."),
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
    position = table.position
    state = position.state
    choices = [
        Choice(*who(position, player), f"turn {player}") if player in state.waiting else None
        for player in sorted(state.order)
    ]
    if state.phase == "action":
        text, said, spare = _("who acts?"), _("Who acts next?"), party.grant_key(table)
    else:
        text, said = _("encounter?"), _("Who has the next encounter?")
        spare = party.engaged_key(table)
    yet = _("Yet to go: {name}.", name=everyone(position, state.waiting).said)
    title = Line(in_round(table, text), said, f"{said} {yet}")
    ok = choices[state.waiting[0] - 1]
    return Screen(title, skipped(table), with_spare(choices, how(table), spare), ok)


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
    left = ngettext("{n} action", "{n} actions", seat.actions)
    title = note(who(table.position, state.player), left)
    more = Choice(_("Other…"), _("other actions, engaged, delayed"), opens=partial(_more, table))
    ok = Choice(_("End turn"), _("end your turn"), "end turn")
    if seat.delayed:
        line = Line(_("Delayed: stand up first."))
        free = party.condition(state, state.player, "delayed")
        return Screen(
            title,
            [line],
            [_act(seat, STAND), None, None, free, how(table), more],
            _act(seat, STAND),
        )
    if seat.engaged:
        line = Line("", paragraph("action", 2), _("Engaged"))
        free = party.condition(state, state.player, "engaged")
        acts = [_act(seat, action) for action in ("attack", "evade", "focus")]
        return Screen(title, [line], [*acts, free, how(table), more], ok)
    acts = [_act(seat, action) for action in ("move", "gather", "focus", "ward", "research")]
    return Screen(title._replace(brief=title.say), [], [*acts, more], ok)


def action(table: Table[State]) -> Screen:
    """How an action without a test is done."""
    position = table.position
    state = position.state
    name, doing = named(ACTIONS[state.doing]), state.doing
    label = note(who(position, state.player), name.label).text
    lines = [
        Line(_(_SUMMARIES[doing]) if doing in _SUMMARIES else paragraph(doing), paragraph(doing))
    ]
    if doing == "focus" and (sheet := sheet_of(position, state.player)):
        lines.append(Line(facts.focus_limit(sheet)))
    met = party.condition(state, state.player, "engaged")
    third = met if doing == "move" else party.grant_key(table)
    return step(
        table, Line(label, name.said, name.said), lines, Choice(_("Done"), move="next"), third
    )


def encounter(table: Table[State]) -> Screen:
    state = table.position.state
    if not state.step:
        title = note(who(table.position, state.player), _("encounter"))
        line = Line(_("Resolve 1 card for your space: neighbourhood, street or anomaly."))
        return step(table, title._replace(brief=title.say), [line], Choice(_("Done"), move="next"))
    lines = [
        Line(_("Ordinary: {bottom}UNDER deck."), paragraph("encounter", 1)),
        Line(_("Event, {clue} won: discard."), ""),
        Line(_("Event, no {clue}: shuffle with its deck's {top}TOP 2."), ""),
    ]
    title = Line(_("Put the card away"), brief=_("Put the card away"))
    legend = Line(_("1: how?"), _("Top left: how it is done."))
    return Screen(title, lines, [how(table)], Choice(_("Done"), move="end turn"), legend)


def _act(seat: Seat, action: str) -> Choice | None:
    return Choice(*named(ACTIONS[action]), f"act {action}") if action in seat.choices else None


def _more(table: Table[State]) -> Screen:
    state = table.position.state
    player = state.player
    choices = [
        *(_act(state.seat(player), action) for action in ("attack", "trade", "component")),
        *(party.condition(state, player, name) for name in ("engaged", "delayed")),
        party.grant_key(table),
    ]
    return Screen(Line(*who(table.position, player)), choices=choices, ok=how(table))
