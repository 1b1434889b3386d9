"""How the camera reader does on throws: drawn ones, or a folder of videos with one throw each.

The folder holds labels.csv, with the columns `file` and `faces`. A video must end on the empty
table, since a second of its last picture is shown first.
"""

import argparse
import collections
import statistics
import time
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from firmware.camera import sources
from firmware.camera.pictures import RATE, Array, shrink
from firmware.camera.reading import LONGEST, UNSURE, Eye
from firmware.camera.watcher import Watcher
from tools.bench.camera import labelled, roll
from tools.camera.films import films
from tools.camera.staging import Stage

VERDICTS = ("right", "unsure", "silent", "wrong")
THROWS = 3  # at each drawn table
Sent = list[tuple[float, str]]


def watch(watcher: Watcher, frames: Iterable[tuple[Array, float]]) -> Sent:
    return [(now, line) for picture, now in frames if (line := watcher.see(picture, now))]


def verdict(sent: Sent, truth: str) -> str:
    rolls = [line for _, line in sent if line != UNSURE]
    return "right" if rolls == [truth] else "wrong" if rolls else "unsure" if sent else "silent"


def tell(name: str, outcomes: list[tuple[Sent, str]]) -> None:
    counts = collections.Counter(verdict(sent, truth) for sent, truth in outcomes)
    extra = sum(len(sent) > 1 for sent, _ in outcomes)
    shares = ", ".join(f"{counts[each]} {each}" for each in VERDICTS)
    print(f"{len(outcomes)} {name}: {shares}; {extra} with more than one line")


def drawn(eye: Eye, tables: int, seed: int) -> None:
    outcomes, delays = [], []
    for index in range(tables):
        watcher, start = Watcher(eye.read), 0
        for film in films(np.random.default_rng([seed, index]), THROWS):
            sent = watch(watcher, ((each, n / RATE) for n, each in enumerate(film.pictures, start)))
            outcomes.append((sent, truth := roll(film.faces)))
            delays += [now - (start + film.rest) / RATE for now, line in sent if line == truth]
            start += len(film.pictures)
    tell("drawn throws", outcomes)
    late = sum(delay > 0.25 for delay in delays)
    print(
        f"after rest: {min(delays):.2f} s at least, {statistics.median(delays):.2f} s at the median"
    )
    print(f"{late} later than 0.25 s, without the time to read")


def videos(eye: Eye, folder: Path) -> None:
    outcomes = []
    for name, truth in labelled(folder):
        film = [(shrink(each, LONGEST), now) for each, now in sources.frames(str(folder / name))]
        lead = [(film[-1][0], n / RATE - 1) for n in range(RATE)]
        outcomes.append((sent := watch(Watcher(eye.read), lead + film), truth))
        print(f"  {name}:", *(f"{line} at {now:.2f} s" for now, line in sent))
    tell("videos", outcomes)


def idle(eye: Eye) -> None:
    stage = Stage(np.random.default_rng(1))
    empty, start = [stage.picture([]) for _ in range(RATE)], time.process_time()
    watch(Watcher(eye.read), ((empty[n % RATE], n / RATE) for n in range(60 * RATE)))
    print(f"a minute of empty tray: {(time.process_time() - start) / 60:.1%} of a core")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="without it, throws are drawn")
    parser.add_argument("--tables", type=int, default=20, help=f"each gets {THROWS} throws")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.folder and not (args.folder / "labels.csv").is_file():
        parser.error(f"{args.folder} holds no labels.csv")
    cv2.setNumThreads(1)
    if args.folder:
        videos(Eye(), args.folder)
    else:
        idle(Eye())
        drawn(Eye(), args.tables, args.seed)


if __name__ == "__main__":
    main()
