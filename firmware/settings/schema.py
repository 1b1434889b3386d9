"""The kinds of value that a setting can take, and reading TOML tables into sections.

A section is a named tuple. Each field is annotated with its kind, or is a section itself.
"""

from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
Kind = Callable[[Any], T]
"""Takes what the file says and returns the setting, or raises Expected."""


class Expected(Exception):
    """Raised by a kind, with what the value should have been."""


class BadSetting(Exception):
    def __init__(self, key: str, value: object, why: str) -> None:
        super().__init__(f"{key[:60]} = {as_written(value)}: {why}.")
        self.key = key


class Named(NamedTuple):
    """A section whose keys are some of `names()`, and whose values are all of one kind."""

    names: Callable[[], Collection[str]]
    kind: Kind[Any]


def whole(low: int, high: int, what: str = "a whole number") -> Kind[int]:
    def read(value: Any) -> int:
        if type(value) is not int or not low <= value <= high:
            raise Expected(f"{what} from {low} to {high}{_unquoted(value)}")
        return value

    return read


def number(low: float, high: float) -> Kind[float]:
    def read(value: Any) -> float:
        if type(value) not in (int, float) or not low <= value <= high:
            raise Expected(f"a number from {low} to {high}{_unquoted(value)}")
        return float(value)

    return read


def one_of(*choices: T, written: Callable[[T], str] | None = None) -> Kind[T]:
    def read(value: Any) -> T:
        for choice in choices:
            if type(choice) is type(value) and _tidy(choice) == _tidy(value):
                return choice
        quotes = "" if isinstance(choices[0], str) else _unquoted(value)
        raise Expected(" or ".join(map(written or as_written, choices)) + quotes)

    return read


def text(value: Any) -> str:
    """A word processor's no-break spaces count as spaces."""
    if isinstance(value, str) and len(value) <= 1000:
        value = value.replace("\u00a0", " ").replace("\u202f", " ").strip()
        if hidden := next((each for each in value if not each.isprintable()), None):
            raise Expected(f"a line of text, without the hidden character U+{ord(hidden):04X}")
        return str(value)
    raise Expected("a line of text, in quotes")


def read_into(defaults: T, given: dict[str, Any]) -> T:
    """A copy of the section `defaults` with a file's values, or BadSetting."""
    section: T = _Reader(defaults).section(defaults, given, "")
    return section


class _Reader:
    def __init__(self, root: Any) -> None:
        self._root = root

    def section(self, defaults: Any, given: dict[str, Any], prefix: str) -> Any:
        known = kinds(defaults)
        self._refuse_unknown(given, known, prefix)
        changes = {
            name: self._value(getattr(defaults, name), known[name], value, prefix + name)
            for name, value in given.items()
        }
        return defaults._replace(**changes)

    def _value(self, default: Any, kind: Kind[Any] | Named | None, value: Any, key: str) -> Any:
        if callable(kind):
            return _checked(kind, value, key)
        if not isinstance(value, dict):
            raise BadSetting(key, value, f"expected a section, under a line [{key}]")
        if kind is None:
            return self.section(default, value, f"{key}.")
        if value:
            self._refuse_unknown(value, kind.names(), f"{key}.")
        return default | {n: _checked(kind.kind, v, f"{key}.{n}") for n, v in value.items()}

    def _refuse_unknown(self, given: dict[str, Any], known: Collection[str], prefix: str) -> None:
        for name, value in given.items():
            if name not in known:
                advice = self._advice(name.lower(), known, prefix)
                raise BadSetting(prefix + name, value, f"no such setting. {advice}")

    def _advice(self, name: str, known: Collection[str], prefix: str) -> str:
        from difflib import get_close_matches

        homes = [home for home, other in _places(self._root) if other == name]
        if homes and name not in known:
            return "It belongs " + " or ".join(homes)
        nearest = get_close_matches(name, list(known), n=1, cutoff=0)[0]
        return f"The nearest is {prefix}{nearest}; known here: {', '.join(known)}"


def kinds(section: Any) -> dict[str, Any]:
    """Each field's kind, or None for a section."""
    fields = type(section).__annotations__
    return {name: getattr(each, "__metadata__", [None])[0] for name, each in fields.items()}


def _places(root: Any) -> Iterator[tuple[str, str]]:
    """Where each name is written."""
    for name, kind in kinds(root).items():
        yield "at the top, before any [section]", name
        value = getattr(root, name)
        inner = kinds(value) if kind is None else value if isinstance(kind, Named) else ()
        yield from ((f"under [{name}]", each) for each in inner)


def _checked(kind: Kind[T], value: Any, key: str) -> T:
    try:
        return kind(value)
    except Expected as expected:
        raise BadSetting(key, value, f"expected {expected}") from None


def _tidy(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _unquoted(value: object) -> str:
    return ", without quotes" if isinstance(value, str) else ""


def as_written(value: object) -> str:
    import json

    try:
        written = json.dumps(value, ensure_ascii=False, default=str)
    except (ValueError, RecursionError):
        return "..."
    return written if len(written) <= 80 else written[:77] + "..."
