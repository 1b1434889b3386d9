"""A scenario's calls: the counts on its sheet at which a codex card is to be read."""

from collections.abc import Mapping
from typing import NamedTuple

from core.arkham.cup import KINDS
from core.arkham.fields import Fields
from core.errors import BadData

# What the scenario sheet holds, and what a call may count: either of those, or their sum.
TRACKS = ("doom", "clues")
CALLED = (*TRACKS, "total")
# How much of each the tower counts.
COUNTS = range(100)
CARDS = range(1, 1000)


class Call(NamedTuple):
    """One number on one codex card."""

    track: str
    at: int
    # 0 if it is not known.
    card: int = 0
    # The calls that may follow it. Those on one track are alternatives.
    next: tuple[str, ...] = ()
    # The tokens that join and leave the cup when its card comes into the codex.
    adds: tuple[str, ...] = ()
    removes: tuple[str, ...] = ()
    # Whether reaching it clears the sheet of clues, and whether it loses the game.
    discards: bool = False
    loses: bool = False
    # Whether the table is asked to check its number.
    unsure: bool = False


def read_calls(scenario: Fields) -> dict[str, Call]:
    entries = scenario.entries("calls")
    calls = {id: _call(entry, entries) for id, entry in entries.items()}
    first: dict[str, str] = {}
    for id in opening(calls):
        if (other := first.setdefault(calls[id].track, id)) != id:
            raise BadData(
                f"{scenario.place}.calls opens with both {other} and {id} on {calls[id].track}: "
                "name the later one in the other's next"
            )
    return calls


def opening(calls: Mapping[str, Call]) -> list[str]:
    """Those that follow no other."""
    later = {each for id, call in calls.items() for each in call.next if each != id}
    return [id for id in calls if id not in later]


def _call(entry: Fields, ids: Mapping[str, object]) -> Call:
    entry.only((*CALLED, *Call._fields[2:]))
    counts = {track: at for track in CALLED if (at := entry.number(track, COUNTS[1:], 0))}
    if len(counts) != 1:
        raise BadData(f"{entry.place} must give one number: doom, clues or total")
    return Call(
        *counts.popitem(),
        card=entry.number("card", CARDS, 0),
        next=entry.words("next", ids),
        adds=entry.words("adds", KINDS),
        removes=entry.words("removes", KINDS),
        discards=entry.switch("discards"),
        loses=entry.switch("loses"),
        unsure=entry.switch("unsure"),
    )
