"""The presses that Clock keeper asks for in a whole game: python -m tools.bench.light_way"""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import mean

from core.position import Position
from core.spooky.rules import PLAYERS
from core.spooky.state import State
from firmware.testing.player import Player, playing
from tools.opponent.boxes import rules_for
from tools.opponent.players import PLAYERS as MINDS
from tools.opponent.players import play

GAMES = 300


def casual_game(players: int, seed: int) -> Position[State]:
    return play(rules_for(players), [MINDS["casual"]] * players, Random(seed))


def to_tell(game: Position[State]) -> Iterator[str]:
    """Each notch, ghost and pet of a game of Spooky Tower. The dial's pets go without saying."""
    from_dial = False
    for event in (event for step in game.since(0) for event in step.events):
        if event.kind == "clock":
            yield f"clock {event.player}"
        elif event.kind in ("ghost", "park"):
            yield f"ghost {event.player}"
        elif event.kind in ("pet", "steal") and not from_dial:
            yield f"pet {event.player}"
        if event.kind == "steal":
            yield f"steal {event.numbers[0]}"
        from_dial = (event.kind, event.what) == ("clock", "pet")


def tell(player: Player, game: Position[State]) -> int:
    """Tell Clock keeper all of a game, and count the presses."""
    presses = 0
    for move in to_tell(game):
        position = player.keeper.position
        if position.over or (move.startswith("steal") and position.ask != "steal"):
            continue
        if all(key["move"] != move for key in player.answer["keys"].values()):
            player.press("ok" if move.startswith("pet") else "5")
            presses += 1
        player.choose(move)
        presses += 1
    return presses


def row(players: int) -> str:
    counts, right = [], 0
    with (
        tempfile.TemporaryDirectory() as folder,
        playing(Path(folder), f"clock players={players}") as player,
    ):
        for seed in range(GAMES):
            game = casual_game(players, seed)
            counts.append(tell(player, game))
            right += player.keeper.position.state.winner == game.state.winner
            player.keeper.rematch()
            player.answer = player.start()
    return f"| {players} | {mean(counts):.0f} | {max(counts)} | {right} of {GAMES} |"


def main() -> None:
    print("| players | presses, mean | most | winner called rightly |\n|--:|--:|--:|--:|")
    for players in PLAYERS:
        print(row(players), flush=True)


if __name__ == "__main__":
    main()
