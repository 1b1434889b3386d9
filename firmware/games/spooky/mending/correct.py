"""The screens of Correct: which turn, which move, and what really happened.

Then, wherever the later moves no longer fit, what happened in their place.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from core.dice import FACES
from core.game import Move
from core.spooky.box import GRIMOIRE, VALUES, Card
from core.spooky.corrections import any_pile
from core.spooky.state import State
from firmware.games.spooky.cards import card_icons, card_name, rules_of
from firmware.games.spooky.mending import _, check, memory, ngettext, photos
from firmware.games.spooky.mending.keys import is_deduced
from firmware.games.spooky.mending.mend import (
    Mend,
    Step,
    Turn,
    before,
    between_turns,
    plain,
    play,
    turns_of,
)
from firmware.games.spooky.mending.names import about, deck_label, photo_label
from firmware.games.spooky.mending.put_back import put_back
from firmware.games.spooky.moves import choice_of
from firmware.games.spooky.prompts import STEADY, telling_apart
from firmware.play import (
    N_,
    Choice,
    Line,
    Screen,
    Table,
    Then,
    Throw,
    all_of,
    dice_icons,
    marked,
    seat,
    seat_name,
)

# Turns on the first screen, and in all: two rounds of four players, even if each played twice.
LATEST, REACH = 4, 16
# No more moves than this are named, of those that a mend has dropped.
NAMED = 2
PAGE = 6


# Finding the move


def latest_turns(table: Table[State]) -> Screen:
    turns = turns_to_mend(table.position)
    keys: list[Choice | None] = [_turn_key(table, turn) for turn in turns[:LATEST]]
    keys += [None] * (LATEST - len(keys))
    older = Choice(_("Earlier"), _("an earlier turn"), opens=partial(_older, table, turns[LATEST:]))
    walk = Choice(_("Check the table"), _("check the table"), opens=partial(check.walk, table))
    title = Line(_("Correct which turn?"), _("Which turn went wrong? The latest comes first."))
    return Screen(
        title if turns else Line(_("Correct what?")),
        choices=[*keys, older if turns[LATEST:] else None, walk],
        ok=Choice(_("Whose turn"), _("say whose turn it is"), opens=partial(check.turn, table)),
    )


def challenged(table: Table[State], deduced: Sequence[Step]) -> Screen:
    steps = _slips_in(tuple(reversed(deduced)))
    if len(steps) == 1:
        return _other_photo(table, steps[0])
    keys = [
        _step_key(table, step)._replace(opens=partial(_other_photo, table, step)) for step in steps
    ]
    return Screen(Line(_("Which photo is wrong?")), choices=keys)


def _other_photo(table: Table[State], step: Step) -> Screen:
    return other_photo(table, Mend.of(table, step))


def turns_to_mend(position: Step) -> list[Turn]:
    """The latest first, each with only the moves that could have been otherwise."""
    turns = map(_slips_in, reversed(turns_of(position.since(0))))
    return list(islice(filter(None, turns), REACH))


def _slips_in(turn: Turn) -> Turn:
    """Of photos that are alike, the last stands for all."""
    alike = {step.events[0] if _is_photo(step) else step: step for step in turn if _can_slip(step)}
    return tuple(alike.values())


def _is_photo(step: Step) -> bool:
    return step.events[0].kind == "reveal"


def _can_slip(step: Step) -> bool:
    kind = step.events[0].kind
    if kind in ("take", "flip", "steal") and before(step).ask == "effect":
        return len(before(step).legal) > 1
    return kind in ("roll", "reroll", "stuck", "take", "flip", "reveal")


def _older(table: Table[State], turns: list[Turn]) -> Screen:
    return Screen(Line(_("Correct which turn?")), choices=[_turn_key(table, t) for t in turns])


def _turn_key(table: Table[State], turn: Turn) -> Choice:
    """A turn is known by what its player did with the dice."""
    actions = [step for step in turn if before(step).ask == "action"]
    step = (actions or turn)[-1]
    label = f"{seat(step.events[0].player)} {_step_key(table, step).label}"
    return Choice(label, table.guide.name_move(step).words, opens=partial(_moves, table, turn))


def _moves(table: Table[State], turn: Turn) -> Screen:
    keys = [
        _step_key(table, step)._replace(opens=partial(question, table, Mend.of(table, step)))
        for step in turn
    ]
    title = _("{who} What went wrong?", who=seat(turn[0].events[0].player))
    return Screen(Line(title, _("Which move went wrong?")), choices=keys)


def _step_key(table: Table[State], step: Step) -> Choice:
    event = step.events[0]
    if _is_photo(step):
        return Choice(photo_label(event.numbers[0], event.what), table.guide.name_move(step).words)
    return Choice(label_of(plain(step.move)), table.guide.name_move(step).words)


# What really happened


def question(table: Table[State], mend: Mend) -> Screen:
    if step := mend.out_of_turn:
        return _out_of_turn(table, mend, step)
    ask = {"roll": _dice, "action": _action, "reveal": _photo}.get(mend.position.ask, _effect)
    screen = ask(table, mend)
    if not mend.mended:
        return screen
    # The reason is heard before the question, and seen under it.
    why = _why(table, mend)
    title = screen.title._replace(say=f"{why.say} {screen.title.say}")
    return _with(
        screen._replace(title=title, lines=[Line.shown(why.text)]), _from_here(table, mend)
    )


def other_photo(table: Table[State], mend: Mend) -> Screen:
    return photos.what_it_shows(table, mend.position, partial(_answer, table, mend))


def label_of(move: Move) -> str:
    match move.split():
        case ["roll", *faces]:
            return dice_icons(tuple(map(int, faces)))
    return choice_of(move).label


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
    return _dice(table, mend)._replace(title=title, choices=keys, legend=Line.shown(_("1-6: dice")))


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
    if deck == GRIMOIRE:
        said = _("What did {who}'s Grimoire card show?", who=seat_name(player))
    else:
        said = _("What did {who}'s {value} show?", who=seat_name(player), value=deck)
    title = Line(_("{who} Photo on {deck}?", who=seat(player), deck=deck_label(deck)), said)
    keys = [
        _key(table, mend, f"fix photo {card}") if card else None for card in _by_key(mend, deck)
    ]
    other = Choice(_("Other"), _("something else"), opens=partial(other_photo, table, mend))
    return _with(Screen(title, choices=keys), other) if keys else other_photo(table, mend)


def _by_key(mend: Mend, deck: int) -> list[Card | None]:
    """As in play, the usual photos have their own keys, and the others take the last free ones."""
    cards = list(dict.fromkeys(rules_of(mend.position).box.decks[deck]))
    signs = dict(zip(cards, telling_apart(cards), strict=True))
    cards = [card for card in cards if not mend.repeats(f"fix photo {card}")]
    places = {STEADY[signs[card]]: card for card in cards if signs[card] in STEADY}
    keys = *range(PAGE, 0, -1), *range(PAGE + 1, len(cards) + 1)
    others = [card for card in cards if card not in places.values()]
    places |= zip([key for key in keys if key not in places], others, strict=False)
    return [places.get(key) for key in range(1, max(places, default=0) + 1)]


def _effect(table: Table[State], mend: Mend) -> Screen:
    position = mend.position
    title = about(position.state.player, N_("{who} Did what?"), N_("What did {who} do then?"))
    if between_turns(position):
        title = Line(_("What happened then?"))
    return Screen(title, choices=[_key(table, mend, move) for move in position.legal])


def _with(screen: Screen, last: Choice) -> Screen:
    """One more choice: on ok, unless that is taken or must turn the pages. Else on a free key."""
    if not screen.ok and len(screen.choices) <= PAGE:
        return screen._replace(ok=last)
    if len(choices := list(screen.choices)) == PAGE and None in choices:
        choices[max(n for n, choice in enumerate(choices) if not choice)] = last
        return screen._replace(choices=choices)
    if screen.ok and len(screen.choices) == PAGE:
        return screen._replace(choices=[*screen.choices, screen.ok, last], ok=None)
    return screen._replace(choices=[*screen.choices, last])


def _out_of_turn(table: Table[State], mend: Mend, step: Step) -> Screen:
    due, player = mend.position.state.player, before(step).state.player
    why = _no_longer(table, step)
    title = Line(
        _("{who} was to play", who=seat(due)),
        _("{why} It was {who}'s turn.", why=why.say, who=seat_name(due)),
    )
    keep = _onward(table, mend.handed_to(player))
    keep = keep._replace(label=_("Keep it"), say=_("keep the later turns as they were played"))
    return Screen(title, [Line.shown(why.text)], [keep], ok=_from_here(table, mend))


def _why(table: Table[State], mend: Mend) -> Line:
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
    return _no_longer(table, mend.asked)


def _no_longer(table: Table[State], step: Step) -> Line:
    name = table.guide.name_move(step)
    return Line(
        _("No longer fits: {move}", move=name.text),
        _("This no longer fits: {move}.", move=name.words),
    )


def _key(table: Table[State], mend: Mend, move: Move) -> Choice:
    answer, card = partial(_answer, table, mend), move.removeprefix("fix photo ")
    name = table.guide.name_move(play(mend.position, move, by_person=True))
    # What is asked between turns is another game's, so only the guide has words for it.
    label = move.split()[-1] if between_turns(mend.position) else label_of(plain(move))
    named = marked(label, mend.repeats(move), name.words if card == move else card_name(card))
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
    for line in _report(table, mend):
        table.announce(line)
    # Often it was the cardboard that was right, and some of it is in place.
    if put_back(table.position, left):
        table.announce(Line.spoken(_("Do this, unless it is done already.")))


def _report(table: Table[State], mend: Mend) -> Iterator[Line]:
    assert mend.mended
    name = table.guide.name_move(mend.mended)
    yield Line(_("Mended: {move}", move=name.text), _("Mended: {move}.", move=name.words))
    if deduced := [table.guide.name_move(step) for step in mend.deduced]:
        shown, said = " ".join(n.text for n in deduced), all_of([n.words for n in deduced])
        yield Line(_("So {moves}", moves=shown), _("It follows that {moves}.", moves=said))
    lost = [*mend.dropped, *(step for step in mend.waiting if not is_deduced(step))]
    yield from (_no_longer(table, step) for step in lost[:NAMED])
    if more := len(lost[NAMED:]):
        yield Line(ngettext("One more move is dropped", "{n} more moves are dropped", more))
