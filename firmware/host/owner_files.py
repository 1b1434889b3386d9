"""Reading the TOML files that owners write."""

import re
import time
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from core.errors import BadData, quoted
from firmware.host.errors import BadInput
from firmware.host.text import read_text

MAX_BYTES = 256 * 1024
# Far past any real file. tomllib's memory grows with the dots, and as their square within a key.
MAX_DEPTH, MAX_DOTS, MAX_BITS = 16, 10_000, 256
# A file may change twice within one tick of the kernel's clock, and keep its time.
_TICK = 0.02
_STRING_OR_COMMENT = (
    r'"""(?:\\.|"{1,2}(?!")|[^"\\])*+"{0,5}|"(?:\\.|[^"\\\n])*+"?'
    r"|'''(?:'{1,2}(?!')|[^'])*+'{0,5}|'[^'\n]*+'?|#[^\n]*+"
)

KeysOf = Callable[[dict[str, Any]], dict[str, str]]


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    text = read_text(path, MAX_BYTES)
    _refuse_endless_keys(path, text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{path}: {_explain(str(error), text)}") from None
    except (RecursionError, ValueError):
        raise BadInput(f"{path}: a value is far too long or too deep. Shorten it.") from None


def read_own_data(path: Path | None, keys_of: KeysOf) -> dict[str, str]:
    """The header keys for an owner's data about a game, if they have any.

    Screens ask at each redraw, so a file is read again only once it has changed.
    """
    if path is None:
        return {}
    found = _keys_or_refusal(path, _stamp(path), keys_of)
    if isinstance(found, str):
        raise BadInput(found)
    return dict(found)


@lru_cache(maxsize=8)
def _keys_or_refusal(path: Path, _stamp: object, keys_of: KeysOf) -> dict[str, str] | str:
    try:
        return keys_of(_within_reason(read_toml(path)))
    except BadData as error:
        return f"{path}: {error}"
    except BadInput as error:
        return str(error)


def _stamp(path: Path) -> object:
    """Equal to an earlier stamp only if the file is surely as it was."""
    try:
        stat = path.stat()
    except (OSError, ValueError):
        return object()
    settled = abs(time.time() - stat.st_ctime) > _TICK
    return (stat.st_ino, stat.st_size, stat.st_ctime_ns) if settled else object()


def _refuse_endless_keys(path: Path, text: str) -> None:
    dots = [line.count(".") for line in text.split("\n")]
    if max(dots) < MAX_DEPTH and sum(dots) <= MAX_DOTS:
        return  # as any real file does, and the pattern is slow to compile
    bare = re.sub(_STRING_OR_COMMENT, lambda m: "x" + "\n" * m[0].count("\n"), text, flags=re.S)
    if key := re.search(rf"(?:\.[\w \t-]++){{{MAX_DEPTH}}}", bare):
        number = bare.count("\n", 0, key.start()) + 1
        raise BadInput(f"{path}: line {number}: a key has far too many dots. Shorten it.")
    if bare.count(".") > MAX_DOTS:
        raise BadInput(f"{path}: its keys have far too many dots. Is it the right file?")


def _within_reason(data: dict[str, Any]) -> dict[str, Any]:
    """Python refuses to print an outsize value, so no game's own message could quote it."""
    for key, value in data.items():
        if _is_outsize(value):
            raise BadData(f"a value in {quoted(key)} is far too long or too deep. Shorten it.")
    return data


def _is_outsize(value: object, depth: int = 1) -> bool:
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return depth > MAX_DEPTH or any(_is_outsize(each, depth + 1) for each in inner)
    return isinstance(value, int) and value.bit_length() > MAX_BITS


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
