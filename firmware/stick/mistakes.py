"""A mistake in an owner's file: on which line it lies, and a note of it beside the file."""

import re
from collections.abc import Iterator
from contextlib import suppress
from math import inf
from pathlib import Path

from firmware.host.disk import sync
from firmware.host.errors import BadInput
from firmware.host.owner_files import MAX_BYTES
from firmware.host.text import read_text
from firmware.stick.files import NOTE, write_new

_DEEPEST_KEY = 16


class Mistake(Exception):
    """`line` is None where the whole file is wrong."""

    def __init__(self, file: Path, error: object) -> None:
        self.file = file
        self.cause = str(error).removeprefix(f"{file}: ")
        self.line: int | None = None
        if found := re.match(r"line (\d+)[,:] ", self.cause):
            self.line, self.cause = int(found[1]), self.cause[found.end() :]
        else:
            with suppress(BadInput):
                self.line = _line_named(self.cause, read_text(file, MAX_BYTES))

    def __str__(self) -> str:
        place = f", line {self.line}" if self.line else ""
        return f"{self.file.name}{place}: {self.cause}"

    def note_in(self, folder: Path) -> bool:
        """Whether the stick took it."""
        try:
            (folder / NOTE).unlink(missing_ok=True)
            write_new(folder / NOTE, f"{self}\n\nNothing in the tower has changed.\n")
            sync(folder / NOTE)
            sync(folder)
        except OSError:
            return False
        return True


def drop_note(folder: Path) -> None:
    with suppress(OSError):
        (folder / NOTE).unlink()
        sync(folder)


def _line_named(cause: str, text: str) -> int | None:
    """The line whose key the message names first, and most fully. tomllib keeps no lines."""
    said = _words(re.sub(r" = \{.*", "", cause))  # a whole section is quoted with its keys
    named = [(places, line) for line, key in _keys(text) if (places := _places(key, said))]
    return min(named)[1] if named else None


def _keys(text: str) -> Iterator[tuple[int, list[str]]]:
    section: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if found := re.match(r"\s*+\[([^]]+)\]\s*(#|$)", line):
            section = _words(found[1])[:_DEEPEST_KEY]
            yield number, section
        elif found := re.match(r"([^#=]++)=", line):
            yield number, section + _words(found[1])[:_DEEPEST_KEY]


def _places(key: list[str], said: list[str]) -> list[float]:
    """Where each word of the key comes in the message, in order. Empty unless all do."""
    places = [-1]
    for word in key:
        if word not in said[places[-1] + 1 :]:
            return []
        places.append(said.index(word, places[-1] + 1))
    return [*places[1:], inf] if key else []


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]+|\d+", text.lower())
