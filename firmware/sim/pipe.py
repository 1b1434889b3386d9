"""`sim --json`: one line in, one object out."""

import io
import json
import sys
from collections.abc import Iterator
from typing import Any

from drivers.keys import KEYS, MockKeys
from drivers.reader import MockReader
from drivers.reader.readings import MAX_LINE
from firmware.runtime.loop import Loop
from firmware.runtime.speech import as_text
from firmware.sim.shots import Shots
from firmware.ui.words import capital, in_words


class Script:
    """A tower on mock parts, played line by line."""

    def __init__(self, loop: Loop, shots: Shots | None = None) -> None:
        self.loop, self.tower = loop, loop.tower
        self._shots = shots or Shots(None)
        self._said: list[str] = []
        self._moves: list[str] = []

    def start(self) -> dict[str, Any]:
        self.loop.put(self.tower.switch_on)
        return self._answer()

    def send(self, line: str) -> dict[str, Any]:
        keys, reader = self.tower.parts.keys, self.tower.parts.reader
        assert isinstance(keys, MockKeys) and isinstance(reader, MockReader)
        if (key := line.strip().lower()) in KEYS:
            keys.press(key)
        else:
            reader.send(line)
        return self._answer()

    def _answer(self) -> dict[str, Any]:
        self._said, self._moves = [], []
        self.loop.settle(self._note)
        return self.look()

    def look(self) -> dict[str, Any]:
        tower, shown = self.tower, self.tower.navigator.shown
        return {
            "screen": list(map(in_words, tower.page_timer.picture.text)),
            "pages": [[in_words(row.text) for row in page] for page in shown.layout.pages],
            "keys": {
                key: {"label": capital(in_words(choice.label)), "move": choice.move}
                for key, choice in shown.keys.items()
            },
            "said": " ".join(filter(None, self._said)),
            "hand": tower.parts.hand.angle,
            "moves": self._moves,
            "game": tower.keeper.position.view() if tower.keeper.now.game else None,
        }

    def _note(self) -> None:
        tower = self.tower
        self._said.append(as_text(tower.said))
        self._moves += [step.move for step in tower.steps]
        self._shots.take(tower.page_timer.picture.frame)


def play_through_pipe(loop: Loop, shots: Shots) -> None:
    script = Script(loop, shots)
    print(json.dumps(script.start()), flush=True)
    for line in _lines():
        print(json.dumps(script.send(line)), flush=True)


def _lines() -> Iterator[str]:
    """Of an endless line only the start is kept, which is too long to be a roll."""
    stream = io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", errors="replace")
    while line := stream.readline(2 * MAX_LINE):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = stream.readline(1 << 16)
        yield line.rstrip("\n")
