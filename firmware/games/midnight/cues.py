"""Midnight's show. Its win is Spooky Tower's."""

from drivers.voice.sounds import BRASS, BRONZE, CHIME, NOISE, Note, Sound, tune
from firmware.games.midnight import films
from firmware.games.spooky.cues import NOD, SHIVER
from firmware.ui.cue import Cue

# An owl.
_HOOT = Note(440, 0.14, glide=0.94, step=0.22), Note(440, 0.35, glide=0.88, wobble=0.01)

OPENING = Cue(
    "opening",
    Sound(*tune("A4 E4", 0.3, BRONZE, 0.5, 4), *_HOOT),
    film=films.opening,
    gesture=SHIVER,
    weight=9,
)
OMEN = Cue("omen", Sound(*tune("B5 F5 B5 F6", 0.12, CHIME, 0.3, 3)), film=films.omen, weight=2)
TIME_GAINED = Cue(
    "time gained",
    Sound(*tune("G6 C6 G6 C6", 0.08, BRONZE, 0.03, 4), *tune("E6 G6", 0.08, CHIME, 0.25, 4)),
    film=films.time_gained,
    gesture=(-20,),
    weight=4,
)
HAUNTING = Cue(
    "haunting",
    Sound(Note(1500, 0.25, NOISE, -3, glide=3), Note(620, 0.55, glide=0.5, wobble=0.06)),
    film=films.haunting,
    gesture=(20, -20, *SHIVER[:4]),
    weight=6,
)
LAST_ROUND = Cue(
    "last round",
    Sound(*tune("A4 A4 A4", 0.24, BRONZE, 0.4, 4)),
    film=films.last_round,
    gesture=NOD,
    weight=8,
)
LOST = Cue(
    "lost",
    Sound(*tune("G4 F#4 F4", 0.24, BRASS, decay=1), Note(330, 0.7, BRASS, wobble=0.025)),
    film=films.lost,
    gesture=(-24, 12, -12),
    weight=10,
)
