"""`drivers.sounds` as release 1.0.0 had it, for the games of that time."""

from enum import Enum

from drivers.voice import sounds
from firmware.games.arkham import cues as arkham
from firmware.games.spooky import cues as spooky

_TOWER = {"tick": sounds.Sound.TICK, "bell": sounds.Sound.BELL, "error": sounds.Sound.ERROR}
_PHASES = arkham.ACTION, arkham.MONSTER, arkham.ENCOUNTER, arkham.MYTHOS
_GAMES = {"ghost": spooky.CAPTURE, "win": spooky.WIN} | {cue.name: cue for cue in _PHASES}


class _Named(sounds.Sound):
    def __init__(self, name: str) -> None:
        sound = _TOWER.get(name) or _GAMES[name].sound
        super().__init__(*sound.notes if sound else ())


Sound = Enum("Sound", {name.upper(): name for name in (*_TOWER, *_GAMES)}, type=_Named)  # type: ignore[misc]
