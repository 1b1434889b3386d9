"""Icons are private characters, so that they flow, wrap and translate with the text around them."""

from collections.abc import Callable
from typing import NamedTuple

# Cat and Bat sound alike, so they never meet in a game of four.
EMBLEMS = ("owl", "cat", "moon", "pumpkin", "bat", "spider")
# The stock that any game may use. Its pictures are in picture/art/icons.txt.
NAMES = (
    *EMBLEMS,
    *("ghost", "pet", "clue", "amulet", "clock", "reroll", "replay", "grimoire", "take", "flip"),
    *("park", "tower", "doom", "top", "bottom", "warning", "tick", "back", "menu"),
    *(f"die{face}" for face in range(1, 7)),
)
ICONS = {name: chr(0xE000 + index) for index, name in enumerate(NAMES)}
HEIGHT = 8


class OwnIcon(NamedTuple):
    rows: list[str]
    word: Callable[[], str]


# Those that games have brought, by their characters.
OWN_ICONS: dict[str, OwnIcon] = {}


def add_icon(name: str, picture: str, word: Callable[[], str]) -> str:
    """A game's own icon, which messages may then name as {name}. `word` is how it is spoken.

    The picture is up to eight rows of # and ., with white space between them.
    """
    rows = picture.split()
    if not 0 < len(rows) <= HEIGHT or len(set(map(len, rows))) > 1:
        raise ValueError(f"the icon {name!r} needs 1 to {HEIGHT} rows of one length")
    if name in NAMES or (name in ICONS and OWN_ICONS[ICONS[name]].rows != rows):
        raise ValueError(f"there is already an icon called {name!r}")
    icon = ICONS.setdefault(name, chr(0xE000 + len(ICONS)))
    OWN_ICONS[icon] = OwnIcon(rows, word)
    return icon


def die(face: int) -> str:
    return ICONS[f"die{face}"]


def dice_icons(faces: tuple[int, ...]) -> str:
    return "".join(map(die, faces))
