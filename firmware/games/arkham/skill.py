"""A test of skill: its dice, its odds, its throw, and what its successes do."""

from functools import partial
from itertools import takewhile

from core.arkham.skill import DICE, SkillTest, odds
from core.arkham.state import State
from core.game import Move, verb
from core.position import Position
from firmware.games.arkham import _, happened, ngettext, sheet
from firmware.games.arkham.names import (
    LUCK,
    SKILLS,
    kit_of,
    labelled,
    lesson,
    percent,
    sentences,
    sheet_of,
    who,
)
from firmware.games.arkham.reference import how, paragraph
from firmware.play import N_, Choice, Faces, Line, Screen, Table, Then, Throw, dice_icons, seat

_MODIFIERS = {"attack": N_("± attack modifier, focus"), "evade": N_("± worst evade modifier")}
# So many fit beside the title.
_FEW_DICE = 6
_KEYS = 6


def key(table: Table[State]) -> Choice:
    choice = Choice(_("Test"), _("a test of skill"))
    if table.position.state.test:
        return choice._replace(then=Then.GAME)
    return choice._replace(opens=partial(_begin, table))


def prompt(table: Table[State], test: SkillTest) -> Screen:
    if not test.dice:
        title = _("{skill}: dice?", skill=_skill(test))
        screen = _how_many("dice", title)
        return screen._replace(lines=[_modifiers(test), *screen.lines[1:]])
    if test.settled:
        return _result(table, test)
    if test.keyed or test.faces or verb(table.position.move) == "reroll":
        return _throw(table, test)
    return _odds(table, test)


def dice(n: int) -> str:
    return ngettext("{n} die", "{n} dice", n)


def _begin(table: Table[State]) -> Screen:
    player = _likely_tester(table.position) if kit_of(table.position).edition > 1 else 0
    return _which_skill(table, player) if player else _how_many("test", _("How many dice?"))


def _likely_tester(position: Position[State]) -> int:
    """Whoever just used a component, acts, drew the token or last tested; else the leader."""
    state = position.state
    this_phase = takewhile(lambda step: step.state.phase == state.phase, position.backwards())
    testers = (step.state.test.player for step in this_phase if step.state.test)
    last = next((step for step in position.backwards() if step.by_person), position)
    user = last.state.player if last.move == "act component" else 0
    drawer = state.draw.player if state.draw else 0
    likely = user, state.player, drawer, next(testers, 0), *state.order
    return next((player for player in likely if player and state.seat(player).playing), 0)


def _which_skill(table: Table[State], player: int) -> Screen:
    position = table.position
    sheet, choices = sheet_of(position, player), []
    for id, name in SKILLS.items():
        count = (sheet.skills[id] if sheet else 0) + position.state.seat(player).extra_dice(id)
        choices.append(Choice(f"{_(name)} {count or ''}".strip(), move=f"skill {player} {id}"))
    others = [p for p in position.state.order if p != player and position.state.seat(p).playing]
    ok = None
    if others:
        choices.append(
            Choice(_("Who?"), _("somebody else"), then=Then.BACK, opens=partial(_who, table))
        )
        ok = _tester(table, min(others, key=lambda other: (other < player, other)))
    title = labelled(who(position, player), _("which skill?"))
    taught = lesson("skill", 1, True)
    return Screen(title.briefly(title.words), choices=choices, ok=ok, lesson=taught)


def _who(table: Table[State]) -> Screen:
    seats = enumerate(table.position.state.seats, 1)
    choices = [_tester(table, player) if seat.playing else None for player, seat in seats]
    return Screen(Line(_("Who tests?")), choices=choices)


def _tester(table: Table[State], player: int) -> Choice:
    skills = partial(_which_skill, table, player)
    return Choice(then=Then.BACK, opens=skills).named(who(table.position, player))


def _skill(test: SkillTest) -> str:
    return _(SKILLS[test.skill]) if test.skill else _("Test")


def _how_many(move: str, title: str) -> Screen:
    question = _("How many dice?")
    rule = Line(_("Skill + focus + assets ± modifiers; 1 at least"), _("Always at least one."))
    screen = _numbers(Line(title, question, question), move, DICE)
    return screen._replace(lines=[rule, *screen.lines], lesson=lesson("dice"))


def _modifiers(test: SkillTest) -> Line:
    text = _(_MODIFIERS[test.action]) if test.action in _MODIFIERS else _("+ focus, assets")
    return Line(text, _("Add dice for focus and assets."))


def _odds(table: Table[State], test: SkillTest) -> Screen:
    one, two, three = (percent(*odds(test.dice, test.luck, least)) for least in (1, 2, 3))
    shown = f"1+:{one.text}  2+:{two.text}  3+:{three.text}"
    chances = {"one": one.words, "two": two.words, "three": three.words}
    said = _("At least one success: {one}. Two: {two}. Three: {three}.", **chances)
    title = _("{skill}: {dice}", skill=_skill(test), dice=dice(test.dice))
    luck = "" if test.luck == "normal" else _(LUCK[test.luck].words)
    extra = _extra_dice(table.position, test)
    hint = extra or _modifiers(test)
    if luck:
        hint = hint._replace(text=_(LUCK[test.luck].text))
    keys = [
        _more_dice(test, -1, _("one die fewer")),
        _more_dice(test, 1, _("one more die")),
        Choice(_("Faces"), _("enter the dice"), "faces"),
        _count_key(test),
        how(table) if test.action else Choice(_("Close"), move="end test"),
    ]
    brief = sentences(dice(test.dice), extra.words if extra else "", luck, one.words)
    return Screen(
        Line(title, sentences(title, luck), brief),
        [Line(shown, said), hint],
        happened.among(table, keys),
        _tower_rolls(table, test),
        throw=Throw(test.dice, partial(_enter, table), by_keys=False),
        lesson=lesson("odds", 1, True),
    )


def _extra_dice(position: Position[State], test: SkillTest) -> Line | None:
    """Said when the tower has added them, so that a table can see what it has counted."""
    if position.by_person or verb(position.move) != "dice" or not sheet_of(position, test.player):
        return None
    extra = position.state.seat(test.player).extra_dice(test.skill)
    said = ngettext("With {n} extra, as last time.", "With {n} extra, as last time.", extra)
    return Line(_("+{n}, as last time", n=extra), said)


def _more_dice(test: SkillTest, by: int, say: str) -> Choice | None:
    count = test.dice + by
    return Choice(_("{by:+} die", by=by), say, f"dice {count}") if count in DICE else None


def _throw(table: Table[State], test: SkillTest) -> Screen:
    left = test.missing - len(table.faces)
    title = _("Throw {dice}", dice=dice(left if left > 0 else test.missing))
    lines = [Line.shown(_icons((*test.faces, *table.faces)))]
    if test.faces or verb(table.position.move) == "reroll":
        chance = _chance(test)
        lines.append(Line.shown(_("Each succeeds {chance}", chance=chance.text)))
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


def _result(table: Table[State], test: SkillTest) -> Screen:
    count, few = successes(test.successes), len(test.faces) <= _FEW_DICE
    lines = [] if few else [Line.shown(_icons(test.faces))]
    effect = _EFFECTS.get(test.action) if test.successes else None
    told = [effect(test.successes)] if effect else []
    if test.luck_ends:
        ends = _("This ends the curse.") if test.successes else _("This ends the blessing.")
        told.append(Line.spoken(ends, ends) if effect else Line(ends, brief=ends))
    elif not effect and test.failures and few:
        tip = _("A focus or a {clue} rerolls a die: {chance} to succeed", chance=_chance(test).text)
        told.append(Line.shown(tip))
    brief = sentences(count, *(line.brief or "" for line in told))
    title = Line(f"{count} {_icons(test.faces)}".strip() if few else count, count, brief)
    other, ok = _conclusions(test)
    keys = happened.among(table, [how(table), _cards_key(table, test), _reroll(test), None, other])
    return Screen(title, lines + told, keys, ok, lesson=lesson("result", 1, True))


def tell_result(test: SkillTest) -> list[Line]:
    """Of a test that has ended by itself. It has one row, above the next choice."""
    count = successes(n := test.successes)
    if not n:
        shown = f"{count} {_icons(test.faces)}" if len(test.faces) <= _FEW_DICE else count
        return [Line(f"{seat(test.player)} {shown}".strip(), count)]
    shown = _("−{n}{doom} here, +1 remnant", n=n) if n > 1 else _("−1{doom} here")
    return [Line(f"{seat(test.player)} {shown}", count), _ward(n).unseen()]


def reopen_key(table: Table[State]) -> Choice | None:
    """Back to the dice of a test that the last press ended by itself."""
    since = takewhile(lambda step: not step.by_person, table.position.backwards())
    result = next((step.previous for step in since if step.move == "end test"), None)
    if not (result and (test := result.state.test) and test.faces):
        return None
    name = who(result, test.player).words
    return Choice(
        _("{player} Reroll…", player=seat(test.player)),
        _("{player} rerolls, or a card changes the dice", player=name),
        does=lambda: table.leap(result.play("faces")),
    )


def unasked(table: Table[State]) -> Move | None:
    """A test takes the extra dice of the last one, and ends if its result asks nothing."""
    position = table.position
    state, last = position.state, verb(position.move)
    if not (test := state.test) or state.reached:
        return None
    if last in ("act", "skill") and (extra := state.seat(test.player).extra_dice(test.skill)):
        return f"dice {test.dice + extra}"
    asks_nothing = test.action == "ward" or (test.action and not test.successes)
    just_settled = test.settled and last in ("die", "successes")
    return "end test" if just_settled and asks_nothing and not state.pauses else None


def successes(n: int) -> str:
    return ngettext("{n} success", "{n} successes", n) if n else _("No success")


def _count_key(test: SkillTest) -> Choice:
    return Choice(_("Count"), _("give your own count of successes"), opens=partial(_count, test))


def _count(test: SkillTest) -> Screen:
    zero = Choice("0", successes(0), "successes 0")
    return _numbers(Line(_("How many successes?")), "successes", range(1, test.dice + 1), zero)


def _numbers(title: Line, move: str, counts: range, zero: Choice | None = None) -> Screen:
    """Numbers that lie on their own keys are not recited. 0 is on ok, unless ok turns pages."""
    choices = [Choice(str(n), move=f"{move} {n}") for n in counts]
    if zero and len(choices) > _KEYS:
        choices.insert(_KEYS - 1, zero)
    own = [n for n, choice in enumerate(choices[:_KEYS], 1) if choice.label == str(n)]
    choices[: len(own)] = [choice._replace(say="") for choice in choices[: len(own)]]
    how = _("Press the number, up to {n}.", n=own[-1]) if own[1:] else _("Press 1 for one.")
    return Screen(title, [Line.spoken(how)], choices, zero)


def _icons(faces: Faces) -> str:
    """In groups, so that a big throw can wrap."""
    return " ".join(dice_icons(faces[at : at + 6]) for at in range(0, len(faces), 6))


def _chance(test: SkillTest) -> Line:
    return percent(*odds(1, test.luck, 1))


def _reroll(test: SkillTest) -> Choice | None:
    if test.counted is not None:
        return _count_key(test)
    if not test.failures:
        return None
    each, face = _chance(test), test.failures[0]
    say = _(
        "spend a focus or a clue to reroll the {face}, with {chance} to succeed",
        face=face,
        chance=each.words,
    )
    return Choice(_("{reroll}{chance}", chance=each.text), say, f"reroll {face}")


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
    title = Line(_("How many {clue} placed?"), _("How many of your clues go on the sheet?"))
    return _numbers(title, "place", range(1, most + 1), Choice("0", _("none"), "end test"))
