"""The page as the tower's speaker."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from drivers.part import Fault, MockPart
from drivers.voice import Voice
from drivers.voice.engines import Engines
from drivers.voice.sounds import Sound
from firmware.runtime.speech import as_text

REMEMBERED = 30
# A page says when it has finished speaking. One that is closed never does, so it has this long.
SECONDS_A_LETTER, SECONDS_A_SOUND = 0.1, 2


class Said(NamedTuple):
    number: int
    parts: Sequence[str | Sound]
    language: str
    interrupts: bool
    aloud: bool
    # If no engine speaks the language, the browser does.
    by_engine: bool
    volume: int
    speed: int


class PageVoice(MockPart):
    """Keeps what is said for the page, which asks for each clip by number and never sends text.

    Given a `speaker`, that one speaks, and the page only shows the words.
    """

    def __init__(self, engines: Engines, clock: Callable[[], float], speaker: Voice | None) -> None:
        self._engines, self._clock, self._speaker = engines, clock, speaker
        self._one_at_a_time = threading.Lock()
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
        by_engine = bool(self._engines.name(language))
        self._said.append(
            Said(
                self._count, parts, language, interrupt, aloud, by_engine, self._volume, self._speed
            )
        )
        start = self._clock() if interrupt else max(self._clock(), self._silent_at)
        self._silent_at = start + sum(map(_longest, heard))

    def tune(self, volume: int, speed: int) -> None:
        self._volume, self._speed = volume, speed
        if self._speaker:
            self._speaker.tune(volume, speed)

    def close(self) -> None:
        super().close()
        self._engines.close()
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
                    with self._one_at_a_time, suppress(Fault):
                        return self._engines.wav(part, said.language, said.speed, said.volume)
        return None


def _longest(part: str | Sound) -> float:
    return len(part) * SECONDS_A_LETTER if isinstance(part, str) else SECONDS_A_SOUND


def _for_the_page(said: Said) -> dict[str, Any]:
    clips = [
        {"url": f"sound?clip={said.number}-{index}", "text": as_text([part])}
        if said.by_engine or isinstance(part, Sound)
        else {"text": part}
        for index, part in enumerate(said.parts)
    ]
    return {
        "number": said.number,
        "text": as_text(said.parts),
        "language": said.language,
        "interrupts": said.interrupts,
        "clips": clips if said.aloud else [],
        # For the browser's own voice: up to 1, and around 1.
        "volume": said.volume / 5,
        "speed": 0.7 + said.speed / 10,
    }
