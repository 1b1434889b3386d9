"""What the tower knows of a scenario and of an investigator."""

from core.arkham.box import Investigator, Scenario
from core.arkham.cup import Cup
from firmware.games.arkham import _
from firmware.games.arkham.names import SKILLS, TOKENS, any_language, local
from firmware.ui.screen import Line
from firmware.ui.words import all_of


def title(scenario: Scenario) -> list[Line]:
    return [Line(any_language(scenario.title))]


def neighbourhoods(scenario: Scenario) -> list[Line]:
    names = local(scenario.neighbourhoods)
    return [Line(_("Tiles: {names}.", names=names))] if names else []


def tokens(cup: Cup) -> list[Line]:
    counts = [f"{count}\xa0{_(TOKENS[kind].label)}" for kind, count in cup.mix.items()]
    said = [f"{_(TOKENS[kind].label)}, {count}." for kind, count in cup.mix.items()]
    return [Line(", ".join(counts), " ".join(said))]


def start(scenario: Scenario) -> list[Line]:
    if space := local(scenario.start):
        return [Line(_("Start: {space}", space=space))]
    return [Line(_("Start: see the sheet"), _("The scenario sheet names the starting space."))]


def codex(scenario: Scenario) -> list[Line]:
    if not scenario.codex:
        return [Line(_("Codex: see the sheet"), "")]
    shown, said = ", ".join(map(str, scenario.codex)), all_of(scenario.codex)
    return [Line(_("Codex: {cards}", cards=shown), _("The codex takes cards {cards}.", cards=said))]


def anomalies(scenario: Scenario) -> list[Line]:
    if scenario.doom == "outbreaks":
        return [Line(_("Outbreaks, no anomalies"))]
    if deck := local(scenario.anomalies):
        said = _("The anomaly deck is {deck}.", deck=deck)
        return [Line(_("Anomalies: {deck}", deck=deck), said)]
    if scenario.doom:
        return [Line(_("Shuffle the anomaly deck"), _("The sheet names the anomaly deck."))]
    return [Line(_("Anomaly deck, if any"), "")]


def reckoning(scenario: Scenario) -> list[Line]:
    effect = local(scenario.reckoning)
    return [Line(_("Reckoning here: {effect}", effect=effect))] if effect else []


def of_scenario(scenario: Scenario) -> list[Line]:
    return [
        *title(scenario),
        *neighbourhoods(scenario),
        *start(scenario),
        *codex(scenario),
        *anomalies(scenario),
        *reckoning(scenario),
        Line(_("The cup starts with:")),
        *tokens(scenario.cup),
    ]


def focus_limit(sheet: Investigator) -> str:
    words = {"spells": _("spells held"), "none": _("no limit")}
    return _("Focus limit: {limit}", limit=words.get(sheet.focus, sheet.focus))


def of_investigator(sheet: Investigator) -> list[Line]:
    figures = [(_("Health"), sheet.health), (_("Sanity"), sheet.sanity)]
    figures += [(_(SKILLS[skill]), value) for skill, value in sheet.skills.items()]
    lines = [Line(f"{name} {value}", runs_on=True) for name, value in figures]
    lines += [Line(focus_limit(sheet)), Line(_("Starting money: {n}", n=sheet.money))]
    return [*lines, Line(_("Only 6s succeed. No blessing, no curse."))] if sheet.sixes else lines
