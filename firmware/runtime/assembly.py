"""Putting a tower together, on real parts or mocks."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from core.header import Header
from firmware.games import guide_for
from firmware.host.lock import locked
from firmware.play.keeper import Keeper, Owner, fresh_seed
from firmware.play.options import LANGUAGE
from firmware.runtime.faults import Faults, Latecomer
from firmware.runtime.live_settings import LiveSettings, owner_with
from firmware.runtime.menus.main import Menus
from firmware.runtime.parts import Parts, is_fitted
from firmware.runtime.tower import Tower
from firmware.settings import Files, Settings
from firmware.store.saving import Store
from firmware.ui.language import _
from firmware.ui.screen import Choice, Screen, View


class Plan(NamedTuple):
    """What the command line asks for."""

    settings: Settings
    state_dir: Path
    language: str | None = None
    new: Header | None = None
    seeds: Callable[[], int] = fresh_seed
    # Whether the state folder lives only in memory.
    forgetful: bool = False
    early: Callable[[], bool] = lambda: False  # whether the system is still finding its devices
    # Where the settings came from, if from files.
    files: Files | None = None
    # Whether this is the card image, on which nobody logs in.
    on_card: bool = False
    # Told how far the store is, while it migrates or mends its games.
    progress: Callable[[int, int], None] = lambda done, total: None


class WholeTower(Tower):
    """A tower whose settings can change while it runs."""

    settings: LiveSettings

    def set_up(self, first_power: bool = False) -> Choice:
        from firmware.runtime.set_up import SetUp

        view = SetUp(self, self.settings, first_power)
        # Translators: the menu entry that finds out which parts the tower has.
        return Choice(_("Set up"), does=view.begin, opens=view)

    def switch_on(self) -> None:
        if self._awaits_set_up:
            self.navigator.perform(self.set_up(first_power=True))
        super().switch_on()

    def tick(self) -> None:
        super().tick()
        self.settings.tick()
        if self._awaits_set_up:  # a stick has come between
            self.conclude(lambda: self.set_up(first_power=True))

    @property
    def _awaits_set_up(self) -> bool:
        return self.settings.never_set and not (self.keeper.now.game or self.navigator.views)


@contextmanager
def assembled(
    plan: Plan,
    open_parts: Callable[[], Parts],
    shut_down: Callable[[], bool] | None = None,
    clock: Callable[[], float] = time.monotonic,
) -> Iterator[WholeTower]:
    """The lock comes first, so that a second instance touches neither the store nor a part."""
    with locked(plan.state_dir), closing(Store(plan.state_dir)) as store:
        now = store.load(resume=not plan.new, progress=plan.progress)
        with closing(open_parts()) as parts:
            parts.suit_mocks(plan.settings)
            flags = LANGUAGE.set_to(plan.language) if plan.language else {}
            owner = Owner(flags=flags, on_pad=lambda: parts.keys.on_pad)
            keeper = Keeper(
                guide_for, now, owner_with(plan.settings, owner), plan.seeds, past=store.past
            )
            if plan.forgetful:
                store.warn_of_memory()
            if plan.new:
                keeper.start_as(plan.new, {})

            def self_test() -> Screen:
                from firmware.runtime.menus.self_test import SelfTest

                return SelfTest(parts, tower.settings.now).keys()

            def calibrate() -> View:
                from firmware.runtime.menus.calibrate import Calibration

                return Calibration(parts.hand, plan.state_dir, keeper.announce)

            def set_up() -> Choice:
                return tower.set_up()

            def fitted(name: str) -> bool:
                return is_fitted(name, tower.settings.now)

            awaited = {name: Latecomer(part, plan.early) for name, part in parts.named().items()}
            faults = Faults({**awaited, "store": store}, fitted)
            menus = Menus(keeper, store, faults, self_test, calibrate, shut_down, set_up)
            names = dict(plan.settings.names)
            tower: WholeTower = WholeTower(parts, store, keeper, menus, names, clock)
            files = plan.files or Files.of(plan.settings, plan.state_dir)
            tower.settings = LiveSettings(tower, files, plan.settings, names, plan.on_card)
            tower.settings.never_set &= not plan.new
            yield tower
