"""Everything that the table has shown, and where the turn stands."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple, Self, TypeVar

from core.spooky.box import GRIMOIRE, VALUES, Box, Card

PETS = 3
FRAGMENTS = 9
GHOSTS_TO_WIN = 5
# The handicap: how many ghosts a seat may be set to need.
GOALS = range(3, 7)
AMULETS_TO_WIN = 3
MOST_PLAYERS = 4

T = TypeVar("T")


class House(NamedTuple):
    """What one player holds."""

    ghosts: int = 0  # pets included
    pets: int = 0
    clues: int = 0
    amulets: int = 0
    reroll: bool = True
    cards: tuple[int, ...] = (0,) * len(VALUES)
    goal: int = GHOSTS_TO_WIN
    # Sitting out: the turn passes them by, and all that they hold stays in play.
    away: bool = False

    @property
    def wins(self) -> bool:
        return self.ghosts >= self.goal or self.amulets >= AMULETS_TO_WIN


class State(NamedTuple):
    """A game built on these rules keeps what it adds in `extension`, and overrides methods."""

    houses: tuple[House, ...]
    town: tuple[int, ...]
    park: int
    grimoire: int
    # For each deck, the cards that nobody has reported yet.
    unseen: tuple[tuple[Card, ...], ...]
    clock: int = 0
    player: int = 1
    winner: int | None = None
    # The roll, until the player has acted on it.
    dice: tuple[int, ...] = ()
    acted: bool = False
    # The deck of each card that is face up and awaits its report.
    flipped: tuple[int, ...] = ()
    # Effects that must be finished first, in order; and those that the player picks from.
    urgent: tuple[str, ...] = ()
    pool: tuple[str, ...] = ()
    replays: int = 0
    extension: Hashable = None

    @classmethod
    def set_up(cls, box: Box, goals: tuple[int, ...], first: int = 1) -> "State":
        houses = tuple(House(goal=goal) for goal in goals)
        town = tuple(len(box.decks[value]) for value in VALUES)
        return cls(houses, town, len(box.park), len(box.decks[GRIMOIRE]), box.decks, player=first)

    @property
    def house(self) -> House:
        """The house of the player who has the turn."""
        return self.houses[self.player - 1]

    @property
    def seats(self) -> range:
        return range(1, len(self.houses) + 1)

    @property
    def playing(self) -> list[int]:
        return [player for player, house in enumerate(self.houses, 1) if not house.away]

    @property
    def next_player(self) -> int:
        """Clockwise from the player who has the turn, past those who sit out."""
        playing = self.playing
        return next((player for player in playing if player > self.player), playing[0])

    @property
    def plays_again(self) -> bool:
        return self.replays > 0 and not self.house.away

    @property
    def stray_pets(self) -> int:
        return PETS - sum(house.pets for house in self.houses)

    def with_house(self, player: int, **changes: Any) -> Self:
        house = self.houses[player - 1]._replace(**changes)
        return self._replace(houses=replaced(self.houses, player - 1, house))

    def hidden(self, deck: int) -> int:
        """How many cards of a deck are still in play, unreported."""
        if deck == GRIMOIRE:
            return self.grimoire + self.flipped.count(deck)
        held = sum(house.cards[deck - 1] for house in self.houses)
        return self.town[deck - 1] + held + self.flipped.count(deck)

    # The race

    @property
    def rivals(self) -> bool:
        """Whether each plays against the others."""
        return True

    def score(self, player: int) -> int:
        """The ghosts that count towards a player's goal."""
        return self.houses[player - 1].ghosts

    def goal(self, player: int) -> int:
        return self.houses[player - 1].goal

    def wins(self, player: int) -> bool:
        return self.houses[player - 1].wins

    def most_amulets(self, player: int) -> int:
        return AMULETS_TO_WIN

    # What a player may do

    @property
    def can_reroll(self) -> bool:
        return self.house.reroll

    @property
    def victims(self) -> list[int]:
        """Those from whom a pet can be stolen."""
        return [p for p, house in enumerate(self.houses, 1) if house.pets and p != self.player]

    def open(self, values: Iterable[int]) -> Iterable[int]:
        """Those of the buildings whose cards may be taken and flipped."""
        return values


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def added(counts: tuple[int, ...], value: int, more: int) -> tuple[int, ...]:
    return replaced(counts, value - 1, counts[value - 1] + more)


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    if item not in items:
        return items
    index = items.index(item)
    return items[:index] + items[index + 1 :]
