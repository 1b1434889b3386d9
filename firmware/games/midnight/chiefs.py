"""The chief of each night: a name, a twist, a few lines, a sound and a picture."""

from typing import NamedTuple

from firmware.games.midnight import _, cues, films
from firmware.games.spooky.cues import SHIVER
from firmware.play import N_, Cue, Film, Line, Sound


class Character(NamedTuple):
    name: str
    # What comes before the task, and the twist for the eye and for the ear.
    enters: str
    twist_in_short: str
    twist: str
    # At the end of a night that is won, and of one that is lost.
    caught: str
    escapes: str
    sound: Sound
    film: Film

    def cue(self, name: str, weight: int) -> Cue:
        return Cue(name, self.sound, film=self.film, gesture=SHIVER, weight=weight)

    @property
    def rule(self) -> Line:
        return Line(_(self.twist_in_short), _(self.twist))


# Translators: the names are playful, and a small child should be able to say them.
CHIEFS = {
    1: Character(
        N_("Grandpa Snooze"),
        N_("Who is that snoring? Grandpa Snooze, the chief ghost, is hiding in town!"),
        N_("Asleep: 2 guesses"),
        N_("He sleeps so soundly that you get two guesses."),
        N_("Grandpa Snooze yawns: Morning already? Well found!"),
        N_("Grandpa Snooze floats away, bed and all."),
        cues.SNORE,
        films.sleeper,
    ),
    2: Character(
        N_("Captain Cinder"),
        N_("Can you smell smoke? Captain Cinder is hiding in town!"),
        N_("His own building burns {hot}{hot}"),
        N_("He is so hot that in his own building, the trail is burning."),
        N_("Captain Cinder fizzles: Blazing biscuits! You have put me out!"),
        N_("Captain Cinder goes up the chimney in a puff of smoke."),
        cues.CRACKLE,
        films.dragon,
    ),
    3: Character(
        N_("Granny Purl"),
        N_("Click, clack! Granny Purl is hiding in town, with her knitting."),
        N_("{hot} in her whole row and column"),
        N_("Her scarf is so long that her whole row and her whole column are hot."),
        N_("Granny Purl chuckles: You followed my wool, you clever things!"),
        N_("Granny Purl winds up her wool, and slips away."),
        cues.NEEDLES,
        films.knitter,
    ),
    4: Character(
        N_("Lady Shiver"),
        N_("What a chill! Lady Shiver is hiding in town."),
        N_("{cold} where she is, {hot} next door"),
        N_("Her own building is cold: the trail is only hot next door."),
        N_("Lady Shiver sighs: What a warm team! I am melting."),
        N_("Lady Shiver skates off into the night."),
        cues.ICICLES,
        films.frost,
    ),
    5: Character(
        N_("Zigzag"),
        N_("Whoosh! Zigzag, the fastest ghost of all, is hiding in town."),
        N_("At the 2nd {hot}, he moves next door"),
        N_("The second time that the trail is hot, he runs to a building next door."),
        N_("Zigzag pants: Nobody has ever caught me before!"),
        N_("Zigzag does a lap of honour, and he is gone."),
        cues.WHOOSH,
        films.runner,
    ),
    6: Character(
        N_("Baron Fibber"),
        N_("Baron Fibber swears that he is not hiding in town. So he is!"),
        N_("1 of the first 4 answers is false"),
        N_("He will fool me once: one of my first four answers will be false."),
        N_("Baron Fibber sniffs: I let you win. Well, that is a fib too."),
        N_("Baron Fibber bows, and says that he was never here."),
        cues.SNIGGER,
        films.liar,
    ),
    7: Character(
        N_("The King and Queen"),
        N_("Make way! The King and Queen of the ghosts are hiding in town."),
        N_("Two hideouts: find both"),
        N_("They hide in two different buildings, and you must find both."),
        N_("The King and Queen take off their crowns: The town is yours!"),
        N_("The King and Queen waltz away over the roofs."),
        cues.TRUMPETS,
        films.couple,
    ),
}
