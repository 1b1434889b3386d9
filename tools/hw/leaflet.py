"""The players' one-page guide, with the display's own icons and the tower's own words for them."""

import textwrap
import tomllib
from collections.abc import Sequence
from pathlib import Path

from firmware.games.spooky.cards import card_icons
from firmware.games.spooky.story import MEANINGS, Story
from firmware.picture.bitmap import HEIGHT
from firmware.picture.font import NORMAL
from firmware.ui.language import _, use_language
from tools.hw import art
from tools.hw.paper import TINTS
from tools.hw.svg import at, box, line, shape, sheet, text
from tools.hw.wiring import KEY_NAMES

TEXTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
WIDE, HIGH, MARGIN = 190, 259, 6
# Where the right column begins, and the gap before it.
RIGHT, GUTTER = 106, 6
SIZE, LEADING = 3.1, 4.2
# SVG does not wrap text, so rows are cut for a wide font's average letter.
LETTER = 0.54 * SIZE


class Column:
    """Things set one below the other."""

    def __init__(self, x: float, y: float, width: float) -> None:
        self.x, self.y, self.width = x, y, width
        self.drawn: list[str] = []

    def heading(self, words: str) -> None:
        self.drawn.append(text(self.x, self.y + 3, words, 4.8, "start", font_weight="bold"))
        self.drawn.append(line(f"M{self.x} {self.y + 6.5:.1f}h{self.width}", 0.3))
        self.y += 11

    def item(self, mark: str, words: str, indent: float) -> None:
        self.drawn.append(at(self.x, self.y, mark))
        for row in textwrap.wrap(words, int((self.width - indent) / LETTER)):
            self.drawn.append(text(self.x + indent, self.y, row, SIZE, "start"))
            self.y += LEADING
        self.y += 1.5

    def steps(self, heading: str, steps: Sequence[str]) -> None:
        self.heading(heading)
        for number, words in enumerate(steps, 1):
            self.item(text(0, 0, str(number), SIZE, "start", font_weight="bold"), words, 5)


def leaflet(language: str) -> str:
    use_language(language)
    words = TEXTS[language]
    keys = Column(58, 25, WIDE - MARGIN - 58)
    keys.item(at(2.5, 0, art.die(5), scale=0.24), words["numbers"], 8)
    for name, picture in art.KEYS.items():
        keys.item(at(2.5, 0, picture, scale=0.24), words[name], 8)
    left, right = (
        Column(MARGIN, 68, RIGHT - GUTTER - MARGIN),
        Column(RIGHT, 68, WIDE - MARGIN - RIGHT),
    )
    left.steps("Spooky Tower", words["spooky"])
    for action in ("take", "flip"):
        left.item(_icons(card_icons(action)), words[action], 17)
    for effect in MEANINGS:
        left.item(_icons(card_icons(effect)), Story().meaning(effect), 17)
    right.steps(_("Arkham Horror"), words["arkham"])
    right.heading(words["tips_heading"])
    for tip in words["tips"]:
        right.item(text(0, 0, "•", SIZE, "start"), tip, 5)
    title = text(MARGIN, 11, words["title"], 7.5, "start", font_weight="bold")
    foot = text(WIDE / 2, HIGH - 4, words["foot"], 2.5)
    drawn = (*keys.drawn, *left.drawn, *right.drawn)
    return sheet(words["title"], WIDE, HIGH, title, at(MARGIN, 21, *_keypad()), *drawn, foot)


def _keypad() -> list[str]:
    keys = []
    for index, name in enumerate(KEY_NAMES.values()):
        tile = box(-7, -6.5, 14, 13, rx=2, fill=TINTS[3 * name.isdigit()])
        face = text(0, 0, name, 7, font_weight="bold")
        face = face if name.isdigit() else at(0, 0, art.KEYS[name], scale=0.45)
        keys.append(at(7 + 15.5 * (index % 3), 6.5 + 14.5 * (index // 3), tile, face))
    return keys


def _icons(icons: str) -> str:
    """Pixel for pixel."""
    bits = NORMAL.draw(icons).bits
    lit = (divmod(place, HEIGHT) for place in range(bits.bit_length()) if bits >> place & 1)
    return at(0, -2, shape("".join(f"M{x} {y}h1v1h-1z" for x, y in lit)), scale=0.42)
