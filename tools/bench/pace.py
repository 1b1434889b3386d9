"""What a turn of Spooky Tower costs, in presses, words and seconds: python -m tools.bench.pace"""

import argparse
import io
import tempfile
import wave
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from random import Random
from statistics import mean, stdev
from typing import NamedTuple

from drivers.keys import KEYS
from drivers.voice.engines import Engines
from drivers.voice.playback import GAP
from drivers.voice.sounds import RATE, Sound
from firmware.games.spooky.race import turns
from firmware.runtime.speech import Speech, as_text, speed_at
from firmware.settings import Settings, VoiceSettings
from firmware.testing.player import Player, playing
from firmware.ui.language import LANGUAGES
from tools.autoplay import whole_game

PLAYERS = 3


class Game(NamedTuple):
    """The presses from its first roll, and all that was said, its set-up included."""

    turns: int
    presses: int
    speech: Speech

    @property
    def words(self) -> int:
        return len(as_text(self.speech).split())


def evening(
    seed: int,
    games: int = 1,
    keys: str = "numbers",
    language: str = "fr",
    level: str = "learning",
    reader: bool = False,
) -> list[Game]:
    """A new tower's first games. By number they start from the menu, and go through the guide."""
    new = None if keys == "numbers" else f"spooky players={PLAYERS}"
    settings, random = Settings(voice=VoiceSettings(level=level)), Random(seed)
    with (
        tempfile.TemporaryDirectory() as folder,
        playing(Path(folder), new, language, settings, seed) as player,
    ):
        return [_play(player, random, reader) for _game in range(games)]


def _play(player: Player, random: Random, reader: bool) -> Game:
    fresh = bool(player.answer["game"]) and not player.keeper.position.over
    speech, presses = list(player.tower.said) if fresh else [], 0
    for key in _set_up(player):
        player.press(key)
        speech += player.tower.said
    for line in whole_game(player, random, reader):
        player.press(line)
        speech += player.tower.said
        presses += line in KEYS
    return Game(len(list(turns(player.keeper.position))), presses, speech)


def _set_up(player: Player) -> Iterator[str]:
    if not player.answer["game"]:
        yield from ("1", str(PLAYERS))
    while not player.answer["game"] or player.keeper.position.over:
        yield "ok"


@cache
def seconds(part: str | Sound, language: str) -> float:
    with wave.open(io.BytesIO(Engines().wav(part, language, speed_at("brief", 3)))) as audio:
        return int(audio.getnframes()) / RATE + GAP


def report(what: str, games: list[Game], cost: Callable[[Game], float], limit: float) -> None:
    per_turn = sum(map(cost, games)) / sum(game.turns for game in games)
    error = stdev(cost(game) / game.turns for game in games) / len(games) ** 0.5
    verdict = "ok" if per_turn <= limit else "MISSED"
    print(
        f"{what:<38} {per_turn:5.2f} ± {error:.2f} a turn, at most {limit}: {verdict} "
        f"({len(games)} games of {mean(game.turns for game in games):.0f} turns)",
        flush=True,
    )


def presses_and_words(keys: str, limit: float, seeds: range) -> None:
    evenings = [evening(seed, 3, keys) for seed in seeds]
    games = [game for games in evenings for game in games]
    report(f"presses, keys by {keys}", games, lambda game: game.presses, limit)
    for number, most in ((1, 45), (3, 25)):
        games = [games[number - 1] for games in evenings]
        report(f"French words, game {number}, by {keys}", games, lambda game: game.words, most)


def brief_speech(language: str, seeds: range) -> None:
    """A second game, since the first has the set-up guide. Sounds count, and nothing is cut off."""
    games = [evening(seed, 2, language=language, level="brief")[1] for seed in seeds]
    what = f"brief seconds, {language}, {Engines().name(language)}"
    report(what, games, lambda game: sum(seconds(part, language) for part in game.speech), 7)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--towers", type=int, default=40, help="each plays three games")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + max(args.towers, 2))
    presses_and_words("places", 4.1, seeds)
    presses_and_words("numbers", 4.5, seeds)
    for keys in ("places", "numbers"):
        games = [evening(seed, keys=keys, reader=True)[0] for seed in seeds]
        report(f"presses, by {keys}, with a reader", games, lambda game: game.presses, 2.0)
    for language in LANGUAGES:
        brief_speech(language, seeds[: max(len(seeds) // 4, 2)])


if __name__ == "__main__":
    main()
