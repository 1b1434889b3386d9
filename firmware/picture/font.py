"""Text and icons as bitmaps, and text broken into rows."""

import re
from functools import cache, cached_property, lru_cache
from pathlib import Path

from firmware.picture.bitmap import HEIGHT, Bitmap
from firmware.ui.icons import ICONS, OWN_ICONS

ART = Path(__file__).with_name("art")
SOFT_HYPHEN = "\xad"
# French sets a space before its tall punctuation, where a row must not end.
_WORD_GAP = re.compile(r" (?![?!:;»])(?<!« )")
_SYLLABLE = re.compile(f"[^-{SOFT_HYPHEN}]*[-{SOFT_HYPHEN}]?")


class Font:
    def __init__(
        self, name: str, height: int, space: int, icon_scale: int = 1, narrow: bool = False
    ) -> None:
        self.name = name
        self.height = height
        self._icon_scale = icon_scale
        self._narrow = narrow
        blank = Bitmap(0, space)
        self._glyphs = {" ": blank, "\xa0": blank, SOFT_HYPHEN: Bitmap(0, -1)}
        self.draw = lru_cache(maxsize=256)(self._draw)
        self.width = lru_cache(maxsize=1024)(self._width)
        self.wrap = lru_cache(maxsize=512)(self._wrap)

    def has(self, character: str) -> bool:
        return any(character in each for each in (self._glyphs, self._letters, _icons(), OWN_ICONS))

    def shorten(self, text: str, width: int) -> str:
        """The text, cut to fit if it must be. Only an owner's own names ever are."""
        if self.width(text) <= width:
            return text
        while text and self.width(f"{text}…") > width:
            text = text[:-1]
        return f"{text}…"

    def _draw(self, text: str) -> Bitmap:
        bits = x = 0
        for character in text:
            glyph, width = self._glyphs.get(character) or self._load(character)
            bits |= glyph << x * HEIGHT
            x += width + 1
        return Bitmap(bits, max(x - 1, 0))

    def _width(self, text: str) -> int:
        glyphs = self._glyphs
        return max(sum([(glyphs.get(c) or self._load(c)).width + 1 for c in text]) - 1, 0)

    def _wrap(self, text: str, width: int) -> tuple[str, ...]:
        """Rows that break at spaces, and at hyphens only in a word too long for a row."""
        rows: list[str] = []
        gap, free = self.width(" ") + 2, -1
        for word in _WORD_GAP.split(text):
            if (needed := gap + self.width(word)) <= free:
                rows[-1] += f" {word}"
                free -= needed
            else:
                rows += self._break(word, width)
                free = width - self.width(rows[-1])
        return tuple(row.replace(SOFT_HYPHEN, "") for row in rows)

    def _break(self, word: str, width: int) -> list[str]:
        if self.width(word) <= width:
            return [word]
        rows = [""]
        for syllable in _SYLLABLE.findall(word):
            if rows[-1] and self.width(_hyphenated(rows[-1] + syllable)) > width:
                rows[-1] = _hyphenated(rows[-1])
                rows.append("")
            rows[-1] += syllable
        return [row for row in rows if row]

    @cached_property
    def _letters(self) -> dict[str, str]:
        lines = (ART / f"{self.name}.txt").read_text(encoding="utf-8").splitlines()
        return {line[0]: line[2:] for line in lines}

    def _load(self, character: str) -> Bitmap:
        icons = _icons() | _icons("narrow") if self._narrow else _icons()
        if character in OWN_ICONS:
            columns = _icon_columns(OWN_ICONS[character].rows, self._icon_scale)
        elif character in icons:
            columns = _icon_columns(icons[character], self._icon_scale)
        else:
            drawn = self._letters.get(character) or self._letters["?"]
            columns = [int(column, 16) for column in drawn.split(",")]
        self._glyphs[character] = glyph = Bitmap.of(columns)
        return glyph


def _hyphenated(text: str) -> str:
    return f"{text[:-1]}-" if text.endswith(SOFT_HYPHEN) else text


@cache
def _icons(sheet: str = "icons") -> dict[str, list[str]]:
    icons = {}
    for shelf in (ART / f"{sheet}.txt").read_text(encoding="utf-8").split("\n\n"):
        for name, *rows in zip(*map(str.split, shelf.splitlines()), strict=True):
            icons[ICONS.get(name, name)] = rows
    return icons


def _icon_columns(rows: list[str], scale: int) -> list[int]:
    dot = (1 << scale) - 1
    return [
        sum(dot << y * scale for y, pixel in enumerate(column) if pixel == "#")
        for column in zip(*rows, strict=True)
        for _ in range(scale)
    ]


SMALL = Font("5x8", height=8, space=2)
NORMAL = Font("6x10", height=10, space=2)
LARGE = Font("9x15B", height=16, space=3, icon_scale=2)
# For a score that a child can count: one narrow icon for each thing held, and a dot for each to go.
TALLY = Font("5x8", height=9, space=1, narrow=True)
