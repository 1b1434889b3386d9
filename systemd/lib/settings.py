"""What the installer needs of the owner's settings. Status 1 means no.

settings.py FILE swap SECTION KEY OLD NEW   prints the file with that one value changed, or
                                            nothing if it is NEW already
settings.py FILE leaves-spi                 whether no key is wired to a pin of SPI's
"""

import re
import sys
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from firmware.host.errors import BadInput
from firmware.host.text import read_text

LARGEST = 1 << 20
SPI_PINS = range(7, 12)
# Bad settings are for `doctor` to explain.
BAD_SETTINGS = (BadInput, ValueError, TypeError, AttributeError)


def edits(text: str, section: str, key: str, value: str) -> Iterator[str]:
    line = f'{key} = "{value}"'
    for old in re.finditer(rf"""(?m)^[ \t]*(# *)?{key} *= *("[^"]*"|'[^']*')""", text):
        yield text[: old.start()] + line + text[old.end() :]
    yield re.sub(rf"(?m)^\[{section}\].*", lambda header: f"{header[0]}\n{line}", text)
    yield f"{text}\n[{section}]\n{line}\n"


def swap(text: str, section: str, key: str, old: str, new: str) -> str | None:
    """The first edit that changes the value and nothing else. Comments and layout stay."""
    wanted: dict[str, Any] = tomllib.loads(text)
    present = wanted.setdefault(section, {}).get(key, "")
    if present != old:
        return "" if present == new else None
    wanted[section][key] = new
    for edited in edits(text, section, key, new):
        with suppress(tomllib.TOMLDecodeError):
            if tomllib.loads(edited) == wanted:
                return edited
    return None


def main(file: str, job: str, *arguments: str) -> bool:
    with suppress(*BAD_SETTINGS):
        text = read_text(Path(file), LARGEST)
        if job == "leaves-spi":
            return not any(pin in SPI_PINS for pin in tomllib.loads(text).get("keys", {}).values())
        if (edited := swap(text, *arguments)) is not None:
            sys.stdout.buffer.write(edited.encode())
            return True
    return False


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
