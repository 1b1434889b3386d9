"""The list of games, and what lies under `menu`."""

import logging
from collections.abc import Callable
from functools import partial

from firmware.games import ALL, guide_for, language_for, title_of
from firmware.play.keeper import Keeper
from firmware.play.options import LANGUAGE
from firmware.runtime.faults import NAMES, Faults
from firmware.runtime.menus.guards import locked
from firmware.runtime.undo import redo_keys
from firmware.store.saving import Store
from firmware.ui.language import _
from firmware.ui.pickers import confirm, text_page
from firmware.ui.screen import Choice, Line, Screen, Then, View

log = logging.getLogger(__name__)


class Menus:
    def __init__(
        self,
        keeper: Keeper,
        store: Store,
        faults: Faults,
        self_test: View,
        calibrate: Callable[[], View],
        shut_down: Callable[[], bool] | None,
        set_up: Callable[[], Choice] | None = None,
    ) -> None:
        self._keeper = keeper
        self._store = store
        self.faults = faults
        self._self_test = self_test
        self._calibrate = calibrate
        self._shut_down, self._set_up = shut_down, set_up
        self._being_set_up: str | None = None

    def language(self, views: tuple[View, ...]) -> str:
        """The tower's, unless the game on the table, or the one being set up, lacks it."""
        keeper, wanted = self._keeper, self._keeper.preference(LANGUAGE)
        if not views:
            self._being_set_up = None
        game = keeper.position.rules.header.game if keeper.now.game else self._being_set_up
        return language_for(game, wanted) if game else wanted

    def home(self) -> Screen:
        from firmware.runtime.menus import resume

        choices = [Choice(title_of(name), opens=partial(self._new_game, name)) for name in ALL]
        choices += resume.offer(self._keeper, self._store)
        said = _("Which game? Under the six numbers lie the keys back, menu and OK.")
        return Screen(
            Line(_("Which game?"), None if self._keeper.on_pad else said), choices=choices
        )

    def main(self) -> Screen:
        from firmware.runtime.fame import screens as fame
        from firmware.runtime.menus.preferences import settings

        keeper = self._keeper
        choices = [
            Choice(_("Lock"), _("lock the keys"), then=Then.GAME, opens=locked),
            fame.entry(self._store),
            Choice(_("Settings"), opens=partial(settings, keeper)),
            Choice(_("Tower"), _("the tower itself"), opens=self._tower),
        ]
        if keeper.now.game and keeper.position.over:
            leave = Choice(_("New game"), does=partial(keeper.put, None), then=Then.GAME)
            choices = [leave, *self._games_own(), *choices]
        elif keeper.now.game:
            choices = [*self._games_own(), Choice(_("End game"), opens=self._end), *choices]
        return Screen(Line(_("Menu")), choices=[*redo_keys(keeper), *choices])

    def _games_own(self) -> list[Choice]:
        """A plug-in's mistake must not bar the way out of its game."""
        try:
            return self._keeper.guide.menu(self._keeper)
        except Exception:
            log.exception("The game's menu failed. Please report this.")
            return []

    def _new_game(self, name: str) -> Screen:
        self._being_set_up = name
        return guide_for(name).new_game(self._keeper)

    def _end(self) -> Screen:
        leave = Choice(_("End it"), does=partial(self._keeper.put, None), then=Then.GAME)
        return confirm(_("End the game?"), _("It stays stored, and can be resumed."), leave)

    def _tower(self) -> Screen:
        from firmware.runtime.menus import resume

        choices = [
            Choice(_("Status"), opens=self._status),
            Choice(_("Self-test"), opens=self._self_test),
        ]
        if self._keeper.has_hand:
            choices.append(Choice(_("Calibrate"), _("calibrate the hand"), opens=self._calibrate()))
        if self._set_up:
            choices.append(self._set_up())
        choices.append(resume.stored_games(self._keeper, self._store))
        if self._shut_down:
            choices.append(Choice(_("Switch off"), opens=self._switch_off))
        return Screen(Line(_("Tower")), choices=choices)

    def _status(self) -> Screen:
        faulty = self.faults.current
        lines = [
            Line(_("{warning}{part}: fault", part=_(NAMES[name])))
            if name in faulty
            else Line(_("{part}: works", part=_(NAMES[name])))
            for name in sorted(self.faults.names, key=lambda name: name not in faulty)
        ]
        if faulty:
            lines.append(Line(_("For the cure, save a report on a USB stick.")))
        return text_page(_("Status"), lines)

    def _switch_off(self) -> Screen:
        detail = _("Unplug 20 seconds after the display goes dark.")
        return confirm(_("Switch off?"), detail, Choice(_("Switch off"), does=self._power_off))

    def _power_off(self) -> None:
        if self._shut_down and self._shut_down():
            self._keeper.announce(Line(_("Goodbye!")))
        else:
            self._keeper.announce(Line(_("{warning}Cannot switch off")))
