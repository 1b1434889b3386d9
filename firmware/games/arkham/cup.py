"""The cup under `menu`: what is left, the odds, and the changes that cards order."""

from functools import partial

from core.arkham.cup import KINDS, Cup
from core.arkham.state import State
from firmware.games.arkham import _, cardboard, ngettext, sheet
from firmware.games.arkham.names import TOKENS, percent, unseen
from firmware.play import N_, Choice, Line, Screen, Table, Then, choice, confirm
from firmware.ui.pickers import pick_setting
from firmware.ui.screen import any_number

# The option `cup` says who draws.
HOLDERS = {"tower": N_("The tower"), "table": N_("We do")}
CUP = choice("cup", HOLDERS, "tower")
_QUESTIONS = {
    "add": N_("Add which token?"),
    "remove": N_("Remove which token?"),
    "return": N_("Put back which?"),
}


def tower_draws(table: Table[State]) -> bool:
    return table.option(CUP) == "tower"


def key(table: Table[State]) -> Choice:
    return Choice(_("Cup"), _("the cup"), opens=partial(_contents, table))


def tokens_left(cup: Cup) -> str:
    if cup.empty:
        return _("The cup is empty: the next draw refills it.")
    return ngettext("{n} token is in the cup.", "{n} tokens are in the cup.", sum(cup.left))


def _contents(table: Table[State]) -> Screen:
    cup = table.position.state.cup
    total, lines = sum(cup.next_draw.values()), []
    for kind, count in cup.next_draw.items():
        name, chance = _(TOKENS[kind].label), percent(count, total)
        said = _("{token}: {n}, or {chance}.", token=name, n=count, chance=chance.said)
        lines.append(Line(f"{count} {name} {chance.label}", said, runs_on=True))
    text = _("Refill: {n} tokens", n=total) if cup.empty else _("Cup: {n} left", n=total)
    screen = Screen(Line(text, tokens_left(cup)), lines, ok=sheet.close(), reading=True)
    if table.position.over:
        return screen
    change = Choice(_("Change"), opens=partial(_changes, table))
    legend = Line(_("1-6: change"), _("Any number key: change the cup."))
    return screen._replace(choices=any_number(change), legend=legend)


def _changes(table: Table[State]) -> Screen:
    any_drawn = any(table.position.state.cup.drawn)
    refill = Choice(_("Refill"), move="cup refill")
    question = partial(confirm, _("Refill the cup?"), _("Only if a card says so."), refill)
    choices = [
        Choice(_("Add"), _("add a token"), opens=partial(_which, table, "add")),
        Choice(_("Remove"), _("remove a token"), opens=partial(_which, table, "remove")),
        Choice(_("Extra draw"), _("an extra draw, for a card"), "draw"),
        Choice(_("Put back"), _("put a drawn token back"), opens=partial(_which, table, "return"))
        if any_drawn
        else None,
        Choice(_("Refill"), _("put all tokens back"), opens=question) if any_drawn else None,
        Choice(_("Who draws"), opens=partial(_holder, table)),
    ]
    return Screen(Line(_("Change the cup")), choices=choices, ok=sheet.close())


def _which(table: Table[State], change: str) -> Screen:
    choices = [_change(table.position.state.cup, change, kind) for kind in KINDS]
    while choices and not choices[-1]:
        choices.pop()
    return Screen(Line(_(_QUESTIONS[change])), choices=choices)


def _change(cup: Cup, change: str, kind: str) -> Choice | None:
    if not (change := cup.possible(change, kind)):
        return None
    # Cards often change several tokens at once.
    return Choice(_(TOKENS[kind].label), move=f"cup {change} {kind}", then=Then.BACK)


def _holder(table: Table[State]) -> Screen:
    labels = {holder: _(label) for holder, label in HOLDERS.items()}
    hand_over = partial(_hand_over, table)
    return pick_setting(_("Who draws tokens?"), labels, table.option(CUP), hand_over, Then.GAME)


def _hand_over(table: Table[State], holder: str) -> None:
    if holder == "table" and tower_draws(table):
        cup = cardboard.cup_at(table.position.state)
        for line in unseen(cardboard.in_cup(Cup((0,) * len(KINDS)), cup)):
            table.announce(line)
    table.set_option(CUP, holder)
