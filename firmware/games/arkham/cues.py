"""Arkham Horror's show. The hand moves to each phase, so those have no gesture of their own."""

from firmware.games.arkham import films
from firmware.play import BRASS, BRONZE, CHIME, FLUTE, NOISE, REED, WIGGLE, Cue, Note, Sound, tune

_SHUDDER = (10, -10, 7, -7, 4, -4)

OPENING = Cue(
    "opening",
    Sound(*tune("D4 F4 C#5", 0.25, BRONZE, 0.6, 3), Note(208, 0.7, REED, 2, wobble=0.01)),
    film=films.opening,
    gesture=_SHUDDER,
    weight=9,
)
ACTION = Cue("action", Sound(*tune("A4", 0.14, BRASS), *tune("E5", 0.28, BRASS)), film=films.action)
MONSTER = Cue("monster", Sound(Note(220, 0.5, REED, glide=0.8, wobble=0.05)), film=films.monster)
ENCOUNTER = Cue("encounter", Sound(*tune("D5 F5 A5", 0.16, FLUTE)), film=films.encounter)
MYTHOS = Cue("mythos", Sound(*tune("F#4 C4", 0.25, BRONZE, 0.55, 3)), film=films.mythos)
CODEX = Cue(
    "codex",
    Sound(Note(2500, 0.18, NOISE, -2), *tune("D5 A5 G#5", 0.16, CHIME, 0.4, 3)),
    film=films.codex,
    gesture=(12, -6),
    weight=4,
)
RECKONING = Cue(
    "reckoning",
    Sound(*tune("C4 C#4", 0, BRONZE, 0.45, 3), Note(700, 0.4, NOISE, 7), Note(208, 0.5, BRONZE, 3)),
    film=films.reckoning,
    gesture=(-18, 18, -18),
    weight=2,
)
GATE = Cue(
    "gate",
    Sound(
        Note(600, 0.55, NOISE, -2, glide=6, step=0),
        Note(208, 0.55, REED, -2, glide=2.8, wobble=0.04),
        Note(294, 0.35, REED, 4, glide=0.7),
    ),
    film=films.gate,
    gesture=_SHUDDER,
    weight=3,
)
WON = Cue(
    "won",
    # From the minor into the major.
    Sound(*tune("D4 F4 A4 A#4 C5", 0.24, BRASS), *tune("F#4 A4 D5", 0, BRASS, 1.1)),
    film=films.won,
    gesture=WIGGLE,
    weight=10,
)
LOST = Cue(
    "lost",
    Sound(*tune("A4 F4 D4", 0.22, BRONZE, 0.5, 3), Note(277, 0.8, REED, 2, 0.72, 0.03)),
    film=films.lost,
    gesture=(-25, -15, -25),
    weight=10,
)
