"""The camera reader's speed, and its accuracy on a folder of labelled photographs.

The folder holds labels.csv, with the columns `file` and `faces` (such as `2 3 6`, or nothing).
"""

import argparse
import collections
import csv
import statistics
import time
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from firmware.camera.photos import load_photo
from firmware.camera.pictures import Array
from firmware.camera.reading import UNSURE, Eye, line_for
from tools.camera.staging import Stage

PARTS = ("tuning", "aside")


def roll(faces: Iterable[object]) -> str:
    return " ".join(["ROLL", *sorted(map(str, faces))])


def labelled(folder: Path, part: str | None = None) -> list[tuple[str, str]]:
    """Files with their right lines. Every third by name is `aside`: a fair test until looked at."""
    with (folder / "labels.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = sorted((row["file"], row["faces"].split()) for row in csv.DictReader(file))
    return [
        (name, roll(faces) if faces else UNSURE)
        for index, (name, faces) in enumerate(rows)
        if part in (None, PARTS[index % 3 == 2])
    ]


def timed(eye: Eye, picture: Array) -> tuple[str, float]:
    """The line, and the milliseconds that it took."""
    start = time.process_time()
    return line_for(eye.read(picture)), (time.process_time() - start) * 1000


def accuracy(eye: Eye, folder: Path, part: str) -> list[float]:
    """Returns the time of each reading."""
    tally: dict[str, collections.Counter[str]] = collections.defaultdict(collections.Counter)
    times = []
    for name, truth in labelled(folder, part):
        line, taken = timed(eye, load_photo(folder / name))
        times.append(taken)
        verdict = "right" if line == truth else "unsure" if line == UNSURE else "wrong"
        if verdict != "right":
            print(f"  {name}: {line}, for {truth}")
        for group in ("no dice",) if truth == UNSURE else (str(Path(name).parent), "all rolls"):
            tally[group][verdict] += 1
    for group, counts in sorted(tally.items()):
        shares = (f"{counts[verdict]} {verdict}" for verdict in ("right", "unsure", "wrong"))
        print(f"{part}, {group}: {', '.join(shares)} ({counts['right'] / counts.total():.0%})")
    return times


def speed(eye: Eye) -> None:
    stage = Stage(np.random.default_rng(1))
    for count in (2, 10):
        pictures = [stage.picture(stage.throw([3] * count)) for _ in range(21)]
        taken = statistics.median(timed(eye, picture)[1] for picture in pictures)
        print(f"640x480 with {count} dice: {taken:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="without it, only speed is measured")
    parser.add_argument("--part", choices=PARTS, help="by default, both")
    args = parser.parse_args()
    if args.folder and not (args.folder / "labels.csv").is_file():
        parser.error(f"{args.folder} holds no labels.csv")
    cv2.setNumThreads(1)
    print(f"OpenCV {cv2.__version__}, one thread, processor time")
    eye = Eye()
    speed(eye)
    if args.folder:
        parts = [args.part] if args.part else PARTS
        times = [taken for part in parts for taken in accuracy(eye, args.folder, part)]
        median, slow = np.percentile(times or [0], [50, 95])
        print(f"photographs: {median:.0f} ms at the median, {slow:.0f} ms at the 95th percentile")


if __name__ == "__main__":
    main()
