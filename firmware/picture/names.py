"""Names that an owner gives, which the display may be unable to draw."""

import logging
from collections.abc import Iterable
from pathlib import Path

from firmware.picture.font import NORMAL

log = logging.getLogger(__name__)


def missing_letters(name: str) -> list[str]:
    """Every font has the same letters, and all of ASCII."""
    return [
        letter for letter in dict.fromkeys(name) if not (letter.isascii() or NORMAL.has(letter))
    ]


def warn_of_missing_letters(file: Path | None, names: Iterable[str]) -> None:
    """To be called on loading the file. Such a name still plays, and is spoken as written."""
    for name in dict.fromkeys(names):
        if missing := missing_letters(name):
            log.warning(
                "%s: the display has no %s, and draws a ? for each in %r. Spell it without them.",
                *(file, ", ".join(missing), name),
            )
