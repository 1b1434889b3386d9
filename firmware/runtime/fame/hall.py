"""What finished games add up to."""

import logging
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from core.errors import BadHeader
from firmware.games import guide_for
from firmware.play.results import TABLE, TOWER, Feat, Result

log = logging.getLogger(__name__)


class Tally(NamedTuple):
    """The games of one creature, of the tower, or of the table together."""

    games: int = 0
    wins: int = 0
    # Wins in a row, among the games that it played.
    streak: int = 0
    best_streak: int = 0

    def after(self, won: bool) -> "Tally":
        streak = self.streak + 1 if won else 0
        return Tally(self.games + 1, self.wins + won, streak, max(streak, self.best_streak))


class Record(NamedTuple):
    """The best figure for a feat in one kind of game, and the first to reach it."""

    game: str
    feat: Feat
    figure: int
    who: str
    # The stored game's id.
    number: int


class Hall:
    def __init__(self, results: Iterable[tuple[int, Result]] = ()) -> None:
        """From each game's id and result, in the order in which they ended."""
        self.games = 0
        self.tallies: dict[str, Tally] = {}
        self._records: dict[tuple[str, str], Record] = {}
        self._feats: dict[str, Mapping[str, Feat]] = {}
        for number, result in results:
            self.add(number, result)

    @property
    def ranking(self) -> dict[str, Tally]:
        """Of the games played against each other: most wins first, and the tower last."""
        rivals = (each for each in self.tallies.items() if each[0] != TABLE)
        return dict(sorted(rivals, key=lambda t: (t[0] == TOWER, -t[1].wins, t[1].games)))

    @property
    def together(self) -> dict[str, Tally]:
        return {TABLE: self.tallies[TABLE]} if TABLE in self.tallies else {}

    @property
    def records(self) -> list[Record]:
        return [self._records[key] for key in sorted(self._records)]

    def add(self, number: int, result: Result) -> None:
        game = result.header.game
        if game not in self._feats:
            self._feats[game] = _feats_of(game)
        for who, won in result.outcomes.items():
            self.tallies[who] = self.tallies.get(who, Tally()).after(won)
        self.games += bool(result.standings)
        for standing in result.standings:
            who = result.who(standing)
            for name, figure in standing.feats.items():
                feat, old = self._feats[game].get(name), self._records.get((game, name))
                if feat and who != TOWER and feat.beats(figure, old.figure if old else None):
                    self._records[game, name] = Record(game, feat, figure, who, number)


def _feats_of(game: str) -> dict[str, Feat]:
    """A game that is unavailable keeps its wins, but has no words for its records."""
    try:
        return {feat.name: feat for feat in guide_for(game).feats()}
    except BadHeader:
        return {}
    except Exception as error:  # a plug-in may raise anything
        log.error("The records of %s are left out (%r). Please report this.", game, error)
        return {}
