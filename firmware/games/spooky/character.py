"""The tower as a player: gentle is a dreamer, fair a good sport, and strong a grand old clock.

It may boast of itself, but never mocks anybody.
"""

from firmware.games.spooky import _
from firmware.play import N_, Cue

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
