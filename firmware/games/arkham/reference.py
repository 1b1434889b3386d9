"""The rules under `menu`, and the detail of the step at hand."""

from collections.abc import Sequence
from functools import partial

from core.arkham.state import ACTIONS, State
from core.position import Position
from firmware.games.arkham import _, facts
from firmware.games.arkham.names import kit_of, rules_of
from firmware.games.arkham.rulebook import TOPICS
from firmware.play import N_, Choice, Line, Screen, Table, any_number, text_page

MONSTER_TOPICS = ("activate", "strike", "ready")
# A page with no topic gives the scenario's facts.
_SCENARIO = ()
# Six chapters of six pages at most, so that no rule is more than three presses from `menu`.
CHAPTERS: dict[str, dict[str, tuple[str, ...]]] = {
    N_("The round"): {
        N_("Set-up"): ("setup", "difficulty"),
        N_("Action"): ("action",),
        N_("Monster"): (*MONSTER_TOPICS, "unstable"),
        N_("En\xadcounter"): ("encounter",),
        N_("Mythos"): ("mythos", "replace"),
        N_("The end"): ("end",),
    },
    N_("Actions"): {
        N_("Move"): ("move",),
        N_("Gather, trade"): ("gather", "trade"),
        N_("Focus"): ("focus",),
        N_("Ward"): ("ward",),
        N_("Research"): ("research",),
        N_("Attack, evade"): ("attack", "evade"),
    },
    N_("Mythos tokens"): {
        N_("Doom"): ("doom",),
        N_("Monster"): ("monster",),
        N_("Clue"): ("clue",),
        N_("Headline"): ("headline",),
        N_("Gate"): ("gate",),
        N_("The others"): ("reckoning", "blank", "spread"),
    },
    N_("Tests"): {
        N_("Dice"): ("test",),
        N_("Rerolls"): ("reroll",),
        N_("Blessed, cursed"): ("luck",),
    },
    N_("Cards, defeat"): {
        N_("Assets"): ("assets",),
        N_("Spells"): ("spells",),
        N_("The display"): ("display",),
        N_("Defeat"): ("defeat", "replace"),
        N_("Engaged, delayed"): ("action",),
        N_("Compo\xadnent"): ("component",),
    },
    N_("Doom, scenario"): {
        N_("Anom\xadalies"): ("anomalies",),
        N_("Out\xadbreaks"): ("outbreaks",),
        N_("Terror"): ("terror", "spread"),
        N_("No event left"): ("events",),
        N_("Unstable space"): ("unstable",),
        N_("Scenario"): _SCENARIO,
    },
}
_DOOM_RULES = ("anomalies", "outbreaks", "terror")
# What else may come up while a step is resolved.
_RELATED = {
    "action": ACTIONS,
    "activate": ("unstable",),
    "strike": ("assets", "defeat"),
    "encounter": ("display", "anomalies"),
    "doom": (*_DOOM_RULES, "events"),
    "gate": (*_DOOM_RULES, "events"),
    "reckoning": _DOOM_RULES,
    "spread": ("unstable",),
    "clue": ("events",),
    "monster": ("unstable",),
    "component": ("spells",),
    "test": ("reroll", "luck", "spells"),
}
_SETUP_RELATED = {0: _SCENARIO, 6: ("display",), 10: ("clue", "doom")}


def chapters(table: Table[State]) -> Screen:
    choices = [Choice(_(name), opens=partial(_chapter, table, name)) for name in CHAPTERS]
    return Screen(Line(_("Rules")), choices=choices, ok=how(table))


def how(table: Table[State]) -> Choice:
    return Choice(_("How?"), _("how it is done"), opens=partial(_detail, table))


def reading(title: str, lines: Sequence[Line]) -> Screen:
    """A text that can be left from any of its pages."""
    page = text_page(title, lines)
    assert page.ok
    legend = Line(_("1-6: close"), _("Any number key: close."))
    return page._replace(choices=any_number(page.ok), legend=legend)


def paragraph(topic: str, index: int = 0) -> str:
    return _(TOPICS[topic].paragraphs[index])


def whole(topic: str) -> str:
    return " ".join(map(_, TOPICS[topic].paragraphs))


def topic(table: Table[State], name: str) -> Screen:
    return _page(table, _(TOPICS[name].title), [name])


def _chapter(table: Table[State], name: str) -> Screen:
    choices = [
        Choice(_(label), opens=partial(_page, table, _(label), topics))
        for label, topics in CHAPTERS[name].items()
    ]
    return Screen(Line(_(name)), choices=choices)


def _page(table: Table[State], title: str, topics: Sequence[str]) -> Screen:
    scenario = kit_of(table.position).scenario
    lines = [] if topics else facts.of_scenario(scenario, rules_of(table.position).cup)
    for topic in topics:
        if (heading := _(TOPICS[topic].title)) != title and len(topics) > 1:
            lines.append(Line(f"• {heading}", heading))
        texts = map(_, TOPICS[topic].paragraphs)
        lines += [
            Line(f"{n}. {text}" if topic == "setup" else text) for n, text in enumerate(texts, 1)
        ]
        lines += facts.reckoning(scenario) if topic == "reckoning" else []
    return reading(title, lines)


def _detail(table: Table[State]) -> Screen:
    position = table.position
    topics = _topics_now(position)
    if topics == ["setup"]:
        return reading(_("Set-up"), _setup_detail(table, position.state.step))
    topics = ["spread" if topic == "terror" else topic for topic in topics]  # the token's
    rule = kit_of(position).scenario.doom
    ruled_out = [other for other in _DOOM_RULES if rule and other != rule]
    related = (more for name in topics for more in _RELATED.get(name, ()) if more not in ruled_out)
    return _page(table, _(TOPICS[topics[0]].title), list(dict.fromkeys([*topics, *related])))


def _setup_detail(table: Table[State], step: int) -> list[Line]:
    more = _page(table, "", _SETUP_RELATED[step]).lines if step in _SETUP_RELATED else ()
    return [Line(paragraph("setup", step)), *more]


def _topics_now(position: Position[State]) -> list[str]:
    state = position.state
    if position.ask in ("over", "codex") or state.offer:
        return ["end"]
    if state.test:
        return [topic for topic in (state.test.action, "test") if topic]
    if state.extra:
        return [state.extra.kind or "mythos"]
    if state.closing:
        return ["replace"]
    if state.pauses:
        return [state.doing or "action"]
    if state.draw or state.doing:
        return [state.draw.kind if state.draw else state.doing]
    if state.phase == "monster":
        return [MONSTER_TOPICS[state.step]] if state.guided else list(MONSTER_TOPICS)
    return [state.phase]
