"""From the number of players to the header of a game."""

from functools import partial

from core.arkham.box import BOXES, EDITIONS, OWN, Box
from core.arkham.rules import PLAYERS
from core.arkham.state import State
from core.header import Header
from firmware.games.arkham import _, cup, names
from firmware.games.arkham.names import any_language, named
from firmware.play import Choice, Line, Screen, Table, Then, pick_players, several
from firmware.ui.pickers import marked

Keys = dict[str, str]

# The boxes that the table owns. It is empty until they have been asked.
OWNED = several("arkham boxes", BOXES)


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
        label, said = named(names.BOXES[id])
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
        Choice(*named(name), opens=partial(_difficulty, table, keys | {"depth": depth}))
        for depth, name in names.DEPTHS.items()
    ]
    question = _("How much help?")
    lines = [Line(scenario, ""), Line(_("First game? Guided."))]
    return Screen(Line(question, f"{scenario}. {question}"), lines, choices)


def _difficulty(table: Table[State], keys: Keys) -> Screen:
    choices = [
        Choice(*named(name), opens=partial(_holder, table, keys | {"difficulty": difficulty}))
        for difficulty, name in names.DIFFICULTIES.items()
    ]
    line = Line(_("Story: 1{doom} token fewer. Challenge: 1 more."), "")
    return Screen(Line(_("How hard?")), [line], choices, choices[1])


def _holder(table: Table[State], keys: Keys) -> Screen:
    header = Header("arkham", keys | {"setup": "yes", "edition": str(EDITIONS[-1])})
    choices = [
        Choice(_(label), does=partial(table.start, header, cup.CUP.set_to(holder)), then=Then.GAME)
        for holder, label in cup.HOLDERS.items()
    ]
    line = Line(_("The tower can be the mythos cup, or follow yours."))
    return Screen(Line(_("Who draws tokens?")), [line], choices)
