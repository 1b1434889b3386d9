"""`replay`."""

import io
import json
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from core import record
from core.position import Position
from firmware.games import guide_for, language_for, rules_for
from firmware.host.errors import BadInput
from firmware.host.terminal import printable
from firmware.host.text import NOT_TEXT, read_text
from firmware.runtime import speech
from firmware.settings import load_settings
from firmware.ui.icons import EMBLEMS
from firmware.ui.language import _, use_language
from firmware.ui.words import use_cast


def replay(args: Namespace) -> None:
    language = args.lang or load_settings(args.config).language
    name = "standard input" if args.file == "-" else args.file
    positions = record.replay(_lines(args.file), rules_for)
    try:
        if args.json:
            _print_json(positions, args.hint)
        else:
            end = deque(positions, maxlen=1).pop()
            use_language(language_for(end.rules.header.game, language))
            # A record does not say which creature sat where.
            use_cast(names={c: _("Player {n}", n=n) for n, c in enumerate(EMBLEMS, 1)})
            _print_story(end, args.hint)
    except record.BadRecord as error:
        raise BadInput(f"{name}, {error}") from error
    except UnicodeDecodeError as error:
        raise BadInput(f"{name}: {NOT_TEXT} Or give its name in place of the -") from error


def _lines(file: str) -> Iterable[str]:
    if file != "-":
        return io.StringIO(read_text(Path(file), 2 * record.MAX_SIZE))
    pipe = io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig")
    # One past the limit is enough to refuse an endless line.
    return iter(lambda: pipe.readline(record.MAX_LINE_LENGTH + 2), "")


def _print_json(positions: Iterator[Position[Any]], hints: bool) -> None:
    for position in positions:
        view = position.view()
        if hints and (hint := guide_for(position.rules.header.game).hint(position)):
            view["hint"] = hint
        print(json.dumps(view), flush=True)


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
