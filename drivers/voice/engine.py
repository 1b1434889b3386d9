"""What every speech engine has in common."""

import re
from typing import NamedTuple, Protocol

from drivers.voice.programs import Job

MAX_TEXT = 1000
PACE = (0.74, 0.86, 1.0, 1.17, 1.37)  # for speeds 1 to 5
WAV_HEADER = 44


class Sentence(NamedTuple):
    """Volume and speed go from 1 to 5."""

    text: str
    language: str
    volume: int = 3
    speed: int = 3

    @property
    def plain(self) -> str:
        """With nothing that an engine would obey: [[phonemes]], <tags> or control characters."""
        printable = "".join(c if c.isprintable() else " " for c in self.text[:MAX_TEXT])
        return re.sub(r"[\[\]<>]", " ", printable).strip()


class Engine(Protocol):
    """Turns a sentence into 16-bit samples, with no silence around them."""

    name: str

    def speaks(self, language: str) -> bool:
        """Whether it is installed, with a voice for the language. Quick."""

    def speak(self, sentence: Sentence, job: Job) -> bytes:
        """With no samples, the next engine steps in. Raises Fault."""

    def close(self) -> None: ...
