"""Stores for the benchmarks: a usual game, and one ten times as long among 10,000 others.

`python -m tools.bench.stores` gives the CPU time that the hall of fame and a migration take.
"""

import resource
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from core.header import Header
from core.position import Position
from core.spooky.rules import Spooky
from core.spooky.state import State
from firmware.play.moment import Game, Identity, Moment
from firmware.store.database import FILE
from firmware.store.migration import VERSION_1
from firmware.store.saving import Store
from firmware.store.schema import APPLICATION
from firmware.testing.player import playing
from tools.autoplay import casual_move

USUAL_MOVES = 160


def game_of(moves: int) -> Position[State]:
    """Casual play for three, ending on a roll. Corrections keep anybody from winning."""
    random = Random(1)
    position = Position.start(Spooky(Header("spooky", {"players": "3"})))
    while position.length < moves or position.ask != "roll":
        position = position.play(casual_move(position, random))
        if winner := position.state.winner:
            position = position.play(f"fix amulets {winner} 0").play(f"fix pets {winner} 0")
            position = position.play(f"fix ghosts {winner} 0")
    for value in (1, 2, 3):
        position = position.play(f"fix town {value} 5")
    return position.play("roll 1 2").play("take 1")


def won_game() -> Position[State]:
    random = Random(1)
    position = Position.start(Spooky(Header("spooky", {"players": "3"})))
    while not position.over:
        position = position.play(casual_move(position, random))
    return position


def fill(state_dir: Path, moves: int, others: int = 0) -> Path:
    """The other games are finished and counted, as if each had been played on this tower."""
    with closing(Store(state_dir)) as store:
        if others:
            store.save(Moment(Game(won_game(), 1, {}, Identity())))
            _copy_first_game(state_dir, others)
        store.save(Moment(Game(game_of(moves), 1, {}, Identity())))
    return state_dir


def _copy_first_game(state_dir: Path, count: int) -> None:
    ids = [(number,) for number in range(2, count + 1)]
    with closing(sqlite3.connect(state_dir / FILE)) as db, db:
        for copy in (
            """INTO games SELECT ?1, header, seed, status, started, uid || ?1, ?1, checksum, result,
                asked, history FROM games WHERE id = 1""",
            "INTO moves SELECT ?, number, move, by_person FROM moves WHERE game = 1",
        ):
            db.executemany(f"INSERT OR REPLACE {copy}", ids)


def _open_hall(state_dir: Path) -> float:
    with playing(state_dir) as player:

        def look() -> float:
            player.press("menu")
            while "Hall of fame" not in (key["label"] for key in player.answer["keys"].values()):
                player.press("ok")
            start = time.process_time()
            player.choose("Hall of fame")
            spent = time.process_time() - start
            player.press("menu")
            return spent

        return look()  # the first, which reads the results


def _command(state_dir: Path) -> float:
    def spent() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = spent()
    command = [sys.executable, "-m", "firmware", "fame", "--state-dir", str(state_dir)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return spent() - start


def fill_as_1_0_0(state_dir: Path, games: int) -> Path:
    """A store of version 1, with so many finished games."""
    moves = [(step.length, step.move) for step in won_game().since(0)]
    state_dir.mkdir(exist_ok=True)
    with closing(sqlite3.connect(state_dir / FILE)) as db, db:
        marks = f"PRAGMA application_id = {int.from_bytes(APPLICATION)}; PRAGMA user_version = 1"
        db.executescript(";".join((*VERSION_1, marks)))
        for game in range(1, games + 1):
            row = "?1, 'game spooky players=3', ?1, 'over', '2026-01-01'"
            db.execute(f"INSERT INTO games VALUES ({row})", (game,))
            db.executemany(f"INSERT INTO moves VALUES ({game}, ?, ?, 1)", moves)
    return state_dir


def _migrate(state_dir: Path) -> tuple[float, float]:
    """The CPU time in all, and the longest between two signs of life."""
    times = [time.process_time()]
    with closing(Store(state_dir)) as store:
        store.load(progress=lambda _done, _total: times.append(time.process_time()))
    times.append(time.process_time())
    return times[-1] - times[0], max(later - sooner for sooner, later in pairwise(times))


def main() -> None:
    print("| games | hall under `menu` | `towerkeeper fame` | migration | its longest silence |")
    print("|--:|--:|--:|--:|--:|")
    for games in (200, 10_000):
        with TemporaryDirectory() as folder:
            state_dir = fill(Path(folder, "new"), USUAL_MOVES, games)
            menu, command = _open_hall(state_dir), median(_command(state_dir) for _run in range(5))
            whole, silence = _migrate(fill_as_1_0_0(Path(folder, "old"), games))
        hall = f"{menu * 1000:.0f} ms | {command * 1000:.0f} ms"
        print(f"| {games:,} | {hall} | {whole:.1f} s | {silence:.2f} s |")


if __name__ == "__main__":
    main()
