"""Play a few moves, and save the screens for the docs: python -m tools.pictures"""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from firmware.ui.language import LANGUAGES, _
from tools.autoplay import whole_game
from tools.player import Player, playing
from tools.sheet import save_sheet

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"

# A tour plays on a new tower, and yields whenever the screen is worth a picture.
Tour = Callable[[Player], Iterator[object]]


def spooky(player: Player) -> Iterator[object]:
    yield player.press()
    yield player.press("1", "3")
    yield player.press("ok", "3")
    yield player.press("6")
    yield player.choose("take 9")
    yield player.press("ROLL 2 5", "3", "ROLL 1 6", "2", "ROLL 4 5", "6")
    yield player.press("1")
    for line in whole_game(player, Random(3)):
        player.press(line)
        if player.table.position.length > 60 and player.table.position.ask == "action":
            break
    yield player.press("menu")
    yield player.choose(_("Scores"))
    yield player.press("back", "3")
    yield player.press("menu", "menu", "4")
    player.press("menu")
    for line in whole_game(player, Random(3)):
        player.press(line)
    yield player.press()


def arkham(player: Player) -> Iterator[object]:
    yield player.press("2", "2")
    yield player.press("3", "2", "1")
    yield player.press("1", "1", "2", "1", "ok")
    yield player.choose("end setup")
    yield player.choose("turn 1")
    yield player.choose("act ward")
    yield player.press("ROLL 2 5 5 6")
    yield player.choose("end test", "end turn", "end turn", "end action")
    yield player.choose("next", "next", "end monster", "turn 1")
    player.choose("next", "end turn", "next", "end turn", "end encounter")
    yield player.press("ok")
    yield player.press("menu", "5")
    yield player.press("back", "2", "1", "1", "2")


def frames(tour: Tour, language: str) -> list[bytes]:
    with (
        tempfile.TemporaryDirectory() as folder,
        playing(Path(folder), language=language) as player,
    ):
        return [player.tower.page_timer.picture.frame for _stop in tour(player)]


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    sheets = {
        f"{tour.__name__}-{language}": frames(tour, language)
        for tour in (spooky, arkham)
        for language in LANGUAGES
    }
    for name, sheet in sheets.items():
        save_sheet(sheet, FOLDER / f"{name}.png", 3)
    first, second = sheets["spooky-en"], sheets["arkham-en"]
    save_sheet([first[3], first[6], second[5]], FOLDER / "tower.png", 3)


if __name__ == "__main__":
    main()
