"""Presses and seconds of speech for a turn, and presses for a round: python -m tools.bench.pace"""

import io
import tempfile
import wave
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean, stdev

from core.arkham.anytime import DEPTHS
from drivers.keys import KEYS
from drivers.voice.engines import Engines
from drivers.voice.sounds import RATE, Sound
from firmware.games.arkham.cup import CUP, HOLDERS
from firmware.settings import Settings, VoiceSettings
from firmware.ui.language import LANGUAGES
from tools.autoplay import decision, whole_game
from tools.player import Player, playing

GAMES, SPOKEN_GAMES, ARKHAM_GAMES, ROUNDS = 400, 20, 10, 12


def turns(player: Player) -> int:
    steps = player.table.position.since(0)
    return 1 + sum(event.kind == "turn" for step in steps for event in step.events)


def tables(
    games: int, language: str = "en", new: str = "spooky players=3"
) -> Iterator[tuple[Player, Random]]:
    settings = Settings(voice=VoiceSettings(level="brief"))
    for seed in range(games):
        with (
            tempfile.TemporaryDirectory() as folder,
            playing(Path(folder), new, language, settings, seed) as player,
        ):
            yield player, Random(seed)


def presses(games: int, reader: bool) -> list[tuple[float, int]]:
    """For each game, its presses and its turns."""
    results: list[tuple[float, int]] = []
    for player, random in tables(games):
        count = 0
        for line in whole_game(player, random, reader):
            player.press(line)
            count += line in KEYS
        results.append((count, turns(player)))
    return results


def arkham_presses(depth: str, holder: str) -> list[int]:
    """For each round of each game."""
    rounds = []
    for player, random in tables(ARKHAM_GAMES, new=f"arkham players=3 scenario=veil depth={depth}"):
        player.table.set_option(CUP, holder)
        counts = [0] * ROUNDS
        while (number := player.table.position.state.round) <= ROUNDS:
            for key in _arkham_keys(player, random):
                player.press(key)
                counts[number - 1] += 1
        rounds += counts
    return rounds


def _arkham_keys(player: Player, random: Random) -> Iterable[str]:
    """Both actions at random, three dice rolled by the tower, and no rerolls."""
    keys = {key["move"]: name for name, key in player.answer["keys"].items() if key["move"]}
    if actions := [name for move, name in keys.items() if move.startswith("act ")]:
        return [random.choice(actions)]
    if player.table.position.ask == "token":
        return decision(player, random)
    return [keys["dice 3"] if player.table.position.ask == "dice" else "ok"]


def speech(games: int, language: str) -> list[tuple[float, int]]:
    """For each game, the length of all its audio, with nothing cut off, and its turns."""
    results = []
    for player, random in tables(games, language):
        total = 0.0
        for line in whole_game(player, random):
            player.press(line)
            total += sum(seconds(part, language) for part in player.tower.said)
        results.append((total, turns(player)))
    return results


@cache
def seconds(part: str | Sound, language: str) -> float:
    with wave.open(io.BytesIO(Engines().wav(part, language))) as audio:
        return int(audio.getnframes()) / RATE


def report(what: str, results: list[tuple[float, int]], limit: float) -> None:
    per_turn = sum(total for total, _ in results) / sum(count for _, count in results)
    error = stdev(total / count for total, count in results) / len(results) ** 0.5
    length = mean(count for _, count in results)
    verdict = "ok" if per_turn <= limit else "MISSED"
    print(
        f"{what:<34} {per_turn:5.2f} ± {error:.2f} a turn, at most {limit}: {verdict} "
        f"({len(results)} games of {length:.0f} turns)"
    )


def main() -> None:
    report("presses, keys alone", presses(GAMES, reader=False), 4.1)
    report("presses, with a reader", presses(GAMES, reader=True), 2.0)
    for depth, holder in product(DEPTHS, HOLDERS):
        rounds = arkham_presses(depth, holder)
        print(f"presses a round, {depth}, {holder} draws: {mean(rounds):.1f}, worst {max(rounds)}")
    for language in LANGUAGES:
        report(f"seconds of brief speech, {language}", speech(SPOKEN_GAMES, language), 6)


if __name__ == "__main__":
    main()
