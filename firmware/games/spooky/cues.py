"""Spooky Tower's show."""

from drivers.voice.sounds import Sound
from firmware.ui.cue import Cue

OPENING = Cue("opening", Sound.MYTHOS)
CAPTURE = Cue("capture", Sound.GHOST)
PET = Cue("pet", Sound.ACTION)
FRAGMENT = Cue("fragment", Sound.ENCOUNTER)
THEFT = Cue("theft", Sound.MONSTER)
GRIMOIRE = Cue("grimoire", Sound.ENCOUNTER)
BELL = Cue("bell", Sound.BELL)
MIDNIGHT = Cue("midnight", Sound.BELL)
MATCH_POINT = Cue("match point", Sound.ACTION)
LEADER = Cue("leader", Sound.ACTION)
COMEBACK = Cue("comeback", Sound.ACTION)
CHAIN = Cue("chain", Sound.ENCOUNTER)
WIN = Cue("win", Sound.WIN)
AMULET_WIN = Cue("amulet win", Sound.WIN)
