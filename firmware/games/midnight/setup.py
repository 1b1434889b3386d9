"""Spooky Tower's set-up, with one more question: how hard the night is."""

from functools import partial

from core.midnight.nights import LEVELS
from core.midnight.rules import Midnight
from firmware.games.midnight import _
from firmware.games.spooky.party import Party
from firmware.games.spooky.setup import Setup
from firmware.play import ICONS, N_, Choice, Line, Screen, choice

NAMES = {"easy": N_("Easy"), "normal": N_("Normal"), "hard": N_("Hard")}
# A preference: the level that was played last.
LEVEL = choice("midnight level", LEVELS, "easy")


class NightSetup(Setup):
    """The same players again also keep their level."""

    GAME = "midnight"
    COUNTS = Midnight.PLAYERS
    OFFERS = ("first",)

    def seated(self, party: Party) -> Screen:
        choices = [self._level(party, level) for level in LEVELS]
        return Screen(Line(_("Which level?"), _("How hard shall the night be?")), choices=choices)

    def again(self, party: Party) -> Choice:
        return super().again(party._replace(keys={"level": self.table.preference(LEVEL)}))

    def start(self, party: Party) -> None:
        self.table.prefer(LEVEL, party.keys["level"])
        super().start(party)

    def _level(self, party: Party, level: str) -> Choice:
        name, ghosts = _(NAMES[level]), LEVELS[level].ghosts[len(party.members) - 1]
        return Choice(
            f"{name} {ghosts}{ICONS['ghost']}",
            _("{level}, {ghosts} ghosts", level=name, ghosts=ghosts),
            opens=partial(self.ready, party._replace(keys={"level": level})),
        )
