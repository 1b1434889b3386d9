"""A test of skill: its dice, its odds and its throw."""

from functools import partial

from core.arkham.skill import DICE, SKILL_OF, SkillTest, odds
from core.arkham.state import State
from core.game import verb
from firmware.games.arkham import _, ngettext, result
from firmware.games.arkham.names import LUCK, SKILLS, percent
from firmware.games.arkham.reference import how, paragraph
from firmware.play.table import Table
from firmware.ui.language import N_
from firmware.ui.pickers import marked
from firmware.ui.screen import Choice, Faces, Line, Screen, Then, Throw

_MODIFIERS = {"attack": N_("± attack modifier, focus"), "evade": N_("± worst evade modifier")}


def key(table: Table[State]) -> Choice:
    choice = Choice(_("Test"), _("a test of skill"))
    if table.position.state.test:
        return choice._replace(then=Then.GAME)
    return choice._replace(opens=partial(_how_many, "test", _("How many dice?")))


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


def _skill(test: SkillTest) -> str:
    return _(SKILLS[SKILL_OF[test.action]]) if test.action else _("Test")


def _how_many(move: str, title: str) -> Screen:
    question = _("How many dice?")
    choices = [Choice(str(n), move=f"{move} {n}") for n in DICE]
    lines = [Line(_("Skill + focus + assets ± modifiers; 1 at least"), _("Always at least one."))]
    return Screen(Line(title, question, question), lines, choices)


def _modifiers(test: SkillTest) -> Line:
    text = _(_MODIFIERS[test.action]) if test.action in _MODIFIERS else _("+ focus, assets")
    return Line(text, paragraph(test.action) + " " + _("Add dice for focus and assets."))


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
    luck = "" if test.luck == "normal" else f", {_(LUCK[test.luck].said)}"
    lines = [Line(shown, said)]
    if test.action:
        # The rule is spoken once, and not again for each die that is added.
        hint = _modifiers(test)
        lines.append(hint if verb(table.position.move) == "act" else hint._replace(say=""))
    choices = [
        _more_dice(test, -1, _("one die fewer")),
        _more_dice(test, 1, _("one more die")),
        _luck_key(test),
        Choice(_("Faces"), _("enter the dice"), opens=partial(_throw, table, test)),
        result.count_key(test),
        how(table) if test.action else Choice(_("Close"), move="end test"),
    ]
    return Screen(
        Line(title, title + luck, f"{dice(test.dice)}{luck}. {one.said}"),
        lines,
        choices,
        _tower_rolls(table, test),
        throw=Throw(test.dice, partial(_enter, table), by_keys=False),
    )


def _more_dice(test: SkillTest, by: int, say: str) -> Choice | None:
    count = test.dice + by
    return Choice(_("{by:+} die", by=by), say, f"dice {count}") if count in DICE else None


def _luck_key(test: SkillTest) -> Choice | None:
    if test.luck == "sixes" and test.action:
        return None
    choices = [
        marked(_(name.label), luck == test.luck, _(name.said))._replace(move=f"luck {luck}")
        for luck, name in LUCK.items()
        if luck != "sixes" or not test.action
    ]
    label = _("Blessed?") if test.luck == "normal" else _(LUCK[test.luck].label)
    screen = Screen(Line(_("Blessed or cursed?")), choices=choices)
    return Choice(label, _("blessed or cursed"), opens=lambda: screen)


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
