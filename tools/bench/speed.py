"""Speed and memory, each as a ratio to a floor measured beside it: python -m tools.bench.speed"""

import compileall
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from statistics import mean, median, quantiles
from typing import NamedTuple

from luma.core.interface.serial import i2c
from luma.oled.device import ssd1306

from core.header import Header
from drivers.display.oled import OledDisplay
from firmware.picture.bitmap import image_of
from firmware.runtime.assembly import Plan, assembled
from firmware.runtime.loop import Loop
from firmware.runtime.parts import mock_parts
from firmware.settings import Settings
from firmware.testing.player import Clock, Player
from tools.autoplay import decision
from tools.bench import process, stores
from tools.bench.tower_process import CountingBus

STARTS = 21
REST_SECONDS = 20
FULL_FRAME = 1034
GAMES = {"spooky players=3": 10, "arkham players=3 scenario=veil depth=guided": 3}
LONGEST_GAME = 600


class Row(NamedTuple):
    what: str
    figure: float
    floor: float
    unit: str
    limit: float

    def __str__(self) -> str:
        ratio = self.figure / self.floor
        verdict = "" if ratio <= self.limit else " MISSED"
        figures = f"{self.figure:.4g} {self.unit} | {self.floor:.4g} {self.unit}"
        return f"| {self.what} | {figures} | {ratio:.2f}{verdict} | {self.limit:g} |"


class Bench(Player):
    """A tower with the real display driver, which notes when each frame is on the bus."""

    def __init__(self, loop: Loop, bus: CountingBus) -> None:
        self.bus, self.finished_at = bus, 0.0
        display, show = loop.tower.parts.display, loop.tower.parts.display.show

        def timed_show(frame: bytes) -> None:
            show(frame)
            self.finished_at = time.perf_counter()

        display.show = timed_show  # type: ignore[method-assign]
        super().__init__(loop, Clock())

    def milliseconds(self, key: str) -> float:
        begun = time.perf_counter()
        self.press(key)
        return 1000 * (self.finished_at - begun)


@contextmanager
def bench(state_dir: Path, new: str | None = None) -> Iterator[Bench]:
    bus = CountingBus()
    plan = Plan(Settings(), state_dir, new=Header.read(f"game {new}") if new else None)
    parts = mock_parts()._replace(display=OledDisplay("ssd1306", 0x3C, 0, bus))
    with assembled(plan, lambda: parts) as tower:
        yield Bench(Loop(tower), bus)


@contextmanager
def commit_and_frame(folder: Path) -> Iterator[Callable[[bytes], float]]:
    device = ssd1306(i2c(bus=CountingBus()))
    with closing(sqlite3.connect(folder / "floor.db")) as db:
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (x)")

        def milliseconds(frame: bytes) -> float:
            image, begun = image_of(frame), time.perf_counter()
            with db:
                db.execute("INSERT INTO t VALUES ('take 9')")
            device.display(image)
            return 1000 * (time.perf_counter() - begun)

        yield milliseconds


def p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


def start_up(folder: Path, usual: Path) -> Iterator[Row]:
    floors, towers = [], []
    for _ in range(STARTS):
        with process.floor(folder) as floor:
            floors.append((1000 * floor.seconds, floor.megabytes))
        with process.tower(folder, usual) as tower:
            towers.append((1000 * tower.seconds, tower.megabytes))
    (ms, mb), (floor_ms, floor_mb) = (map(median, zip(*r, strict=True)) for r in (towers, floors))
    yield Row("start to `READY=1`", ms, floor_ms, "ms", 1.5)
    yield Row("peak memory", mb, floor_mb, "MB", 1.25)


def presses(folder: Path) -> Iterator[Row]:
    sent, idle = [], []
    with commit_and_frame(folder) as floor:
        for new, games in GAMES.items():
            times, floors = [], []
            for seed in range(games):
                with bench(folder / "presses", new) as tower:
                    for key in _keys(tower, Random(seed)):
                        before, frame = tower.bus.sent, tower.tower.page_timer.picture.frame
                        times.append(tower.milliseconds(key))
                        sent.append(tower.bus.sent - before)
                        floors.append(floor(frame))
                    before = tower.bus.sent
                    tower.tower.page_timer.show()
                    idle.append(tower.bus.sent - before)
            yield Row(f"key to frame, p95, {new.split()[0]}", p95(times), p95(floors), "ms", 2)
    yield Row("bus bytes for a press", mean(sent), FULL_FRAME, "B", 1)
    yield Row("bus bytes when nothing changed", max(idle), FULL_FRAME, "B", 0)


def _keys(tower: Player, random: Random) -> Iterator[str]:
    while not tower.keeper.position.over and tower.keeper.position.length < LONGEST_GAME:
        yield from decision(tower, random)


def rest(folder: Path, usual: Path) -> Iterator[Row]:
    with process.tower(folder, usual) as tower:
        time.sleep(3)  # the hand travels first
        before = tower.wake_ups
        time.sleep(REST_SECONDS)
        yield Row("wake-ups at rest", (tower.wake_ups - before) / REST_SECONDS, 1, "/s", 1)


def growth(folder: Path, usual: Path, long: Path) -> Iterator[Row]:
    press: dict[Path, list[float]] = {usual: [], long: []}
    undo: dict[Path, list[float]] = {usual: [], long: []}
    resume: dict[Path, list[float]] = {usual: [], long: []}
    memory = {}
    for _ in range(STARTS):
        for store in (usual, long):
            begun = time.perf_counter()
            with bench(store) as tower:
                resume[store].append(1000 * (tower.finished_at - begun))
                for _ in range(20):
                    press[store] += [tower.milliseconds(key) for key in "121"]
                    undo[store] += [tower.milliseconds("back") for _ in range(2)]
    for store in (usual, long):
        with process.tower(folder, store) as started:
            memory[store] = started.megabytes
    yield Row("a press, long game", median(press[long]), median(press[usual]), "ms", 1.2)
    yield Row("an undo, long game", median(undo[long]), median(undo[usual]), "ms", 1.2)
    yield Row("memory, long game", memory[long], memory[usual], "MB", 1.2)
    yield Row("resuming the long game", median(resume[long]), median(resume[usual]), "ms", 10)


def main() -> None:
    # As pip does on a Pi. The floor's libraries are compiled too.
    for package in ("core", "drivers", "firmware", "hw", "tools"):
        compileall.compile_dir(package, quiet=1)
    print("| what | the tower | its floor | ratio | at most |\n|---|---|---|---|---|")
    # Beside the checkout, since /tmp may be in memory, where a commit costs nothing.
    Path("build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir="build") as name:
        folder = Path(name).absolute()
        usual = stores.fill(folder / "usual", stores.USUAL_MOVES)
        long = stores.fill(folder / "long", 10 * stores.USUAL_MOVES, others=10_000)
        for rows in (
            start_up(folder, usual),
            presses(folder),
            rest(folder, usual),
            growth(folder, usual, long),
        ):
            for row in rows:
                print(row, flush=True)


if __name__ == "__main__":
    main()
