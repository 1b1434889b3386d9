"""A test of skill: its dice, its odds and its throw."""

from functools import partial
from itertools import takewhile

from core.arkham.skill import DICE, SkillTest, odds
from core.arkham.state import State
from core.game import verb
from core.position import Position
from firmware.games.arkham import _, happened, ngettext, result
from firmware.games.arkham.names import (
    LUCK,
    SKILLS,
    kit_of,
    lesson,
    note,
    percent,
    sentences,
    sheet_of,
    who,
)
from firmware.games.arkham.reference import how
from firmware.play import N_, Choice, Line, Screen, Table, Then, Throw
from firmware.ui.screen import Faces

_MODIFIERS = {"attack": N_("± attack modifier, focus"), "evade": N_("± worst evade modifier")}


def key(table: Table[State]) -> Choice:
    choice = Choice(_("Test"), _("a test of skill"))
    if table.position.state.test:
        return choice._replace(then=Then.GAME)
    return choice._replace(opens=partial(_begin, table))


def prompt(table: Table[State], test: SkillTest) -> Screen:
    if not test.dice:
        title = _("{skill}: dice?", skill=_skill(test))
        return _how_many("dice", title)._replace(lines=[_modifiers(test)])
    if test.settled:
        return result.screen(table, test)
    if test.faces or verb(table.position.move) == "reroll":
        return _throw(table, test)
    return _odds(table, test)


def dice(n: int) -> str:
    return ngettext("{n} die", "{n} dice", n)


def _begin(table: Table[State]) -> Screen:
    player = _likely_tester(table.position) if kit_of(table.position).edition > 1 else 0
    return _which_skill(table, player) if player else _how_many("test", _("How many dice?"))


def _likely_tester(position: Position[State]) -> int:
    """Whoever acts, or drew the token, or last tested in this phase; or else the leader."""
    state = position.state
    this_phase = takewhile(lambda step: step.state.phase == state.phase, position.backwards())
    testers = (step.state.test.player for step in this_phase if step.state.test)
    likely = state.player, state.draw.player if state.draw else 0, next(testers, 0), *state.order
    return next((player for player in likely if player and state.seat(player).playing), 0)


def _which_skill(table: Table[State], player: int) -> Screen:
    position = table.position
    sheet = sheet_of(position, player)
    choices = [
        Choice(f"{_(name)} {sheet.skills[id]}" if sheet else _(name), None, f"skill {player} {id}")
        for id, name in SKILLS.items()
    ]
    others = [p for p in position.state.order if p != player and position.state.seat(p).playing]
    ok = None
    if others:
        choices.append(
            Choice(_("Who?"), _("somebody else"), then=Then.BACK, opens=partial(_who, table))
        )
        ok = _tester(table, min(others, key=lambda other: (other < player, other)))
    title = note(who(position, player), _("which skill?"))
    taught = lesson("skill", 1, True)
    return Screen(title._replace(brief=title.say), choices=choices, ok=ok, lesson=taught)


def _who(table: Table[State]) -> Screen:
    seats = enumerate(table.position.state.seats, 1)
    choices = [_tester(table, player) if seat.playing else None for player, seat in seats]
    return Screen(Line(_("Who tests?")), choices=choices)


def _tester(table: Table[State], player: int) -> Choice:
    skills = partial(_which_skill, table, player)
    return Choice(*who(table.position, player), then=Then.BACK, opens=skills)


def _skill(test: SkillTest) -> str:
    return _(SKILLS[test.skill]) if test.skill else _("Test")


def _how_many(move: str, title: str) -> Screen:
    question = _("How many dice?")
    choices = [Choice(str(n), move=f"{move} {n}") for n in DICE]
    lines = [Line(_("Skill + focus + assets ± modifiers; 1 at least"), _("Always at least one."))]
    return Screen(Line(title, question, question), lines, choices, lesson=lesson("dice"))


def _modifiers(test: SkillTest) -> Line:
    text = _(_MODIFIERS[test.action]) if test.action in _MODIFIERS else _("+ focus, assets")
    return Line(text, _("Add dice for focus and assets."))


def _odds(table: Table[State], test: SkillTest) -> Screen:
    one, two, three = (percent(*odds(test.dice, test.luck, least)) for least in (1, 2, 3))
    shown = f"1+:{one.label}  2+:{two.label}  3+:{three.label}"
    said = _(
        "At least one success: {one}. Two: {two}. Three: {three}.",
        one=one.said,
        two=two.said,
        three=three.said,
    )
    title = _("{skill}: {dice}", skill=_skill(test), dice=dice(test.dice))
    luck = "" if test.luck == "normal" else _(LUCK[test.luck].said)
    hint = Line(_(LUCK[test.luck].label), "") if luck else _modifiers(test)
    keys = [
        _more_dice(test, -1, _("one die fewer")),
        _more_dice(test, 1, _("one more die")),
        Choice(_("Faces"), _("enter the dice"), opens=partial(_throw, table, test)),
        result.count_key(test),
        how(table) if test.action else Choice(_("Close"), move="end test"),
    ]
    return Screen(
        Line(title, sentences(title, luck), sentences(dice(test.dice), luck, one.said)),
        [Line(shown, said), hint],
        happened.among(table, keys),
        _tower_rolls(table, test),
        throw=Throw(test.dice, partial(_enter, table), by_keys=False),
        lesson=lesson("odds", 1, True),
    )


def _more_dice(test: SkillTest, by: int, say: str) -> Choice | None:
    count = test.dice + by
    return Choice(_("{by:+} die", by=by), say, f"dice {count}") if count in DICE else None


def _throw(table: Table[State], test: SkillTest) -> Screen:
    left = test.missing - len(table.faces)
    title = _("Throw {dice}", dice=dice(left if left > 0 else test.missing))
    lines = [Line(result.shown((*test.faces, *table.faces)), "")]
    if test.faces or verb(table.position.move) == "reroll":
        chance = result.chance(test)
        lines.append(Line(_("Each succeeds {chance}", chance=chance.label), ""))
    return Screen(
        Line(title, brief=title),
        lines,
        ok=_tower_rolls(table, test),
        legend=Line(_("1-6: dice"), _("Press the number on each die.")),
        throw=Throw(test.missing, partial(_enter, table)),
        lesson=lesson("throw"),
    )


def _tower_rolls(table: Table[State], test: SkillTest) -> Choice:
    roll = _enter(table, table.roll("die", test.missing))
    return roll._replace(label=_("Tower rolls"), say=_("I roll for you"))


def _enter(table: Table[State], faces: Faces) -> Choice:
    """The key plays its own die, and the others follow from it, so that one undo takes all."""

    def the_others() -> None:
        for face in faces[:-1]:
            table.play(f"die {face}", by_person=False)

    return Choice(move=f"die {faces[-1]}", does=the_others)
