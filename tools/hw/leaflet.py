"""The players' one-page guide, with the display's own icons and the tower's own words for them."""

import textwrap
from collections.abc import Sequence

from firmware.games.spooky.cards import card_icons
from firmware.games.spooky.story import MEANINGS, Story
from firmware.picture.bitmap import HEIGHT
from firmware.picture.font import NORMAL
from firmware.ui.language import Catalogue, use_language
from tools.hw import _, art
from tools.hw.paper import TINTS
from tools.hw.svg import at, box, line, shape, sheet, text

WIDE, HIGH, MARGIN = 190, 259, 6
# Where the two columns begin, where the right one does, and the gap before it.
TOP, RIGHT, GUTTER = 68, 106, 6
SIZE, LEADING = 3.1, 4.2
# SVG does not wrap text, so rows are cut for a wide font's average letter.
LETTER = 0.54 * SIZE
# Row by row, as the keys lie.
PAD = (
    ("", "", "menu", "back"),
    ("", "", "", "menu"),
    ("4", "5", "6"),
    ("1", "2", "3", "ok"),
    ("back",),
)
WIRED = ("1", "2", "3"), ("4", "5", "6"), ("back", "menu", "ok")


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


def label(domain: str, words: str) -> str:
    """A key's label from the catalogue that the display takes it from, so that the two agree."""
    return Catalogue(domain).gettext(words)


def leaflet(language: str) -> str:
    use_language(language)
    title = _("Playing with the tower")
    return sheet(
        title,
        WIDE,
        HIGH,
        text(MARGIN, 11, title, 7.5, "start", font_weight="bold"),
        at(MARGIN, 21, *_keypad(_("Number pad"), PAD)),
        # Translators: push buttons built into the tower's base, as against a USB number pad.
        at(MARGIN + 35, 21, *_keypad(_("Buttons"), WIRED)),
        *(drawn for column in columns() for drawn in column.drawn),
        text(WIDE / 2, HIGH - 4, _("Towerkeeper is unofficial, and needs the real game."), 2.5),
    )


def columns() -> tuple[Column, Column, Column]:
    keys = Column(72, 23, WIDE - MARGIN - 72)
    pictures = art.die(5), *art.KEYS.values()
    for picture, words in zip(pictures, _keys(), strict=True):
        keys.item(at(2.5, 0, picture, scale=0.24), words, 8)
    left = Column(MARGIN, TOP, RIGHT - GUTTER - MARGIN)
    left.steps("Spooky Tower", _spooky())
    left.item(_icons(card_icons("take")), _("Take a building of this value."), 17)
    left.item(_icons(card_icons("flip")), _("Flip your cards of this value."), 17)
    for effect in MEANINGS:
        left.item(_icons(card_icons(effect)), Story().meaning(effect), 17)
    right = Column(RIGHT, TOP, WIDE - MARGIN - RIGHT)
    right.steps(label("tower", "Arkham Horror"), _arkham())
    right.heading(_("Good to know"))
    for tip in _tips():
        right.item(text(0, 0, "•", SIZE, "start"), tip, 5)
    return keys, left, right


def _keys() -> list[str]:
    return [
        _("1 to 6: the face of a die, a card's number, or the choice that has that number."),
        _("Back: takes back the last move, and again, as far as the start of the game."),
        _("Menu: scores, rules, corrections, language and voice. Press it again to close."),
        _("OK: goes on, or does what the tower says. In a long list, the next page."),
    ]


def _spooky() -> list[str]:
    return [
        _(
            "Choose Spooky Tower and the number of players. Each picks a creature. "
            "Catch 5 ghosts to win!"
        ),
        _("Throw both dice, and press each face."),
        _(
            "Press the number of your card: one die, or both added. "
            "OK is for a card over 6, and 1 rerolls."
        ),
        _("If the tower asks what a photo shows, press the number that it gives for that picture."),
        _("Move the cards as it says. There is nothing to confirm: the next player just throws."),
    ]


def _arkham() -> list[str]:
    return [
        _(
            "Choose the players and the scenario, then {guided} for a first game, or {brisk}.",
            guided=label("arkham", "Guided"),
            brisk=label("arkham", "Brisk"),
        ),
        _("OK goes on to the next step. The clock's hand shows the phase."),
        _(
            "The key {how} explains the step. Menu, then {rules}, has all the others.",
            how=label("arkham", "How?"),
            rules=label("arkham", "Rules"),
        ),
        # Translators: unless Arkham Horror is translated too, keep the game's terms in English.
        _(
            "Doom or a clue on the sheet, engaged, blessed, defeated? Press 2. "
            "The tower says when to read the codex."
        ),
        _(
            "For a test, choose {test} and the skill: "
            "it gives the odds, and counts your successes.",
            test=label("arkham", "Test"),
        ),
        _("Back from a break? Menu, then {label}", label=label("arkham", "Where are we?")),
    ]


def _tips() -> list[str]:
    return [
        _("Every move is saved. Switch on again, and the game is where you left it."),
        _(
            "The table is always right. If the tower disagrees: Menu, then {label}.",
            label=label("mending", "Correct"),
        ),
        _("Undid too much? Menu, then {label}.", label=label("tower", "Redo")),
        _("A key with no meaning has the question spoken again, in full."),
        _(
            "Playing Spooky Tower alone? Press 1 when it asks how many play, "
            "and the tower takes a seat."
        ),
        _("Stuck? Menu, then {label}.", label=label("spooky", "Hint")),
        _("A dark display is asleep. Any key wakes it, and plays nothing."),
    ]


def _keypad(caption: str, rows: Sequence[Sequence[str]]) -> list[str]:
    keys = [text(0, 0, caption, 2.6, "start")]
    for y, row in enumerate(rows):
        for x, name in enumerate(row):
            tint = TINTS[3 * name.isdigit()] if name else "#eee"
            face = text(0, 0, name, 4.4, font_weight="bold")
            face = at(0, 0, art.KEYS[name], scale=0.26) if name in art.KEYS else face
            keys.append(
                at(3.5 + 7.6 * x, 6.5 + 7.6 * y, box(-3.5, -3.5, 7, 7, rx=1, fill=tint), face)
            )
    return keys


def _icons(icons: str) -> str:
    """Pixel for pixel."""
    bits = NORMAL.draw(icons).bits
    lit = (divmod(place, HEIGHT) for place in range(bits.bit_length()) if bits >> place & 1)
    return at(0, -2, shape("".join(f"M{x} {y}h1v1h-1z" for x, y in lit)), scale=0.42)
