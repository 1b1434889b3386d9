"""The prompts for a child who cannot read yet.

Each gives her name, a verb and its key, at every level of the voice. Of a choice she hears at most
two good moves, each with a reason that she can see on the table. The other keys work as ever, but
are not read out.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from core.game import Move, verb
from core.position import Position
from core.spooky.moves import possible_cards
from core.spooky.state import State
from firmware.games.spooky import _, seats
from firmware.games.spooky.cards import card_name, rules_of
from firmware.games.spooky.moves import choice_of, one
from firmware.games.spooky.numbers import KEYS, value_of
from firmware.opponent.plain import works
from firmware.play import Choice, Line, Screen, Table, all_of, capital, seat_name

# What each effect is worth, in ghosts.
PRIZES = {
    **{"ghost": 1.0, "amulet": 1.0, "flip-high": 0.8, "pet": 0.7, "grimoire": 0.6},
    **{"clue": 0.4, "clock": 0.35, "take-any": 0.35, "replay": 0.3, "flip-low": 0.3},
    **{"take-low": 0.2, "reroll": 0.05},
}
# A card that is only taken has yet to be flipped.
TAKEN = 0.45


def reworded(screen: Screen, table: Table[State]) -> Screen:
    position = table.position
    name = seat_name(position.state.player)
    if screen.throw:
        next_die = _("{name}, press the number on your other die.", name=name)
        legend = screen.legend and Line.shown(screen.legend.text)
        screen = screen._replace(throw=screen.throw._replace(next_die=next_die), legend=legend)
        return _saying(screen, _roll(table, name))
    if position.ask == "reveal":
        return _photo(position, screen)
    keys, moves = _keys(screen), good_moves(position)
    if len({keys[move] for move in moves}) == 1:
        moves = moves[:1]
    offers = [_reason(position, move) + " " + _("Press {key}.", key=keys[move]) for move in moves]
    if position.ask == "action":
        call = _("{player}, you rolled {dice}.", player=name, dice=all_of(position.state.dice))
    else:
        call = _("{name}, you may choose.", name=name)
    # Translators: between two moves that a child may choose from.
    offers[1:1] = [_("Or else:")] * (len(offers) - 1)
    words = " ".join([call, *offers])
    return _saying(screen, words, partial(_second_question, position, moves))


def good_moves(position: Position[State]) -> list[Move]:
    """The best, and one for another card: a flip that is of use, or else a close second."""
    worths = {move: _worth(position, move) for move in position.legal}
    best, *others = sorted(worths, key=lambda move: -worths[move])
    others = [move for move in others if not value_of(move) or value_of(move) != value_of(best)]
    flips = [move for move in others if verb(move) == "flip" and worths[move]]
    close = [move for move in others if 2 * worths[move] >= worths[best] and move != "reroll"]
    return [best, *(close if verb(best) == "flip" else flips + close)[:1]]


def _worth(position: Position[State], move: Move) -> float:
    state, box = position.state, rules_of(position).box
    if not (value := value_of(move)):
        return PRIZES.get(verb(move), PRIZES["pet"])
    after = position.rules.apply(state, move)[0]
    photos = possible_cards(box, state, value)
    prize = sum(PRIZES[e] for e in "+".join(photos).split("+") if works(after, e)) / len(photos)
    if verb(move) == "flip":
        return prize * (state.house.cards[value - 1] if position.ask == "action" else 1)
    return TAKEN * prize + PRIZES.get(box.bonuses.get(value, ""), 0)


def _reason(position: Position[State], move: Move) -> str:
    state, value = position.state, value_of(move) or 0
    held = state.house.cards[value - 1]
    match move.split():
        case ["flip", _value] if held == 1:
            return _("You already have {card}: flip it!", card=one(value))
        case ["flip", _value] if position.ask == "action":
            return _("You already have {n} cards marked {value}: flip them!", n=held, value=value)
        case ["flip", _value]:
            return _("You have {n} cards marked {value}: flip one!", n=held, value=value)
        case ["take", _value] if held:
            return _("You already have {card}: take another!", card=one(value))
        case ["take", _value]:
            photos = possible_cards(rules_of(position).box, state, value)
            best = max("+".join(photos).split("+"), key=PRIZES.__getitem__)
            strip = {"value": value, "photo": card_name(best)}
            if all(best in photo.split("+") for photo in photos):
                return _("The {value} hides {photo}: take it!", **strip)
            return _("The {value} may hide {photo}: take it!", **strip)
        case ["steal", victim]:
            return capital(_("{name} has a pet: steal it!", name=seat_name(int(victim))))
        case ["reroll"]:
            return _("These dice bring you nothing: roll again!")
        case ["clock"]:
            return _("You found a clock: move the hand!")
        case ["pet"]:
            return _("You found a pet: take it!")
        case _:
            return _("You found the Grimoire: open it!")


def _roll(table: Table[State], name: str) -> str:
    if seats.tower_rolls(table):
        return _("{name}, press OK, and I will roll for you.", name=name)
    if table.has_reader:
        return _("{player}, roll both dice into the tower.", player=name)
    return _("{name}, roll the dice, then press the number on each die.", name=name)


def _photo(position: Position[State], screen: Screen) -> Screen:
    """These are answers rather than moves, so she hears them all."""
    keys = {key: choice for key, choice in _each_key(screen) if choice.move}
    # More photos than there are keys lie behind ok.
    more = len(keys) == len(KEYS) < len(position.legal)
    answers = [
        capital(_("{photo}: press {key}.", photo=choice.say, key=key))
        for key, choice in _each_key(screen)
        if choice.move or more
    ]
    call = _("{name}, look at the photo.", name=seat_name(position.state.player))
    words = " ".join([call, screen.title.words, *answers])
    return _saying(screen, words, partial(_photo, position) if more else None)


def _second_question(position: Position[State], advised: Sequence[Move], screen: Screen) -> Screen:
    keys = _keys(screen)
    move = max(keys, key=lambda move: (move in advised, _worth(position, move)))
    name, offer = seat_name(position.state.player), choice_of(move).say
    words = _("{name}, now press {key}: {move}.", name=name, key=keys[move], move=offer)
    return _saying(screen, words, partial(_second_question, position, advised))


def _saying(screen: Screen, words: str, reword: Callable[[Screen], Screen] | None = None) -> Screen:
    """The screen says these words alone. `reword` is for the questions that its keys open."""

    def silent(choice: Choice | None) -> Choice | None:
        if choice and reword and (opens := choice.opens):
            choice = choice._replace(opens=lambda: reword(opens()))
        return choice and choice._replace(say="")

    title, choices = Line(screen.title.text, words, words), [*map(silent, screen.choices)]
    return screen._replace(title=title, choices=choices, ok=silent(screen.ok), lesson=None)


def _each_key(screen: Screen) -> Iterator[tuple[str, Choice]]:
    keys = [
        *((str(key), choice) for key, choice in enumerate(screen.choices, 1)),
        ("OK", screen.ok),
    ]
    return ((key, choice) for key, choice in keys if choice)


def _keys(screen: Screen) -> dict[Move, str]:
    """The key to press first, for each move."""
    return {move: key for key, choice in _each_key(screen) for move in _moves_behind(choice)}


def _moves_behind(choice: Choice) -> list[Move]:
    if choice.move:
        return [choice.move]
    return list(_keys(choice.opens())) if choice.opens else []
