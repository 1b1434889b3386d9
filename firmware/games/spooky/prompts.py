"""What Spooky Tower asks of the table, in a turn."""

from collections.abc import Sequence
from functools import partial

from core.game import Move, verb
from core.position import Position
from core.spooky.box import GRIMOIRE, Card
from core.spooky.moves import dice_values
from core.spooky.state import State
from firmware.games.spooky import _, numbers, pgettext, seats
from firmware.games.spooky.cards import card_icons, card_name, choosing, lesson, rules_of
from firmware.games.spooky.moves import choice_of
from firmware.games.spooky.numbers import KEYS
from firmware.play import (
    N_,
    VOICE,
    Choice,
    Faces,
    Line,
    Screen,
    Table,
    Thought,
    Throw,
    all_of,
    dice_icons,
    one_of,
    seat_name,
)

# Seconds between the moves of the tower's own seat.
PACE = 2.0
# Each photo's own key. Any other, and "none of these", takes the last that is free.
STEADY = {"ghost": 1, "pet": 2, "clue": 3, "clock": 4, "clock+clock": 5}
_WITHOUT = {"ghost": N_("no ghost"), "clue": N_("no clue"), "clock": N_("no clock")}


def roll_move(faces: Faces) -> Move:
    return f"roll {min(faces)} {max(faces)}"


TWO_DICE = Throw(2, lambda faces: Choice(move=roll_move(faces)))


def roll(table: Table[State], board: Sequence[str]) -> Screen:
    player = table.position.state.player
    mine, name = seats.level(table, player), seat_name(player)
    if mine:
        text, said, brief = _("Roll for me"), _("My turn! Roll the dice for me."), _("Roll for me.")
    else:
        # Translators: a title: roll the dice.
        text, said = _("Roll"), _("{player}, roll both dice into the tower.", player=name)
        brief = _("{player}'s turn.", player=name)
    if table.position.move == "reroll" and not mine:
        brief = _("Roll again.")
    title = f"{seats.badge(table, player)} {text} {dice_icons(table.faces[:1])}".strip()
    ok = None
    if mine or seats.tower_rolls(table):
        # Translators: the tower rolls the dice itself.
        ok = Choice(_("Tower rolls"), _("I roll"), roll_move(table.roll("roll", 2)))
    # With a reader the dice are in already, and their numbers would play a move.
    legend = Line(_("1-6: your dice"), _("Press the number on each die."))
    if table.has_reader:
        legend = Line.shown(_("I read the dice"))
    return Screen(
        Line(title, said, brief),
        ok=ok,
        legend=legend,
        throw=TWO_DICE,
        lesson=lesson("roll", player),
        board=board,
    )


def action(table: Table[State]) -> Screen:
    position = table.position
    state, name = position.state, seat_name(position.state.player)
    brief = _in_brief(table)
    if by_number := _by_number(table):
        question, (choices, ok) = _("Which card?"), numbers.lay_out(state.player, position.legal)
    else:
        question, (choices, ok) = _("Your choice?"), _by_place(state, position.legal)
    title = Line(
        f"{seats.badge(table, state.player)} {dice_icons(state.dice)} {question}",
        _("{player}, you rolled {dice}.", player=name, dice=all_of(state.dice)),
        # If the dice were held or the tower's, nobody has been called by name yet.
        brief if position.by_person else f"{name}, {brief}",
    )
    times = 1 if by_number else 2  # the places take longer to learn
    known = choosing("action by number" if by_number else "action", state.player, times)
    return Screen(title, choices=choices, ok=ok, lesson=known, large_ok=by_number)


def _by_number(table: Table[State]) -> bool:
    """A little one knows her numbers before she knows left from right."""
    return table.by_number or seats.is_little(table, table.position.state.player)


def _in_brief(table: Table[State]) -> str:
    """The roll. Flipping is the point of the game, so it also says when that is possible."""
    position = table.position
    # Translators: the roll is read back, as "1 and 6". Add a word if that alone is easily missed.
    dice = pgettext("read back", "{dice}", dice=all_of(position.state.dice))
    flips = _cards(position.legal, "flip")
    if table.preference(VOICE) == "brief":
        if not flips:
            return dice
        # Translators: as short as can be. These cards could be flipped: "6 or 11 to flip."
        to_flip = _("{value} to flip.", value=flips)
        # Dice that were keyed in a moment ago need not be read back as well.
        return to_flip if position.by_person and not table.has_reader else f"{dice}. {to_flip}"
    # A child may need the sum.
    cards = _cards(position.legal, "take", "flip") if _by_number(table) else dice
    if not flips:
        return cards
    can_flip = _("You can flip the {value}.", value=flips)
    return can_flip if cards == flips else f"{cards}. {can_flip}"


def _cards(legal: Sequence[Move], *verbs: str) -> str:
    values = sorted({numbers.value_of(move) or 0 for move in legal if verb(move) in verbs})
    return one_of(values) if values else ""


def _by_place(state: State, legal: list[Move]) -> numbers.Keys:
    """The low die, the high die and their sum. The top row takes, and the second flips."""
    moves = [f"{action} {value}" for action in ("take", "flip") for value in dice_values(state)]
    choices = [choice_of(move) if move in legal else None for move in moves]
    for key in (1, 4):  # a double offers the same card twice, and once is enough to say
        if (double := choices[key]) and moves[key] == moves[key - 1]:
            choices[key] = double._replace(say="")
    return numbers.Keys(choices, choice_of("reroll") if "reroll" in legal else None)


def second_throw(table: Table[State]) -> Line | None:
    """The question about dice that came while a reroll is possible. The reroll's key says yes."""
    position = table.position
    if "reroll" not in position.legal or seats.level(table, position.state.player):
        return None
    key = str(numbers.REROLL_KEY) if _by_number(table) else "OK"
    return Line(
        _("{dice} A reroll? Press {key}", dice=dice_icons(table.held), key=key),
        _(
            "{dice}: was that a reroll? If so, press {key}. If not, I keep it for the next turn.",
            dice=all_of(table.held),
            key=key,
        ),
    )


def effect(table: Table[State]) -> Screen:
    moves, player = table.position.legal, table.position.state.player
    kinds = "+".join(sorted(set(map(verb, moves))))
    question = {
        "take": _("Take which card?"),
        "flip": _("Flip which card?"),
        "steal": _("Steal whose pet?"),
    }.get(kinds) or _("What first?")
    brief = question
    if kinds != "flip" and (flips := _cards(moves, "flip")):
        brief += " " + _("You can flip the {value}.", value=flips)
    if _by_number(table):
        choices, ok = numbers.lay_out(player, moves)
    else:
        choices, ok = [*map(choice_of, moves)], None
    return Screen(
        Line(f"{seats.badge(table, player)} {question}", question, brief),
        choices=choices,
        ok=ok,
        # The list of cards is long, so the whole table learns it at once.
        lesson=choosing(kinds if "+" not in kinds else "order", 0 if kinds == "take" else player),
        large_ok=bool(ok),
    )


def photo(table: Table[State], something_else: Choice) -> Screen:
    """The question about a flipped card. It names only what tells the photos apart."""
    position = table.position
    cards = [move.removeprefix("reveal ") for move in position.legal]
    signs = dict(zip(cards, telling_apart(cards), strict=True))
    named = [sign for sign in signs.values() if sign]
    answers = {card: _answer(card, sign, named) for card, sign in signs.items()}
    keys = {STEADY[sign]: answers.pop(card) for card, sign in signs.items() if sign in STEADY}
    for key in reversed(KEYS):
        if key not in keys and answers:
            keys[key] = answers.pop(next(iter(answers)))
    title = _photo_title(table, named)
    ok = something_else
    if answers:
        more = Screen(title._replace(brief=None), choices=[*answers.values()], ok=something_else)
        ok = Choice(something_else.label, something_else.say, opens=lambda: more)
    known = choosing("photo", position.state.player, 2)
    return Screen(title, choices=[keys.get(key) for key in KEYS], ok=ok, lesson=known)


def telling_apart(cards: Sequence[Card]) -> list[str]:
    """Each card, less the effects that every one of them has just once."""
    effects = [card.split("+") for card in cards]
    shared = {effect for effect in effects[0] if all(e.count(effect) == 1 for e in effects)}
    return ["+".join(effect for effect in card if effect not in shared) for card in effects]


def _answer(card: Card, sign: str, named: Sequence[str]) -> Choice:
    if sign:
        label, say = card_icons(sign), card_name(sign)
    elif len(named) == 1 and named[0] in _WITHOUT:
        # Translators: a key: the photo does not show this icon.
        label, say = _("No {icon}", icon=card_icons(named[0])), _(_WITHOUT[named[0]])
    else:
        # Translators: a key: the photo shows none of the other pictures.
        label, say = _("None"), _("none of these")
    return Choice(label, say, f"reveal {card}")


def _photo_title(table: Table[State], signs: Sequence[str]) -> Line:
    state = table.position.state
    badge, deck = seats.badge(table, state.player), state.flipped[0]
    if deck == GRIMOIRE:
        text, said = _("Draw a {grimoire} card"), _("What does the Grimoire card show?")
        return Line(f"{badge} {text}", said, _("What is it?"))
    if _follows_another(table.position):
        text = _("And the next {value}?", value=deck)
        return Line(f"{badge} {text}", text, _("And the next?"))
    text = _("What is on the {value}?", value=deck)
    said = _("What does the {value} show?", value=deck)
    if len(state.flipped) > 1:
        said, brief = _("What is on the first {value}?", value=deck), _("The first one?")
    elif len(signs) == 1:
        # Translators: is this on the photo? As in "A ghost?".
        brief = _("{photo}?", photo=card_name(signs[0]))
    else:
        brief = _("Which photo?")
    return Line(f"{badge} {text}", said, brief)


def _follows_another(position: Position[State]) -> bool:
    kinds = (event.kind for step in position.backwards() for event in step.events)
    return next((kind for kind in kinds if kind in ("flip", "reveal")), "") == "reveal"


def thinking(table: Table[State], level: str) -> Screen:
    rules, state = rules_of(table.position), table.position.state

    def think() -> Choice:
        from firmware.opponent.choice import choose

        return Choice(does=partial(table.play, choose(rules, state, level), by_person=False))

    words = seats.badge(table, state.player), dice_icons(state.dice), _("Let me think")
    title = Line(" ".join(filter(None, words)), words[-1])
    return Screen(title, thought=Thought(think, PACE))


def with_one_more(screen: Screen, choice: Choice) -> Screen:
    """The choice goes on ok, or else on the last number key that is free, if there is one."""
    choices = list(screen.choices)
    if len(choices) > len(KEYS):
        return screen._replace(choices=[*choices, choice])
    if not screen.ok:
        return screen._replace(ok=choice)
    if screen.grand:
        if choices:  # its footer has room for one, and the photo is under Correct too
            return screen
        legend = Line.shown(_("1: {choice}", choice=choice.label))
        return screen._replace(choices=[choice], legend=legend)
    choices += [None] * (len(KEYS) - len(choices))
    if free := [key for key, taken in enumerate(choices) if not taken and not screen.throw]:
        choices[free[-1]] = choice
    return screen._replace(choices=choices)
