"""Play a few moves, and save the screens for the docs: python -m tools.pictures"""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

from core.position import Position
from firmware.games import language_for
from firmware.testing.player import Player, playing
from firmware.ui.language import LANGUAGES
from tools.autoplay import whole_game
from tools.sheet import save_sheet

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"

# A tour plays on a new tower, and yields whenever the screen is worth a picture.
Tour = Callable[[Player], Iterator[object]]


def spooky(player: Player) -> Iterator[object]:
    yield player.press()
    yield player.press("1", "3")
    yield player.press("ok", "5", "3")
    yield player.press("6")
    yield player.choose("take 9")
    player.press("ROLL 2 5", "ok", "ROLL 1 6", "6", "ROLL 4 5")
    yield player.press("ok")
    yield player.press("ok")
    yield player.press("1")
    yield player.press("back")
    _play_until(player, lambda position: position.length > 60 and position.ask == "action")
    yield player.press("menu", "3")
    yield player.press("menu", "menu", "4")
    player.press("menu")
    _play_until(player, lambda position: position.over)
    yield player.press()


def arkham(player: Player) -> Iterator[object]:
    yield player.press("2", "2", "ok")
    yield player.press("1", "2", "ok", "1")
    yield player.press("1", "1", "1", "1", "ok")
    yield player.choose("end setup")
    yield player.choose("act ward")
    yield player.press("ROLL 2 5 5 6")
    yield player.choose("act move")
    yield player.choose("act gather", "act move", "next")
    yield player.choose("next", "end monster")
    player.choose("next", "next")
    yield player.press("ok")
    yield player.press("2")
    yield player.press("1", "2", "1", "2", "1")


def _play_until(player: Player, reached: Callable[[Position[Any]], bool]) -> None:
    for line in whole_game(player, Random(3)):
        player.press(line)
        if reached(player.keeper.position):
            return


def frames(tour: Tour, language: str) -> list[bytes]:
    with (
        tempfile.TemporaryDirectory() as folder,
        playing(Path(folder), language=language) as player,
    ):
        return [player.tower.page_timer.picture.frame for _stop in tour(player)]


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for tour in (spooky, arkham):
        for language in {language_for(tour.__name__, each) for each in LANGUAGES}:
            save_sheet(frames(tour, language), FOLDER / f"{tour.__name__}-{language}.png", 3)


if __name__ == "__main__":
    main()
