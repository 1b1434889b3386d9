"""The codex: the card to read, then what the tower offers or asks, one step at a time."""

from functools import partial

from core.arkham.calls import Call
from core.arkham.state import Offer, State
from firmware.games.arkham import _, facts, happened, sheet
from firmware.games.arkham.names import TOKENS, kit_of, sentences, some_tokens
from firmware.games.arkham.reference import how
from firmware.games.arkham.turns import done, step
from firmware.play import Choice, Line, Screen, Table, all_of


def reached(table: Table[State]) -> Screen:
    state, kit = table.position.state, kit_of(table.position)
    call = kit.scenario.calls.get(state.call(state.reached))
    read = _("Read card {n}.", n=call.card) if call and call.card else _("Read the codex card.")
    count = state.on_sheet(state.reached)
    amount = sheet.amount(state.reached, count)
    said = sentences(_("The sheet has reached {amount}.", amount=amount), read)
    shown = f"{count}{sheet.SIGNS[state.reached]}"
    title = Line(_("{warning}Codex: {amount}", amount=shown), said, said)
    lines = [Line.shown(read)]
    if kit.edition == 1:
        lines.append(Line(_("Then set its next call."), _("Then set its next call, under Sheet.")))
    ending = Choice(_("The end?"), _("the game is won or lost"), opens=ending_screen)
    return step(table, "codex", title, lines, done(), ending)


def ending_screen() -> Screen:
    choices = [Choice(_("We won"), move="win"), None, Choice(_("We lost"), move="lose")]
    return Screen(Line(_("Won or lost?"), _("What does the codex say?")), choices=choices)


def offered(table: Table[State], offer: Offer) -> Screen:
    calls = {id: kit_of(table.position).scenario.calls[id] for id in offer.calls}
    match offer.kind:
        case "card":
            return _which_card(table, calls)
        case "call":
            return _next_call(table, *calls.values())
        case "cup":
            return _cup_change(table, *calls.values())
        case "end":
            question = Line(_("Is the game lost?"), _("Does the card say that you have lost?"))
            lost = Choice(_("We lost"), move="lose")
            return _yes_or_no(table, question, [], lost, _("Play on"))
    return _any_call(table, offer.kind == "check")


def _which_card(table: Table[State], calls: dict[str, Call]) -> Screen:
    """Only the cards' numbers are given: what each holds would spoil the others."""
    cards = [
        Choice(_("Card {n}", n=call.card) if call.card else id, move=f"call {id}")
        for id, call in calls.items()
    ]
    other = Choice(_("Another"), _("another card"), "codex no")
    title = Line(_("Which card came in?"), _("Which card came into the codex?"))
    keys = [how(table), other, *cards]
    return Screen(title, choices=happened.among(table, keys))


def _next_call(table: Table[State], call: Call) -> Screen:
    line = sheet.call_line(call.track, call.at, call.card)
    title = Line(_("The next call"))
    lines = [line, Line(_("Is that on the card?"))] if call.unsure else [line]
    yes = Choice(_("Yes"), _("yes, call it"), f"threshold {call.track} {call.at}")
    other = Choice(
        _("Other…"), _("another number"), opens=partial(sheet.pick_threshold, table, call.track)
    )
    return _yes_or_no(table, title, lines, yes, _("No call"), other)


def _cup_change(table: Table[State], call: Call) -> Screen:
    changes = (("+", call.adds), ("−", call.removes))
    shown = [f"{sign}{_(TOKENS[kind].text)}" for sign, kinds in changes for kind in kinds]
    said = [_("gains {tokens}", tokens=some_tokens(call.adds))] if call.adds else []
    said += [_("loses {tokens}", tokens=some_tokens(call.removes))] if call.removes else []
    question = _("Does the card say that the cup {changes}?", changes=all_of(said))
    title, yes = Line(_("Change the cup?"), question), Choice(_("Yes"), move="codex yes")
    return _yes_or_no(table, title, [Line(", ".join(shown), "")], yes, _("No"))


def _yes_or_no(
    table: Table[State], title: Line, lines: list[Line], yes: Choice, no: str, *more: Choice
) -> Screen:
    keys = [how(table), Choice(no, move="codex no"), *more]
    return Screen(title, lines, happened.among(table, keys), yes)


def _any_call(table: Table[State], opening: bool) -> Screen:
    lines = sheet.armed(table.position)
    if not opening:
        title = Line(_("Any new call?"), _("Does the codex now give a new number to call at?"))
    elif lines:
        title = Line(_("Check the codex"), _("Check these numbers on your codex cards."))
    else:
        question = _("At how much doom, or how many clues, must a codex card be read?")
        title = Line(_("When to call?"), question)
    if opening:
        cards = facts.codex(kit_of(table.position).scenario)
        lines = [*map(Line.unseen, cards), *lines] if lines else cards
    keys = happened.among(table, [how(table), None, *sheet.call_keys(table)])
    return Screen(title, lines, keys, Choice(_("That is all"), move="codex yes"))
