"""Piper's own process: one line of JSON in for each sentence, one file and one line out.

Loading a voice takes seconds and a hundred megabytes or more, which the tower's process is spared.
It is run by its path, and imports nothing of Towerkeeper.
"""

import json
import os
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any


@lru_cache(maxsize=1)
def _voice(model: str) -> Any:
    from piper import PiperVoice

    return PiperVoice.load(model)


def _synthesise(order: dict[str, Any]) -> bytes:
    import numpy as np
    from piper import SynthesisConfig

    voice = _voice(order["model"])
    config = SynthesisConfig(length_scale=voice.config.length_scale * order["slowness"])
    chunks = voice.synthesize(order["text"], config)
    wave = np.concatenate([np.zeros(1), *(chunk.audio_float_array for chunk in chunks)])
    if (rate := voice.config.sample_rate) != order["rate"]:
        wave = np.interp(np.arange(0, len(wave), rate / order["rate"]), np.arange(len(wave)), wave)
    end = np.flatnonzero(np.abs(wave) > 0.01).max(initial=0) + 1
    return bytes((wave[:end] * 32000 * order["loudness"]).astype("<i2").tobytes())


def _store(path: Path, samples: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".new")
    with draft.open("wb") as file:
        file.write(samples)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _prune(folder: Path, limit: int) -> None:
    """Those heard longest ago go first."""
    files = [(path, path.stat()) for path in folder.iterdir()]
    for path, stat in sorted(files, key=lambda file: file[1].st_mtime, reverse=True):
        limit -= stat.st_size
        if limit < 0:
            path.unlink()


def main() -> None:
    os.nice(10)
    replies = os.dup(1)
    os.dup2(2, 1)  # so that a library's chatter is never taken for a reply
    for line in sys.stdin:
        order = json.loads(line)
        path, samples = Path(order["path"]), _synthesise(order)
        with suppress(OSError):  # on a full disk, the next engine steps in
            _store(path, samples)
            _prune(path.parent, order["limit"])
        os.write(replies, b"\n")


if __name__ == "__main__":
    main()
