"""Makes the shipped networks and the benchmark's rival again: python -m tools.opponent.train

duel.bin, from 2.4 million games of self-play, is for two players with the shipped box data.
table.bin, from 1.5 million, is for all else: it sees hidden cards by what they may do.
It needs gcc, for a copy of the rules in C that a test holds to `core`.
"""

import argparse
import ctypes
import time
from collections.abc import Iterator
from functools import cache
from itertools import count, islice, pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

from firmware.opponent.inputs import INPUTS, SEATS
from firmware.opponent.layer import SCALE, Matrix, write_matrices
from firmware.opponent.network import FOLDER
from tools.opponent import rival
from tools.opponent.boxes import FIRST_EDITION, owners_keys, rules_for
from tools.opponent.compiled import box_bytes, build

SEED = 1
NARROW = 16
# Games between two changes of the learning rate.
LESSON = 1000
OWNERS_BOXES = 10_000


class Course(NamedTuple):
    """How one network is trained."""

    file: Path
    source: str
    # The inputs, then the units of each layer.
    sizes: tuple[int, ...]
    lessons: int
    rate: float
    # A game is drawn from these: the players, and whether the box is an owner's.
    tables: tuple[tuple[int, bool], ...] = ((2, False),)
    # The rate rises for so many lessons, then falls in a straight line to nothing.
    warm_up: int = 10


ANY_TABLE = (*[(3, False), (4, False)] * 3, (2, True), (2, True), (3, True), (4, True))
COURSES = {
    "duel": Course(FOLDER / "duel.bin", "selfplay.c", (INPUTS, 384, NARROW, SEATS), 2400, 0.0008),
    "table": Course(
        FOLDER / "table.bin", "selfplay.c", (INPUTS, 208, NARROW, SEATS), 1500, 0.001, ANY_TABLE
    ),
    "rival": Course(rival.FILE, "rival.c", (rival.INPUTS, rival.HIDDEN, 1), 2000, 0.004, warm_up=1),
}


def train(course: Course, library: ctypes.CDLL) -> bytes:
    """The contents of the course's file."""
    library.begin(ctypes.c_uint64(SEED))
    games = _games(course)
    for lesson in range(course.lessons):
        players, boxes = zip(*islice(games, LESSON), strict=True)
        rate = course.rate * min((lesson + 1) / course.warm_up, 1 - lesson / course.lessons)
        library.learn(b"".join(boxes), bytes(players), LESSON, ctypes.c_float(rate))
    return write_matrices(_matrices(library, course.sizes))


def _games(course: Course) -> Iterator[tuple[int, bytes]]:
    random, first_edition = Random(SEED), box_bytes(FIRST_EDITION)
    while True:
        players, owners = random.choice(course.tables)
        yield players, _owners_box(random.randrange(OWNERS_BOXES)) if owners else first_edition


@cache
def _owners_box(number: int) -> bytes:
    return box_bytes(rules_for(2, owners_keys(Random(number))).box)


def _matrices(library: ctypes.CDLL, sizes: tuple[int, ...]) -> Iterator[Matrix]:
    library.weights.restype = ctypes.POINTER(ctypes.c_float)
    weights = map(library.weights().__getitem__, count())
    for inputs, units in pairwise(sizes):
        yield [[round(next(weights) * SCALE) for _ in range(units)] for _ in range(inputs + 1)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=COURSES, help="train one network, not all")
    only = parser.parse_args().only
    for name in [only] if only else COURSES:
        start, course = time.process_time(), COURSES[name]
        size = course.file.write_bytes(
            train(course, build(course.source, WIDTH=course.sizes[1], NARROW=course.sizes[2]))
        )
        print(f"{course.file.name}: {size:,} bytes, in {time.process_time() - start:.0f} s")


if __name__ == "__main__":
    main()
