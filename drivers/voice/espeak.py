"""Speech from espeak-ng: hard to follow, but it knows every language and runs on every Pi."""

import shutil

from drivers.part import Fault
from drivers.voice.engine import PACE, WAV_HEADER, Sentence
from drivers.voice.programs import Job
from drivers.voice.sounds import LOUDNESS

WORDS_A_MINUTE = 175
# A speech recogniser understands more French in this variant than in the plain voice.
VOICES = {"fr": "fr+steph2"}


class Espeak:
    """One run of the program for each sentence."""

    name = "espeak-ng"

    def speaks(self, language: str) -> bool:
        return bool(shutil.which("espeak-ng"))

    def speak(self, sentence: Sentence, job: Job) -> bytes:
        try:
            samples = job.run(_command(sentence), sentence.plain.encode() + b"\n")[WAV_HEADER:]
        except Fault as cause:
            raise Fault(
                f"espeak-ng fails ({cause}). Run sudo apt install --reinstall espeak-ng."
            ) from None
        end = len(samples.rstrip(b"\0"))
        return samples[: end + end % 2]

    def close(self) -> None:
        """Nothing is kept between sentences."""


def _command(sentence: Sentence) -> list[str]:
    language = sentence.language
    return [
        *("espeak-ng", "--stdin", "--stdout", "-b", "1", "-z"),
        *("-v", VOICES.get(language, language.lower().replace("_", "-"))),
        *("-s", str(round(WORDS_A_MINUTE * PACE[sentence.speed - 1]))),
        *("-a", str(round(130 * LOUDNESS[sentence.volume - 1]))),
    ]
