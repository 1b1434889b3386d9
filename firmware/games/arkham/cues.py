"""Arkham Horror's show."""

from drivers.voice.sounds import Sound
from firmware.ui.cue import Cue

OPENING = Cue("opening", Sound.MYTHOS)
ACTION = Cue("action", Sound.ACTION)
MONSTER = Cue("monster", Sound.MONSTER)
ENCOUNTER = Cue("encounter", Sound.ENCOUNTER)
MYTHOS = Cue("mythos", Sound.MYTHOS)
GATE = Cue("gate", Sound.GHOST)
RECKONING = Cue("reckoning", Sound.BELL)
CODEX = Cue("codex", Sound.BELL)
WON = Cue("won", Sound.WIN)
LOST = Cue("lost", Sound.MYTHOS)
