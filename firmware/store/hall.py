"""The hall of fame: what finished games add up to."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from firmware.games import guide_for
from firmware.play.moment import Game
from firmware.play.options import CREATURES
from firmware.ui.words import cast_of

# All the tower's seats count as one, so that no creature gets a win that a child did not earn.
TOWER = "tower"
# For each feat, 1 if more is better.
FEATS = {"turns": -1, "haul": 1}


class Seat(NamedTuple):
    """How one creature, or the tower, did in a game of this kind."""

    game: str
    who: str
    won: bool
    feats: Mapping[str, int]


class Tally(NamedTuple):
    """One creature's games."""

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
    feat: str
    figure: int
    who: str
    # The stored game's id.
    number: int


class Hall:
    """Games are added in the order in which they began."""

    def __init__(self, games: int = 0, tallies: Any = (), records: Any = ()) -> None:
        """From `as_lists`."""
        self.games = games
        self._tallies = {who: Tally(*figures) for who, figures in tallies}
        self._records = {
            (record.game, record.feat): record for record in map(Record._make, records)
        }

    def as_lists(self) -> list[object]:
        return [self.games, list(self._tallies.items()), self.records]

    @property
    def ranking(self) -> dict[str, Tally]:
        """Most wins first, and the tower last."""
        tallies = self._tallies.items()
        return dict(sorted(tallies, key=lambda t: (t[0] == TOWER, -t[1].wins, t[1].games)))

    @property
    def records(self) -> list[Record]:
        return sorted(self._records.values())

    def add(self, number: int, seats: Iterable[Seat]) -> None:
        winners: dict[str, bool] = {}
        for seat in seats:
            winners[seat.who] = seat.won or winners.get(seat.who, False)
            for feat, figure in seat.feats.items():
                self._try_record(Record(seat.game, feat, figure, seat.who, number))
        for who, won in winners.items():
            self._tallies[who] = self._tallies.get(who, Tally()).after(won)
        self.games += bool(winners)

    def _try_record(self, new: Record) -> None:
        old = self._records.get((new.game, new.feat))
        counts = new.who != TOWER and new.feat in FEATS and new.figure > 0
        if counts and (not old or (new.figure - old.figure) * FEATS[new.feat] > 0):
            self._records[new.game, new.feat] = new


def seats_of(game: Game) -> list[Seat]:
    """Of a finished game."""
    name, cast = game.position.rules.header.game, cast_of(CREATURES.of(game.options))
    return [
        Seat(
            name, TOWER if seat.by_tower else cast[seat.player - 1], bool(seat.won), {**seat.feats}
        )
        for seat in guide_for(name).standings(game.position, game.options)
    ]
