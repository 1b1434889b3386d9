"""Remake the wiring and the paper parts in hw/, or render the printed parts."""

import argparse
import shutil
import sys
from pathlib import Path

from firmware.ui.language import LANGUAGES, LOCALE
from tools.hw import leaflet, paper, solids, wiring, wiring_picture


def drawings() -> dict[str, str]:
    """Each generated file's text, by its place in hw/."""
    sizes = solids.sizes()
    arkham = ["en", *(file.parent.name for file in sorted(LOCALE.glob("*/arkham.mo")))]
    return {
        "wiring.md": wiring.table(),
        "wiring.svg": wiring_picture.picture(),
        "paper/keys.svg": paper.key_labels(sizes),
        "paper/seats.svg": paper.seat_emblems(),
        "paper/dial-spooky.svg": paper.spooky_dial(sizes),
        **{f"paper/dial-arkham-{code}.svg": paper.arkham_dial(sizes, code) for code in arkham},
        **{f"paper/pad-{code}.svg": paper.pad_labels(code) for code in LANGUAGES},
        **{f"paper/guide-{code}.svg": leaflet.leaflet(code) for code in LANGUAGES},
    }


def draw() -> None:
    try:
        files = drawings()
    except KeyError as name:
        sys.exit(f"hw/scad/sizes.scad: give {name} as a plain number, as in key_down = 24;")
    for place, text in files.items():
        (solids.HW / place).write_text(text, "utf-8")
        print(f"hw/{place}")


def render(folder: Path) -> None:
    if not shutil.which("openscad"):
        sys.exit("OpenSCAD is not on the PATH. On Debian: sudo apt install openscad")
    folder.mkdir(parents=True, exist_ok=True)
    for part in solids.part_names():
        solids.render(part, folder / f"{part}.stl")
        print(folder / f"{part}.stl")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.hw", description=__doc__)
    parser.add_argument("--stl", type=Path, metavar="DIR", help="render the printed parts into DIR")
    folder = parser.parse_args().stl
    try:
        render(folder) if folder else draw()
    except (solids.ScadError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
