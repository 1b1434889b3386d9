"""Key labels, seat emblems and dial faces, to print at 100% and cut out."""

import math
from collections.abc import Mapping, Sequence

from firmware.games.arkham.names import PHASES, named
from firmware.ui.language import use_language
from firmware.ui.words import in_words
from tools.hw import _, art
from tools.hw.svg import INK, PAPER, at, box, disc, line, shape, sheet, tag, text
from tools.hw.wiring import KEY_NAMES

CUT = {"stroke": "#999", "stroke_width": "0.2"}
MARGIN = 8

NOTCHES = ("amulet", "pet", "reroll") * 2
TINTS = ("#ffe9b8", "#ffd0c8", "#d3efd0", "#ddd2f5")

Sizes = Mapping[str, float]


def _page(title: str, width: float, height: float, *drawing: str) -> str:
    """The drawing, centred on its origin, over a ruler that shows a printer's scaling."""
    ruler = line("M0-1V1M0 0H50M50-1V1", 0.2) + text(52, 0, "50 mm", 2.5, "start")
    return sheet(
        title,
        width + 2 * MARGIN,
        height + 3 * MARGIN,
        *(at(MARGIN + width / 2, MARGIN + height / 2, part) for part in drawing),
        at(MARGIN, height + 2 * MARGIN, ruler),
    )


def key_labels(sizes: Sizes) -> str:
    """One card that the buttons' collars hold down, with each picture left of its key."""
    across, down = sizes["key_across"], sizes["key_down"]
    keys = [
        at((index % 3 - 1) * across, (index // 3 - 1) * down, _key(name, sizes))
        for index, name in enumerate(KEY_NAMES.values())
    ]
    card = box(-1.5 * across, -1.5 * down, 3 * across, 3 * down, rx=3, fill="none", **CUT)
    return _page("Key labels", 3 * across, 3 * down, card, *keys)


def _key(name: str, sizes: Sizes) -> str:
    width, height = sizes["key_across"] - 2, sizes["key_down"] - 3
    tile = box(-width / 2, -height / 2, width, height, rx=3, fill=TINTS[3 * name.isdigit()])
    hole = disc(6, 0, sizes["key_hole"] / 2, PAPER, **CUT)
    if not name.isdigit():
        return tile + hole + at(-7.6, 0, art.KEYS[name], scale=0.5)
    face = at(-7.6, -3.4, art.die(int(name)), scale=0.5)
    return tile + hole + face + text(-7.6, 5.6, name, 6, font_weight="bold")


def pad_labels(language: str) -> str:
    """Squares to stick on a number pad's keys, laid out as a pad is, each under its key's name."""
    use_language(language)
    rows = (
        {3: ("*", "menu"), 4: ("-", "back")},
        {4: ("+", "menu")},
        # Translators: the key that deletes the last character, as a keyboard's user would name it.
        {1: ("4", "4"), 2: ("5", "5"), 3: ("6", "6"), 4: (_("Backspace"), "back")},
        # Translators: the name of the large key of a number pad.
        {1: ("1", "1"), 2: ("2", "2"), 3: ("3", "3"), 4: (_("Enter"), "ok")},
        {1: ("0", "back")},
    )
    labels = [
        at((column - 2.5) * 22, (row - 2) * 21, text(0, -9, cap, 3), _sticker(key))
        for row, keys in enumerate(rows)
        for column, (cap, key) in keys.items()
    ]
    return _page(_("Labels for a number pad"), 96, 108, *labels)


def _sticker(key: str) -> str:
    tile = box(-6, -6, 12, 12, rx=1.5, fill=TINTS[3 * key.isdigit()], **CUT)
    if key.isdigit():
        number = text(3.4, 2.6, key, 5.4, font_weight="bold")
        return tile + at(-2, -2, art.die(int(key)), scale=0.36) + number
    # Translators: the tower's three keys. These are printed 11 mm wide: eight letters at most.
    names = {"back": _("Back"), "menu": _("Menu"), "ok": _("OK")}
    return tile + at(0, -1.6, art.KEYS[key], scale=0.36) + text(0, 4, names[key], 2.2)


def seat_emblems() -> str:
    """Tents to fold, which show the emblem to its player and to the table."""
    tents = [
        at((seat % 3 - 1) * 56, (seat // 3 - 0.5) * 100, _tent(seat + 1, picture))
        for seat, picture in enumerate(art.EMBLEMS.values())
    ]
    return _page("Seat emblems", 168, 200, *tents)


def _tent(seat: int, picture: str) -> str:
    side = at(0, 23, picture, scale=1.7) + text(-22, 44, str(seat), 7, font_weight="bold")
    fold = tag("path", d="M-28 0H28", stroke_dasharray="1.5", **CUT)
    back = tag("g", side, transform="rotate(180)")
    return box(-28, -50, 56, 100, fill="none", **CUT) + fold + side + back


def spooky_dial(sizes: Sizes) -> str:
    marks = [at(*_towards(60 * n, 34), art.EFFECTS[e], scale=0.75) for n, e in enumerate(NOTCHES)]
    midnight = disc(0, -34, 9.8, "none", stroke=INK, stroke_width=0.7)
    tints = (TINTS[0], TINTS[3], TINTS[2]) * 2
    return _dial("Spooky Tower dial", sizes, tints, *marks, midnight)


def arkham_dial(sizes: Sizes, language: str) -> str:
    use_language(language)
    names = [in_words(named(PHASES[phase]).label) for phase in art.PHASES]
    marks = [
        at(
            *_towards(90 * phase, 32),
            at(0, -2.5, picture, scale=0.7),
            text(0, 7.4, names[phase], 3.5, font_weight="bold"),
        )
        for phase, picture in enumerate(art.PHASES.values())
    ]
    return _dial("Arkham Horror dial", sizes, TINTS, *marks)


def _towards(degrees: float, radius: float) -> tuple[float, float]:
    return radius * math.sin(math.radians(degrees)), -radius * math.cos(math.radians(degrees))


def _dial(title: str, sizes: Sizes, tints: Sequence[str], *marks: str) -> str:
    """The face is drawn 90 mm across, and scaled. The holes for the shaft and the key are not."""
    diameter = sizes["dial_diameter"]
    sectors = [_sector(index, len(tints), tint) for index, tint in enumerate(tints)]
    face = at(0, 0, *sectors, *marks, scale=diameter / 90)
    edge = disc(0, 0, diameter / 2, "none", **CUT)
    hole = disc(0, 0, 5, PAPER, **CUT)
    key = box(-2, diameter / 2 - 1.8, 4, 1.8, fill=PAPER, **CUT)
    return _page(title, diameter, diameter, face, edge, hole, key)


def _sector(index: int, count: int, tint: str) -> str:
    x, y = _towards(180 / count, 45)
    wedge = shape(f"M0 0L{-x:.2f} {y:.2f}A45 45 0 0 1 {x:.2f} {y:.2f}Z", tint)
    pointer = line("M0-10V-20", 0.4)  # to calibrate the hand against
    return tag("g", wedge, pointer, transform=f"rotate({360 * index / count:g})")
