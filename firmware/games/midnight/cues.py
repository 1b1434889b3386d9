"""Midnight's show. Its win is Spooky Tower's."""

from drivers.voice.sounds import Sound
from firmware.ui.cue import Cue

OPENING = Cue("opening", Sound.MYTHOS)
HAUNTING = Cue("haunting", Sound.GHOST)
OMEN = Cue("omen", Sound.ENCOUNTER)
TIME_GAINED = Cue("time gained", Sound.ACTION)
LAST_ROUND = Cue("last round", Sound.BELL)
LOST = Cue("lost", Sound.MYTHOS)
