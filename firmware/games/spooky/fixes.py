"""The screens on which players correct the tower."""

from contextlib import suppress
from functools import partial
from itertools import islice

from core.errors import RuleError
from core.game import Move
from core.position import Position
from core.spooky.box import EFFECTS, GRIMOIRE, VALUES, Box, Card, read_card
from core.spooky.corrections import allowed
from core.spooky.state import State
from firmware.games.spooky import _
from firmware.games.spooky.cards import card_icons, card_name, rules_of
from firmware.games.spooky.passages import last_turn
from firmware.games.spooky.story import FIXES
from firmware.games.spooky.unasked import moot_move
from firmware.play.table import Table
from firmware.ui.pickers import marked, pick_number, pick_seat
from firmware.ui.screen import Choice, Line, Screen, Then, View
from firmware.ui.words import seat, seat_name

# The move that reported a card, or None for the card that awaits its report.
Report = Position[State] | None


def corrections(table: Table[State]) -> Screen:
    players = len(table.position.state.houses)
    choices = [
        Choice(_("Photo"), opens=partial(_which_photo, table)),
        Choice(_(FIXES["player"]), _("whose turn it is"), opens=partial(_turn, table)),
        Choice(
            _("A player"),
            opens=partial(pick_seat, _("Correct whom?"), players, partial(_house, table)),
        ),
        Choice(
            _(FIXES["clock"]), opens=lambda: notches(_box(table).dial, table.position.state.clock)
        ),
        Choice(_(FIXES["town"]), opens=partial(_piles, table, "town")),
        Choice(_("Decks"), _("the park and the Grimoire"), opens=partial(_decks, table)),
    ]
    return Screen(Line(_("Correct what?")), choices=choices)


def notches(dial: tuple[str, ...], current: int) -> Screen:
    """Midnight comes last, so that each other notch lies on its own key."""
    choices = []
    for notch in (*range(1, len(dial)), 0):
        where = _("notch {notch}", notch=notch) if notch else _("midnight")
        label, say = f"{notch}{card_icons(dial[notch])}", f"{where}, {card_name(dial[notch])}"
        choices.append(marked(label, notch == current, say)._replace(move=f"fix clock {notch}"))
    return Screen(Line(_("Where is the hand?")), choices=choices)


def _box(table: Table[State]) -> Box:
    return rules_of(table.position).box


def _turn(table: Table[State]) -> Screen:
    state = table.position.state
    choices = [
        Choice(seat(player), seat_name(player), f"fix player {player}")
        for player in range(1, len(state.houses) + 1)
    ]
    return Screen(Line(_("Who rolls next?")), choices=choices)


def _decks(table: Table[State]) -> Screen:
    state = table.position.state
    choices = [_count(table, "park", state.park), _count(table, "grimoire", state.grimoire)]
    return Screen(Line(_("Correct what?")), choices=choices)


def _house(table: Table[State], player: int) -> Screen:
    house = table.position.state.houses[player - 1]
    choices = [
        _count(table, what, getattr(house, what), player)
        for what in ("ghosts", "pets", "clues", "amulets")
    ]
    token = _("Token ready") if not house.reroll else _("Token spent")
    choices += [
        Choice(token, move=f"fix token {player} {int(not house.reroll)}"),
        Choice(_(FIXES["cards"]), opens=partial(_piles, table, "cards", player)),
    ]
    return Screen(
        Line(_("Correct {player}", player=seat(player)), _("Correct what?")), choices=choices
    )


def _piles(table: Table[State], what: str, *player: int) -> Screen:
    state = table.position.state
    counts = state.houses[player[0] - 1].cards if player else state.town
    choices = [
        Choice(str(value), opens=_how_many(table, what, counts[value - 1], *player, value))
        for value in VALUES
    ]
    return Screen(Line(_("Which value?")), choices=choices)


def _count(table: Table[State], what: str, current: int, *where: int) -> Choice:
    return Choice(_(FIXES[what]), opens=_how_many(table, what, current, *where))


def _how_many(table: Table[State], what: str, current: int, *where: int) -> View:
    def move(number: int) -> Move:
        return " ".join(map(str, ("fix", what, *where, number)))

    def view() -> Screen:
        name = _("Ghosts and pets") if what == "ghosts" else _(FIXES[what])
        title = Line(_("{what}?", what=name), _("{what}: how many?", what=name))
        return pick_number(
            title, allowed(_box(table), table.position.state, what, *where), current, move
        )

    return view


def _which_photo(table: Table[State]) -> Screen:
    position = table.position
    reports = [s for s in reversed(last_turn(position)) if s.events[0].kind == "reveal"]
    choices = list(map(partial(_report_choice, table), islice(reports, 6)))
    if position.ask == "reveal":
        awaited = Choice(
            _("This one"), _("the card just flipped"), opens=partial(_first, table, None)
        )
        choices.insert(0, awaited)
    lines = [] if choices else [Line(_("No photo was flipped in the last turn."))]
    return Screen(Line(_("Which card?")), lines, choices)


def _report_choice(table: Table[State], report: Position[State]) -> Choice:
    (deck,), card = report.events[0].numbers, report.events[0].what
    shown, said = (
        (card_icons("grimoire"), card_name("grimoire")) if deck == GRIMOIRE else (deck, deck)
    )
    label = _("{what}: {cards}", what=shown, cards=card_icons(card))
    return Choice(label, f"{said}, {card_name(card)}", opens=partial(_first, table, report))


def _first(table: Table[State], report: Report) -> Screen:
    choices = [
        Choice(card_icons(effect), card_name(effect), opens=partial(_second, table, report, effect))
        for effect in EFFECTS
    ]
    return Screen(Line(_("What does it show?")), choices=choices)


def _second(table: Table[State], report: Report, first: str) -> Screen:
    cards = [first, *(read_card(f"{first}+{effect}") for effect in EFFECTS)]
    return Screen(Line(_("And what else?")), choices=[_tell(table, report, card) for card in cards])


def _tell(table: Table[State], report: Report, card: Card) -> Choice:
    choice = Choice(card_icons(card), card_name(card), then=Then.GAME)
    if report is None:
        return choice._replace(move=f"fix photo {card}")
    return choice._replace(does=partial(_replace, table, report, card))


def _replace(table: Table[State], report: Position[State], card: Card) -> None:
    """Report the card anew, then play again what came after, for as long as it is still legal."""
    assert report.previous
    position = report.previous.play(f"fix photo {card}")
    for step in table.position.since(report.length):
        if not (after := _replay(position, step)):
            break
        position = after
    table.leap(position)


def _replay(position: Position[State], step: Position[State]) -> Position[State] | None:
    assert step.previous
    while True:
        with suppress(RuleError):
            if _same_question(position, step.previous):
                return position.play(step.move, step.by_person)
        if not (move := moot_move(rules_of(position), position.state)):
            # An effect of the wrong photo is passed over. A person's move is asked for again.
            return None if step.by_person else position
        position = position.play(move, by_person=False)


def _same_question(now: Position[State], then: Position[State]) -> bool:
    return (now.ask, now.state.player) == (then.ask, then.state.player)
