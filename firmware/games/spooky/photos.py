"""The question about a flipped card. It names only what tells the photos apart."""

from collections.abc import Sequence

from core.position import Position
from core.spooky.box import GRIMOIRE, Card
from core.spooky.state import State
from firmware.games.spooky import _, seats
from firmware.games.spooky.cards import card_icons, card_name, choosing
from firmware.games.spooky.numbers import KEYS
from firmware.play import N_, Choice, Line, Screen, Table

# Each answer's own key. Any other, and "none of these", takes the last that is free.
STEADY = {"ghost": 1, "pet": 2, "clue": 3, "clock": 4, "clock+clock": 5}
_WITHOUT = {"ghost": N_("no ghost"), "clue": N_("no clue"), "clock": N_("no clock")}


def question(table: Table[State], something_else: Choice) -> Screen:
    position = table.position
    cards = [move.removeprefix("reveal ") for move in position.legal]
    signs = dict(zip(cards, _telling_apart(cards), strict=True))
    named = [sign for sign in signs.values() if sign]
    answers = {card: _answer(card, sign, named) for card, sign in signs.items()}
    keys = {STEADY[sign]: answers.pop(card) for card, sign in signs.items() if sign in STEADY}
    for key in reversed(KEYS):
        if key not in keys and answers:
            keys[key] = answers.pop(next(iter(answers)))
    title = _title(table, named)
    ok = something_else
    if answers:
        more = Screen(title._replace(brief=None), choices=[*answers.values()], ok=something_else)
        ok = Choice(something_else.label, something_else.say, opens=lambda: more)
    known = choosing("photo", position.state.player, 2)
    return Screen(title, choices=[keys.get(key) for key in KEYS], ok=ok, lesson=known)


def _telling_apart(cards: Sequence[Card]) -> list[str]:
    """Each card, less the effects that every one of them has just once."""
    effects = [card.split("+") for card in cards]
    shared = {effect for effect in effects[0] if all(e.count(effect) == 1 for e in effects)}
    return ["+".join(effect for effect in card if effect not in shared) for card in effects]


def _answer(card: Card, sign: str, named: Sequence[str]) -> Choice:
    if sign:
        label, say = card_icons(sign), card_name(sign)
    elif len(named) == 1 and named[0] in _WITHOUT:
        label, say = _("No {icon}", icon=card_icons(named[0])), _(_WITHOUT[named[0]])
    else:
        label, say = _("None"), _("none of these")
    return Choice(label, say, f"reveal {card}")


def _title(table: Table[State], signs: Sequence[str]) -> Line:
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
        brief = _("{photo}?", photo=card_name(signs[0]))
    else:
        brief = _("Which photo?")
    return Line(f"{badge} {text}", said, brief)


def _follows_another(position: Position[State]) -> bool:
    kinds = (event.kind for step in position.backwards() for event in step.events)
    return next((kind for kind in kinds if kind in ("flip", "reveal")), "") == "reveal"
