"""The table during a night: Spooky Tower's, with the ghosts pooled and time running out."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from core.midnight.chief import Hunt
from core.spooky.state import FRAGMENTS, State

# The hauntings that lie on a building for a round.
FOR_A_ROUND = ("fog", "glow", "whisper", "trap")


class Haunting(NamedTuple):
    kind: str
    # The building or the player that it falls on, if it has one.
    target: int = 0

    def __str__(self) -> str:
        return f"{self.kind} {self.target}" if self.target else self.kind


class Secrets(NamedTuple):
    """What only the tower holds."""

    goal: int
    # The night's length before fragments are counted.
    rounds: int
    # The hauntings that are yet to come, and all that this night has.
    deck: tuple[str, ...]
    whole_deck: tuple[str, ...]
    hunt: Hunt | None
    # A level fixes it at the start. With None, a round is one turn each, whoever comes or goes.
    turns_in_a_round: int | None
    round: int = 1
    # Who has had each turn of this round.
    played: tuple[int, ...] = ()
    # Extra turns that will cost no time. An owner's dial could give them for ever.
    free_turns: int = 10
    # Between two rounds, until the haunting has come.
    lull: bool = False
    struck_midnight: bool = False
    # The building that is haunted for this round.
    fog: int | None = None
    glow: int | None = None
    whisper: int | None = None
    trap: int | None = None
    # What comes after this round, and how many ghosts the table had when it was announced.
    omen: Haunting | None = None
    ghosts_at_omen: int = 0


class Night(State):
    __slots__ = ()

    @property
    def secrets(self) -> Secrets:
        assert isinstance(self.extension, Secrets)
        return self.extension

    @property
    def hunt(self) -> Hunt:
        """For a night that has a chief."""
        assert self.secrets.hunt
        return self.secrets.hunt

    def with_secrets(self, **changes: Any) -> "Night":
        return self._replace(extension=self.secrets._replace(**changes))

    @property
    def ghosts(self) -> int:
        return sum(house.ghosts for house in self.houses)

    @property
    def fragments(self) -> int:
        return sum(house.amulets for house in self.houses)

    @property
    def rounds_left(self) -> int:
        """The one under way, or about to begin, included."""
        left = self.secrets.rounds + self.fragments - self.secrets.round + 1
        # A round that has begun is played out, whatever a correction takes away.
        return max(left, 0 if self.secrets.lull else 1)

    @property
    def outcome(self) -> str | None:
        secrets = self.secrets
        lost = secrets.hunt.escaped if secrets.hunt else secrets.struck_midnight
        return "won" if self.winner else "lost" if lost else None

    @property
    def haunting(self) -> Haunting | None:
        """What is in force, or announced. There is one at most, since a round brings one."""
        places = ((kind, getattr(self.secrets, kind)) for kind in FOR_A_ROUND)
        return next((Haunting(*place) for place in places if place[1]), self.secrets.omen)

    @property
    def may_name(self) -> bool:
        """Whether the table has enough ghosts to name the chief's building."""
        hunt = self.secrets.hunt
        return hunt is not None and self.ghosts >= self.secrets.goal and not hunt.found

    @property
    def round_is_over(self) -> bool:
        """As the turn passes on. Alone, one turn would be too little time to act on a haunting."""
        played, fixed = self.secrets.played, self.secrets.turns_in_a_round
        if fixed:
            return len(played) >= fixed
        following = self.player if self.plays_again else self.next_player
        return played.count(following) >= (2 if len(self.playing) == 1 else 1)

    def next_round(self) -> "Night":
        calm = dict.fromkeys(FOR_A_ROUND)
        return self.with_secrets(played=(), round=self.secrets.round + 1, lull=True, **calm)

    @property
    def lender(self) -> int | None:
        """The nearest friend, clockwise, who has a reroll token to lend."""
        friends = sorted(self.playing, key=lambda player: player <= self.player)
        able = (player for player in friends if self.houses[player - 1].reroll)
        return next(able, None) if self.secrets.hunt else None

    # What differs from Spooky Tower

    @property
    def rivals(self) -> bool:
        return False

    def score(self, player: int) -> int:
        return self.ghosts

    def goal(self, player: int) -> int:
        return self.secrets.goal

    def wins(self, player: int) -> bool:
        return player == self.player and self.ghosts >= self.secrets.goal and not self.may_name

    def most_amulets(self, player: int) -> int:
        return FRAGMENTS - self.fragments + self.houses[player - 1].amulets

    @property
    def can_reroll(self) -> bool:
        return self.house.reroll or self.lender is not None

    @property
    def victims(self) -> list[int]:
        return []

    def open(self, values: Iterable[int]) -> Iterable[int]:
        fog = self.secrets.fog
        return [value for value in values if value != fog] if fog else values
