"""What the tower knows of a scenario and of an investigator."""

from core.arkham.box import Investigator, Scenario
from core.arkham.cup import Cup
from core.arkham.fields import Text
from firmware.games.arkham import _, ngettext
from firmware.games.arkham.names import ACTIONS, SKILLS, TOKENS, any_language, local
from firmware.play import N_, Line, all_of


def title(scenario: Scenario) -> list[Line]:
    return [Line(any_language(scenario.title))]


def neighbourhoods(scenario: Scenario) -> list[Line]:
    return _known(N_("Tiles: {names}."), scenario.neighbourhoods)


def decks(scenario: Scenario) -> list[Line]:
    text = _("Shuffle each neighbourhood deck, and the street deck.")
    if scenario.decks:
        text = ngettext(
            "Shuffle {n} neighbourhood deck, and the street deck.",
            "Shuffle {n} neighbourhood decks, and the street deck.",
            scenario.decks,
        )
    return [Line(text), *_known(N_("Other decks: {names}."), scenario.other_decks)]


def on_the_map(scenario: Scenario) -> list[Line]:
    return [
        *_known(N_("1 doom at each of: {names}."), scenario.starting_doom),
        *_known(N_("Monsters: {names}."), scenario.starting_monsters),
        *([Line(note)] if (note := local(scenario.note)) else []),
    ]


def monster_deck(scenario: Scenario) -> list[Line]:
    return _known(N_("Its monsters: {names}."), scenario.monster_deck)


def tokens(cup: Cup) -> list[Line]:
    counts = [f"{count}\xa0{_(TOKENS[kind].text)}" for kind, count in cup.mix.items()]
    said = [f"{_(TOKENS[kind].text)}, {count}." for kind, count in cup.mix.items()]
    return [Line(", ".join(counts), " ".join(said))]


def start(scenario: Scenario) -> list[Line]:
    if space := local(scenario.start):
        return [Line(_("Start: {space}", space=space))]
    return [Line(_("Start: see the sheet"), _("The scenario sheet names the starting space."))]


def where_to_stand(scenario: Scenario) -> Line:
    if space := local(scenario.start):
        said = _("Put your figure on the starting space: {space}.", space=space)
        return Line(_("Start: {space}", space=space), said)
    return Line(_("Go to the starting space"), _("Put your figure on the starting space."))


def codex(scenario: Scenario) -> list[Line]:
    if not scenario.codex:
        return [Line.shown(_("Codex: see the sheet"))]
    shown, said = ", ".join(map(str, scenario.codex)), all_of(scenario.codex)
    return [Line(_("Codex: {cards}", cards=shown), _("The codex takes cards {cards}.", cards=said))]


def doom_deck(scenario: Scenario) -> list[Line]:
    if scenario.doom == "terror":
        shuffle = Line(_("Shuffle the terror deck"), _("The sheet names the terror deck."))
        return _known(N_("Terror deck: {names}."), scenario.terror) or [shuffle]
    if scenario.doom == "outbreaks":
        return [Line(_("Outbreaks, no anomalies"))]
    if deck := local(scenario.anomalies):
        said = _("The anomaly deck is {deck}.", deck=deck)
        return [Line(_("Anomalies: {deck}", deck=deck), said)]
    if scenario.doom:
        return [Line(_("Shuffle the anomaly deck"), _("The sheet names the anomaly deck."))]
    return [Line.shown(_("Anomaly deck, if any"))]


def reckoning(scenario: Scenario) -> list[Line]:
    effect = local(scenario.reckoning)
    return [Line(_("Reckoning here: {effect}", effect=effect))] if effect else []


def of_scenario(scenario: Scenario, cup: Cup) -> list[Line]:
    return [
        *title(scenario),
        *neighbourhoods(scenario),
        *on_the_map(scenario),
        *start(scenario),
        *codex(scenario),
        *doom_deck(scenario),
        *reckoning(scenario),
        Line(_("The cup starts with:")),
        *tokens(cup),
    ]


def focus_limit(sheet: Investigator) -> str:
    words = {"spells": _("spells held"), "allies": _("allies held"), "none": _("no limit")}
    return _("Focus limit: {limit}", limit=words.get(sheet.focus, sheet.focus))


def of_investigator(sheet: Investigator) -> list[Line]:
    figures = [(_("Health"), sheet.health), (_("Sanity"), sheet.sanity)]
    figures += [(_(SKILLS[skill]), value) for skill, value in sheet.skills.items()]
    lines = [Line(f"{name} {value}", runs_on=True) for name, value in figures]
    lines += [Line(focus_limit(sheet)), Line(_("Starting money: {n}", n=sheet.money))]
    if sheet.remnants:
        lines.append(Line(_("Starting remnants: {n}", n=sheet.remnants)))
    if sheet.repeats:
        lines.append(Line(_("May repeat: {action}.", action=_(ACTIONS[sheet.repeats].words))))
    return [*lines, Line(_("Only 6s succeed. No blessing, no curse."))] if sheet.sixes else lines


def _known(message: str, text: Text) -> list[Line]:
    return [Line(_(message, names=names))] if (names := local(text)) else []
