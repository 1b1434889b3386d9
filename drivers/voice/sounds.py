"""Sounds, made from sine waves: 16-bit mono, like speech. A game composes its own."""

from array import array
from functools import lru_cache
from itertools import accumulate
from math import exp, sin, tau
from operator import add, mul
from typing import ClassVar, NamedTuple

RATE = 22050
LOUDNESS = (0.15, 0.3, 0.5, 0.75, 1.0)  # for volumes 1 to 5
_PEAK = 24000
_EDGE = 50  # samples to fade in and out: a hard start or stop clicks

# A timbre is its partials: (multiple of the pitch, strength).
Timbre = tuple[tuple[float, float], ...]
FLUTE: Timbre = ((1.0, 1.0),)
CHIME: Timbre = ((1.0, 1.0), (3.0, 0.2))
BRASS: Timbre = ((1.0, 1.0), (2.0, 0.5), (3.0, 0.35))
BRONZE: Timbre = ((1.0, 1.0), (2.4, 0.6), (4.1, 0.3))
REED: Timbre = ((1.0, 1.0), (2.0, 0.8), (2.12, 0.8), (3.0, 0.5))
# With none, a note is a hiss, and its pitch says how bright.
NOISE: Timbre = ()


class Note(NamedTuple):
    """Keep to 200 Hz or more: a small speaker plays nothing lower."""

    hertz: float
    seconds: float
    timbre: Timbre = FLUTE
    decay: float = 1.5  # how much it fades over its length; below 0, it swells
    glide: float = 1.0  # its last pitch over its first
    wobble: float = 0.0
    # Seconds until the next note begins, if not as this one ends. With 0 they are a chord.
    step: float | None = None


class Sound:
    """Some notes. The tower's own three are TICK, BELL and ERROR."""

    TICK: ClassVar["Sound"]
    BELL: ClassVar["Sound"]
    ERROR: ClassVar["Sound"]

    def __init__(self, *notes: Note) -> None:
        self.notes = notes


Sound.TICK = Sound(Note(1800, 0.025, BRONZE, decay=5))
Sound.BELL = Sound(Note(523, 0.5, BRONZE, decay=4))
Sound.ERROR = Sound(Note(311, 0.1, BRASS), Note(233, 0.18, BRASS))


def tune(names: str, beat: float, timbre: Timbre, ring: float = 0, decay: float = 2) -> list[Note]:
    """Notes such as "C5 Eb5 F#5", a beat apart. Each sounds for `ring` seconds, or its beat."""
    return [Note(_hertz(name), ring or beat, timbre, decay, step=beat) for name in names.split()]


def _hertz(name: str) -> float:
    semitones = "C.D.EF.G.A.B".index(name[0]) + name.count("#") - name.count("b")
    return float(440 * 2 ** (int(name[-1]) - 4 + (semitones - 9) / 12))


@lru_cache(maxsize=32)
def synthesise(sound: Sound, volume: int) -> bytes:
    mix: list[float] = []
    start = 0
    for note in sound.notes:
        wave = _play(note)
        end = start + len(wave)
        mix += [0.0] * (end - len(mix))
        mix[start:end] = map(add, mix[start:end], wave)
        start += len(wave) if note.step is None else round(note.step * RATE)
    gain = _PEAK * LOUDNESS[volume - 1] / max(map(abs, mix))
    return array("h", [int(gain * level) for level in mix]).tobytes()


def silence(seconds: float) -> bytes:
    return bytes(2 * round(seconds * RATE))


def _play(note: Note) -> list[float]:
    phases = _phases(note)
    # A sine of a huge square is as good as a random number, and is the same each time.
    wave = [0.0] * len(phases) if note.timbre else [sin((p // tau) ** 2 * 1e3) for p in phases]
    total = sum(strength for _, strength in note.timbre)
    for multiple, strength in note.timbre:
        share = strength / total
        wave = [w + share * sin(multiple * p) for w, p in zip(wave, phases, strict=True)]
    return list(map(mul, wave, _envelope(note, len(wave))))


def _phases(note: Note) -> list[float]:
    count = round(note.seconds * RATE)
    step, glide, waver = tau * note.hertz / RATE, note.glide ** (1 / count), tau * 7 / RATE
    if note.glide == 1 and not note.wobble:
        return list(accumulate([step] * count))
    wobble = note.wobble
    return list(accumulate([step * glide**i * (1 + wobble * sin(waver * i)) for i in range(count)]))


def _envelope(note: Note, count: int) -> list[float]:
    first, fade = exp(min(note.decay, 0)), exp(-note.decay / count)
    levels = list(accumulate([fade] * (count - 1), mul, initial=first))
    for i in range(_EDGE):
        levels[i] *= i / _EDGE
        levels[-1 - i] *= i / _EDGE
    return levels
