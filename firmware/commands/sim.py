"""`sim`."""

import sys
from argparse import Namespace
from random import Random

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
    _check_flags(args)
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
    elif args.web:
        from firmware.sim.web.session import play_on_the_web

        play_on_the_web(plan, shots, Random(args.seed), args.port, args.speak, not args.no_browser)
    else:
        from firmware.sim.terminal import play_in_terminal

        with assembled(plan, open_parts) as tower:
            play_in_terminal(Loop(tower), shots)


def _check_flags(args: Namespace) -> None:
    if not args.web and (args.port is not None or args.no_browser):
        raise BadInput("--port and --no-browser go with --web")
    if args.port is not None and not 0 <= args.port <= 65535:
        raise BadInput("--port: give a number from 0 to 65535")
    if not (args.json or args.web or (sys.stdin.isatty() and sys.stdout.isatty())):
        raise BadInput("sim needs a terminal. For a browser add --web, and for a pipe --json")
