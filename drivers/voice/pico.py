"""Speech from SVOX Pico: small, quick and clear, in five languages."""

import os
import re
import shutil
from array import array
from math import gcd
from pathlib import Path

from drivers.part import Fault
from drivers.voice.engine import PACE, WAV_HEADER, Sentence
from drivers.voice.programs import Job
from drivers.voice.sounds import LOUDNESS, RATE

VOICES = {"en": "en-GB", "fr": "fr-FR", "de": "de-DE", "es": "es-ES", "it": "it-IT"}
# In Pico's own percentages: the most speed that keeps French clear, and volume that does not clip.
SPEED, VOLUME = 100, 80
PICO_RATE = 16_000
# It writes only to a file. In memory, that neither wears the SD card nor needs room on it.
MEMORY = "/dev/shm"
_HISS = 40
_BREATH = 640  # samples that are kept at each end, since soft consonants lie under the hiss


class Pico:
    """One run of pico2wave for each sentence."""

    name = "SVOX Pico"

    def speaks(self, language: str) -> bool:
        return language in VOICES and bool(shutil.which("pico2wave"))

    def speak(self, sentence: Sentence, job: Job) -> bytes:
        try:
            wav = _record(sentence, job)
        except (Fault, OSError) as cause:
            raise Fault(
                f"Pico fails ({cause}). Run sudo apt install --reinstall libttspico-utils."
            ) from None
        return _resampled(_trimmed(array("h", wav[WAV_HEADER : len(wav) // 2 * 2]))).tobytes()

    def close(self) -> None:
        """Nothing is kept between sentences."""


def _record(sentence: Sentence, job: Job) -> bytes:
    from tempfile import TemporaryDirectory

    speed, volume = SPEED * PACE[sentence.speed - 1], VOLUME * LOUDNESS[sentence.volume - 1]
    # Behind our own tags, the text cannot be taken for an option either.
    text = f'<speed level="{speed:.0f}"><volume level="{volume:.0f}">{_words(sentence)}'
    with TemporaryDirectory(dir=MEMORY if os.access(MEMORY, os.W_OK) else None) as folder:
        file = Path(folder, "speech.wav")
        job.run(["pico2wave", "-l", VOICES[sentence.language], "-w", str(file), text.encode()])
        return file.read_bytes()


def _words(sentence: Sentence) -> str:
    if sentence.language != "de":
        return sentence.plain
    # German Pico takes "8." for "achte", "OK." for an abbreviation, and "die 1" for "die eine".
    words = re.sub(r"\b1\b", "eins", re.sub(r"(\d|\bOK)\.(?!\d)", r"\1 .", sentence.plain))
    # Its "die 9" sounds like "die neuen".
    return re.sub(r"\b([Dd](?:ie|er|eine)) 9\b", r"\1 Nummer 9", words)


def _trimmed(samples: "array[int]") -> "array[int]":
    """Pico ends each sentence with half a second of near silence."""
    places = range(0, len(samples), 8)
    first = next((at for at in places if abs(samples[at]) > _HISS), 0)
    last = next((at for at in reversed(places) if abs(samples[at]) > _HISS), 0)
    return samples[max(first - _BREATH, 0) : last + _BREATH] if last else samples[:0]


def _resampled(samples: "array[int]") -> "array[int]":
    """By straight lines. The two rates meet every 20 ms, so each weight serves a whole slice."""
    old, new = (rate // gcd(RATE, PICO_RATE) for rate in (PICO_RATE, RATE))
    blocks = -(-len(samples) // old)
    padded = samples.tolist() + [0] * (blocks * old + 1 - len(samples))
    result = array("h", bytes(2 * blocks * new))
    for place in range(new):
        index, weight = divmod(place * old, new)
        pairs = zip(padded[index:-1:old], padded[index + 1 :: old], strict=True)
        result[place::new] = array("h", [a + (b - a) * weight // new for a, b in pairs])
    return result
