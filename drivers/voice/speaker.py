"""The voice, on a sound card."""

import shutil
import threading
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from drivers.part import Fault
from drivers.voice.engines import Engines
from drivers.voice.playback import Habits, Playback
from drivers.voice.programs import Job
from drivers.voice.sound_cards import SYSFS, find_device
from drivers.voice.sounds import Sound
from drivers.worker import explain, join

MAX_WAITING = 8


class _Utterance(NamedTuple):
    parts: tuple[str | Sound, ...]
    language: str
    device: str


class SpeakerVoice:
    """Its thread makes each clip while the one before it plays."""

    def __init__(
        self,
        card: str = "",
        engines: Engines | None = None,
        sysfs: Path = SYSFS,
        habits: Habits | None = None,
    ) -> None:
        self._card, self._sysfs = card, sysfs
        self._engines = engines or Engines()
        self._volume = self._speed = 3
        self._language = "en"
        self.device: str | None = None
        self._missing: str | None = None
        self._failure: str | None = None  # of the last utterance; the next one tries again
        self._waiting: deque[_Utterance] = deque(maxlen=MAX_WAITING)
        self._job: Job | None = None
        self._changed = threading.Condition()
        self._playback = Playback(habits or Habits(), self._changed)
        self._closed = False
        self.check()
        self._thread = threading.Thread(target=self._work, name="voice", daemon=True)
        self._thread.start()

    @property
    def fault(self) -> str | None:
        return self._missing or self._playback.fault or self._failure or self._engines.fault

    @property
    def speaking(self) -> bool:
        with self._changed:
            making = self._job and not self._job.cancelled
            return bool(self._waiting or making or self._playback.playing)

    def engine(self, language: str) -> str | None:
        """The name of the engine in use. Quick, and safe from any thread."""
        return self._engines.name(language)

    def say(self, parts: Sequence[str | Sound], language: str, *, interrupt: bool = True) -> None:
        with self._changed:
            self._language = language
            if interrupt:
                self._hush()
            if parts and self.device and not self._closed:
                self._waiting.append(_Utterance(tuple(parts), language, self.device))
            self._changed.notify_all()

    def tune(self, volume: int, speed: int) -> None:
        self._volume, self._speed = (min(max(level, 1), 5) for level in (volume, speed))

    def check(self) -> None:
        try:
            self._engines.require(self._language)
            _require_aplay()
            self.device, self._missing = find_device(self._card, self._sysfs), None
        except Fault as fault:
            self.device, self._missing = None, str(fault)
            self._failure = self._playback.fault = None

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._hush()
            self._playback.close()
        join(self._thread)
        self._playback.join()
        self._engines.close()

    def _hush(self) -> None:
        self._waiting.clear()
        self._playback.cut()
        if self._job:
            self._job.cancel()

    def _work(self) -> None:
        while turn := self._await_turn():
            utterance, job = turn
            try:
                self._utter(utterance, job)
            except Exception as error:
                if not (job.cancelled and isinstance(error, Fault)):  # a kill shows nothing
                    self._failure = explain(error, "The voice", self._failure)

    def _await_turn(self) -> tuple[_Utterance, Job] | None:
        with self._changed:
            self._job = None
            self._changed.wait_for(
                lambda: self._closed or (self._waiting and self._playback.has_room)
            )
            if self._closed:
                return None
            self._job = Job()
            return self._waiting.popleft(), self._job

    def _utter(self, utterance: _Utterance, job: Job) -> None:
        breaks = self._playback.breaks
        for part in utterance.parts:
            clip = self._engines.clip(part, utterance.language, self._speed, self._volume, job)
            with self._changed:
                # The playback makes room, or breaks off within its own limit.
                self._changed.wait_for(lambda: job.cancelled or self._playback.has_room)
                if job.cancelled or self._playback.breaks != breaks:
                    return
                if clip:
                    self._playback.add(utterance.device, clip)
            if isinstance(part, str):
                self._failure = None


def _require_aplay() -> None:
    if not shutil.which("aplay"):
        raise Fault(
            "aplay is not installed. Run sudo apt install alsa-utils, "
            'or set level = "off" under [voice].'
        )
