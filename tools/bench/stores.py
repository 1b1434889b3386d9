"""Stores for the benchmarks: a usual game, and one ten times as long among 10,000 others."""

import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

from core.header import Header
from core.position import Position
from core.spooky.rules import Spooky
from core.spooky.state import State
from firmware.play.moment import Game, Identity, Moment
from firmware.store.database import FILE
from firmware.store.saving import Store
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


def fill(state_dir: Path, moves: int, others: int = 0) -> Path:
    with closing(Store(state_dir)) as store:
        if others:
            store.save(Moment(Game(game_of(USUAL_MOVES), 1, {}, Identity())))
            _copy_first_game(state_dir, others)
        store.save(Moment(Game(game_of(moves), 1, {}, Identity())))
    return state_dir


def _copy_first_game(state_dir: Path, count: int) -> None:
    ids = [(number,) for number in range(2, count + 1)]
    with closing(sqlite3.connect(state_dir / FILE)) as db, db:
        db.executemany(
            "INSERT INTO games SELECT ?, header, seed, 'over', started FROM games WHERE id = 1", ids
        )
        db.executemany(
            "INSERT INTO moves SELECT ?, number, move, by_person FROM moves WHERE game = 1", ids
        )
