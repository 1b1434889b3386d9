"""The time from a key to the first sound: python -m tools.bench.first_sound

A game is played on the real voice and the real store, with the show on. In aplay's place, a pipe
notes when each sample leaves the tower. The floor is the engine's own program, run on the first
sentence of each answer.
"""

import os
import select
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from core.header import Header
from drivers.voice.engine import Sentence
from drivers.voice.engines import Engines
from drivers.voice.playback import CHUNK, GAP, SILENCE_AHEAD
from drivers.voice.programs import Job
from drivers.voice.sounds import Sound, silence, synthesise
from drivers.voice.speaker import SpeakerVoice
from firmware.runtime.assembly import Plan, assembled
from firmware.runtime.loop import Loop
from firmware.runtime.parts import Parts, mock_parts
from firmware.settings import Settings
from firmware.testing.player import Clock, Player
from tools.autoplay import whole_game

KEYS = 40
LIMIT = 1.5
PATIENCE = 10


class Timing(NamedTuple):
    """In seconds."""

    sound: float
    word: float
    engine: float


class TimedJob(Job):
    """Times the engine's program, and none of our work around it."""

    seconds = 0.0

    def run(self, command: Sequence[str | bytes], given: bytes = b"") -> bytes:
        began = time.perf_counter()
        printed = subprocess.run(command, input=given, capture_output=True, check=True).stdout
        self.seconds = time.perf_counter() - began
        return printed


class Ear:
    """The far end of the stand-in aplay."""

    def __init__(self, pipe: int) -> None:
        self._pipe = pipe

    def await_sound(self, after: int = 0) -> float:
        """When something is heard, once so many bytes have gone by."""
        deadline = time.perf_counter() + PATIENCE
        while not any((chunk := self._read())[max(after, 0) :]):
            after -= len(chunk)
            if time.perf_counter() > deadline:
                sys.exit("The tower stays silent.")
        return time.perf_counter()

    def await_silence(self) -> None:
        quiet = 0
        while quiet < len(silence(0.3)):
            quiet = 0 if any(chunk := self._read()) else quiet + len(chunk)

    def _read(self) -> bytes:
        if not select.select([self._pipe], [], [], PATIENCE)[0]:
            sys.exit("The tower stays silent.")
        return os.read(self._pipe, 1 << 16)


@contextmanager
def listening(folder: Path) -> Iterator[Ear]:
    os.mkfifo(fifo := folder / "heard")
    (aplay := folder / "aplay").write_text(f"#!/bin/sh\nexec cat > '{fifo}'\n")
    aplay.chmod(0o755)
    pipe, path = os.open(fifo, os.O_RDWR), os.environ["PATH"]
    os.environ["PATH"] = f"{folder}{os.pathsep}{path}"
    try:
        yield Ear(pipe)
    finally:
        os.environ["PATH"] = path
        os.close(pipe)


def speaking_parts() -> Parts:
    return mock_parts()._replace(voice=SpeakerVoice("default"))


def timings(language: str) -> Iterator[Timing]:
    with tempfile.TemporaryDirectory() as name, listening(Path(name)) as ear:
        new = Header.read("game spooky players=3")
        plan, clock = Plan(Settings(), Path(name, "state"), language, new, lambda: 1), Clock()
        with assembled(plan, speaking_parts, clock=clock) as tower:
            player = Player(Loop(tower), clock)
            ear.await_sound()
            for key in islice(whole_game(player, Random(1)), KEYS):
                tower.parts.voice.say([], language)
                ear.await_silence()
                yield timed(player, key, ear, language)


def timed(player: Player, key: str, ear: Ear, language: str) -> Timing:
    began = time.perf_counter()
    player.press(key)
    sound = ear.await_sound() - began
    said = player.tower.said
    first = next(at for at, part in enumerate(said) if isinstance(part, str))
    sounds = sum(len(synthesise(part, 3)) for part in said[:first] if isinstance(part, Sound))
    word = ear.await_sound(after=sounds + len(silence(GAP)) * (first - 1)) - began
    Engines().speak(Sentence(str(said[first]), language), job := TimedJob())
    return Timing(sound, word, job.seconds)


def main() -> None:
    missed = False
    for language in ("en", "fr"):
        if not (engine := Engines().name(language)):
            sys.exit("No speech engine is installed.")
        found = list(timings(language))
        sound, word, own = (1000 * median(column) for column in zip(*found, strict=True))
        ratio = median(timing.sound / timing.engine for timing in found)
        missed |= ratio > LIMIT
        print(
            f"{language}: key to first sound {sound:.1f} ms, {engine} alone {own:.1f} ms: "
            f"{ratio:.2f} times, at most {LIMIT}: {'MISSED' if ratio > LIMIT else 'ok'} "
            f"(first word, after the tick: {word:.0f} ms; medians of {len(found)} keys)"
        )
    low, high = 1000 * SILENCE_AHEAD, 1000 * (SILENCE_AHEAD + CHUNK)
    print(f"A sound card plays each {low:.0f} to {high:.0f} ms later, after the silence it holds.")
    sys.exit(missed)


if __name__ == "__main__":
    main()
