"""Build a card image on a stand-in base, and try it on an emulated Pi. Status 1 if it fails."""

import argparse
import sys
from pathlib import Path

from tools.virtual_pi import build, trials
from tools.virtual_pi.machine import Pi, flash
from tools.virtual_tower import owner
from tools.virtual_tower.build import CHECKOUT

# Each begins on a freshly flashed card. `restore` takes the stick that `evening` has saved on.
TRIALS = {"evening": trials.evening, "restore": trials.restore, "console": trials.console}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.virtual_pi", description=__doc__)
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=f"of: {' '.join(TRIALS)}")
    parser.add_argument("--folder", type=Path, default=CHECKOUT / ".virtual-pi")
    args = parser.parse_args()
    if unknown := set(args.trials) - set(TRIALS):
        parser.error(f"there is no trial {min(unknown)}")
    folder = args.folder.resolve()
    flash(build.prepare(folder), folder / "flashed")
    failed = [
        name
        for name, trial in TRIALS.items()
        if name in (args.trials or TRIALS)
        and not owner.tries(name, trial, Pi(folder, "flashed", name))
    ]
    print(f"Failed: {', '.join(failed)}." if failed else "Every trial passed.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
