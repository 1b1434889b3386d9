"""Where a game stands."""

from typing import Any, NamedTuple

from core.arkham.box import OTHER
from core.arkham.calls import CALLED, COUNTS
from core.arkham.cup import Cup
from core.arkham.skill import SKILLS, SkillTest

PHASES = ("action", "monster", "encounter", "mythos")
SETUP_STEPS = 11
MONSTER_STEPS = ("activate", "attack", "ready")
HEADLINES = 13
DRAWS_EACH = 2

ACTIONS_EACH = 2
ACTIONS = ("move", "gather", "focus", "ward", "research", "attack", "evade", "trade", "component")
WHILE_ENGAGED = ("focus", "attack", "evade")
STAND = "stand"

# A seat's status is one of these three, or how its investigator was eliminated.
PLAYING, CHOOSING, OUT = "playing", "choosing", "out"
FATES = ("defeated", "devoured", "retired")

# Edition 1 knows only the first two. The last is holding a card with a reckoning effect.
CONDITIONS = ("engaged", "delayed", "blessed", "cursed", "reckoning")


class Seat(NamedTuple):
    """A player, and their investigator."""

    investigator: str = OTHER
    status: str = PLAYING
    engaged: bool = False
    delayed: bool = False
    # This round's actions, and how many more are allowed.
    taken: tuple[str, ...] = ()
    actions: int = ACTIONS_EACH
    # Whether the seat has had its turn in this phase.
    done: bool = False
    blessed: bool = False
    cursed: bool = False
    reckoning: bool = False
    # For each of SKILLS, the dice that its last test had above the investigator's sheet.
    extra: tuple[int, ...] = (0,) * len(SKILLS)

    def extra_dice(self, skill: str) -> int:
        return self.extra[SKILLS.index(skill)]

    @property
    def playing(self) -> bool:
        return self.status == PLAYING

    @property
    def luck(self) -> str:
        return "blessed" if self.blessed else "cursed" if self.cursed else "normal"

    @property
    def choices(self) -> list[str]:
        """The actions open to the investigator."""
        if not self.actions:
            return []
        if self.delayed:
            return [STAND]
        allowed = WHILE_ENGAGED if self.engaged else [a for a in ACTIONS if a != "evade"]
        return [action for action in allowed if action not in self.taken]


class Draw(NamedTuple):
    """A mythos token on the table."""

    # Empty while it is awaited.
    kind: str = ""
    # 0 for a draw that a card ordered.
    player: int = 0
    # What it put on the sheet.
    doom: int = 0


class Offer(NamedTuple):
    """What the tower proposes once a codex card is read, and the calls that it is about."""

    # card: which of these came into the codex? call: arm this one. cup: make its change.
    # end: the game is lost. check: are the opening calls right? ask: is there a new call?
    kind: str
    calls: tuple[str, ...] = ()


class Pause(NamedTuple):
    """What a granted action interrupted, and the actions that its taker had left."""

    player: int
    doing: str
    actions: int


class State(NamedTuple):
    """All that the tower knows of a game."""

    seats: tuple[Seat, ...]
    cup: Cup
    guided: bool = False
    round: int = 1
    phase: str = "action"
    leader: int = 1
    # The steps done in this phase, or in the player's encounter. In mythos, the tokens drawn.
    step: int = 0
    # Whose turn it is, in guided play.
    player: int = 0
    # The action or token that the table is resolving.
    doing: str = ""
    # This mythos phase's last token, and one that a card ordered.
    draw: Draw | None = None
    extra: Draw | None = None
    # Whether the round only awaits its replacements.
    closing: bool = False
    doom: int = 0
    clues: int = 0
    # For each of CALLED: the count to call, or 0, and which of the scenario's calls that is.
    thresholds: tuple[tuple[int, str], ...] = ((0, ""),) * len(CALLED)
    headlines: int = HEADLINES
    # The investigators who were eliminated, and do not return.
    used: frozenset[str] = frozenset()
    test: SkillTest | None = None
    outcome: str = ""
    offers: tuple[Offer, ...] = ()
    pauses: tuple[Pause, ...] = ()
    # How many are open on the map.
    anomalies: int = 0

    def seat(self, player: int) -> Seat:
        return self.seats[player - 1]

    def with_seat(self, player: int, **changes: Any) -> "State":
        seats = list(self.seats)
        seats[player - 1] = seats[player - 1]._replace(**changes)
        return self._replace(seats=tuple(seats))

    def with_seats(self, **changes: Any) -> "State":
        seats = tuple(seat._replace(**changes) for seat in self.seats)
        # A game keeps all its states, so they share what has not changed.
        return self if seats == self.seats else self._replace(seats=seats)

    def having(self, condition: str) -> list[int]:
        return [player for player in self.order if getattr(self.seat(player), condition)]

    def on_sheet(self, track: str) -> int:
        return self.doom * (track != "clues") + self.clues * (track != "doom")

    def with_sheet(self, track: str, count: int) -> "State":
        count = min(count, COUNTS[-1])
        return self._replace(doom=count) if track == "doom" else self._replace(clues=count)

    def threshold(self, track: str) -> int:
        return self.thresholds[CALLED.index(track)][0]

    def call(self, track: str) -> str:
        return self.thresholds[CALLED.index(track)][1]

    def with_threshold(self, track: str, count: int, call: str = "") -> "State":
        thresholds = list(self.thresholds)
        thresholds[CALLED.index(track)] = count, call if count else ""
        return self._replace(thresholds=tuple(thresholds))

    @property
    def reached(self) -> str:
        """The track whose threshold is to be called, if there is one."""
        for track, (count, _call) in zip(CALLED, self.thresholds, strict=True):
            if count and count <= self.on_sheet(track):
                return track
        return ""

    @property
    def offer(self) -> Offer | None:
        """The opening calls are checked only at the end of the set-up."""
        early = self.phase == "setup" and self.step + 1 < SETUP_STEPS
        if not self.offers or self.outcome or (early and self.offers[0].kind == "check"):
            return None
        return self.offers[0]

    @property
    def order(self) -> list[int]:
        """The players, from the leader on."""
        players = len(self.seats)
        return [(self.leader - 1 + later) % players + 1 for later in range(players)]

    @property
    def waiting(self) -> list[int]:
        """Who has yet to go in this phase. The engaged have no encounter."""
        return [
            player
            for player in self.order
            if (seat := self.seat(player)).playing
            and not (seat.done or (seat.engaged and self.phase == "encounter"))
        ]

    @property
    def choosing(self) -> int:
        """The player who must choose an investigator now, or 0."""
        if self.phase != "setup" and not self.closing:
            return 0
        return next((p for p in self.order if self.seat(p).status not in (PLAYING, OUT)), 0)

    @property
    def draws_left(self) -> int:
        return DRAWS_EACH * len(self.seats) - self.step if self.phase == "mythos" else 0

    @property
    def drawer(self) -> int:
        """Who draws the phase's next token, or 0 after the last."""
        return self.order[self.step // DRAWS_EACH] if self.draws_left else 0
