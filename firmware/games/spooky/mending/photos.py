"""Something else: a photo that the tower did not offer, told one effect at a time."""

from collections.abc import Callable
from functools import partial

from core.game import Move
from core.position import Position
from core.spooky.box import EFFECTS, MAX_EFFECTS, Card, read_card
from core.spooky.state import State
from firmware.games.spooky.cards import card_icons, card_name
from firmware.games.spooky.mending import _, memory
from firmware.play import Choice, Line, Screen, Table

# What becomes of the report, once it is whole.
Answer = Callable[[Move], Choice]

_COMMONEST = ("ghost", "pet", "clue", "clock", "grimoire", "replay")
_IN_ORDER = tuple(dict.fromkeys((*_COMMONEST, *EFFECTS)))


def awaited(table: Table[State]) -> Screen:
    def answer(move: Move) -> Choice:
        usual = move.replace("fix photo", "reveal")
        return Choice(move=usual if usual in table.position.legal else move)

    return what_it_shows(table, table.position, answer)


def what_it_shows(table: Table[State], position: Position[State], answer: Answer) -> Screen:
    onward = partial(is_that_all, table, position, answer)
    keys = [Choice(card_icons(e), card_name(e), opens=partial(onward, e)) for e in _IN_ORDER]
    return Screen(Line(_("What does it show?")), choices=keys)


def is_that_all(
    table: Table[State], position: Position[State], answer: Answer, card: Card
) -> Screen:
    """The offer to remember is a second way to say yes, so that it costs no press."""
    done = answer(f"fix photo {card}")._replace(label=_("Yes"), say=_("yes"))
    keys, lines = [done], [Line.shown(" ".join(map(card_icons, card.split("+"))))]
    if memory.is_new(table, position, card):
        said = _("My list of the box did not expect that card.")
        lines.append(Line(_("Not in my list"), said, runs_on=True))
        keys.append(_remembering(done, partial(memory.remember, table, position, card)))
    onward = partial(is_that_all, table, position, answer)
    keys += [
        Choice(
            f"+{card_icons(effect)}",
            _("also {effect}", effect=card_name(effect)),
            opens=partial(onward, read_card(f"{card}+{effect}")),
        )
        for effect in (_IN_ORDER if len(card.split("+")) < MAX_EFFECTS else ())
    ]
    title = Line(_("Is that all?"), _("{photo}. Is that all?", photo=card_name(card)))
    return Screen(title, lines, keys)


def _remembering(done: Choice, remember: Callable[[], None]) -> Choice:
    def both() -> None:
        remember()
        if done.does:
            done.does()

    said = _("yes, and remember it for later games")
    return done._replace(label=_("Yes, remember"), say=said, does=both)
