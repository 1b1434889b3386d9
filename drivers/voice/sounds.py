"""The tower's own sounds, made from sine waves: 16-bit mono, like its speech."""

from array import array
from enum import Enum
from functools import lru_cache
from itertools import accumulate
from math import exp, sin, tau
from operator import mul
from typing import NamedTuple

RATE = 22050
LOUDNESS = (0.15, 0.3, 0.5, 0.75, 1.0)  # for volumes 1 to 5
_EDGE = 50  # samples to fade in and out: a hard start or stop clicks


class Sound(Enum):
    TICK = "tick"
    BELL = "bell"
    GHOST = "ghost"
    WIN = "win"
    ERROR = "error"
    ACTION = "action"
    MONSTER = "monster"
    ENCOUNTER = "encounter"
    MYTHOS = "mythos"


# A timbre is its partials: (multiple of the pitch, strength).
_FLUTE = ((1.0, 1.0),)
_BRASS = ((1.0, 1.0), (2.0, 0.5), (3.0, 0.35))
_BRONZE = ((1.0, 1.0), (2.4, 0.6), (4.1, 0.3))
_GROWL = ((1.0, 1.0), (2.0, 0.8), (2.12, 0.8), (3.0, 0.5))


class _Note(NamedTuple):
    hertz: float
    seconds: float
    timbre: tuple[tuple[float, float], ...] = _FLUTE
    decay: float = 1.5  # how much it fades over its length
    glide: float = 1.0  # its last pitch over its first
    wobble: float = 0.0


# Nothing is far below 200 Hz, which a small speaker cannot play.
_TUNES = {
    Sound.TICK: [_Note(1800, 0.025, _BRONZE, decay=5)],
    Sound.BELL: [_Note(523, 0.5, _BRONZE, decay=4)],
    Sound.GHOST: [
        _Note(420, 0.25, decay=0, glide=1.7, wobble=0.03),
        _Note(714, 0.4, glide=0.5, wobble=0.04),
    ],
    Sound.WIN: [*(_Note(hz, 0.13, _BRASS) for hz in (523, 659, 784)), _Note(1047, 0.6, _BRASS, 3)],
    Sound.ERROR: [_Note(311, 0.1, _BRASS), _Note(233, 0.18, _BRASS)],
    Sound.ACTION: [_Note(440, 0.14, _BRASS), _Note(659, 0.28, _BRASS)],
    Sound.MONSTER: [_Note(220, 0.5, _GROWL, glide=0.8, wobble=0.05)],
    Sound.ENCOUNTER: [_Note(hz, 0.16) for hz in (587, 698, 880)],
    Sound.MYTHOS: [_Note(370, 0.25, _BRONZE, decay=2), _Note(262, 0.55, _BRONZE, decay=3)],
}


@lru_cache(maxsize=len(Sound))
def synthesise(sound: Sound, volume: int) -> bytes:
    peak = 24000 * LOUDNESS[volume - 1]
    return b"".join(_play(note, peak) for note in _TUNES[sound])


def silence(seconds: float) -> bytes:
    return bytes(2 * round(seconds * RATE))


def _play(note: _Note, peak: float) -> bytes:
    phases = _phases(note)
    wave = [0.0] * len(phases)
    for multiple, strength in note.timbre:
        wave = [w + strength * sin(multiple * p) for w, p in zip(wave, phases, strict=True)]
    peak /= sum(strength for _, strength in note.timbre)
    return array("h", map(int, map(mul, wave, _envelope(note, len(wave), peak)))).tobytes()


def _phases(note: _Note) -> list[float]:
    count = round(note.seconds * RATE)
    step, glide, waver = tau * note.hertz / RATE, note.glide ** (1 / count), tau * 7 / RATE
    wobble = note.wobble
    return list(accumulate([step * glide**i * (1 + wobble * sin(waver * i)) for i in range(count)]))


def _envelope(note: _Note, count: int, peak: float) -> list[float]:
    fade = exp(-note.decay / count)
    levels = [peak * fade**i for i in range(count)]
    for i in range(_EDGE):
        levels[i] *= i / _EDGE
        levels[-1 - i] *= i / _EDGE
    return levels
