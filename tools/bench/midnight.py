"""How often simulated tables win at Midnight, and in how long: python -m tools.bench.midnight"""

import argparse
from collections import Counter
from collections.abc import Callable
from random import Random
from statistics import mean

from core.game import Move
from core.header import Header
from core.midnight.levels import LEVELS, Task
from core.midnight.rules import Midnight, night_of
from core.position import Position
from core.spooky.state import State
from tools.autoplay import casual_move

Player = Callable[[Position[State], Random], Move]
# More ghosts than any box holds.
OUT_OF_REACH = 999


def random_move(position: Position[State], random: Random) -> Move:
    if position.rules.chances(position.state):
        return casual_move(position, random)
    return random.choice(position.legal)


def rules_for(players: int, level: str = "normal") -> Midnight:
    return Midnight(Header("midnight", {"players": str(players), "level": level}))


def play(rules: Midnight, player: Player, seed: str) -> Position[State]:
    position, random = Position.start(rules), Random(seed)
    while not position.over:
        position = position.play(player(position, random))
    return position


def turns(end: Position[State]) -> int:
    begun = sum(event.kind == "turn" for step in end.backwards() for event in step.events)
    return begun + bool(end.state.winner)


def row(players: int, level: str, games: int) -> str:
    rules = rules_for(players, level)
    casual, random = (
        [play(rules, player, f"check {players} {level} {game}") for game in range(games)]
        for player in (casual_move, random_move)
    )
    wins = [f"{mean(bool(end.state.winner) for end in ends):.0%}" for ends in (casual, random)]
    cells = players, level, *rules.task, *wins, round(mean(map(turns, casual)))
    return f"| {' | '.join(map(str, cells))} |"


def reach(players: int, rounds: int, games: int) -> str:
    """How often casual players reach each goal. Its seeds are not those that check the levels."""
    rules = rules_for(players)
    rules.task = Task(OUT_OF_REACH, rounds)
    ends = (play(rules, casual_move, f"tune {game}") for game in range(games))
    most = Counter(max(night_of(step.state).ghosts for step in end.backwards()) for end in ends)
    shares = {g: sum(n for got, n in most.items() if got >= g) / games for g in sorted(most)}
    return "  ".join(f"{goal}: {share:.0%}" for goal, share in shares.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each figure")
    parser.add_argument(
        "--tune", nargs=2, type=int, metavar=("PLAYERS", "ROUNDS"), help="try a length of night"
    )
    asked = parser.parse_args()
    if asked.games < 1:
        parser.error("--games must be 1 or more")
    if asked.tune:
        players, rounds = asked.tune
        if players not in Midnight.PLAYERS or rounds < 1:
            parser.error("--tune takes 1 to 4 players, and 1 round or more")
        print(reach(players, rounds, asked.games))
        return
    print("| players | level | ghosts | rounds | casual wins | random wins | turns |")
    print("|--:|---|--:|--:|--:|--:|--:|")
    for players in Midnight.PLAYERS:
        for level in LEVELS:
            print(row(players, level, asked.games), flush=True)


if __name__ == "__main__":
    main()
