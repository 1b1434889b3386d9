"""`calibrate`."""

import os
from argparse import Namespace

from firmware.commands.folders import tower_state
from firmware.host import systemd
from firmware.host.errors import Failure
from firmware.runtime.assembly import Plan, assembled
from firmware.runtime.loop import Loop
from firmware.runtime.menus.calibrate import Calibration
from firmware.runtime.parts import real_parts
from firmware.settings import load_settings


def calibrate(args: Namespace) -> None:
    state_dir = tower_state(args, os.W_OK)
    plan = Plan(load_settings(args.config, state_dir), state_dir, args.lang)
    if not plan.settings.hand.fitted:
        raise Failure("this tower has no servo: fitted is false under [hand]. Run Tower > Set up")
    with assembled(plan, lambda: real_parts(plan.settings, plan.state_dir)) as tower:
        for part in (tower.parts.hand, tower.parts.keys):
            if part.fault:
                raise Failure(part.fault)
        calibration = Calibration(tower.parts.hand, plan.state_dir, tower.keeper.announce)
        tower.navigator.open(calibration)
        loop = Loop(tower)
        systemd.stop_on_signals(loop.stop)
        print(
            "Use the tower's keys. 1, 2, 3 nudge the hand clockwise, from a little to a lot, and "
            "4, 5, 6 back.\nok goes to the next notch, and saves after the last. menu cancels.",
            flush=True,
        )
        tower.switch_on()
        loop.run(lambda: None if calibration in tower.navigator.views else loop.stop())
    if not calibration.saved:
        raise Failure("the calibration was not saved, so the old one stands")
    print(f"Saved in {plan.state_dir}.")
