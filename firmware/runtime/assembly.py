"""Putting a tower together, on real parts or mocks."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from core.header import Header
from firmware.games import guide_for
from firmware.host.lock import locked
from firmware.play.keeper import Keeper, Owner, fresh_seed
from firmware.play.options import KEYS, LANGUAGE, SHOW, SPEED, VOICE, VOLUME
from firmware.runtime.faults import Faults
from firmware.runtime.latecomers import Latecomer
from firmware.runtime.menus.main import Menus
from firmware.runtime.parts import Parts
from firmware.runtime.tower import Tower
from firmware.settings import Settings
from firmware.store.saving import Store
from firmware.ui.screen import Screen, View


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


@contextmanager
def assembled(
    plan: Plan,
    open_parts: Callable[[], Parts],
    shut_down: Callable[[], bool] = lambda: False,
    clock: Callable[[], float] = time.monotonic,
) -> Iterator[Tower]:
    """The lock comes first, so that a second instance touches neither the store nor a part."""
    with locked(plan.state_dir), closing(Store(plan.state_dir)) as store:
        table = Keeper(guide_for, store.load(resume=not plan.new), _owner(plan), plan.seeds)
        if plan.forgetful:
            store.warn_of_memory()
        if plan.new:
            table.start_as(plan.new, {})
        with closing(open_parts()) as parts:
            awaited = {name: Latecomer(part, plan.early) for name, part in parts.named().items()}
            faults = Faults({**awaited, "store": store})

            def calibrate() -> View:
                from firmware.runtime.menus.calibrate import Calibration

                return Calibration(parts.hand, plan.state_dir, table.announce)

            menus = Menus(table, store, faults, partial(_self_test, parts), calibrate, shut_down)
            yield Tower(parts, store, table, menus, plan.settings.names, clock)


def _owner(plan: Plan) -> Owner:
    settings = plan.settings
    chosen = (
        LANGUAGE.set_to(settings.language)
        | VOICE.set_to(settings.voice.level)
        | VOLUME.set_to(settings.voice.volume)
        | SPEED.set_to(settings.voice.speed)
        | KEYS.set_to(settings.table.keys)
        | SHOW.set_to(settings.table.show)
    )
    return Owner(settings.data, chosen, LANGUAGE.set_to(plan.language) if plan.language else {})


def _self_test(parts: Parts) -> Screen:
    from firmware.runtime.menus.self_test import self_test

    return self_test(parts.reader)
