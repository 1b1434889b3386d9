"""From the number of players to the first round."""

import random
from collections.abc import Sequence
from functools import partial

from core.arkham.box import BASE_BOX, OWN, Box
from core.arkham.rules import PLAYERS
from core.arkham.state import SETUP_STEPS, State
from core.header import Header
from firmware.games.arkham import _, cup, facts
from firmware.games.arkham.names import DEPTHS, about, any_language, named, rules_of, who
from firmware.games.arkham.reference import how, paragraph
from firmware.play.table import Table
from firmware.ui.language import N_
from firmware.ui.pickers import pick_players
from firmware.ui.screen import Choice, Line, Screen, Then

# Each step's title and summary. The scenario's facts join some of them, or take their place.
_STEPS = (
    (N_("Scenario"), N_("Its sheet lists the tiles, tokens and cards.")),
    (
        N_("The map"),
        N_(
            "Lay the sheet's tiles, {doom} and monsters. "
            "Shuffle the 5 neighbourhood decks and the streets."
        ),
    ),
    (N_("Events"), N_("Shuffle the scenario's events. Put them face down in the holder.")),
    (
        N_("Monsters"),
        N_(
            "Shuffle the sheet's other monsters, ready side up. Those on the map count in its list."
        ),
    ),
    (N_("Mythos cup"), ""),
    (N_("Headlines"), N_("Deal 13 headlines at random into a deck.")),
    (
        N_("Assets"),
        N_("Shuffle items, allies, spells. Display 5 items. Special cards and conditions: A to Z."),
    ),
    (N_("Token pools"), N_("Six pools: damage, horror, focus, money, clue/doom, remnants.")),
    (N_("Archive"), N_("Keep the archive at hand, in number order.")),
    (N_("Investigators"), N_("Figure, cards, money.")),
    (N_("Last touches"), N_("Spawn 3{clue}, spread {doom}.")),
)


def new_game(table: Table[State], box: Box) -> Screen:
    return pick_players(PLAYERS, lambda n: Choice(opens=partial(_scenarios, table, box, n)))


def _scenarios(table: Table[State], box: Box, players: int) -> Screen:
    def choice(id: str) -> Choice:
        scenario, keys = box.scenarios[id], {"players": str(players), "scenario": id}
        title = any_language(scenario.title)
        return Choice(
            any_language(scenario.label), title, opens=partial(_depth, table, keys, title)
        )

    def drawn(ids: Sequence[str], label: str, say: str) -> Choice:
        return choice(random.choice(ids))._replace(label=label, say=say)

    known = [id for id in box.scenarios if id != OWN]
    choices = [
        *map(choice, BASE_BOX),
        drawn(BASE_BOX, _("Draw of these 4"), _("I draw one of these four")),
        drawn(known, _("Draw of all"), _("I draw among all scenarios")),
        *(choice(id) for id in (*known, OWN) if id not in BASE_BOX),
    ]
    return Screen(Line(_("Which scenario?")), choices=choices)


def _depth(table: Table[State], keys: dict[str, str], scenario: str) -> Screen:
    choices = [
        Choice(*named(name), opens=partial(_holder, table, keys | {"depth": depth}))
        for depth, name in DEPTHS.items()
    ]
    question = _("How much help?")
    lines = [Line(scenario, ""), Line(_("First game? Guided."), "")]
    return Screen(Line(question, f"{scenario}. {question}"), lines, choices)


def _holder(table: Table[State], keys: dict[str, str]) -> Screen:
    header = Header("arkham", keys | {"setup": "yes"})
    choices = [
        Choice(_(label), does=partial(table.start, header, {"cup": holder}), then=Then.GAME)
        for holder, label in cup.HOLDERS.items()
    ]
    line = Line(_("The tower can be the mythos cup, or follow yours."))
    return Screen(Line(_("Who draws tokens?")), [line], choices)


def step(table: Table[State]) -> Screen:
    index = table.position.state.step
    name, count = _(_STEPS[index][0]), {"step": index + 1, "steps": SETUP_STEPS}
    said = _("Set-up, step {step} of {steps}: {name}.", name=name, **count)
    scenario = rules_of(table.position).scenario
    if not index and facts.neighbourhoods(scenario):
        name = any_language(scenario.label)  # the tiles take all the lines
    title = Line(f"{index + 1}/{SETUP_STEPS} {name}", said)
    if table.position.ask == "phase":
        ok = Choice(_("Play"), _("start the game"), "end setup")
        legend = Line(_("1: how?"), _("Top left: how it is done."))
        return Screen(title, _lines(table, index), [how(table)], ok, legend)
    skip = Choice(_("Skip"), move="end setup")
    legend = Line(
        _("1: how? 3: skip all"), _("Top left: how it is done. Top right: skip the set-up.")
    )
    return Screen(
        title,
        _lines(table, index),
        [how(table), None, skip],
        Choice(_("Next"), move="next"),
        legend,
    )


def _lines(table: Table[State], index: int) -> list[Line]:
    state = table.position.state
    scenario = rules_of(table.position).scenario
    summary = Line(_(_STEPS[index][1]), paragraph("setup", index))
    unseen = summary._replace(text="")
    match index + 1:
        case 1 if tiles := facts.neighbourhoods(scenario):
            return [Line("", any_language(scenario.title)), unseen, *tiles]
        case 1:
            return [*facts.title(scenario), summary]
        case 5 if cup.tower_draws(table):
            line = Line(_("The tower is the cup. Leave the mythos tokens in the box."))
            return [line, Line(cup.tokens_left(state.cup))]
        case 5:
            return [unseen, *facts.tokens(state.cup)]
        case 10:
            return [
                summary,
                *facts.start(scenario),
                about(who(table.position, state.leader), N_("Leader: {name}")),
            ]
        case 11:
            return [summary, *facts.codex(scenario), *facts.anomalies(scenario)]
    return [summary]
