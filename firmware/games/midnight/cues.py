"""Midnight's show. Its win is Spooky Tower's."""

from firmware.games.midnight import films
from firmware.games.spooky.cues import NOD, SHIVER
from firmware.play import BRASS, BRONZE, CHIME, FLUTE, NOISE, REED, Cue, Note, Sound, tune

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


def ticks(rounds: int) -> Cue:
    """The hand ticks once for each round that is left, and so never leaves its notch."""
    tick = Note(1200, 0.04, BRONZE, 5, step=0.3)
    return Cue("ticks", Sound(*[tick] * rounds), gesture=(15, 0) * rounds, weight=7)


# The trail

HOT = Cue("hot", Sound(*tune("C5 E5 G5 C6", 0.07, BRASS, 0.14)), film=films.hot, weight=8)
COLD = Cue("cold", Sound(Note(1400, 0.45, glide=0.6, wobble=0.05)), film=films.cold, weight=8)
# Three knocks, and a door that creaks.
KNOCK = Cue(
    "knock",
    Sound(*[Note(240, 0.07, BRONZE, 6, step=0.22)] * 3, Note(300, 0.6, REED, 0, 1.6, 0.04)),
    film=films.door,
    weight=8,
)

# The chiefs

SNORE = Sound(*(Note(210, 0.4, REED, -1, 1.1, 0.08), Note(1300, 0.35, glide=0.6)) * 2)
CRACKLE = Sound(
    *(Note(hz, 0.03, NOISE, 5, step=0.09) for hz in (5000, 8000, 4000, 7000)),
    Note(900, 0.5, NOISE, -2, glide=3),
)
NEEDLES = Sound(
    *(Note(hz, 0.03, BRONZE, 6, step=0.13) for hz in (2400, 1900) * 2),
    *tune("E5 G5 E5 C5", 0.16, FLUTE),
)
ICICLES = Sound(*tune("B6 F#6 A6 D#6 F#6 B5", 0.11, CHIME, 0.4, 4))
WHOOSH = Sound(*(Note(hz, 0.14, glide=glide) for hz, glide in ((400, 4), (1600, 0.3), (500, 5))))
SNIGGER = Sound(*tune("A4 G#4 G4 F#4", 0.13, REED, 0.08), Note(350, 0.35, REED, glide=1.5))
TRUMPETS = Sound(*tune("D4 D4 D4", 0.11, BRASS, 0.09), *tune("G4 Bb4 D5", 0.26, BRASS))
MOVED = Cue("moved", WHOOSH, film=films.runner, weight=9)
