"""`doctor`'s own trial of each part, for when no tower is running."""

import sys
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from drivers.display import Display
from drivers.display.controller import FRAME_BYTES
from drivers.hand import Hand
from drivers.reader import Reader
from drivers.voice.engine import Sentence
from drivers.voice.engines import Engines
from drivers.voice.piper import PATIENCE, Piper
from drivers.voice.programs import Job
from drivers.voice.sounds import Sound
from drivers.voice.speaker import SpeakerVoice
from firmware.commands.findings import FAIL, OK, SKIP, Finding, left_out, of_part
from firmware.runtime import parts
from firmware.settings import Settings

UDEV_SECONDS = 0.5
LISTEN_SECONDS = 5  # an Arduino restarts as its port opens, and is silent for two
SPEECH_SECONDS = 10
PIPER_SECONDS = 90


def probe(name: str, settings: Settings) -> Finding:
    if why := left_out(name, settings):
        return Finding(SKIP, why)
    open_part, exercise = _PROBES[name]
    with closing(open_part(settings)) as part:
        found = None if part.fault else exercise(part, settings)
        return found or of_part(name, part, settings)


def _wait(seconds: float, done: Callable[[], object]) -> None:
    deadline = time.monotonic() + seconds
    while not done() and time.monotonic() < deadline:
        time.sleep(0.05)


def _draw(display: Display, settings: Settings) -> None:
    display.show(b"\x55\xaa" * (FRAME_BYTES // 2))


def _await_udev(hand: Hand, settings: Settings) -> None:
    time.sleep(UDEV_SECONDS)
    hand.check()


def _listen(reader: Reader, settings: Settings) -> None:
    if sys.stderr.isatty():
        print(f"Listening to the reader for {LISTEN_SECONDS} s: throw the dice.", file=sys.stderr)
    _wait(LISTEN_SECONDS, lambda: reader.fault or any(len(h.faces) > 1 for h in reader.heard))


def _open_voice(settings: Settings) -> SpeakerVoice:
    """Without Piper, which has a trial of its own."""
    engines = Engines(settings.voice.engine)
    return SpeakerVoice(settings.voice.card, engines, habits=parts.habits(settings))


def _count(voice: SpeakerVoice, settings: Settings) -> Finding:
    voice.tune(settings.voice.volume, settings.voice.speed)
    voice.say([Sound.BELL, "1, 2, 3"], settings.language)
    _wait(SPEECH_SECONDS, lambda: not voice.speaking)
    if voice.speaking:
        return Finding(FAIL, f"The sound card {voice.device} hangs. Plug it in again.")
    found = of_part("voice", voice, settings)
    piper = ", whenever Piper does not" if settings.language in settings.voice.piper else ""
    counted = Finding(OK, f"rang the bell and counted to 3; {found.text}{piper}")
    return found if voice.fault else counted


def probe_piper(language: str, settings: Settings) -> Finding:
    with (
        TemporaryDirectory() as cache,
        closing(Piper(settings.voice.piper, Path(cache), PIPER_SECONDS)) as piper,
    ):
        for text in ("1", "1, 2, 3, 4"):  # the first waits for the voice to load
            began = time.monotonic()
            if not piper.speak(Sentence(text, language), Job()):
                trouble = piper.trouble(language) or "Piper is too slow here: remove its voice."
                return Finding(FAIL, f"{trouble} Meanwhile the next engine speaks.")
        seconds = time.monotonic() - began
    slow = ", so the next engine will say each new one" if seconds > PATIENCE else ""
    return Finding(OK, f"a sentence takes {seconds:.1f} s to make{slow}")


_PROBES: dict[str, tuple[Callable[[Settings], Any], Callable[[Any, Settings], Finding | None]]] = {
    "keys": (parts.real_keys, lambda keys, settings: None),
    "keypad": (parts.real_pads, lambda pads, settings: None),
    "display": (lambda settings: parts.real_display(settings), _draw),
    "hand": (lambda settings: parts.real_hand(settings), _await_udev),
    "reader": (lambda settings: parts.real_reader(settings), _listen),
    "voice": (_open_voice, _count),
}
