"""What finished games come to: for the hall of fame, and for games that go by earlier evenings."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from core.header import Header
from firmware.ui.language import ngettext
from firmware.ui.screen import Line

# Besides the creatures, these two have a place in the hall of fame. All the tower's seats count as
# one, so that no creature gets a win that a child did not earn.
TOWER, TABLE = "tower", "table"


class Standing(NamedTuple):
    """How one seat did in a finished game. A seat that never played has none."""

    player: int
    won: bool
    by_tower: bool = False
    # A figure for each of the guide's feats, by name. In a game played together it is the table's.
    feats: Mapping[str, int] = {}


class Feat(NamedTuple):
    """A kind of record in the hall of fame."""

    name: str
    # The record as a sentence, from its holder and its figure.
    words: Callable[[Line, int], Line]
    low_is_best: bool = False
    # A smaller figure is no record.
    least: int = 1

    def beats(self, figure: int, record: int | None) -> bool:
        better = record is None or (figure < record if self.low_is_best else figure > record)
        return better and figure >= self.least


def _quickest(who: Line, turns: int) -> Line:
    shown = ngettext("{who} Won in {n} turn", "{who} Won in {n} turns", turns, who=who.text)
    said = ngettext(
        "The quickest win: {name}, in one turn.",
        "The quickest win: {name}, in {n} turns.",
        turns,
        name=who.words,
    )
    return Line(shown, said)


QUICKEST_WIN = Feat("turns", _quickest, low_is_best=True)


class Result(NamedTuple):
    """A finished game, with its seats as they were held when it ended."""

    header: Header
    # Who sat where, from seat 1.
    creatures: tuple[str, ...]
    standings: tuple[Standing, ...]
    together: bool = False

    def who(self, standing: Standing) -> str:
        """Whom a standing counts for: a creature, TOWER or TABLE."""
        if self.together:
            return TABLE
        return TOWER if standing.by_tower else self.creatures[standing.player - 1]

    @property
    def outcomes(self) -> dict[str, bool]:
        """For each who played, whether they won."""
        won: dict[str, bool] = {}
        for standing in self.standings:
            who = self.who(standing)
            won[who] = standing.won or won.get(who, False)
        return won


def streak(results: Sequence[Result], who: str) -> int:
    """Wins in a row in the last games that they played. Losses in a row are negative."""
    count = 0
    for result in reversed(results):
        if (won := result.outcomes.get(who)) is None:
            continue
        if count and won != (count > 0):
            break
        count += 1 if won else -1
    return count
