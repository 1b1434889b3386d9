"""The voice, on a sound card."""

import shutil
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from drivers.part import Fault
from drivers.voice import espeak
from drivers.voice.playback import Playback
from drivers.voice.sound_cards import SYSFS, find_device
from drivers.voice.sounds import Sound, synthesise

if TYPE_CHECKING:
    from drivers.voice.piper import Piper

MAX_WAITING = 8
PACKAGES = {"espeak-ng": "espeak-ng", "aplay": "alsa-utils"}


class _Utterance(NamedTuple):
    parts: tuple[str | Sound, ...]
    language: str
    device: str


class SpeakerVoice:
    def __init__(self, card: str = "", piper: "Piper | None" = None, sysfs: Path = SYSFS) -> None:
        self._card, self._piper, self._sysfs = card, piper, sysfs
        self._volume = self._speed = 3
        self.device: str | None = None
        self._missing: str | None = None
        self._failure: str | None = None  # of the last utterance; the next one tries again
        self._waiting: deque[_Utterance] = deque(maxlen=MAX_WAITING)
        self._playback: Playback | None = None
        self._changed = threading.Condition()
        self._closed = False
        self.check()
        self._thread = threading.Thread(target=self._work, name="voice", daemon=True)
        self._thread.start()

    @property
    def fault(self) -> str | None:
        return self._missing or self._failure

    @property
    def speaking(self) -> bool:
        with self._changed:
            return bool(self._waiting or (self._playback and not self._playback.cancelled))

    def say(self, parts: Sequence[str | Sound], language: str, *, interrupt: bool = True) -> None:
        with self._changed:
            if interrupt:
                self._hush()
            if parts and self.device and not self._closed:
                self._waiting.append(_Utterance(tuple(parts), language, self.device))
                self._changed.notify()

    def tune(self, volume: int, speed: int) -> None:
        self._volume, self._speed = (min(max(level, 1), 5) for level in (volume, speed))

    def check(self) -> None:
        try:
            _require_programs()
            self.device, self._missing = find_device(self._card, self._sysfs), None
        except Fault as fault:
            self.device, self._missing, self._failure = None, str(fault), None

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._hush()
            self._changed.notify()
        self._thread.join()
        if self._piper:
            self._piper.close()

    def _hush(self) -> None:
        self._waiting.clear()
        if self._playback:
            self._playback.cancel()

    def _work(self) -> None:
        while turn := self._await_turn():
            utterance, playback = turn
            failure = None
            try:
                playback.play(utterance.device, self._clips(utterance, playback))
            except Fault as fault:
                failure = str(fault)
            if not playback.cancelled:  # else it was killed, which shows nothing either way
                self._failure = failure

    def _await_turn(self) -> tuple[_Utterance, Playback] | None:
        with self._changed:
            self._playback = None
            self._changed.wait_for(lambda: self._waiting or self._closed)
            if self._closed:
                return None
            self._playback = Playback()
            return self._waiting.popleft(), self._playback

    def _clips(self, utterance: _Utterance, playback: Playback) -> Iterator[bytes]:
        for part in utterance.parts:
            if isinstance(part, Sound):
                yield synthesise(part, self._volume)
            elif espeak.plain(part):
                yield self._speech(part, utterance.language, playback)

    def _speech(self, text: str, language: str, playback: Playback) -> bytes:
        order = text, language, self._volume, self._speed
        natural = self._piper and self._piper.speak(*order, lambda: not playback.cancelled)
        return natural or espeak.speak(*order, playback.adopt)


def _require_programs() -> None:
    for program, package in PACKAGES.items():
        if not shutil.which(program):
            raise Fault(
                f"{program} is not installed. Run sudo apt install {package}, "
                'or set level = "off" under [voice].'
            )
