"""What each mythos token does. It is told once, as news of its draw."""

from typing import NamedTuple

from core.arkham.state import Draw, State
from core.position import Position
from firmware.games.arkham import _, cues, facts, ngettext
from firmware.games.arkham.names import TOKENS, Name, kit_of, lesson, local, sentences, who
from firmware.games.arkham.reference import paragraph, whole
from firmware.play import N_, Cue, Line

Step = Position[State]


class Procedure(NamedTuple):
    """Three rows; two, to go above the keys of the players' own cup; and for the brief voice."""

    summary: str
    short: str
    brief: str


_PROCEDURES = {
    "doom": Procedure(
        N_("Discard the {bottom}BOTTOM event. 1{doom} in the space of each doom icon."),
        N_("Discard {bottom}BOTTOM event: 1{doom} at each doom icon."),
        N_("Doom: bottom event."),
    ),
    "monster": Procedure(
        N_("Place the {bottom}BOTTOM monster where its card says. It engages."),
        N_("Place {bottom}BOTTOM monster. It engages anyone there."),
        N_("Monster: bottom card. It engages."),
    ),
    "clue": Procedure(
        N_("{top}TOP event: 1{clue} in its neighbourhood. Shuffle it with that deck's top 2."),
        N_("{top}TOP event: 1{clue}. Shuffle it with its deck's top 2."),
        N_("Clue: top event."),
    ),
    "gate": Procedure(
        N_("{top}TOP event: 1{doom} in its 3 spaces. Discard. Shuffle discards {bottom}UNDER."),
        N_("{top}TOP event: 1{doom} × 3. Mix the discards {bottom}UNDER."),
        N_("Gate burst: top event, then the discards go under."),
    ),
    "terror": Procedure(
        N_("Terror card and marker: in the unstable space's neighbourhood."),
        N_("Terror card and marker: at the unstable space."),
        N_("Terror, at the unstable space."),
    ),
}


def tell(step: Step, draw: Draw, short: bool) -> list[Line]:
    token, scenario = _(TOKENS[draw.kind].said), kit_of(step).scenario
    drawn = _("Extra draw: {token}.", token=token)
    if draw.player:
        drawn = _("{player} has drawn: {token}.", player=who(step, draw.player).said, token=token)
    shown, said, brief = _procedure(step, draw, short)
    line = Line(shown, sentences(drawn, said), brief, cue=_cue(draw.kind), lesson=lesson(draw.kind))
    spreads = draw.kind == "reckoning" and scenario.reckoning_spreads
    return (
        [line, *doom_rule(step, draw.kind)] if spreads or draw.kind in ("doom", "gate") else [line]
    )


def doom_rule(position: Step, occasion: str) -> list[Line]:
    """Taught whole on each occasion that places doom on the map, and recalled from then on."""
    rule = kit_of(position).scenario.doom
    brief = _("Watch for an anomaly.") if rule == "anomalies" else _("Watch for an outbreak.")
    if position.state.anomalies:
        brief = _("Under an anomaly, doom goes on the sheet.")
    return [Line("", whole(rule), brief, lesson=lesson(f"too much {occasion}"))] if rule else []


def _procedure(step: Step, draw: Draw, short: bool) -> tuple[str, str, str]:
    """For the eye, for the ear, and in brief."""
    if known := _PROCEDURES.get(draw.kind):
        topic = "spread" if draw.kind == "terror" else draw.kind
        return _(known.short if short else known.summary), paragraph(topic), _(known.brief)
    if draw.kind == "headline":
        return _headline(step, draw, short)
    if draw.kind == "reckoning":
        return _reckoning(step, short)
    return paragraph(draw.kind), paragraph(draw.kind), _(TOKENS[draw.kind].said)


def _headline(step: Step, draw: Draw, short: bool) -> tuple[str, str, str]:
    if draw.doom:
        shown = _("None left: 1{doom} on the sheet, which makes {n}.", n=step.state.doom)
        return shown, _("No headline is left."), _("No headline is left.")
    reader = who(step, draw.player) if draw.player else Name("", "")
    shown = _("{player} reads the {top}TOP one. Keep a rumour.", player=reader.label).strip()
    left = ngettext("{n} headline left.", "{n} headlines left.", step.state.headlines)
    brief = ", ".join(filter(None, [_("Headline"), reader.said]))
    return shown if short else f"{shown} {left}", sentences(paragraph("headline"), left), brief


def _reckoning(step: Step, short: bool) -> tuple[str, str, str]:
    scenario = kit_of(step).scenario
    if not (effect := local(scenario.reckoning)):
        return (
            _("Do each one on the sheet, codex and cards."),
            paragraph("reckoning"),
            _("Reckoning"),
        )
    here, also = facts.reckoning(scenario)[0].text, _("Also codex and cards.")
    shown = effect if short or len(effect) > 40 else sentences(effect, also)
    said = sentences(effect, _("Then resolve those of the codex, and of your cards."))
    return shown, said, sentences(here, also)


def _cue(kind: str) -> Cue | None:
    if kind == "gate":
        return cues.GATE.saying(
            _("The air tears open."),
            _("Something pushes from the other side."),
            _("A cold wind blows from nowhere."),
            _("The streets bend the wrong way."),
        )
    if kind == "reckoning":
        return cues.RECKONING.saying(
            _("The hour has come."),
            _("Old debts fall due."),
            _("Something turns in its sleep."),
            _("The night has not forgotten you."),
        )
    return None
