"""The keys that lead to mending. Its screens are loaded only once one of them is pressed."""

from functools import partial
from importlib import import_module
from itertools import takewhile

from core.position import Position
from core.spooky.state import State
from firmware.games.spooky.mending import _
from firmware.play import Choice, Screen, Table


def correct(table: Table[State]) -> Choice:
    opens = partial(_screen, "correct", "latest_turns", table)
    return Choice(_("Correct"), _("correct the tower"), opens=opens)


def something_else(table: Table[State]) -> Choice:
    """For a question about a photo."""
    opens = partial(_screen, "photos", "awaited", table)
    return Choice(_("Other"), _("something else"), opens=opens)


def challenge(table: Table[State]) -> Choice | None:
    """From the moment that the tower deduces a photo, until a person next moves."""
    unasked = takewhile(lambda step: not step.by_person, table.position.backwards())
    if not (deduced := list(filter(is_deduced, unasked))):
        return None
    opens = partial(_screen, "correct", "challenged", table, deduced)
    return Choice(_("Wrong photo"), _("my card shows something else"), opens=opens)


def who_plays(table: Table[State]) -> Choice:
    opens = partial(_screen, "seating", "who_plays", table)
    return Choice(_("Leave, join"), _("sit out, come back or join"), opens=opens)


def is_deduced(step: Position[State]) -> bool:
    return not step.by_person and step.events[0].kind == "reveal"


def _screen(module: str, name: str, *arguments: object) -> Screen:
    screen: Screen = getattr(import_module(f"{__package__}.{module}"), name)(*arguments)
    return screen
