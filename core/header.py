"""A record's first line: the game, and what it is played with."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from core.errors import BadHeader, quoted
from core.notation import is_number

EXAMPLE = "game spooky players=3"


class Header(NamedTuple):
    game: str
    keys: Mapping[str, str]

    @classmethod
    def read(cls, line: str) -> "Header":
        words = re.sub(r" ?([=,+]) ?", r"\1", " ".join(line.lower().split())).split()
        if len(words) < 2 or words[0] != "game":
            raise BadHeader(f"{quoted(line)} is not a header: begin with one like '{EXAMPLE}'")
        keys: dict[str, str] = {}
        for word in words[2:]:
            key, _, value = word.partition("=")
            if not (key and value):
                raise BadHeader(f"{quoted(word)} in the header must be written key=value")
            if key in keys:
                raise BadHeader(f"the header gives {quoted(key)} twice: keep one")
            keys[key] = value
        return cls(words[1], keys)

    def __str__(self) -> str:
        return " ".join(["game", self.game, *(f"{k}={v}" for k, v in self.keys.items())])

    def with_defaults(self, defaults: Mapping[str, str]) -> "Header":
        missing = {key: value for key, value in defaults.items() if key not in self.keys}
        return Header(self.game, {**self.keys, **missing})

    def number(self, key: str, allowed: range, default: int | None = None) -> int:
        text = self.keys.get(key)
        if text is None and default is not None:
            return default
        if text is not None and is_number(text) and int(text) in allowed:
            return int(text)
        found = f"has no {key}" if text is None else f"has {key} as {quoted(text)}"
        wanted = f"N, from {allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else allowed[0]
        raise BadHeader(f"the header {found}: {self.game} takes {key}={wanted}")

    def refuse_unknown(self, known: Collection[str]) -> None:
        for key in self.keys:
            if key not in known:
                raise BadHeader(
                    f"{self.game} has no header key {quoted(key)}: use {', '.join(known)}"
                )
