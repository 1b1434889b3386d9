"""A game's stand-in box, as data. The browser's page draws it, for those with no real one."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from core.game import Move


class Piece(NamedTuple):
    """Anything on the page's table: a card, a row of them, a heading, a line of text."""

    # Its classes in the style sheet. The page's own has section, heading, line and note.
    look: str
    # It may hold icons.
    text: str = ""
    parts: Sequence["Piece"] = ()
    # For a screen reader and a tooltip, in place of the text and the parts.
    name: str = ""
    # It lights up while a key leads to this move, and a click then presses that key.
    move: Move | None = None
    # A picture: SVG paths, in a frame of 64 by 48.
    paths: Sequence[str] = ()

    @classmethod
    def section(cls, heading: str, *parts: "Piece") -> "Piece":
        return cls("section", parts=[cls("heading", heading), *parts])


class StandIn(NamedTuple):
    sections: Sequence[Piece] = ()
    # What lies beside the dice, the newest first.
    tray: Sequence[Piece] = ()
    # The roll in play.
    dice: Sequence[int] = ()
    # An icon for each of the dial's six notches.
    dial: Sequence[str] = ()
    # Whether the page spells out the whole instruction, above the sections.
    instructs: bool = True
    # The game's own style sheets.
    styles: Sequence[Path] = ()
