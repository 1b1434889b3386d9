"""How often each level wins, and how long it thinks: python -m tools.bench.opponent"""

import argparse
import time
from math import sqrt
from random import Random
from statistics import quantiles
from typing import NamedTuple

from core.game import Move
from core.spooky.rules import Spooky
from core.spooky.state import GHOSTS_TO_WIN, State
from tools.opponent.boxes import owners_keys, rules_for
from tools.opponent.players import PLAYERS, play


class Match(NamedTuple):
    """One player, in each seat in turn, against a table of others."""

    player: str
    others: str
    players: int = 2
    games: int = 1000
    owners_boxes: bool = False
    # The ghosts that the player needs, and that the others need.
    goals: tuple[int, int] = (GHOSTS_TO_WIN, GHOSTS_TO_WIN)


MATCHES = (
    Match("strong", "random", games=5000),
    Match("strong", "rival", games=4000),
    Match("strong", "fair", games=400),
    Match("fair", "gentle"),
    Match("strong", "casual", 4, games=400, owners_boxes=True),
)
# The weaker player of each pair is given the handicaps.
UNEVEN = (
    Match("random", "casual"),
    Match("gentle", "casual"),
    Match("casual", "fair", games=400),
    Match("casual", "strong", games=200),
)
HANDICAPS = ((5, 5), (4, 5), (3, 5), (3, 6))


class Timed:
    """A player whose real choices are timed, in processor seconds."""

    def __init__(self, name: str) -> None:
        self.player = PLAYERS[name]
        self.seconds: list[float] = []

    def __call__(self, rules: Spooky, state: State, random: Random) -> Move:
        start = time.process_time()
        move = self.player(rules, state, random)
        if len(rules.legal(state)) > 1:
            self.seconds.append(time.process_time() - start)
        return move


def won(match: Match, player: Timed, game: int) -> bool:
    random = Random(f"game {game}")
    seats, seat = [PLAYERS[match.others]] * match.players, game % match.players
    seats[seat] = player
    goals = ",".join(str(match.goals[other != seat]) for other in range(match.players))
    box = owners_keys(random) if match.owners_boxes else {}
    rules = rules_for(match.players, {"goals": goals, **box})
    return play(rules, seats, random).state.winner == seat + 1


def share_won(match: Match, player: Timed) -> float:
    return sum(won(match, player, game) for game in range(match.games)) / match.games


def result(match: Match) -> str:
    """A row of the table. The error is one standard error."""
    player = Timed(match.player)
    share = share_won(match, player)
    error = sqrt(share * (1 - share) / match.games)
    others = f"{match.players - 1} {match.others}" + ", owners' boxes" * match.owners_boxes
    wins, slow = f"{share:.1%} ± {100 * error:.1f}", quantiles(player.seconds, n=20)[-1]
    return f"| {match.player} | {others} | {match.games:,} | {wins} | {1000 * slow:.1f} |"


def handicap_row(match: Match) -> str:
    shares = (share_won(match._replace(goals=goals), Timed(match.player)) for goals in HANDICAPS)
    cells = " | ".join(f"{share:.0%}" for share in shares)
    return f"| {match.player} | {match.others} | {match.games:,} | {cells} |"


def print_handicaps() -> None:
    columns = " | ".join(f"{mine} to {theirs}" for mine, theirs in HANDICAPS)
    print(f"| player | against | games | {columns} |\n|---|---|--:|{'--:|' * len(HANDICAPS)}")
    for match in UNEVEN:
        print(handicap_row(match), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--match", nargs=2, choices=PLAYERS, help="one match, not the whole table")
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--owners-boxes", action="store_true", help="a changed box for each game")
    parser.add_argument("--handicaps", action="store_true", help="the table of handicaps instead")
    asked = parser.parse_args()
    if asked.handicaps:
        print_handicaps()
        return
    matches: tuple[Match, ...] = MATCHES
    if asked.match:
        if asked.games < 1:
            parser.error("--games must be 1 or more")
        if "rival" in asked.match and (asked.players > 2 or asked.owners_boxes):
            parser.error("the rival knows only two players and the first edition's box")
        player, others = asked.match
        matches = (Match(player, others, asked.players, asked.games, asked.owners_boxes),)
    print("| player | against | games | wins | 95th percentile, ms |\n|---|---|--:|--:|--:|")
    for match in matches:
        print(result(match), flush=True)


if __name__ == "__main__":
    main()
