"""`drivers.sounds` as release 1.0.0 had it, for the games of that time."""

from enum import Enum

from drivers.voice import sounds
from firmware.games.arkham import cues as arkham
from firmware.games.spooky import cues as spooky

_TOWER = {"tick": sounds.Sound.TICK, "bell": sounds.Sound.BELL, "error": sounds.Sound.ERROR}
_PHASES = arkham.ACTION, arkham.MONSTER, arkham.ENCOUNTER, arkham.MYTHOS
_GAMES = {"ghost": spooky.CAPTURE, "win": spooky.WIN} | {cue.name: cue for cue in _PHASES}


class Sound(sounds.Sound, Enum):
    TICK, BELL, GHOST, WIN, ERROR = "tick", "bell", "ghost", "win", "error"  # type: ignore[misc]
    ACTION, MONSTER, ENCOUNTER, MYTHOS = "action", "monster", "encounter", "mythos"

    def __new__(cls, name: str) -> "Sound":
        member = object.__new__(cls)
        member._value_ = name  # left to itself, Python 3.11.2 makes the sound the value
        return member

    def __init__(self, name: str) -> None:
        sound = _TOWER.get(name) or _GAMES[name].sound
        super().__init__(*sound.notes if sound else ())
