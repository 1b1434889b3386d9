"""The page's own words. Each goes in the elements whose `data-words` names it."""

from firmware.sim.web import _


def page_words() -> dict[str, str]:
    return {
        "motto": _("The clock tower that plays along"),
        "language": _("Language"),
        "sound": _("Sound"),
        "tower": _("The tower"),
        "display": _("Display"),
        "dark": _("The display is dark."),
        "hand": _("Hand"),
        "points": _("The hand is at {angle} degrees.", angle="{angle}"),
        "keys": _("Keys"),
        "key-back": _("Back"),
        "key-menu": _("Menu"),
        "key-ok": _("OK"),
        "reader": _("Die reader"),
        "voice": _("Speaker"),
        "throw": _("Throw the dice"),
        "dice": _("Dice"),
        "says": _("The tower says"),
        "photos": _("Cards turned over"),
        "welcome": _("No box? No matter."),
        "how": _(
            "Choose a game with the tower's keys. Its cards appear here: click those that light"
            " up. The tower teaches the game as you play."
        ),
        "real-box": _("Some games need their real box. For those, each step is spelt out here."),
        "plugged": _("Plugged in"),
        "unplug": _("Pull a part out in the middle of a game, and see how the tower copes."),
        "no-keys": _("The keys are unplugged, so the game waits. Plug them in again below."),
        "keyboard": _(
            "On a keyboard: 1 to 6, B for back, M for menu, Enter for OK, D for the dice."
        ),
        "gone": _("The tower is switched off. Start it again, and your game goes on."),
    }
