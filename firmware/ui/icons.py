"""Icons are private characters, so that they flow, wrap and translate with the text around them."""

# Cat and Bat sound alike, so they never meet in a game of four.
EMBLEMS = ("owl", "cat", "moon", "pumpkin", "bat", "spider")
NAMES = (
    *EMBLEMS,
    *("ghost", "pet", "clue", "amulet", "clock", "reroll", "replay", "grimoire", "take", "flip"),
    *("park", "tower", "doom", "top", "bottom", "warning", "tick", "back", "menu"),
    *(f"die{face}" for face in range(1, 7)),
)
ICONS = {name: chr(0xE000 + index) for index, name in enumerate(NAMES)}


def die(face: int) -> str:
    return ICONS[f"die{face}"]


def dice_icons(faces: tuple[int, ...]) -> str:
    return "".join(map(die, faces))
