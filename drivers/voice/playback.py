"""Playing clips one after another, on a stream that stays open between them.

Many amplifiers pop when a stream opens or closes. So one aplay serves many keys, and is fed silence
between them. It is fed only just ahead of the ear, so that a key can still cut a sentence short.
"""

import threading
import time
from array import array
from collections import deque
from typing import NamedTuple

from drivers.voice.aplay import Aplay
from drivers.voice.sounds import RATE, silence
from drivers.worker import explain, join

# In seconds.
GAP = 0.08
CHUNK = 0.02
# How far the stream is fed ahead. Silence leaves room for a sound to follow it at once.
SILENCE_AHEAD, SOUND_AHEAD = 0.06, 0.12


class Habits(NamedTuple):
    """What a speaker needs. Times are in seconds."""

    # Silence before a new stream's first sound, for those that swallow the start.
    lead_in: float = 0.06
    # How long the stream stays open after its last sound.
    linger: float = 60
    # Whether the card's own level is turned up.
    mixer: bool = True


class Playback:
    """`changed` guards all its state: hold it for every call but `join`."""

    def __init__(self, habits: Habits, changed: threading.Condition) -> None:
        self._habits, self._changed = habits, changed
        self.fault: str | None = None  # of the last stream; the next sound tries again
        self.breaks = 0  # how many streams have failed
        self._clips: deque[memoryview] = deque()
        self._begun = False  # whether some of the first clip has gone out
        self._device = ""
        self._fed_until = self._heard_at = 0.0
        self._closed = False
        self._thread = threading.Thread(target=self._work, name="speaker", daemon=True)
        self._thread.start()

    @property
    def playing(self) -> bool:
        return not self._closed and (bool(self._clips) or time.monotonic() < self._heard_at)

    @property
    def has_room(self) -> bool:
        return len(self._clips) < 3

    def add(self, device: str, clip: bytes) -> None:
        self._device = device
        self._clips.append(memoryview(clip + silence(GAP)))
        self._changed.notify_all()

    def cut(self) -> None:
        """A wave that stops dead clicks, so what is playing fades."""
        fade = [_faded(self._clips[0])] if self._begun else []
        self._clips = deque(fade)

    def close(self) -> None:
        self._closed = True
        self._changed.notify_all()

    def join(self) -> None:
        join(self._thread)

    def _work(self) -> None:
        while device := self._await_sound():
            try:
                with Aplay(device, self._habits.mixer, lambda: not self._closed) as aplay:
                    self._feed(aplay, device)
            except Exception as error:
                with self._changed:
                    self.fault = explain(error, "The speaker", self.fault)
                    self.breaks += 1
                    self._clips.clear()
                    self._begun, self._heard_at = False, 0
                    self._changed.notify_all()

    def _await_sound(self) -> str | None:
        with self._changed:
            self._changed.wait_for(lambda: self._clips or self._closed)
            return None if self._closed else self._device

    def _feed(self, aplay: Aplay, device: str) -> None:
        lead_in = round(self._habits.lead_in / CHUNK)
        self._fed_until = time.monotonic()
        self._heard_at = self._fed_until + self._habits.lead_in
        while chunk := self._await_chunk(device, hold=lead_in > 0):
            lead_in -= 1
            aplay.write(chunk)
            if aplay.has_played:
                self.fault = None

    def _await_chunk(self, device: str, hold: bool) -> bytes | None:
        """None when the stream is to be closed."""
        with self._changed:
            while not self._closed and device == self._device:
                now = time.monotonic()
                early = self._fed_until - now - (SOUND_AHEAD if self._clips else SILENCE_AHEAD)
                if not self._clips and now > self._heard_at + self._habits.linger:
                    break
                if early <= 0:
                    self._fed_until = max(self._fed_until, now) + CHUNK
                    return self._next_chunk() if self._clips and not hold else silence(CHUNK)
                self._changed.wait(early)
        return None

    def _next_chunk(self) -> bytes:
        size, clip = 2 * round(CHUNK * RATE), self._clips.popleft()
        self._begun, self._heard_at = len(clip) > size, self._fed_until
        if self._begun:
            self._clips.appendleft(clip[size:])
        else:
            self._changed.notify_all()
        return bytes(clip[:size]).ljust(size, b"\0")


def _faded(clip: memoryview) -> memoryview:
    count = RATE // 200
    samples = array("h", bytes(clip[: 2 * count]).ljust(2 * count, b"\0"))
    fading = [sample * (count - 1 - at) // count for at, sample in enumerate(samples)]
    return memoryview(array("h", fading).tobytes())
