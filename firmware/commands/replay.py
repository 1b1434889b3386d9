"""`replay`."""

import codecs
import io
import json
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import tee
from pathlib import Path
from typing import Any

from core import record
from core.position import Position
from firmware.games import guide_for, rules_for
from firmware.host.errors import BadInput
from firmware.host.terminal import printable
from firmware.runtime import speech
from firmware.settings import load_settings
from firmware.ui.language import _, use_language


def replay(args: Namespace) -> None:
    use_language(args.lang or load_settings(args.config).language)
    name = "standard input" if args.file == "-" else args.file
    try:
        with _lines(args.file) as lines:
            if args.json:
                _print_json(record.skim(lines, rules_for), args.hint)
            else:
                _print_story(_whole_game(lines), args.hint)
    except record.BadRecord as error:
        raise BadInput(f"{name}, {error}") from error


@contextmanager
def _lines(file: str) -> Iterator[Iterator[str]]:
    try:
        source = nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb")  # noqa: SIM115
    except OSError as error:
        raise BadInput(f"cannot read {file} ({error.strerror}). Check its name") from error
    with source as stream:
        # PowerShell's > writes UTF-16.
        first = stream.peek(2)[:2] if isinstance(stream, io.BufferedReader) else b""
        wide = first in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        text = io.TextIOWrapper(stream, "utf-16" if wide else "utf-8", errors="replace")
        # One past the limit is enough to refuse an endless line.
        yield iter(lambda: text.readline(record.MAX_LINE_LENGTH + 2), "")


def _print_json(positions: Iterator[Position[Any]], hints: bool) -> None:
    for position in positions:
        view = position.view()
        if hints and (hint := guide_for(position.rules.header.game).hint(position)):
            view["hint"] = hint
        print(json.dumps(view), flush=True)


def _whole_game(lines: Iterator[str]) -> Position[Any]:
    """A record takes the memory of a whole game only once it is known to end."""
    first, again = tee(lines)
    deque(record.skim(first, rules_for), maxlen=0)
    return deque(record.replay(again, rules_for), maxlen=1).pop()


def _print_story(end: Position[Any], hints: bool) -> None:
    guide = guide_for(end.rules.header.game)
    print(printable(end.rules.header))
    for step in end.since(0):
        told = speech.as_text(speech.speak(guide.tell([step])))
        print(printable(f"{step.length:>4}  {step.move:<23} {told}".rstrip()))
    if not end.over:
        legal = printable(", ".join(end.legal))
        print(_("The game is not over. Legal here: {moves}", moves=legal))
    if hints:
        print("", *guide.review(end) or [_("No mistake stands out.")], sep="\n")
