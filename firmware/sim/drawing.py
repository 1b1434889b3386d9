"""The tower as text, in 80 columns and 24 rows."""

import math
import textwrap

from firmware.picture.bitmap import HEIGHT, WIDTH, is_lit
from firmware.runtime.speech import as_text
from firmware.runtime.tower import Tower
from firmware.ui.language import _
from firmware.ui.words import capital, in_words

COLUMNS = 79
# A braille character is 2 by 4 pixels. These are its dots' bits, row by row.
_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
_DIAL = 24
_PAD = (("1", "2", "3"), ("4", "5", "6"), ("back", "menu", "ok"))
_KEYBOARD = {"back": "b", "menu": "m", "ok": "↵"}

Pixels = set[tuple[int, int]]


def tower_rows(tower: Tower) -> list[str]:
    frame = tower.page_timer.frame
    lit = {(x, y) for x in range(WIDTH) for y in range(HEIGHT) if is_lit(frame, x, y)}
    display = _braille(set() if tower.page_timer.asleep else lit, WIDTH, HEIGHT)
    edge = "─" * (WIDTH // 2)
    framed = [f"┌{edge}┐", *(f"│{row}│" for row in display), f"└{edge}┘"]
    angle = tower.parts.hand.angle
    side = ["", *_braille(_dial(angle), _DIAL, _DIAL), f"{angle:g}°".center(_DIAL // 2), ""]
    side += [_("d  dice"), _("q  quit")]
    rows = [
        f"{left} {right}" for left, right in zip(framed, side + [""] * len(framed), strict=False)
    ]
    return [*rows, *_keys(tower), *_last_words(as_text(tower.said))]


def _last_words(said: str) -> list[str]:
    """What to do now comes last, so a long speech loses its beginning."""
    *cut, first, second, third = ["", "", "", *textwrap.wrap(said, COLUMNS - 2)]
    return [*filter(None, (f"… {first}" if any(cut) else first, second, third))]


def _keys(tower: Tower) -> list[str]:
    keys = tower.navigator.shown.keys

    def cap(key: str) -> str:
        label = capital(in_words(keys[key].label)) if key in keys else ""
        return f"[{_KEYBOARD.get(key, key)}] {label:<21.21} "

    return ["".join(map(cap, row)) for row in _PAD]


def _dial(angle: float) -> Pixels:
    def point(degrees: float, radius: float) -> tuple[int, int]:
        turn, centre = math.radians(degrees), (_DIAL - 2) / 2
        return round(centre + radius * math.sin(turn)), round(centre - radius * math.cos(turn))

    rim = {point(degrees, 11) for degrees in range(0, 360, 4)}
    notches = {point(degrees, 10) for degrees in range(0, 360, 60)}
    return rim | notches | {point(angle, step / 2) for step in range(17)}


def _braille(lit: Pixels, width: int, height: int) -> list[str]:
    cells = [[0x2800] * (width // 2) for _row in range(height // 4)]
    for x, y in lit:
        cells[y // 4][x // 2] |= _DOTS[y % 4][x % 2]
    return ["".join(map(chr, row)) for row in cells]
