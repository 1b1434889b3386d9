"""The table during a night: Spooky Tower's, with the ghosts pooled and time running out."""

from typing import Any, NamedTuple

from core.spooky.state import FRAGMENTS, State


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
    deck: tuple[str, ...]
    round: int = 1
    turns_played: int = 0
    # Extra turns that will cost no time. An owner's dial could give them for ever.
    free_turns: int = 10
    # Between two rounds, until the haunting has come.
    lull: bool = False
    struck_midnight: bool = False
    # The building that is closed, and the one that glows, for this round.
    fog: int | None = None
    glow: int | None = None
    # What comes after this round, and how many ghosts the table had when it was announced.
    omen: Haunting | None = None
    ghosts_at_omen: int = 0


class Night(State):
    __slots__ = ()

    @property
    def secrets(self) -> Secrets:
        secrets: Secrets = self.variant
        return secrets

    def with_secrets(self, **changes: Any) -> "Night":
        return self._replace(variant=self.secrets._replace(**changes))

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
        return "won" if self.winner else "lost" if self.secrets.struck_midnight else None

    @property
    def rivals(self) -> bool:
        return False

    def score(self, player: int) -> int:
        return self.ghosts

    def goal(self, player: int) -> int:
        return self.secrets.goal

    def wins(self, player: int) -> bool:
        return player == self.player and self.ghosts >= self.secrets.goal

    def most_amulets(self, player: int) -> int:
        return FRAGMENTS - self.fragments + self.houses[player - 1].amulets

    @property
    def closed(self) -> int | None:
        return self.secrets.fog
