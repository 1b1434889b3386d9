"""The action, monster and encounter phases, and the shape that all steps share."""

from collections.abc import Sequence
from functools import partial

from core.arkham.anytime import may_go_instead
from core.arkham.state import MONSTER_STEPS, STAND, Seat, State
from core.game import Move
from core.position import Position
from firmware.games.arkham import _, facts, happened, ngettext, skill
from firmware.games.arkham.names import (
    ACTIONS,
    PHASES,
    everyone,
    few_letters,
    in_round,
    labelled,
    lesson,
    sentences,
    sheet_of,
    who,
)
from firmware.games.arkham.reference import MONSTER_TOPICS, how, paragraph
from firmware.games.arkham.rulebook import TOPICS
from firmware.play import N_, Choice, Line, Screen, Table, seat

# The next choice of an action leaves room for one row.
_SUMMARIES = {
    "move": N_("2 spaces, 2 more at $1"),
    "gather": N_("Take $1."),
    "focus": N_("+1 to a skill"),
    "trade": N_("Trade in your space"),
    "component": N_("Do what the card says"),
    STAND: N_("Stand the figure up"),
}


def prompt(table: Table[State]) -> Screen:
    state = table.position.state
    if table.position.ask == "turn":
        return _whose_turn(table)
    if state.doing:  # only in a game that an earlier release stored here
        title = labelled(who(table.position, state.player), _(ACTIONS[state.doing].text))
        return step(table, "doing", title, [], done())
    if state.pauses or (state.player and state.phase == "action"):
        return _which_action(table)
    return {"action": _actions, "monster": _monsters, "encounter": _encounters}[state.phase](table)


def unasked(table: Table[State]) -> Move | None:
    """The moves of guided play that would tell the tower nothing."""
    state, ask = table.position.state, table.position.ask
    if ask == "turn":
        return f"turn {state.waiting[0]}"
    if ask == "resolve" and state.doing in ACTIONS and not state.extra:
        return "next"
    if ask == "action" and not state.seat(state.player).actions:
        return "end turn"
    if ask == "step" and state.phase == "encounter" and state.step:
        return "end turn"
    all_done = state.guided and ask == "phase" and state.phase in ("action", "encounter")
    return f"end {state.phase}" if all_done else None


def tell(step: Position[State], action: str) -> list[Line]:
    """How an action is done. One that is a test leaves the display to its odds."""
    name, player = _(ACTIONS[action].words), step.state.player
    line = Line.spoken(sentences(name, paragraph(action)), name).teaching(lesson(f"act {action}"))
    if step.state.test:
        return [line]
    shown, lines = _(_SUMMARIES[action]), [line]
    if action == "focus" and (sheet := sheet_of(step, player)):
        shown = facts.focus_limit(sheet)
        lines.append(Line.spoken(shown))
    if action == "move":
        tell_me = _("If a monster engages you, tell me under Happened.")
        lines.append(Line.taught(tell_me, lesson("engaging")))
    return [*lines, Line.shown(f"{seat(player)} {shown}")]


def skipped(position: Position[State]) -> list[Line]:
    """Who has no encounter."""
    if not (players := position.state.having("engaged")):
        return []
    said = _("No encounter while engaged: {players}.", players=everyone(position, players).words)
    return [Line(_("Engaged: {players}", players=few_letters(position, players)), said)]


def _actions(table: Table[State]) -> Screen:
    position = table.position
    state, text, ok = position.state, in_round(table, _("Action")), to_phase(table, "monster")
    if state.guided:  # only in a game that an earlier release stored here
        return step(table, "acted", Line(text), [Line(_("Everyone has acted."))], ok)
    # The last token of the round before may need the room.
    crowded = position.move == "end mythos" and not position.by_person
    summary = "" if crowded else _("2 different actions each, in any order. Then token inactive.")
    delayed = state.having("delayed")
    recall = _("Delayed: {name}.", name=everyone(position, delayed).words) if delayed else ""
    brief = sentences(_("Round {n}. Actions.", n=state.round), recall)
    lines = [Line(summary, paragraph("action")), Line(recall)]
    return step(table, "action", Line(text, _("Round {n}.", n=state.round), brief), lines, ok)


def _which_action(table: Table[State]) -> Screen:
    state = table.position.state
    actor = state.seat(state.player)
    left = ngettext("{n} action", "{n} actions", actor.actions)
    title = labelled(who(table.position, state.player), left)
    reroll, other = skill.reopen_key(table), _somebody_else(table)
    kind, why, lines, ok = "actions", "", [], reroll or other or _end_turn(state)
    if actor.delayed:
        kind, why = "delayed actions", _("Delayed: stand up first.")
        lines, ok = [Line.spoken(why)], _act(actor, STAND) or ok
        keys = [how(table), skill.key(table), _act(actor, STAND), other, reroll]
    elif actor.engaged:
        kind, why = "engaged actions", _("Engaged")
        lines = [Line.spoken(paragraph("action", 2))]
        keys = [how(table), skill.key(table), *_acts(actor, "attack", "evade", "focus")]
    else:
        more = Choice(_("Other…"), _("focus, or another action"), opens=partial(_more, table))
        keys = [*_acts(actor, "move", "gather", "ward", "research"), more]
    title = title.briefly(sentences(title.words, why))
    taught = lesson(kind, 2 if kind == "actions" else 1, True)
    return Screen(title, lines, happened.among(table, keys), ok, lesson=taught)


def _end_turn(state: State) -> Choice:
    if state.pauses:
        return Choice(_("Pass"), _("do without this action"), "end turn")
    return Choice(_("End turn"), _("end your turn"), "end turn")


def _act(actor: Seat, action: str) -> Choice | None:
    choice = Choice(move=f"act {action}").named(ACTIONS[action].translated(_))
    return choice if action in actor.choices else None


def _acts(actor: Seat, *actions: str) -> list[Choice | None]:
    return [_act(actor, action) for action in actions]


def _more(table: Table[State]) -> Screen:
    state = table.position.state
    acts = _acts(state.seat(state.player), "focus", "attack", "trade", "component")
    title = Line(who(table.position, state.player).text, _("Which action?"), _("Which action?"))
    choices = [*acts, skill.key(table), happened.grant_key(table)]
    return Screen(title, choices=choices, ok=how(table), lesson=lesson("other actions", 2, True))


def _somebody_else(table: Table[State]) -> Choice | None:
    if not may_go_instead(table.position.state):
        return None
    return Choice(_("Who?"), _("somebody else goes first"), opens=partial(_whose_turn, table))


def _whose_turn(table: Table[State]) -> Screen:
    """Each player is on their seat's key."""
    position = table.position
    state = position.state
    waiting = may_go_instead(state) if state.player else state.waiting
    choices = [
        Choice(move=f"turn {player}").named(who(position, player)) if player in waiting else None
        for player in sorted(state.order)
    ]
    question, ok = _("Who has the next encounter?"), choices[waiting[0] - 1]
    if state.phase == "action":
        question, ok = _("Who acts next?"), _end_turn(state) if state.player else ok
    title = Line(_("Who goes first?"), question, question)
    return Screen(title, choices=choices, ok=ok, lesson=lesson("whose turn", 2, True))


def _monsters(table: Table[State]) -> Screen:
    state = table.position.state
    text, ok = in_round(table, _("Monster")), to_phase(table, "encounter")
    if not state.guided:
        said = _("Ready monsters activate. Engaged monsters attack. Then ready the exhausted ones.")
        title, line = Line(text, "", _("Monsters")), Line(_("Activate, attack, ready"), said)
        return _attack(table, title, line, ok)
    topic = MONSTER_TOPICS[state.step]
    name, progress = _(TOPICS[topic].title), f" {state.step + 1}/{len(MONSTER_STEPS)}"
    ok = Choice(_("Next"), move="next") if table.position.ask == "step" else ok
    if topic == "strike":
        shown = _("Engaged monsters deal damage and horror.")
        line = Line(_("Damage and horror") if state.having("engaged") else shown, paragraph(topic))
        return _attack(table, Line(_("They attack") + progress, name, name), line, ok)
    # The last action of the round keeps its row, and its reroll.
    summary = _("Ready ones activate")
    if topic == "ready":
        summary = _("Ready exhausted monsters. They engage, but do not attack.")
    lines = [Line(summary, paragraph(topic))]
    return step(table, topic, Line(text + progress, name, name), lines, ok, skill.reopen_key(table))


def _attack(table: Table[State], title: Line, rule: Line, ok: Choice) -> Screen:
    position, lines = table.position, [rule]
    if players := position.state.having("engaged"):
        said = _("Engaged with a monster: {players}.", players=everyone(position, players).words)
        lines.append(Line(_("Engaged: {players}", players=few_letters(position, players)), said))
        title = title.briefly(sentences(title.brief_words, said))
    return step(table, "attack", title, lines, ok, happened.defeat_key(table))


def _encounters(table: Table[State]) -> Screen:
    position = table.position
    if player := position.state.player:
        title = labelled(who(position, player), _("encounter"))
        said = _("Resolve 1 card for your space: neighbourhood, street or anomaly.")
        shown = _("1 card. Unless an event, it goes {bottom}UNDER its deck.")
        lines = [Line(shown, sentences(said, paragraph("encounter", 1)))]
        ok = done("end turn" if position.state.step else "next")
        title = title.briefly(title.words)
        return step(table, "encounter", title, lines, ok, _somebody_else(table))
    title = Line(in_round(table, _("En\xadcounter")), "", _("Encounters"))
    summary = Line(_("Unless engaged, 1 card for your space."), paragraph("encounter"))
    lines = [summary, *skipped(position)]
    return step(table, "encounters", title, lines, to_phase(table, "mythos"))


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


def to_phase(table: Table[State], phase: str) -> Choice:
    return Choice(move=f"end {table.position.state.phase}").named(PHASES[phase].translated(_))


def done(move: str = "next") -> Choice:
    return Choice(_("Done"), move=move)
