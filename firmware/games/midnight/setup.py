"""Spooky Tower's set-up, with one more question once a night has been won: which night."""

from collections.abc import Callable
from functools import partial

from core.midnight.nights import NIGHTS
from core.midnight.rules import Midnight
from core.spooky.state import State
from firmware.games.midnight import _
from firmware.games.midnight.chiefs import CHIEFS
from firmware.games.spooky.setup import Party, Setup
from firmware.play import ICONS, TABLE, Choice, Line, Screen, Table


def nights_won(table: Table[State]) -> list[int]:
    """One for each win, oldest first."""
    won = (r.header for r in table.past() if r.header.game == "midnight" and r.outcomes.get(TABLE))
    return [int(header.keys["night"]) for header in won if "night" in header.keys]


def pick_night(table: Table[State], choose: Callable[[int], Choice]) -> Screen:
    """Each night that is open lies on its own key, and the newest is on ok too."""
    won = nights_won(table)
    newest = min(max(won, default=0) + 1, len(NIGHTS))

    def key(night: int, label: str) -> Choice:
        said = _("night {night}, {chief}", night=night, chief=_(CHIEFS[night].name))
        return choose(night)._replace(label=label + ICONS["tick"] * (night in won), say=said)

    keys = [key(night, str(night)) for night in range(1, min(newest, 6) + 1)]
    if newest <= len(keys):
        keys[-1] = keys[-1]._replace(say="")
    ok = key(newest, _("Night {night}", night=newest))
    return Screen(Line(_("Which night?")), choices=keys, ok=ok)


class NightSetup(Setup):
    GAME = "midnight"
    COUNTS = Midnight.PLAYERS
    OFFERS = ("first", "little")

    def seated(self, party: Party) -> Screen:
        if not nights_won(self.table):
            return self.ready(_on(party, 1))
        return pick_night(self.table, lambda n: Choice(opens=partial(self.ready, _on(party, n))))

    def again(self, party: Party) -> Choice:
        again = super().again
        if not nights_won(self.table):
            return again(_on(party, 1))
        return Choice(opens=partial(pick_night, self.table, lambda n: again(_on(party, n))))


def _on(party: Party, night: int) -> Party:
    return party._replace(keys={"night": str(night)})
