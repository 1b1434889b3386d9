"""Changing the settings of a tower that runs, for Set up and for a stick's Load settings.

New settings are first tried: they are in force, but only in memory. Nothing is written until a key
keeps them, so settings that lock the owner out go back by themselves, even across a power cut.
"""

import logging
from collections.abc import Callable
from typing import Any, NamedTuple

from drivers.voice.sounds import Sound
from firmware.games import check_own_data
from firmware.play.keeper import Owner
from firmware.play.options import KEYS, LANGUAGE, SHOW, SPEED, VOICE, VOLUME, Option
from firmware.runtime.tower import Tower
from firmware.settings import Files, Settings, Values, flat
from firmware.ui.language import _, use_language
from firmware.ui.screen import Choice, Line, Screen, Then, View

log = logging.getLogger(__name__)

PATIENCE = 30  # seconds

# The settings that can be chosen in the menu too.
PREFERENCES: dict[str, Option[Any]] = {
    "language": LANGUAGE,
    "voice.level": VOICE,
    "voice.volume": VOLUME,
    "voice.speed": SPEED,
    "table.keys": KEYS,
    "table.show": SHOW,
}


def owner_with(settings: Settings, owner: Owner) -> Owner:
    return owner._replace(
        data=settings.data,
        settings=_as_preferences(flat(settings)),
        has_reader=bool(settings.reader.port),
        has_hand=settings.hand.fitted,
    )


def _as_preferences(values: Values) -> dict[str, str]:
    return {o.name: o.write(values[key]) for key, o in PREFERENCES.items() if key in values}


class _Trial(NamedTuple):
    changes: Values
    # The trial lasts while this screen is open, and `tick` is called meanwhile.
    view: View
    tick: Callable[[], None]
    owner_before: Owner


class LiveSettings:
    """`now` is in force. All but `now`, `files` and `check` belong to the loop's thread."""

    def __init__(
        self, tower: Tower, files: Files, now: Settings, names: dict[str, str], on_card: bool
    ) -> None:
        self._tower, self._names, self._on_card = tower, names, on_card
        self.files = files
        self.now = self._kept = now
        self._trial: _Trial | None = None
        # True from the card image's first power, until settings are kept.
        self.never_set = on_card and not files.has_tower_file()

    def check(self, changes: Values) -> Settings:
        """What the changes would give. Raises BadSetting, or BadInput for a game's data."""
        settings = self.files.changed(changes).settings()
        check_own_data(settings.data)
        return settings

    def propose(self, changes: Values) -> None:
        """Within an input: try the changes, and ask whether to keep them."""
        tower = self._tower
        ends_at = tower.clock() + PATIENCE

        def ask() -> Screen:
            # Translators: keeps the new settings.
            keep = Choice(_("Keep"), does=self.keep, then=Then.GAME)
            limit = Line(_("In {seconds} seconds, I go back to the old ones.", seconds=PATIENCE))
            drop = Choice(_("Cancel"), does=self.give_up, then=Then.GAME)
            title = Line(_("Keep these settings?"))
            return Screen(title, [limit], ok=keep, back=drop, menu=drop, modal=True)

        def tick() -> None:
            if tower.clock() >= ends_at:
                tower.conclude(lambda: Choice(does=self.give_up, then=Then.GAME))

        self.try_out(changes, ask, tick)
        tower.navigator.open(ask)

    def try_out(self, changes: Values, view: View, tick: Callable[[], None]) -> None:
        """In place of any that are being tried. Raises BadSetting, and then nothing changes."""
        settings = self.files.changed(changes).settings()
        before = self._trial.owner_before if self._trial else self._tower.keeper.owner
        self._trial = _Trial(changes, view, tick, before)
        # As flags, they outrank what was chosen in the menu, and are not stored.
        flags = {**before.flags, **_as_preferences(changes)}
        self._bring_in(settings, before._replace(flags=flags))

    def keep(self, changes: Values | None = None) -> None:
        """Keep what is being tried, or only these changes."""
        assert self._trial
        keeper = self._tower.keeper
        changes = self._trial.changes if changes is None else changes
        files = self.files.changed(changes)
        try:
            files.save()
            if self._on_card:
                files.save_as_last_good()
        except OSError as error:
            log.warning("The settings cannot be written: %s", error)
            said = _("I cannot save these settings. They last until the power goes.")
            keeper.announce(Line(_("{warning}Not saved"), said, sound=Sound.ERROR))
        else:
            log.info("Settings kept in %s.", files.state_dir)
            keeper.announce(Line(_("Settings saved")))
        self.files, self._kept, self.never_set = files, files.settings(), False
        self.go_back()
        values = flat(self.now)
        for key in changes.keys() & PREFERENCES.keys():
            keeper.prefer(PREFERENCES[key], values[key])

    def go_back(self) -> None:
        if trial := self._trial:
            self._trial = None
            self._bring_in(self._kept, trial.owner_before)

    def give_up(self) -> None:
        """Go back, and say so in the language that comes back."""
        self.go_back()
        use_language(self._tower.keeper.preference(LANGUAGE))
        self._tower.keeper.announce(Line(_("The settings stay as they were.")))

    def tick(self) -> None:
        if self._trial and self._trial.view in self._tower.navigator.views:
            self._trial.tick()
        elif self._trial:
            self._tower.conclude(lambda: Choice(does=self.give_up))

    def _bring_in(self, settings: Settings, owner: Owner) -> None:
        self.now = settings
        self._tower.parts.refit(settings)
        self._tower.keeper.set_owner(owner_with(settings, owner))
        self._names.clear()
        self._names.update(settings.names)
