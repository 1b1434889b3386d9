"""The page as the tower's speaker."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from drivers.part import MockPart
from drivers.voice import Voice
from drivers.voice.sounds import Sound
from firmware.runtime.speech import as_text

REMEMBERED = 30
# A page says when it has finished speaking. One that is closed never does, so it has this long.
SECONDS_A_LETTER, SECONDS_A_SOUND = 0.1, 2

# A sentence or a sound, its language and its speed, as a WAV file. None if no engine speaks it.
Recorder = Callable[[str | Sound, str, int], bytes | None]


class Said(NamedTuple):
    number: int
    parts: Sequence[str | Sound]
    language: str
    interrupts: bool
    aloud: bool
    volume: int
    speed: int


class PageVoice(MockPart):
    """Keeps what is said for the page, which asks for each clip by number and never sends text.

    Given a `speaker`, that one speaks, and the page only shows the words.
    """

    def __init__(self, record: Recorder, clock: Callable[[], float], speaker: Voice | None) -> None:
        self._record, self._clock, self._speaker = record, clock, speaker
        self._said: deque[Said] = deque(maxlen=REMEMBERED)
        self._count = 0
        self._volume = self._speed = 3
        self._silent_at = 0.0

    @property
    def speaking(self) -> bool:
        return self._speaker.speaking if self._speaker else self._clock() < self._silent_at

    def say(self, parts: Sequence[str | Sound], language: str, *, interrupt: bool = True) -> None:
        heard = () if self.fault else parts
        if self._speaker:
            self._speaker.say(heard, language, interrupt=interrupt)
        self._count += 1
        aloud = bool(heard) and not self._speaker
        self._said.append(
            Said(self._count, parts, language, interrupt, aloud, self._volume, self._speed)
        )
        start = self._clock() if interrupt else max(self._clock(), self._silent_at)
        self._silent_at = start + sum(map(_longest, heard))

    def tune(self, volume: int, speed: int) -> None:
        self._volume, self._speed = volume, speed
        if self._speaker:
            self._speaker.tune(volume, speed)

    def close(self) -> None:
        super().close()
        if self._speaker:
            self._speaker.close()

    def was_heard(self, number: int) -> None:
        if number == self._count:
            self._silent_at = 0

    def told(self) -> list[dict[str, Any]]:
        return list(map(_for_the_page, self._said))

    def wav(self, clip: str) -> bytes | None:
        """From any thread."""
        for said in self._said.copy():
            for index, part in enumerate(said.parts):
                if clip == f"{said.number}-{index}":
                    return self._record(part, said.language, said.speed)
        return None


def _longest(part: str | Sound) -> float:
    return len(part) * SECONDS_A_LETTER if isinstance(part, str) else SECONDS_A_SOUND


def _for_the_page(said: Said) -> dict[str, Any]:
    clips = [
        {"url": f"sound?clip={said.number}-{index}", "text": as_text([part])}
        for index, part in enumerate(said.parts)
    ]
    return {
        "number": said.number,
        "text": as_text(said.parts),
        "language": said.language,
        "interrupts": said.interrupts,
        "clips": clips if said.aloud else [],
        # As a browser counts them: up to 1, and around 1.
        "volume": said.volume / 5,
        "speed": 0.7 + said.speed / 10,
    }
