"""The one thing that the tower remembers aloud at the end of a game.

A remark names only somebody who did well, and never counts anybody's losses.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from firmware.play.results import TABLE, TOWER, Result, streak
from firmware.play.table import Table
from firmware.runtime.fame import _
from firmware.runtime.fame.hall import Hall
from firmware.runtime.fame.lines import holder, in_words
from firmware.ui.screen import Line

# So many wins in a row are worth a word, and a win after so many losses is a revenge.
STREAK, REVENGE = 3, 2


def remark(table: Table[Any]) -> list[Line]:
    """For the game that has just ended on the table: one line, or none."""
    past = table.past()
    # A game that is put away, or gives no result, is not among them.
    if not past or past[-1].header is not table.position.rules.header:
        return []
    return [Line.spoken(said) for said in list(_remarks(past))[:1]]


def _remarks(past: Sequence[Result]) -> Iterator[str]:
    """The rarest first."""
    *earlier, last = past
    hall = Hall(enumerate(earlier))
    winners = {who: holder(who).words for who, won in last.outcomes.items() if won and who != TOWER}
    for who, name in winners.items():
        if who not in hall.tallies or not hall.tallies[who].wins:
            if who == TABLE:
                yield _("That is your first win together!")
            else:
                yield _("That is a first win for {name}!", name=name)
    # The first figure for a feat beats nothing.
    held = {(record.game, record.feat.name) for record in hall.records}
    hall.add(len(earlier), last)
    for record in hall.records:
        if record.number == len(earlier) and (record.game, record.feat.name) in held:
            yield from (_("A new record! {record}", record=line.words) for line in in_words(record))
    for who, name in winners.items():
        if (wins := streak(past, who)) >= STREAK:
            if who == TABLE:
                yield _("That is {n} wins in a row together!", n=wins)
            else:
                yield _("That is {n} wins in a row for {name}!", n=wins, name=name)
        elif streak(earlier, who) <= -REVENGE:
            if who == TABLE:
                yield _("You have had your revenge!")
            else:
                yield _("Sweet revenge for {name}!", name=name)
