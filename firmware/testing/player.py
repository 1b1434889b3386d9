"""A tower on mock parts and a fake clock, for tests, benchmarks and pictures."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from core.game import Move
from core.header import Header
from core.position import Position
from firmware.runtime.assembly import Plan, assembled
from firmware.runtime.loop import Loop
from firmware.runtime.parts import mock_parts
from firmware.settings import Settings
from firmware.sim import way_to_move
from firmware.sim.pipe import Script
from firmware.ui.words import in_words

Answer = dict[str, Any]
Picker = Callable[[Position[Any], Random], Move]


class Clock:
    now = 0.0

    def __call__(self) -> float:
        return self.now


class Player(Script):
    """Plays as `sim --json` does. `answer` is the last object that it would have printed."""

    def __init__(self, loop: Loop, clock: Clock) -> None:
        super().__init__(loop)
        self.clock = clock
        self.keeper = loop.tower.keeper
        self.answer = self.start()

    def press(self, *lines: str) -> Answer:
        """Keys, or lines from the reader."""
        for line in lines:
            self.answer = self.send(line)
        return self.answer

    def choose(self, *labels: str) -> Answer:
        """Press the key with each label or move, turning pages to find it."""
        for label in labels:
            self.press(self._find(label))
        return self.answer

    def wait(self, seconds: float) -> Answer:
        """Let time pass, a second at a time."""
        end = self.clock.now + seconds
        while self.clock.now < end:
            self.clock.now = min(self.clock.now + 1, end)
            self.loop.attend()
        self.answer = self.look()
        return self.answer

    @property
    def text(self) -> str:
        """The title and the lines of every page, as one string."""
        shown = self.tower.navigator.shown
        return in_words(" ".join(line.text for line in (shown.screen.title, *shown.lines)))

    def _find(self, label: str) -> str:
        for _ in range(-(-len(self.tower.navigator.shown.screen.choices) // 6) or 1):
            keys: dict[str, Answer] = self.answer["keys"]
            for key, choice in keys.items():
                if label in (choice["label"], choice["move"]):
                    return key
            if len(self.tower.navigator.shown.screen.choices) > 6:
                self.press("ok")
        raise LookupError(f"no key for {label!r} on {self.answer['screen']}")


@contextmanager
def playing(
    state_dir: Path,
    new: str | None = None,
    language: str | None = None,
    settings: Settings | None = None,
    seed: int = 1,
    shut_down: Callable[[], bool] = lambda: False,
) -> Iterator[Player]:
    header = Header.read(f"game {new}") if new else None
    plan = Plan(settings or Settings(), state_dir, language, header, count(seed).__next__)
    clock = Clock()
    with assembled(plan, mock_parts, shut_down, clock) as tower:
        yield Player(Loop(tower), clock)


def any_move(position: Position[Any], random: Random) -> Move:
    return random.choice(position.legal)


def answer_prompt(
    player: Player, random: Random, reader: bool = False, pick: Picker = any_move
) -> Iterator[str]:
    """The lines that answer the prompt. Each must be sent before the next is asked for."""
    screen = player.tower.navigator.shown.screen
    if screen.throw and (reader or screen.throw.by_keys):
        faces = random.choices("123456", k=screen.throw.dice)
        yield from [f"ROLL {' '.join(faces)}"] if reader else faces
        return
    move = pick(player.keeper.position, random)
    if not way_to_move.leads_to(screen, move):
        offered = {choice.move for choice in (*screen.choices, screen.ok) if choice and choice.move}
        move = random.choice(sorted(offered))
    yield from keys_to(player, move)


def keys_to(player: Player, move: Move) -> Iterator[str]:
    return way_to_move.keys_to(player.tower.navigator, move)
