"""Spooky Tower's show. A gesture stays nearer its own notch than the next, but for a win's."""

from firmware.games.spooky import _, films
from firmware.play import BRASS, BRONZE, CHIME, FLUTE, N_, NOISE, WIGGLE, Cue, Note, Sound, tune

SHIVER = (6, -6, 6, -6, 6, -6)
NOD = (15, 0, 15)
_DANCE = (45, -45, 45, -45, *WIGGLE)

_SHUTTER = Note(9000, 0.03, NOISE, 4, step=0.07), Note(5000, 0.06, NOISE, 5, step=0.1)
_WAIL = Note(420, 0.18, decay=-1, glide=1.7, wobble=0.03), Note(714, 0.3, glide=0.5, wobble=0.04)
_FANFARE = (
    *tune("G4 C5 E5", 0.13, BRASS),
    *tune("G5", 0.26, BRASS),
    *tune("E5", 0.13, BRASS),
    *tune("G5 A5 B5", 0.2, BRASS),
    *tune("E5 G5 C6", 0, BRASS, ring=0.9, decay=3),
)

OPENING = Cue(
    "opening",
    # A music box, a crack, and what gets out.
    Sound(*tune("E6 B5 G5", 0.16, CHIME, 0.35, 4), Note(7000, 0.22, NOISE, 6), *_WAIL),
    film=films.opening,
    gesture=SHIVER,
    weight=9,
)
BELL = Cue("bell", Sound.BELL, film=films.bell, weight=0)
GRIMOIRE = Cue(
    "grimoire",
    Sound(Note(3000, 0.12, NOISE, -2), *tune("D5 E5 F#5 G#5 A#5 C6", 0.05, FLUTE, 0.22, 3)),
    film=films.grimoire,
)
MIDNIGHT = Cue(
    "midnight",
    Sound(*tune("E5 C5 D5 G4", 0.18, BRONZE, 0.4, 4)),
    film=films.midnight,
    gesture=SHIVER,
    weight=2,
)
PET = Cue(
    "pet",
    Sound(*(Note(hz, 0.09, BRASS, 1, glide=1.5, step=0.15) for hz in (560, 660))),
    film=films.pet,
    gesture=NOD,
    weight=3,
)
FRAGMENT = Cue(
    "fragment",
    Sound(*tune("E6 G#6 B6 E7", 0.07, CHIME, 0.3, 4)),
    film=films.fragment,
    gesture=NOD,
    weight=3,
)
THEFT = Cue(
    "theft",
    # On tiptoe, then away.
    Sound(*tune("E4 G4 A#4", 0.13, BRASS, 0.06), Note(500, 0.2, decay=0.5, glide=3.5)),
    film=films.theft,
    gesture=(-6, -12, -18, 20),
    weight=4,
)
CAPTURE = Cue("capture", Sound(*_SHUTTER, *_WAIL), film=films.capture, gesture=SHIVER, weight=5)
CHAIN = Cue(
    "chain",
    Sound(*tune("C5 E5 G5 D5 F#5 A5 E5 G#5 B5 E6", 0.055, CHIME, 0.11)),
    film=films.chain,
    gesture=(8, -8, 16, -16, 24),
    weight=4,
)
LEADER = Cue(
    "leader",
    Sound(*tune("G4 C5", 0.1, BRASS), *tune("E5 G5", 0, BRASS, 0.3)),
    film=films.leader,
    gesture=(24, -10),
    weight=6,
)
COMEBACK = Cue(
    "comeback",
    Sound(Note(262, 0.3, BRASS, -1, glide=3), *tune("G5 C6", 0.11, BRASS)),
    film=films.comeback,
    gesture=(-24, 24),
    weight=7,
)
MATCH_POINT = Cue(
    "match point",
    Sound(*tune("E4 G4", 0.15, BRASS, 0.11), Note(466, 0.4, BRASS, wobble=0.02)),
    film=films.match_point,
    gesture=(4, -4) * 4,
    weight=8,
)
WIN = Cue("win", Sound(*_FANFARE), film=films.win, gesture=_DANCE, weight=10)
AMULET_WIN = Cue(
    "amulet win",
    Sound(*tune("C6 E6 G6", 0.2, CHIME, 0.4, 4), *_FANFARE),
    film=films.amulet_win,
    gesture=_DANCE,
    weight=10,
)

# The tower as a player: gentle is a dreamer, fair a good sport, and strong a grand old clock.
# It may boast of itself, but never mocks anybody.
_REACTIONS = {
    "gentle": {
        "lucky": (N_("Oh! Is that for me?"), N_("Hello, little ghost!"), N_("Lucky me!")),
        "unlucky": (N_("Oops! Never mind."), N_("Oh well, next time.")),
        "steals": (N_("Sorry! I will look after it."), N_("I am only borrowing it!")),
        "robbed": (N_("Take good care of it!"), N_("It will be happy with you.")),
        "wins": (N_("Did I win? You played so well!"), N_("I was lucky. Shall we play again?")),
        "loses": (N_("Hooray for you! That was fun."), N_("You beat me! I am proud of you.")),
    },
    "fair": {
        "lucky": (N_("Got you!"), N_("That is a good photo!"), N_("Just what I wanted!")),
        "unlucky": (N_("Bother!"), N_("Missed!")),
        "steals": (N_("Come here, you!"), N_("No hard feelings!")),
        "robbed": (N_("Hey! Well played."), N_("Oh no! Good move.")),
        "wins": (
            N_("Good game! You made me work for it."),
            N_("This one is mine. Your turn next!"),
        ),
        "loses": (N_("Well played! I want a rematch."), N_("You earned that. Well done!")),
    },
    "strong": {
        "lucky": (N_("Right on time."), N_("Like clockwork."), N_("Just as I planned.")),
        "unlucky": (N_("A speck of dust in my gears."), N_("Hmm. I had not planned that.")),
        "steals": (N_("With your permission."), N_("It will like my belfry.")),
        "robbed": (N_("By my bells! How clever."), N_("A bold move. I salute you.")),
        "wins": (
            N_("My hour has come. You are a worthy rival."),
            N_("I have had centuries of practice. You learn fast!"),
        ),
        "loses": (N_("Beaten! My bells ring for you."), N_("Masterly. I bow to you.")),
    },
}


def reaction(level: str, occasion: str, cue: Cue | None = None) -> Cue:
    """With no cue to perform, it is words alone."""
    return (cue or Cue(occasion)).saying(*map(_, _REACTIONS[level][occasion]))
