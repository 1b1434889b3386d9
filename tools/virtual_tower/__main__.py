"""Install the tower in a guest, and play on it. Status 1 if any trial fails."""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.virtual_tower import build, installing, mishaps, owner, playing
from tools.virtual_tower.machine import Pc

# Each with the card that it starts from.
TRIALS = {
    "install": (installing.first_install, "fresh"),
    "boot": (playing.boot, "installed"),
    "game": (playing.game, "installed"),
    "rest": (playing.rest, "installed"),
    "mishaps": (mishaps.mishaps, "installed"),
    "release": (installing.last_release, "fresh"),
    "update": (installing.update, "released"),
}
MAKERS = {"installed": "install", "released": "release"}


def passes(name: str, folder: Path) -> bool:
    trial, card = TRIALS[name]
    if not (folder / card).exists() and not passes(MAKERS[card], folder):
        return False
    return owner.tries(name, trial, Pc(folder, card, name))


def failures(names: list[str], folder: Path) -> list[str]:
    if "install" in names and not passes("install", folder):
        return names  # the others would try an older installation
    return [name for name in names if name != "install" and not passes(name, folder)]


def main() -> int:
    usual = [name for name in TRIALS if name != "release"]
    parser = argparse.ArgumentParser(prog="python -m tools.virtual_tower", description=__doc__)
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=f"of: {' '.join(usual)}")
    parser.add_argument("--folder", type=Path, default=build.CHECKOUT / ".virtual-tower")
    args = parser.parse_args()
    if unknown := set(args.trials) - set(TRIALS):
        parser.error(f"there is no trial {min(unknown)}")
    build.prepare(folder := args.folder.resolve())
    chosen = [name for name in TRIALS if name in (args.trials or usual)]
    with ThreadPoolExecutor() as beside:  # an update needs nothing of the other trials
        updating = beside.submit(failures, [name for name in chosen if name == "update"], folder)
        failed = failures([name for name in chosen if name != "update"], folder) + updating.result()
    print(f"Failed: {', '.join(failed)}." if failed else "Every trial passed.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
