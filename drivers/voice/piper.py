"""Natural speech from Piper, when it is there and quick enough."""

import os
import select
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from drivers.part import Fault
from drivers.voice.engine import PACE, Sentence
from drivers.voice.programs import Job, end
from drivers.voice.sounds import LOUDNESS, RATE

if TYPE_CHECKING:
    from subprocess import Popen

# In seconds.
PATIENCE = 1.0
HANG = 120
CACHE_BYTES = 64 * 2**20
MAX_ORDERS = 4  # so few that they always fit in the pipe
_WORKER = Path(__file__).with_name("piper_worker.py")


class Piper:
    """A sentence that comes too late is still finished and cached, for the next time."""

    name = "Piper"

    def __init__(self, voices: Mapping[str, Path], cache: Path, patience: float = PATIENCE) -> None:
        self._voices, self._cache, self._patience = voices, cache, patience
        self._worker: Popen[bytes] | None = None
        self._orders: dict[Path, tuple[float, str]] = {}  # when and in what language, oldest first
        self._broken: set[str] = set()

    def trouble(self, language: str) -> str | None:
        model = self._voices[language]
        if not find_spec("piper"):
            return "Piper is missing. Run the installer with --piper, or add the extra [piper]."
        for file in (model, Path(f"{model}.json")):
            if not os.access(file, os.R_OK):
                return f"{file} cannot be read. A Piper voice is a .onnx and a .onnx.json file."
        if language in self._broken:
            return f"Piper stopped on {model}. Download both of the voice's files again."
        return None

    def speaks(self, language: str) -> bool:
        return language in self._voices and not self.trouble(language)

    def speak(self, sentence: Sentence, job: Job) -> bytes:
        language = sentence.language
        order = {
            "model": str(self._voices[language]),
            "text": sentence.plain,
            "slowness": 1 / PACE[sentence.speed - 1],
            "loudness": LOUDNESS[sentence.volume - 1],
            "rate": RATE,
        }
        path = self._place(order)
        self._collect(0)
        if self._waited() > max(HANG, self._patience):
            self.close()
            raise Fault("Piper hangs. Choose a smaller voice under [voice.piper], or none.")
        if not os.access(path, os.F_OK) and not self.trouble(language):
            self._order(order, path, language)
            self._await(path, job)
        return _cached(path)

    def close(self) -> None:
        if self._worker:
            end(self._worker)
        self._worker = None
        self._orders.clear()

    def _place(self, order: Mapping[str, object]) -> Path:
        from hashlib import sha256

        return self._cache / f"{sha256(repr(order).encode()).hexdigest()[:32]}.pcm"

    def _order(self, order: Mapping[str, object], path: Path, language: str) -> None:
        import json

        if path in self._orders or len(self._orders) >= MAX_ORDERS:
            return
        line = json.dumps({**order, "path": str(path), "limit": CACHE_BYTES}) + "\n"
        self._orders[path] = time.monotonic(), language
        try:
            self._worker = self._worker or _start()
            assert self._worker.stdin
            self._worker.stdin.write(line.encode())
        except OSError:
            self._give_up()

    def _await(self, path: Path, job: Job) -> None:
        """Patience runs from the oldest order: while Piper lags, nobody waits for it at all."""
        while path in self._orders and not job.cancelled:
            if (left := self._patience - self._waited()) <= 0:
                return
            self._collect(min(left, 0.02))

    def _waited(self) -> float:
        return next((time.monotonic() - since for since, _ in self._orders.values()), 0)

    def _collect(self, timeout: float) -> None:
        replies = self._worker and self._worker.stdout
        if replies and select.select([replies], [], [], timeout)[0]:
            done = len(replies.read(MAX_ORDERS))
            self._orders = dict(list(self._orders.items())[done:])
            if not done:
                self._give_up()

    def _give_up(self) -> None:
        """On the voice that it died of. Trying it again for each sentence would swamp a Pi."""
        self._broken.update(language for _, language in list(self._orders.values())[:1])
        self.close()


def _start() -> "Popen[bytes]":
    from subprocess import DEVNULL, PIPE, Popen

    # Without -P, the worker would import this file as `piper`.
    command = [sys.executable, "-P", str(_WORKER)]
    return Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, bufsize=0)


def _cached(path: Path) -> bytes:
    with suppress(OSError):
        os.utime(path)  # the cache keeps what was heard last
    try:
        return path.read_bytes()
    except OSError:
        return b""
