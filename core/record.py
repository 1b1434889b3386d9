"""The notation of a whole game: a header, then one move a line."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from core.errors import IllegalMove, RuleError
from core.game import Move, Rules
from core.header import EXAMPLE, Header
from core.position import Position

# A long evening is some 1,000 lines of 20 characters. A header may carry an owner's data.
# Each move's position takes about 800 bytes.
MAX_LINES = 50_000
MAX_LINE_LENGTH = 65_536
MAX_SIZE = 4_000_000

RulesFor = Callable[[Header], Rules[Any]]


class BadRecord(RuleError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line = line


def write_record(header: Header | str, moves: Iterable[Move]) -> str:
    return "".join(f"{line}\n" for line in (header, *moves))


def record_of(position: Position[Any]) -> str:
    return write_record(position.rules.header, (step.move for step in position.since(0)))


def replay(lines: Iterable[str], rules_for: RulesFor) -> Iterator[Position[Any]]:
    """The position after the header, and after each move or `undo`, as the lines come."""
    position = None
    for number, text in _statements(lines):
        try:
            if position is None:
                position = Position.start(rules_for(Header.read(text)))
            else:
                position = _follow(position, text)
        except RuleError as error:
            raise BadRecord(number, f"{error}{_remedy(position)}") from error
        yield position
    if position is None:
        raise BadRecord(1, f"the record is empty: begin with a header like '{EXAMPLE}'")


def _statements(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    size = 0
    for number, line in enumerate(lines, 1):
        size += len(line)
        if len(line.rstrip("\r\n")) > MAX_LINE_LENGTH:
            raise BadRecord(number, f"over {MAX_LINE_LENGTH:,} characters: write one move a line")
        if number > MAX_LINES or size > MAX_SIZE:
            limits = f"{MAX_LINES:,} lines and {MAX_SIZE:,} characters"
            raise BadRecord(number, f"a record has at most {limits}: keep one game to a file")
        if text := line.partition("#")[0].strip():
            yield number, text


def _follow(position: Position[Any], text: str) -> Position[Any]:
    if text.lower() != "undo":
        return position.play(text)
    if position.previous is None:
        raise IllegalMove("there is nothing to undo")
    return position.previous


def _remedy(position: Position[Any] | None) -> str:
    if position is None:
        return ""
    if position.over:
        return ". No move is legal after the end: remove the line"
    return f". Legal here: {', '.join(position.legal)}"
