"""A sound card in sysfs, and programs on the PATH that stand in for ALSA's and the engines."""

import os
import shutil

APLAY = """#!/bin/sh
cd {folder}
echo "$@" >> aplay.calls
[ -e broken ] && {{ cat broken >&2; exit 1; }}
[ -e stuck ] && {{ echo $$ > stuck.pid; exec sleep 60; }}
exec cat >> played
"""
# Its "samples" are the text itself, after a header, so that a test can read what was played.
ESPEAK = """#!/bin/sh
echo "$@" >> {folder}/espeak-ng.calls
printf '%44s<%s>' '' "$(cat)"
"""
# It makes no speech, so the fake espeak-ng steps in, whatever this machine has installed.
PICO = """#!/bin/sh
printf '%s\\n' "$*" >> {folder}/pico2wave.calls
: > "$4"
"""
AMIXER = """#!/bin/sh
echo "$@" $(cat) >> {folder}/amixer.calls
"""
PIPER = """
import os, time
from types import SimpleNamespace as Bag
import numpy as np

SynthesisConfig = Bag

class PiperVoice:
    config = Bag(length_scale=1.0, sample_rate=16000)

    @classmethod
    def load(cls, model):
        assert open(model).read() == "a voice"
        return cls()

    def synthesize(self, text, config):
        print("chatter", flush=True)
        while os.path.exists({slow!r}):
            time.sleep(0.01)
        tone = np.full(round(1600 * len(text) * config.length_scale), 0.5)
        yield Bag(audio_float_array=np.concatenate([tone, np.zeros(4000)]))
"""


class FakeSpeaker:
    def __init__(self, folder, monkeypatch, real_engines=False):
        self.folder, self.sysfs = folder / "speaker", folder / "sound"
        self.folder.mkdir()
        self.install("aplay", APLAY)
        self.install("amixer", AMIXER)
        if not real_engines:
            self.install("pico2wave", PICO)
            self.install("espeak-ng", ESPEAK)
        monkeypatch.setenv("PATH", str(self.folder), prepend=os.pathsep)
        monkeypatch.delenv("XDG_RUNTIME_DIR", raising=False)
        self.plug()

    def install(self, name, script):
        (self.folder / name).write_text(script.format(folder=f"'{self.folder}'"))
        (self.folder / name).chmod(0o755)

    def plug(self, name="Device", number=1, playback=True):
        (self.sysfs / f"card{number}").mkdir(parents=True)
        (self.sysfs / f"card{number}" / "id").write_text(name + "\n")
        (self.sysfs / f"pcmC{number}D0{'p' if playback else 'c'}").mkdir()

    def unplug(self):
        shutil.rmtree(self.sysfs)

    def calls(self, program):
        return self._read(f"{program}.calls").decode().splitlines()

    @property
    def played(self):
        return self._read("played")

    def _read(self, name):
        path = self.folder / name
        return path.read_bytes() if path.exists() else b""


class FakePiper:
    """A `piper` package whose speech is a tenth of a second of tone for each letter."""

    def __init__(self, folder, monkeypatch):
        library, self.model, self.slow = folder / "library", folder / "en.onnx", folder / "slow"
        library.mkdir()
        (library / "piper.py").write_text(PIPER.format(slow=str(self.slow)))
        self.model.write_text("a voice")
        (folder / "en.onnx.json").write_text("{}")
        monkeypatch.syspath_prepend(library)
        monkeypatch.setenv("PYTHONPATH", str(library))
