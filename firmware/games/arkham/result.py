"""The result of a test, and what its successes do."""

from functools import partial

from core.arkham.skill import DICE, SkillTest, odds
from core.arkham.state import State
from firmware.games.arkham import _, happened, ngettext, sheet
from firmware.games.arkham.names import Name, kit_of, lesson, percent, sentences
from firmware.games.arkham.reference import how, paragraph
from firmware.play import Choice, Line, Screen, Table
from firmware.ui.icons import dice_icons
from firmware.ui.screen import Faces

# So many fit beside the title.
_FEW_DICE = 6


def screen(table: Table[State], test: SkillTest) -> Screen:
    count, few = successes(test.successes), len(test.faces) <= _FEW_DICE
    lines = [] if few else [Line(shown(test.faces), "")]
    effect = _EFFECTS.get(test.action) if test.successes else None
    told = [effect(test.successes)] if effect else []
    if test.luck_ends:
        ends = _("This ends the curse.") if test.successes else _("This ends the blessing.")
        told.append(Line("" if effect else ends, ends, ends))
    elif not effect and test.failures and few:
        tip = _("A focus or a {clue} rerolls a die: {chance} to succeed", chance=chance(test).label)
        told.append(Line(tip, "", ""))
    brief = sentences(count, *(line.brief or "" for line in told))
    title = Line(f"{count} {shown(test.faces)}".strip() if few else count, count, brief)
    other, ok = _conclusions(test)
    keys = happened.among(table, [how(table), _cards_key(table, test), _reroll(test), None, other])
    return Screen(title, lines + told, keys, ok, lesson=lesson("result", 2, True))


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


def _cards_key(table: Table[State], test: SkillTest) -> Choice | None:
    if not test.faces:
        return None
    more = Choice(_("{by:+} die", by=1), _("add a die"), f"dice {test.dice + 1}")
    choices = [more if test.dice + 1 in DICE else None]
    if kit_of(table.position).edition > 1:
        choices += [Choice(_("Reroll all"), move="reroll all"), None]
        choices += [_raise(face) for face in sorted(set(test.failures), reverse=True)[:3]]
    cards = Screen(Line(_("What does the card do?")), choices=choices)
    return Choice(_("A card"), _("a card changes the dice"), opens=lambda: cards)


def _raise(face: int) -> Choice:
    label = f"{dice_icons((face,))} → {dice_icons((face + 1,))}"
    return Choice(label, _("add 1 to the {face}", face=face), f"raise {face}")


def _ward(n: int) -> Line:
    if n == 1:
        return Line(_("Remove 1 doom from your space."), brief=_("Remove 1 doom."))
    said = _("Remove up to {n} doom from your space. For 2 or more, gain 1 remnant.", n=n)
    return Line(
        _("Remove up to {n}{doom} here. 2 or more: gain 1 remnant", n=n),
        said,
        _("Remove {n} doom, and gain 1 remnant.", n=n),
    )


def _research(n: int) -> Line:
    return Line(_("The sheet can take {clues} of yours.", clues=sheet.amount("clues", n)), brief="")


def _attack(n: int) -> Line:
    damage = ngettext("{n} damage", "{n} damage", n)
    said = _("Deal {damage}.", damage=damage) + " " + paragraph("attack", 2)
    return Line(_("{damage}. If slain: on {top}TOP of monster deck.", damage=damage), said, damage)


def _evade(n: int) -> Line:
    monsters = ngettext("{n} monster", "{n} monsters", n)
    said = _("Disengage and exhaust up to {monsters}, grey side up.", monsters=monsters)
    return Line(
        _("Exhaust {monsters}. None left: 1 more action.", monsters=monsters),
        said,
        _("Exhaust {monsters}.", monsters=monsters),
    )


_EFFECTS = {"ward": _ward, "research": _research, "attack": _attack, "evade": _evade}


def _conclusions(test: SkillTest) -> tuple[Choice | None, Choice]:
    """The last key, and ok."""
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
        research = Choice(_("Research"), _("it was research"), opens=pick)
        return research if test.skill in ("", "observation") else None, done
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
