"""A new game: the questions that make its header, then the eleven steps of the set-up."""

from functools import partial

from core.arkham.box import BOXES, EDITIONS, OWN, Box
from core.arkham.rules import PLAYERS
from core.arkham.state import SETUP_STEPS, State
from core.header import Header
from firmware.games.arkham import _, cup, facts, names, sheet
from firmware.games.arkham.names import any_language, kit_of, lesson, who
from firmware.games.arkham.reference import how, paragraph
from firmware.play import N_, Choice, Line, Screen, Table, Then, marked, pick_players, several

Keys = dict[str, str]

# The boxes that the table owns. It is empty until they have been asked.
OWNED = several("arkham boxes", BOXES)
# Each step's title and summary. The scenario's facts join some of them, or take their place.
_STEPS = (
    (N_("Scenario"), N_("Its sheet lists the tiles, tokens and cards.")),
    (N_("The map"), N_("Lay the sheet's tiles, {doom} and monsters.")),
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


def owned(table: Table[State]) -> tuple[str, ...]:
    return table.preference(OWNED) or BOXES


def players(table: Table[State], box: Box) -> Screen:
    def choose(n: int) -> Choice:
        scenarios = partial(_scenarios, table, box, {"players": str(n)})
        onward = Choice(_("Done"), then=Then.BACK, opens=scenarios)
        return Choice(
            opens=scenarios if table.preference(OWNED) else partial(_boxes, table, onward)
        )

    return pick_players(PLAYERS, choose)


def _boxes(table: Table[State], onward: Choice) -> Screen:
    have = table.preference(OWNED) or BOXES[:1]

    def toggle(id: str) -> Choice:
        label, said = names.BOXES[id].translated(_)[:2]
        then = tuple(each for each in BOXES if (each in have) != (each == id))
        key = marked(label, id in have, said)._replace(does=partial(table.prefer, OWNED, then))
        return key._replace(say=_("{box}, which you have", box=said)) if id in have else key

    title = Line(_("Your expansions?"), _("Which expansions do you have? Press each, if any."))
    ok = onward._replace(does=partial(table.prefer, OWNED, have))
    return Screen(title, choices=[*map(toggle, BOXES[1:])], ok=ok)


def _scenarios(table: Table[State], box: Box, keys: Keys) -> Screen:
    def choice(id: str) -> Choice:
        title = any_language(box.scenarios[id].title)
        depth = partial(_depth, table, keys | {"scenario": id}, title)
        return Choice(any_language(box.scenarios[id].label), title, opens=depth)

    have = (BOXES[0], *owned(table))
    ids = [id for id, scenario in box.scenarios.items() if scenario.box in have and id != OWN]
    choices = [*map(choice, ids)]
    if ids:
        drawn = choices[int(table.luck_to_come().random() * len(ids))]
        choices.insert(4, drawn._replace(label=_("Draw one"), say=_("I draw one for you")))
    boxes = partial(_boxes, table, Choice(_("Done"), then=Then.BACK))
    choices += [choice(OWN), Choice(_("Boxes"), _("change the boxes that you have"), opens=boxes)]
    return Screen(Line(_("Which scenario?")), choices=choices)


def _depth(table: Table[State], keys: Keys, scenario: str) -> Screen:
    choices = [
        Choice(opens=partial(_difficulty, table, keys | {"depth": depth})).named(name.translated(_))
        for depth, name in names.DEPTHS.items()
    ]
    question = _("How much help?")
    lines = [Line.shown(scenario), Line(_("First game? Guided."))]
    return Screen(Line(question, f"{scenario}. {question}"), lines, choices)


def _difficulty(table: Table[State], keys: Keys) -> Screen:
    choices = [
        Choice(opens=partial(_holder, table, keys | {"difficulty": id})).named(name.translated(_))
        for id, name in names.DIFFICULTIES.items()
    ]
    line = Line.shown(_("Story: 1{doom} token fewer. Challenge: 1 more."))
    return Screen(Line(_("How hard?")), [line], choices, choices[1])


def _holder(table: Table[State], keys: Keys) -> Screen:
    header = Header("arkham", keys | {"setup": "yes", "edition": str(EDITIONS[-1])})
    choices = [
        Choice(_(label), does=partial(table.start, header, cup.CUP.set_to(holder)), then=Then.GAME)
        for holder, label in cup.HOLDERS.items()
    ]
    line = Line(_("The tower can be the mythos cup, or follow yours."))
    return Screen(Line(_("Who draws tokens?")), [line], choices)


def prompt(table: Table[State]) -> Screen:
    index = table.position.state.step
    name, count = _(_STEPS[index][0]), {"step": index + 1, "steps": SETUP_STEPS}
    said = _("Set-up, step {step} of {steps}: {name}.", name=name, **count)
    scenario = kit_of(table.position).scenario
    if not index and facts.neighbourhoods(scenario):
        name = any_language(scenario.label)  # the tiles take all the lines
    title, lines = Line(f"{index + 1}/{SETUP_STEPS} {name}", said), _lines(table, index)
    last = table.position.ask == "phase"
    keys = [how(table)] if last else [how(table), None, Choice(_("Skip"), move="end setup")]
    ok = (
        Choice(_("Play"), _("start the game"), "end setup")
        if last
        else Choice(_("Next"), move="next")
    )
    legend, taught = (
        _legend(table.by_number or table.on_pad, skips=not last),
        lesson(f"set-up {index}", 2),
    )
    return Screen(title, lines, keys, ok, legend, lesson=taught)


def _legend(by_number: bool, skips: bool) -> Line:
    said = _("Press 1: how it is done.") if by_number else _("Top left: how it is done.")
    if not skips:
        return Line(_("1: how?"), said, "")
    skip = _("Press 3: skip the set-up.") if by_number else _("Top right: skip the set-up.")
    return Line(_("1: how? 3: skip all"), f"{said} {skip}", "")


def _lines(table: Table[State], index: int) -> list[Line]:
    position = table.position
    state, scenario = position.state, kit_of(position).scenario
    text = _STEPS[index][1] and _(_STEPS[index][1])
    summary = Line(text, paragraph("setup", index), text)
    spoken = summary.unseen().only_in_full()
    match index + 1:
        case 1 if tiles := facts.neighbourhoods(scenario):
            return [Line.spoken(any_language(scenario.title)), spoken, *tiles]
        case 1:
            return [*facts.title(scenario), summary]
        case 2:
            placed = facts.on_the_map(scenario)
            return [spoken if placed else summary, *placed, *facts.decks(scenario)]
        case 4:
            return [summary, *facts.monster_deck(scenario)]
        case 5 if cup.tower_draws(table):
            line = Line(_("The tower is the cup. Leave the mythos tokens in the box."))
            return [line, Line(cup.tokens_left(state.cup))]
        case 5:
            return [spoken, *facts.tokens(state.cup)]
        case 10:
            leader = Line.of(
                lambda name: _("Leader: {name}", name=name), who(position, state.leader)
            )
            return [summary, *facts.start(scenario), leader]
        case 11:
            # Calls that have just been checked are not told again.
            calls = [*map(Line.unseen, sheet.armed(position))] if position.move == "next" else []
            doom = [*facts.doom_deck(scenario), *cup.doom_rule(position, "set-up")]
            return [summary, *facts.codex(scenario), *calls, *doom]
    return [summary]
