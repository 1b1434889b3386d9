"""Scenarios and investigators as header keys, so that a record carries an owner's own.

[scenario.fog] title.fr = "Brume" becomes scenario.fog.title.fr=%42rume.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from typing import Any
from unicodedata import normalize
from urllib.parse import unquote

from core.errors import BadData, quoted
from core.notation import is_number

TABLES = ("scenario", "investigator")
LONGEST_TEXT = 200
_NAME = re.compile(r"[a-z][a-z0-9_-]{0,23}")
_DEPTH = 5

# A text in each language that it was given in. Under "" it serves for all.
Text = Mapping[str, str]


def flatten(data: Mapping[str, Any]) -> dict[str, str]:
    """The header keys for a file of data."""
    keys: dict[str, str] = {}
    for path, value in _leaves(data, ()):
        key = ".".join(path)
        if path[0] not in TABLES or len(path) < 3:
            raise BadData(f"{quoted(key)} belongs under [scenario.ID] or [investigator.ID]")
        if key in keys:
            raise BadData(f"{key} is given twice: keep one")
        keys[key] = _encode(key, value)
    return keys


def _leaves(table: Mapping[str, Any], above: tuple[str, ...]) -> Iterator[tuple[Any, Any]]:
    for name, value in table.items():
        path = (*above, name.strip().lower())
        if not _NAME.fullmatch(path[-1]):
            raise BadData(
                f"{quoted('.'.join((*above, name)))} will not do as a name: "
                "use a letter from a to z, then up to 23 letters, digits or hyphens"
            )
        if value == {} and len(path) == 2:
            raise BadData(f"[{'.'.join(path)}] is empty: fill it in, or remove it")
        if isinstance(value, dict) and len(path) < _DEPTH:
            yield from _leaves(value, path)
        else:
            yield path, value


def _encode(key: str, value: object) -> str:
    """A header is read in lower case and split at spaces, so those are escaped too."""
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str | int) for item in items):
        raise BadData(f"{key} is {quoted(value)}: give a whole number, or text in quotes")
    words = (str(item).lower() if isinstance(item, bool) else str(item) for item in items)
    if not (text := " ".join(", ".join(words).split())):
        raise BadData(f"{key} is empty: fill it in, or remove it")
    text = normalize("NFC", text)  # the fonts have é, but no accent to put on an e
    return re.sub(r"[^a-z0-9.,-]+", lambda run: f"%{run[0].encode().hex('%')}", text)


class Fields:
    """The fields of one scenario, investigator or call, checked as they are read."""

    def __init__(self, place: str) -> None:
        self.place = place
        self._fields: dict[str, dict[str, str]] = {}

    def put(self, field: str, part: str, text: str) -> None:
        """A part is a language, or a kind of token. A field given whole replaces its parts."""
        if not part:
            self._fields[field] = {}
        self._fields.setdefault(field, {})[part] = text

    def only(self, known: Collection[str]) -> None:
        for field in self._fields:
            if field not in known:
                raise BadData(f"{self.place} has no field {quoted(field)}: use {', '.join(known)}")

    def text(self, field: str, needed: bool = False) -> Text:
        parts = self._fields.get(field, {})
        if needed and not parts:
            raise self.fault(field, None, "a text in quotes")
        for language, text in parts.items():
            if language and not re.fullmatch(r"[a-z]{2,3}([_-][a-z]{2})?", language):
                raise self.fault(field, language, "one text, or one for each language: en, fr")
            if not (text.strip() and text.isprintable() and len(text) <= LONGEST_TEXT):
                raise self.fault(field, text, f"plain text of {LONGEST_TEXT} characters at most")
        return parts

    def name(self, field: str, needed: bool = False) -> str:
        """A text that is the same in all languages."""
        self.text(field, needed)
        return self._single(field) or ""

    def word(self, field: str, words: Collection[str], default: str | None = None) -> str:
        text = self._single(field) or default
        if text is None or text.lower() not in (*words, default):
            raise self.fault(field, text, f"one of {', '.join(words)}")
        return text.lower()

    def words(self, field: str, known: Collection[str]) -> tuple[str, ...]:
        text = self._single(field)
        words = tuple(word.strip().lower() for word in text.split(",")) if text else ()
        for word in words:
            if word not in known:
                raise self.fault(field, word, f"some of {', '.join(islice(known, 20))}")
        return words

    def switch(self, field: str) -> bool:
        return self.word(field, ("true", "false"), "false") == "true"

    def number(self, field: str, allowed: range, default: int | None = None) -> int:
        text = self._single(field)
        return default if text is None and default is not None else self._in(field, text, allowed)

    def numbers(self, field: str, allowed: range) -> tuple[int, ...]:
        text = self._single(field)
        return tuple(self._in(field, n.strip(), allowed) for n in text.split(",")) if text else ()

    def counts(self, field: str, kinds: Collection[str], allowed: range) -> dict[str, int]:
        parts = self._fields.get(field, {})
        for kind, text in parts.items():
            if kind not in kinds:
                wanted = f"counts like {{ blank = 2 }}, of {', '.join(kinds)}"
                raise self.fault(field, kind or text, wanted)
        return {kind: self._in(f"{field}.{kind}", text, allowed) for kind, text in parts.items()}

    def entries(self, field: str) -> "dict[str, Fields]":
        """A table of entries of its own. The word none stands for an empty one."""
        found: dict[str, Fields] = {}
        for part, text in self._fields.get(field, {}).items():
            id, _, inner = part.partition(".")
            if inner:
                found.setdefault(id, Fields(f"{self.place}.{field}.{id}")).put(inner, "", text)
            elif id or text.lower() != "none":
                raise self.fault(field, id or text, "tables like first = { doom = 3 }")
        return found

    def fault(self, field: str, found: str | None, wanted: str) -> BadData:
        cause = "is missing" if found is None else f"has {quoted(found)}"
        return BadData(f"{self.place}.{field} {cause}: give {wanted}")

    def _single(self, field: str) -> str | None:
        parts = self._fields.get(field, {})
        if any(parts):
            raise self.fault(field, max(parts), "one value, not a table")
        return parts.get("")

    def _in(self, field: str, text: str | None, allowed: range) -> int:
        if text is None or not is_number(text) or int(text) not in allowed:
            raise self.fault(field, text, f"a number from {allowed[0]} to {allowed[-1]}")
        return int(text)


def entries(table: str, *layers: Mapping[str, str]) -> dict[str, Fields]:
    """The entries of one table by id. Each layer of keys amends those before it."""
    found: dict[str, Fields] = {}
    for key, text in (item for layer in layers for item in layer.items()):
        first, *path = key.split(".")
        if first == table and path:
            if not 2 <= len(path) < _DEPTH or not all(map(_NAME.fullmatch, path)):
                raise BadData(f"{quoted(key)} must be written {table}.ID.FIELD")
            entry = found.setdefault(path[0], Fields(f"{table}.{path[0]}"))
            entry.put(path[1], ".".join(path[2:]), unquote(text))
    return found
