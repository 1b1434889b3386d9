"""`run`: the tower on its real parts."""

import gc
import logging
import os
import signal
from argparse import Namespace
from functools import partial

from firmware.commands.flags import plan_of
from firmware.commands.folders import tower_state
from firmware.host import hatch, systemd
from firmware.host.errors import BadInput, Failure
from firmware.host.lock import is_held
from firmware.picture.layout import Face, draw, lay_out
from firmware.runtime.assembly import assembled
from firmware.runtime.latecomers import on_arrival
from firmware.runtime.loop import Loop
from firmware.runtime.parts import real_display, real_parts
from firmware.runtime.tower import Tower
from firmware.settings import Settings, salvage_settings
from firmware.store.database import TooNew
from firmware.ui.language import _, use_language

log = logging.getLogger(__name__)


def run(args: Namespace) -> None:
    state_dir = tower_state(args, os.W_OK)
    # Until the loop takes the signal over, it still unwinds, and so leaves the parts at rest.
    signal.signal(signal.SIGTERM, _exit)
    try:
        plan = plan_of(args, state_dir)._replace(early=systemd.Boot().under_way)
        open_parts = partial(real_parts, plan.settings, state_dir)
        with (
            assembled(plan, open_parts, systemd.power_off) as tower,
            hatch.answering(state_dir, partial(_findings, tower, plan.settings)),
        ):
            loop = Loop(tower, feed=lambda: systemd.notify("WATCHDOG=1"))
            loop.check_period = min(loop.check_period, systemd.watchdog_period())
            systemd.stop_on_signals(loop.stop)
            log.info("Pin back end: %s. State in %s.", tower.parts.keys.backend, state_dir)
            # A speaker that comes late has missed the first words.
            begin_again = on_arrival(tower.parts.voice, partial(loop.put, tower.switch_on))
            tower.switch_on()
            systemd.notify("READY=1")
            gc.freeze()
            gc.enable()
            loop.run(begin_again)
            systemd.notify("STOPPING=1")
    except (BadInput, TooNew) as error:
        if not is_held(state_dir):
            _show(error, args)
        raise


def _findings(tower: Tower, settings: Settings) -> object:
    from firmware.commands.findings import of_tower

    return of_tower(tower, settings)


def _exit(*_signal: object) -> None:
    raise SystemExit(0)


def _show(error: Failure, args: Namespace) -> None:
    """Nobody is logged in to read the message, so the display says it, and stays on."""
    settings = salvage_settings(args.config)
    use_language(args.lang or settings.language)
    title = _("Update needed") if isinstance(error, TooNew) else _("Bad settings")
    cause = (
        str(error).partition(": ")[2]
        if isinstance(error, BadInput)
        else _("The saved games are from a newer version.")
    )
    face = Face(title, ((cause[:70], False),), legend="towerkeeper doctor")
    real_display(settings).show(draw(lay_out(face), 0).frame)
