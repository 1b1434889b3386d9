"""Who plays: kept from game to game, and shared by all the games of this box."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from core.header import Header
from core.spooky.state import GHOSTS_TO_WIN, GOALS, MOST_PLAYERS, replaced
from firmware.games.spooky import seats
from firmware.play import ICONS, Option, Table
from firmware.play.options import CREATURES
from firmware.ui.icons import EMBLEMS
from firmware.ui.words import creature, creature_name


class Member(NamedTuple):
    """One seat at the table."""

    creature: str
    holder: str = seats.PERSON
    goal: int = GHOSTS_TO_WIN

    @property
    def name(self) -> str:
        return creature_name(self.creature)

    @property
    def badge(self) -> str:
        return ICONS[self.creature] + ("" if self.holder == seats.PERSON else ICONS["tower"])


class Party(NamedTuple):
    """The seats, clockwise, and the one that starts."""

    members: tuple[Member, ...] = ()
    first: int = 1
    # What else a game asks in its set-up, as keys of its header. It is not remembered.
    keys: Mapping[str, str] = {}

    @classmethod
    def at(cls, table: Table[Any], goals: list[int]) -> "Party":
        """Those who are at the table now, latecomers included."""
        members = tuple(
            Member(creature(player), table.option(seats.holder(player)), goal)
            for player, goal in enumerate(goals, 1)
        )
        keys = dict(table.asked.keys)
        first = int(keys.pop("first", 1))
        return cls(members, first, {k: v for k, v in keys.items() if k not in ("players", "goals")})

    @property
    def creatures(self) -> tuple[str, ...]:
        return tuple(member.creature for member in self.members)

    @property
    def options(self) -> dict[str, str]:
        options = CREATURES.set_to(self.creatures)
        for player, member in enumerate(self.members, 1):
            if member.holder != seats.PERSON:
                options |= seats.holder(player).set_to(member.holder)
        return options

    def header(self, game: str, offers: tuple[str, ...]) -> Header:
        """Keys are left out when they are as usual, or the game has no use for them."""
        keys = {"players": str(len(self.members)), **self.keys}
        goals = [member.goal for member in self.members]
        if "goals" in offers and set(goals) != {GHOSTS_TO_WIN}:
            keys["goals"] = ",".join(map(str, goals))
        if "first" in offers and self.first != 1:
            keys["first"] = str(self.first)
        return Header(game, keys)

    def joined_by(self, member: Member) -> "Party":
        return self._replace(members=(*self.members, member))

    def changed(self, player: int, **changes: Any) -> "Party":
        member = self.members[player - 1]._replace(**changes)
        return self._replace(members=replaced(self.members, player - 1, member))

    def passing_the_start(self) -> "Party":
        return self._replace(first=self.first % len(self.members) + 1)


def _write(party: Party) -> str:
    return " ".join([str(party.first), *(":".join(map(str, member)) for member in party.members)])


def _read(text: str) -> Party:
    first, *words = text.split()
    members = [Member(name, held, int(goal)) for name, held, goal in (w.split(":") for w in words)]
    known = {m.creature for m in members if m.holder in seats.HOLDERS and m.goal in GOALS}
    if not 1 <= int(first) <= len(members) == len(known & set(EMBLEMS)) <= MOST_PLAYERS:
        raise ValueError(text)
    return Party(tuple(members), int(first))


# A preference: those who played last.
FAMILY = Option("family", Party(), _read, _write)
