"""Asking what really happened: of the move to mend, then wherever the later ones no longer fit."""

from collections.abc import Iterator
from functools import partial

from core.dice import FACES
from core.game import Move
from core.spooky.box import VALUES
from core.spooky.corrections import any_pile
from core.spooky.state import State
from firmware.games.spooky.cards import card_icons, card_name, rules_of
from firmware.games.spooky.mending import _, memory, ngettext, photos
from firmware.games.spooky.mending.keys import is_deduced
from firmware.games.spooky.mending.mend import Mend, Step, before, plain
from firmware.games.spooky.mending.names import about, deck_label, name_move, whose
from firmware.games.spooky.mending.put_back import put_back
from firmware.play import ICONS, N_, Choice, Line, Screen, Table, Then, Throw, seat, seat_name
from firmware.ui.icons import dice_icons
from firmware.ui.pickers import marked
from firmware.ui.words import all_of

# No more moves than this are named, of those that a mend has dropped or deduced anew.
NAMED = 2
PAGE = 6


def question(table: Table[State], mend: Mend) -> Screen:
    if step := mend.out_of_turn:
        return _out_of_turn(table, mend, step)
    ask = {"roll": _dice, "action": _action, "reveal": _photo}.get(mend.position.ask, _effect)
    screen = ask(table, mend)
    if not mend.mended:
        return screen
    # The reason is heard before the question, and seen under it.
    why = _why(mend)
    title = screen.title._replace(say=f"{why.say} {screen.title.say}")
    return _with(
        screen._replace(title=title, lines=[why._replace(say="")]), _from_here(table, mend)
    )


def other_photo(table: Table[State], mend: Mend) -> Screen:
    return photos.what_it_shows(table, mend.position, partial(_answer, table, mend))


def label_of(move: Move) -> str:
    match move.split():
        case ["roll", *faces]:
            return dice_icons(tuple(map(int, faces)))
        case ["take" | "flip" as how, value]:
            return ICONS[how] + value
        case ["steal", victim]:
            return ICONS["pet"] + seat(int(victim))
    return card_icons(move.removeprefix("reveal "))


def _words_of(move: Move) -> str:
    match move.split():
        case ["take", value]:
            return _("took the {value}", value=value)
        case ["flip", value]:
            return _("flipped the {value}", value=value)
        case ["steal", victim]:
            return _("stole from {whom}", whom=seat_name(int(victim)))
        case ["reroll"]:
            return _("rolled again")
    return card_name(move.removeprefix("reveal "))


def _dice(table: Table[State], mend: Mend) -> Screen:
    title = about(mend.position.state.player, N_("{who} Which dice?"), N_("What did {who} roll?"))
    keys = [Choice(str(face), opens=partial(_second_die, table, mend, face)) for face in FACES]
    legend = Line(_("1-6: dice"), _("Press the number on each die."))
    throw = Throw(2, partial(_rolled, table, mend), by_keys=False)
    return Screen(title, choices=keys, legend=legend, throw=throw)


def _second_die(table: Table[State], mend: Mend, first: int) -> Screen:
    shown = f"{seat(mend.position.state.player)} {dice_icons((first,))}"
    keys = [_rolled(table, mend, (first, face))._replace(label=str(face)) for face in FACES]
    title = Line(shown, _("{face}. Next die?", face=first))
    return _dice(table, mend)._replace(title=title, choices=keys, legend=Line(_("1-6: dice"), ""))


def _rolled(table: Table[State], mend: Mend, faces: tuple[int, ...]) -> Choice:
    return _answer(table, mend, f"roll {min(faces)} {max(faces)}")


def _action(table: Table[State], mend: Mend) -> Screen:
    state = mend.position.state
    title = Line(
        _("{who} {dice} Did what?", who=seat(state.player), dice=dice_icons(state.dice)),
        _("What did {who} do with {dice}?", who=seat_name(state.player), dice=all_of(state.dice)),
    )
    keys = [_key(table, mend, move) for move in mend.position.legal]
    other = Choice(_("Other pile"), _("another pile"), opens=partial(_piles, table, mend))
    return _with(Screen(title, choices=keys), other)


def _piles(table: Table[State], mend: Mend) -> Screen:
    """Whatever the dice said. First those to take from, in order; then the cards to flip."""
    moves = any_pile(mend.position.state)
    takes = [f"fix take {value}" for value in VALUES]
    keys = [_key(table, mend, move) if move in moves else None for move in takes]
    flips = [_key(table, mend, move) for move in moves if move not in takes]
    return Screen(Line(_("Which pile?")), choices=[*keys, *flips])


def _photo(table: Table[State], mend: Mend) -> Screen:
    """Every photo of the deck is offered: the report that ruled one out may be wrong too."""
    position = mend.position
    player, deck = position.state.player, position.state.flipped[0]
    title = Line(
        _("{who} Photo on {deck}?", who=seat(player), deck=deck_label(deck)),
        _("What did {card} show?", card=whose(player, deck)),
    )
    moves = [f"fix photo {card}" for card in dict.fromkeys(rules_of(position).box.decks[deck])]
    keys = [_key(table, mend, move) for move in moves if not mend.repeats(move)]
    other = Choice(_("Other"), _("something else"), opens=partial(other_photo, table, mend))
    return _with(Screen(title, choices=keys), other) if keys else other_photo(table, mend)


def _effect(table: Table[State], mend: Mend) -> Screen:
    position = mend.position
    title = about(position.state.player, N_("{who} Did what?"), N_("What did {who} do then?"))
    return Screen(title, choices=[_key(table, mend, move) for move in position.legal])


def _with(screen: Screen, last: Choice) -> Screen:
    """One more choice: on ok, unless that is taken, or is needed to turn the pages."""
    if not screen.ok and len(screen.choices) <= PAGE:
        return screen._replace(ok=last)
    if screen.ok and len(screen.choices) == PAGE:
        return screen._replace(choices=[*screen.choices, screen.ok, last], ok=None)
    return screen._replace(choices=[*screen.choices, last])


def _out_of_turn(table: Table[State], mend: Mend, step: Step) -> Screen:
    due, player = mend.position.state.player, before(step).state.player
    why = _no_longer(step)
    title = Line(
        _("{who} was to play", who=seat(due)),
        _("{why} It was {who}'s turn.", why=why.say, who=seat_name(due)),
    )
    keep = _onward(table, mend.handed_to(player))
    keep = keep._replace(label=_("Keep it"), say=_("keep the later turns as they were played"))
    return Screen(title, [why._replace(say="")], [keep], ok=_from_here(table, mend))


def _why(mend: Mend) -> Line:
    if not mend.asked:
        return Line(_("One more thing"), _("That leads to one more question."))
    if is_deduced(mend.asked):
        card = mend.asked.events[0].what
        return Line(
            _("I had guessed {photo}", photo=card_icons(card)),
            _(
                "I had worked out {photo} for a card, but can no longer tell.",
                photo=card_name(card),
            ),
        )
    return _no_longer(mend.asked)


def _no_longer(step: Step) -> Line:
    name = name_move(step)
    return Line(
        _("No longer fits: {move}", move=name.text),
        _("This no longer fits: {move}.", move=name.say),
    )


def _key(table: Table[State], mend: Mend, move: Move) -> Choice:
    named = marked(label_of(plain(move)), mend.repeats(move), _words_of(plain(move)))
    answer, card = partial(_answer, table, mend), move.removeprefix("fix photo ")
    if card != move and memory.is_new(table, mend.position, card):
        return named._replace(opens=partial(photos.is_that_all, table, mend.position, answer, card))
    return answer(move)._replace(label=named.label, say=named.say)


def _answer(table: Table[State], mend: Mend, move: Move) -> Choice:
    if mend.repeats(move):
        return Choice(does=partial(table.announce, Line(_("Nothing changes"))), then=Then.GAME)
    return _onward(table, mend.answered(move))


def _onward(table: Table[State], mend: Mend) -> Choice:
    if mend.whole:
        return Choice(does=partial(_leap, table, mend), then=Then.GAME)
    return Choice(opens=partial(question, table, mend))


def _from_here(table: Table[State], mend: Mend) -> Choice:
    said = _("drop the later moves, and play on from there")
    return Choice(_("Play from here"), said, does=partial(_leap, table, mend), then=Then.GAME)


def _leap(table: Table[State], mend: Mend) -> None:
    left = table.position
    table.leap(mend.position)
    for line in _report(mend):
        table.announce(line)
    # Often it was the cardboard that was right, and some of it is in place.
    if put_back(table.position, left):
        table.announce(Line("", _("Do this, unless it is done already.")))


def _report(mend: Mend) -> Iterator[Line]:
    assert mend.mended
    name = name_move(mend.mended)
    yield Line(_("Mended: {move}", move=name.text), _("Mended: {move}.", move=name.say))
    if deduced := [name_move(step) for step in mend.deduced]:
        shown, said = " ".join(n.text for n in deduced), all_of([n.say for n in deduced])
        yield Line(_("So {moves}", moves=shown), _("It follows that {moves}.", moves=said))
    lost = [*mend.dropped, *(step for step in mend.waiting if not is_deduced(step))]
    yield from map(_no_longer, lost[:NAMED])
    if more := len(lost[NAMED:]):
        yield Line(ngettext("One more move is dropped", "{n} more moves are dropped", more))
