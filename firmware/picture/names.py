"""Names that an owner gives, which the display may be unable to draw."""

import logging
from collections.abc import Iterable, Iterator

from core.errors import quoted
from firmware.picture.font import NORMAL

log = logging.getLogger(__name__)


def missing_letters(name: str) -> list[str]:
    """Every font has the same letters, and all of ASCII."""
    return [
        letter for letter in dict.fromkeys(name) if not (letter.isascii() or NORMAL.has(letter))
    ]


def warn_of_missing_letters(file: object, data: object) -> None:
    """To be called on loading the file. Such a name still plays, and is spoken as written."""
    for name in dict.fromkeys(_texts(data)):
        if missing := missing_letters(name):
            log.warning(
                "%s: the display has no %s, and draws a ? for each in %s. Spell it without them.",
                *(file, ", ".join(missing), quoted(name)),
            )


def _texts(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, Iterable):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _texts(each)
