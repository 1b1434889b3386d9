"""`sim`."""

import sys
from argparse import Namespace

from firmware.commands.flags import plan_of
from firmware.commands.folders import own_state
from firmware.host.errors import BadInput
from firmware.runtime.assembly import assembled
from firmware.runtime.loop import Loop
from firmware.runtime.parts import Parts, mock_parts, real_voice
from firmware.sim.pipe import play_through_pipe
from firmware.sim.shots import Shots


def sim(args: Namespace) -> None:
    plan = plan_of(args, own_state(args))
    if not args.json and not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise BadInput("sim needs a terminal. To play through a pipe, add --json")
    shots = Shots(args.shots)

    def open_parts() -> Parts:
        if not args.speak:
            return mock_parts(plan.settings.reader.form)
        return mock_parts(plan.settings.reader.form)._replace(
            voice=real_voice(plan.settings, plan.state_dir)
        )

    if args.json:
        # The clock stands still, so that a script's pace changes nothing.
        with assembled(plan, open_parts, clock=lambda: 0) as tower:
            play_through_pipe(Loop(tower), shots)
    else:
        from firmware.sim.terminal import play_in_terminal

        with assembled(plan, open_parts) as tower:
            play_in_terminal(Loop(tower), shots)
