"""Reading the files that owners write, however their editor saved them."""

import codecs
from collections.abc import Callable
from pathlib import Path
from typing import Any

from core.errors import BadData
from firmware.host.errors import BadInput

MAX_BYTES = 256 * 1024


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    text = _decode(_read(path)).replace("\r\n", "\n").replace("\r", "\n")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{path}: {_explain(str(error), text)}") from None
    except (RecursionError, ValueError):
        raise BadInput(f"{path}: a value is far too long or too deep. Shorten it.") from None


def read_own_data(
    path: Path | None, keys_of: Callable[[dict[str, Any]], dict[str, str]]
) -> dict[str, str]:
    """The header keys for an owner's data about a game, if they have any."""
    try:
        return keys_of(read_toml(path)) if path else {}
    except BadData as error:
        raise BadInput(f"{path}: {error}") from error


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:  # the latter for a name that the locale cannot spell
        cause = getattr(error, "strerror", error)
        raise BadInput(
            f"{path}: cannot read it ({cause}). Check its name and permissions."
        ) from None
    if len(raw) > MAX_BYTES:
        raise BadInput(f"{path}: larger than {MAX_BYTES // 1024} KB. Is it the right file?")
    return raw


def _decode(raw: bytes) -> str:
    """Notepad saves UTF-8 with or without a byte-order mark, UTF-16, or Windows-1252."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", "replace")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def _explain(error: str, text: str) -> str:
    """tomllib gives its place only within its message, and no remedy."""
    cause, _, place = error.rpartition(" (at ")
    lines = text.rstrip("\n").split("\n")
    number = int(place.split()[1].rstrip(",")) if place.startswith("line") else len(lines)
    line = lines[min(number, len(lines)) - 1].strip()[:80]
    return f"line {number}, {line!r}: {cause}. {_remedy(cause, line)}"


def _remedy(cause: str, line: str) -> str:
    if cause.startswith("Cannot"):
        return "Give each key and each [section] only once."
    if not line.isascii() and set(line) & set("“”‘’«»\u00a0"):
        return 'Use plain spaces and straight quotes, as in name = "text".'
    if "\\" in line:
        return "Write paths with / between folders."
    return 'Write name = 12, name = 2.5, name = true or name = "text", one a line.'
