"""What Arkham Horror asks of the table."""

from core.arkham.state import MONSTER_STEPS, State
from firmware.games.arkham import _, mythos, party, setup, sheet, skill, turns
from firmware.games.arkham.names import who
from firmware.games.arkham.reference import MONSTER_TOPICS, paragraph
from firmware.games.arkham.rulebook import TOPICS
from firmware.games.arkham.steps import in_round, step, to_phase
from firmware.play.table import Table
from firmware.ui.language import N_
from firmware.ui.screen import Choice, Line, Screen

_MONSTER_STEPS = (
    N_("Activate each ready monster by its text. It engages whom it meets."),
    N_("Engaged monsters deal damage and horror, from {player} on."),
    N_("Ready exhausted monsters. They engage, but do not attack."),
)


def prompt(table: Table[State]) -> Screen:
    ask = table.position.ask
    state = table.position.state
    if state.outcome:
        return _over(table, state)
    if ask == "codex":
        return _threshold(table, state)
    if state.test:
        return skill.prompt(table, state.test)
    if ask == "investigator":
        return party.choose(table)
    if state.extra or state.phase == "mythos":
        return mythos.prompt(table)
    if state.phase == "setup":
        return setup.step(table)
    if ask == "turn":
        return turns.whose_turn(table)
    phases = {"action": _action, "monster": _monster, "encounter": _encounter}
    return phases[state.phase](table, state)


def _action(table: Table[State], state: State) -> Screen:
    if state.player:
        return turns.action(table) if state.doing else turns.which_action(table)
    text, ok = in_round(table, _("Action")), to_phase(table, "monster")
    if state.guided:
        done = _("Everyone has acted.")
        return step(table, Line(text, "", done), [Line(done)], ok, party.grant_key(table))
    # The last token of the round before may need the room.
    crowded = table.position.move == "end mythos" and not table.position.by_person
    summary = "" if crowded else _("2 different actions each, in any order. Then token inactive.")
    title = Line(text, _("Round {n}.", n=state.round), _("Round {n}. Actions.", n=state.round))
    return step(table, title, [Line(summary, paragraph("action"))], ok)


def _monster(table: Table[State], state: State) -> Screen:
    ok = to_phase(table, "encounter")
    if not state.guided:
        said = _("Ready monsters activate. Engaged monsters attack. Then ready the exhausted ones.")
        lines = [
            Line(_("1. Ready ones activate"), said),
            Line(_("2. Engaged ones attack"), ""),
            Line(_("3. Exhausted ones ready"), ""),
        ]
        return step(table, Line(in_round(table, _("Monster")), "", _("Monsters")), lines, ok)
    topic = MONSTER_TOPICS[state.step]
    name, leader = _(TOPICS[topic].title), who(table.position, state.leader).label
    text = in_round(table, _("Monster")) + f" {state.step + 1}/{len(MONSTER_STEPS)}"
    line = Line(_(_MONSTER_STEPS[state.step], player=leader), paragraph(topic))
    ok = Choice(_("Next"), move="next") if table.position.ask == "step" else ok
    return step(table, Line(text, name, name), [line], ok, party.engaged_key(table))


def _encounter(table: Table[State], state: State) -> Screen:
    if state.player:
        return turns.encounter(table)
    text, ok = in_round(table, _("En\xadcounter")), to_phase(table, "mythos")
    if state.guided:
        done = _("Everyone turns their token active.")
        lines = [*turns.skipped(table), Line(done)]
        return step(table, Line(text, "", done), lines, ok, party.engaged_key(table))
    summary = _("Unless engaged, 1 card for your space. Then tokens turn active.")
    return step(table, Line(text, "", _("Encounters")), [Line(summary, paragraph("encounter"))], ok)


def _threshold(table: Table[State], state: State) -> Screen:
    amount = sheet.amount(state.reached, state.on_sheet(state.reached))
    said = _("The sheet has reached {amount}. Read the codex card.", amount=amount)
    title = Line(_("{warning}Codex: {amount}", amount=amount), said, said)
    line = Line(_("Read the codex card. Then set its next threshold on the sheet."), "")
    ending = Choice(_("The end?"), _("the game is won or lost"), opens=ending_screen)
    return step(table, title, [line], Choice(_("Done"), move="next"), ending)


def ending_screen() -> Screen:
    choices = [Choice(_("We won"), move="win"), None, Choice(_("We lost"), move="lose")]
    return Screen(Line(_("What says the codex?"), _("What does the codex say?")), choices=choices)


def _over(table: Table[State], state: State) -> Screen:
    title = _("You have won!") if state.outcome == "won" else _("Arkham is lost")
    when = _("Round {n}.", n=state.round)
    lines = [Line(in_round(table, sheet.counts(state)), f"{when} {sheet.said(state)}")]
    return Screen(Line(title), lines, ok=Choice(_("Play again"), does=table.rematch))
