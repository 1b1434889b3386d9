"""The result of a test, and what its successes do."""

from functools import partial

from core.arkham.skill import SkillTest, odds
from core.arkham.state import State
from firmware.games.arkham import _, ngettext, sheet
from firmware.games.arkham.names import Name, percent
from firmware.games.arkham.reference import how, paragraph
from firmware.play.table import Table
from firmware.ui.icons import dice_icons
from firmware.ui.screen import Choice, Faces, Line, Screen

_ROW_OF_DICE = 12


def screen(table: Table[State], test: SkillTest) -> Screen:
    title = brief = successes(test.successes)
    effect = _EFFECTS.get(test.action) if test.successes else None
    lines = [Line(shown(test.faces), "")]
    if test.luck_ends:
        ends = _("The curse ends") if test.successes else _("The blessing ends")
        brief = f"{title}. {ends}"
        # Beside an action's effect there is room for the dice or for this.
        lines = [Line(ends)] if effect else [*lines, Line(ends)]
    if effect:
        lines.append(effect(test.successes))
    elif test.successes < test.dice <= _ROW_OF_DICE and not test.luck_ends:
        tip = _("A focus or a {clue} rerolls a die: {chance} to succeed", chance=chance(test).label)
        lines.append(Line(tip, ""))
    third, ok = _conclusions(test)
    return Screen(Line(title, brief=brief), lines, [how(table), _reroll(test), third], ok)


def successes(n: int) -> str:
    return ngettext("{n} success", "{n} successes", n) if n else _("No success")


def count_key(test: SkillTest) -> Choice:
    return Choice(_("Count"), _("give your own count of successes"), opens=partial(_count, test))


def _count(test: SkillTest) -> Screen:
    """No success is on ok, or on the sixth key once ok has pages to turn."""
    title = Line(_("How many successes?"))
    zero = Choice("0", successes(0), "successes 0")
    choices = [Choice(str(n), move=f"successes {n}") for n in range(1, max(test.dice, 6) + 1)]
    if len(choices) > 6:
        choices.insert(5, zero)
    return Screen(title, choices=choices, ok=zero)


def shown(faces: Faces) -> str:
    """In groups, so that a big throw can wrap."""
    return " ".join(dice_icons(faces[at : at + 6]) for at in range(0, len(faces), 6))


def chance(test: SkillTest) -> Name:
    return percent(*odds(1, test.luck, 1))


def _reroll(test: SkillTest) -> Choice | None:
    if test.counted is not None:
        return count_key(test)
    if not test.failures:
        return None
    each, face = chance(test), test.failures[0]
    say = _(
        "spend a focus or a clue to reroll the {face}, with {chance} to succeed",
        face=face,
        chance=each.said,
    )
    return Choice(_("{reroll}{chance}", chance=each.label), say, f"reroll {face}")


def _ward(n: int) -> Line:
    if n == 1:
        return Line(_("Remove 1 doom from your space."))
    said = _("Remove up to {n} doom from your space. For 2 or more, gain 1 remnant.", n=n)
    return Line(_("Remove up to {n}{doom} here. 2 or more: gain 1 remnant", n=n), said)


def _research(n: int) -> Line:
    return Line(_("Put {clues} of yours on the scenario sheet.", clues=sheet.amount("clues", n)))


def _attack(n: int) -> Line:
    damage = ngettext("{n} damage", "{n} damage", n)
    said = _("Deal {damage}.", damage=damage) + " " + paragraph("attack", 2)
    return Line(_("{damage}. If slain: on {top}TOP of monster deck.", damage=damage), said)


def _evade(n: int) -> Line:
    monsters = ngettext("{n} monster", "{n} monsters", n)
    said = _("Disengage and exhaust up to {monsters}, grey side up.", monsters=monsters)
    return Line(_("Exhaust {monsters}. None left: 1 more action.", monsters=monsters), said)


_EFFECTS = {"ward": _ward, "research": _research, "attack": _attack, "evade": _evade}


def _conclusions(test: SkillTest) -> tuple[Choice | None, Choice]:
    """The third key, and ok."""
    done, n = Choice(_("Done"), move="end test"), test.successes
    if not n or test.action == "ward":
        return None, done
    if test.action == "attack":
        return Choice(_("Slain"), _("it is slain, and you are free of monsters"), "free"), done
    if test.action == "evade":
        stuck = Choice(_("Engaged"), _("a monster still engages you"), "end test")
        return stuck, Choice(_("All evaded"), _("you evaded them all"), "free")
    pick = partial(_clues_placed, n)
    if not test.action:
        return Choice(_("Research"), _("it was research"), opens=pick), done
    return Choice(_("Fewer {clue}"), _("you have fewer clues"), opens=pick), _place(n)


def _place(n: int) -> Choice:
    return Choice(
        _("Place {n}{clue}", n=n), _("place {clues}", clues=sheet.amount("clues", n)), f"place {n}"
    )


def _clues_placed(most: int) -> Screen:
    choices = [_place(n)._replace(label=str(n)) for n in range(1, most + 1)]
    zero = Choice("0", _("none"), "end test")
    title = Line(_("How many {clue} placed?"), _("How many of your clues go on the sheet?"))
    return Screen(title, choices=[*choices, zero] if most > 6 else choices, ok=zero)
