"""The engines, best first. Each steps in for those before it."""

import time
from collections.abc import Callable

from drivers.part import Fault
from drivers.voice.engine import Engine, Sentence
from drivers.voice.espeak import Espeak
from drivers.voice.pico import Pico
from drivers.voice.programs import Job
from drivers.voice.sounds import RATE, Sound, synthesise

# By their names in the settings.
ENGINES: dict[str, Callable[[], Engine]] = {"pico": Pico, "espeak": Espeak}
_PACKAGES = {"pico": "libttspico-utils", "espeak": "espeak-ng"}
# Seconds for which one that failed is passed over: if it hangs, each try is a long silence.
REST = 300


class Engines:
    """`choice` is "auto" or one of ENGINES. Piper, if given, comes first in "auto"."""

    def __init__(
        self,
        choice: str = "auto",
        piper: Engine | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._choice, self._clock = choice, clock
        self._engines = [make() for name, make in ENGINES.items() if choice in ("auto", name)]
        if piper and choice == "auto":
            self._engines.insert(0, piper)
        self._failures: dict[Engine, tuple[float, str]] = {}

    @property
    def fault(self) -> str | None:
        """Of an engine for which another is standing in."""
        failures = self._failures.copy().values()
        return next((fault for until, fault in failures if until > self._clock()), None)

    def name(self, language: str) -> str | None:
        """The engine that speaks this language now, or None if none is installed."""
        return next((engine.name for engine in self._ready(language)), None)

    def require(self, language: str) -> None:
        if not self.name(language):
            package = _PACKAGES.get(self._choice, "espeak-ng")
            other = 'level = "off"' if self._choice == "auto" else 'engine = "auto"'
            raise Fault(
                f"No speech engine is installed. Run sudo apt install {package}, "
                f"or set {other} under [voice]."
            )

    def speak(self, sentence: Sentence, job: Job) -> bytes:
        """16-bit samples. Raises Fault if even the last engine fails."""
        if not (engines := self._ready(sentence.language)):
            self.require(sentence.language)
        for engine in engines if sentence.plain else ():
            try:
                if samples := engine.speak(sentence, job):
                    return samples
            except Fault as fault:
                if engine is engines[-1]:
                    raise
                if not job.cancelled:  # else it was killed, which shows nothing
                    self._failures[engine] = self._clock() + REST, str(fault)
            if job.cancelled:
                break
        return b""

    def wav(self, part: str | Sound, language: str, speed: int = 3, volume: int = 3) -> bytes:
        """A sentence or a sound just as the tower plays it, with no sound card. Raises Fault."""
        import io
        import wave

        file = io.BytesIO()
        with wave.open(file, "wb") as wav:
            wav.setparams((1, 2, RATE, 0, "NONE", ""))
            wav.writeframes(self.clip(part, language, speed, volume, Job()))
        return file.getvalue()

    def clip(self, part: str | Sound, language: str, speed: int, volume: int, job: Job) -> bytes:
        if isinstance(part, Sound):
            return synthesise(part, volume)
        return self.speak(Sentence(part, language, volume, speed), job)

    def close(self) -> None:
        for engine in self._engines:
            engine.close()

    def _ready(self, language: str) -> list[Engine]:
        able = [engine for engine in self._engines if engine.speaks(language)]
        now = self._clock()
        return [e for e in able if e is able[-1] or self._failures.get(e, (now,))[0] <= now]
