"""What Arkham Horror asks of the table."""

from functools import partial

from core.arkham.rules import KEYS
from core.arkham.state import MONSTER_STEPS, State
from core.header import Header
from firmware.games.arkham import _, codex, happened, mythos, party, setup, sheet, skill, turns
from firmware.games.arkham.names import everyone, rules_of, sentences, sheet_of, who
from firmware.games.arkham.reference import MONSTER_TOPICS, paragraph
from firmware.games.arkham.rulebook import TOPICS
from firmware.games.arkham.steps import in_round, step, to_phase
from firmware.play import Choice, Line, Screen, Table
from firmware.ui.words import emblem


def prompt(table: Table[State]) -> Screen:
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
        return party.choose(table)
    if state.extra or (state.phase == "mythos" and not state.pauses):
        return mythos.prompt(table)
    if state.phase == "setup":
        return setup.step(table)
    if ask == "turn":
        return turns.whose_turn(table)
    if state.pauses or (state.player and state.phase == "action"):
        return turns.action(table) if state.doing else turns.which_action(table)
    phases = {"action": _action, "monster": _monster, "encounter": _encounter}
    return phases[state.phase](table, state)


def _action(table: Table[State], state: State) -> Screen:
    text, ok = in_round(table, _("Action")), to_phase(table, "monster")
    if state.guided:
        done = _("Everyone has acted.")
        return step(table, "acted", Line(text, "", done), [Line(done)], ok)
    # The last token of the round before may need the room.
    crowded = table.position.move == "end mythos" and not table.position.by_person
    summary = "" if crowded else _("2 different actions each, in any order. Then token inactive.")
    delayed = [player for player in state.order if state.seat(player).delayed]
    recall = _("Delayed: {name}.", name=everyone(table.position, delayed).said) if delayed else ""
    brief = sentences(_("Round {n}. Actions.", n=state.round), recall)
    lines = [Line(summary, paragraph("action")), Line(recall)]
    return step(table, "action", Line(text, _("Round {n}.", n=state.round), brief), lines, ok)


def _monster(table: Table[State], state: State) -> Screen:
    text, ok = in_round(table, _("Monster")), to_phase(table, "encounter")
    if not state.guided:
        said = _("Ready monsters activate. Engaged monsters attack. Then ready the exhausted ones.")
        title, line = Line(text, "", _("Monsters")), Line(_("Activate, attack, ready"), said)
        return _attack(table, title, line, _("Life"), ok)
    topic = MONSTER_TOPICS[state.step]
    name, progress = _(TOPICS[topic].title), f" {state.step + 1}/{len(MONSTER_STEPS)}"
    ok = Choice(_("Next"), move="next") if table.position.ask == "step" else ok
    if topic == "strike":
        title, line = Line(_("They attack") + progress, name, name), Line("", paragraph(topic))
        return _attack(table, title, line, _("Health/sanity"), ok)
    summary = _("Activate each ready monster by its text. It engages whom it meets.")
    if topic == "ready":
        summary = _("Ready exhausted monsters. They engage, but do not attack.")
    lines = [Line(summary, paragraph(topic))]
    return step(table, topic, Line(text + progress, name, name), lines, ok)


def _attack(table: Table[State], title: Line, rule: Line, legend: str, ok: Choice) -> Screen:
    """Everybody's health and sanity are shown. Once that is known, only the engaged hear theirs."""
    position = table.position
    vitals, at_risk = [], []
    for player in position.state.order:
        seat = position.state.seat(player)
        if seat.playing and (known := sheet_of(position, player)):
            values = {"health": known.health, "sanity": known.sanity}
            name = who(position, player).said
            said = _("{name}: health {health}, sanity {sanity}.", name=name, **values)
            shown = f"{emblem(player)}{known.health}/{known.sanity}"
            vitals.append(Line(shown, said, runs_on=True))
            at_risk += [said] * seat.engaged
    unknown = Line(_("Engaged monsters deal damage and horror."), "")
    lines = [Line(legend, ""), *vitals] if vitals else [] if rule.text else [unknown]
    title = title._replace(brief=sentences(title.brief or "", *at_risk))
    return step(table, "attack", title, [rule, *lines], ok, happened.defeat_key(table))


def _encounter(table: Table[State], state: State) -> Screen:
    if state.player:
        return turns.encounter(table)
    text, ok = in_round(table, _("En\xadcounter")), to_phase(table, "mythos")
    if state.guided:
        done = _("No encounter is left.")
        return step(table, "met", Line(text, "", done), [*turns.skipped(table), Line(done)], ok)
    summary = Line(_("Unless engaged, 1 card for your space."), paragraph("encounter"))
    lines = [summary, *turns.skipped(table)]
    return step(table, "encounters", Line(text, "", _("Encounters")), lines, ok)


def _over(table: Table[State], state: State) -> Screen:
    title = _("You have won!") if state.outcome == "won" else _("Arkham is lost")
    when = _("Round {n}.", n=state.round)
    lines = [Line(in_round(table, sheet.counts(state)), f"{when} {sheet.said(state)}")]
    played = rules_of(table.position).header.keys
    # A game stored by release 1.0.0 does not say how it was asked for.
    again = Header("arkham", {**table.asked.keys, **{k: played[k] for k in KEYS if k in played}})
    return Screen(
        Line(title), lines, ok=Choice(_("Play again"), does=partial(table.rematch, again))
    )
