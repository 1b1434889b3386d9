"""Presses and words in a round of Arkham Horror for three: python -m tools.bench.arkham

The players are simulated, on mock parts. Each game is a new tower's first, at the learning level.
"""

import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

from core.arkham.anytime import DEPTHS
from core.arkham.box import EDITIONS, OWN, Box
from core.game import Move, verb
from firmware.games.arkham.cup import CUP, HOLDERS
from firmware.testing.player import Player, playing

ROUNDS, SETTLED = 10, 4


class Round(NamedTuple):
    number: int
    presses: int
    words: int


def way_to(player: Player, move: Move) -> list[str]:
    """The keys that play a move: its own, or one that opens a screen and then its own."""
    screen = player.tower.navigator.shown.screen
    keys = dict(zip("123456", screen.choices, strict=False)) | {"ok": screen.ok}
    for key, choice in keys.items():
        if choice and choice.move == move:
            return [key]
    for key, choice in keys.items():
        inner = choice.opens().choices if choice and choice.opens else ()
        for number, each in enumerate(inner, 1):
            if each and each.move == move:
                return [key, str(number)]
    raise LookupError(f"no way to {move!r} from {player.answer['screen']}")


def next_keys(player: Player, random: Random) -> list[str]:
    """Both actions at random, and tokens by their odds. Else ok: the tower rolls, once."""
    position = player.keeper.position
    if position.state.offer:
        return ["ok" if "ok" in player.answer["keys"] else "4"]
    if position.ask == "token" and player.keeper.option(CUP) == "table":
        chances = position.rules.chances(position.state)
        return way_to(player, random.choices(list(chances), list(chances.values()))[0])
    if actions := [move for move in position.legal if verb(move) == "act"]:
        return way_to(player, random.choice(actions))
    return ["ok"]


def rounds(player: Player, random: Random, count: int) -> Iterator[Round]:
    """From the choice of investigators on. The set-up is round 0."""
    for number in range(count + 1):
        presses = words = 0
        while player.keeper.position.state.round == number and not player.keeper.position.over:
            for key in next_keys(player, random):
                said = player.press(key)["said"].split()
                presses, words = presses + 1, words + sum(word not in ":?!" for word in said)
        yield Round(number, presses, words)


def game(scenario: str, depth: str, holder: str, language: str, seed: int) -> list[Round]:
    header = f"arkham players=3 scenario={scenario} depth={depth} setup=yes edition=2"
    with (
        tempfile.TemporaryDirectory() as folder,
        playing(Path(folder), header, language, seed=seed) as player,
    ):
        player.keeper.set_option(CUP, holder)
        return list(rounds(player, Random(seed), ROUNDS))[1:]


def main() -> None:
    scenarios = [id for id in Box.of({}, EDITIONS[-1]).scenarios if id != OWN]
    print(f"{len(scenarios)} scenarios, {ROUNDS} rounds of each. Mean (worst) for a round:")
    print(f"{'':24}{'presses':>12}{'words, round 1':>18}{f'from round {SETTLED}':>16}")
    for depth, holder, language in product(DEPTHS, HOLDERS, ("en", "fr")):
        games = (game(id, depth, holder, language, seed) for seed, id in enumerate(scenarios))
        played = [each for one in games for each in one]
        presses = _figure([each.presses for each in played], 1)
        first = _figure([each.words for each in played if each.number == 1])
        later = _figure([each.words for each in played if each.number >= SETTLED])
        print(f"{f'{depth}, {holder} draws, {language}':24}{presses:>12}{first:>18}{later:>16}")


def _figure(counts: list[int], decimals: int = 0) -> str:
    return f"{mean(counts):.{decimals}f} ({max(counts)})"


if __name__ == "__main__":
    main()
