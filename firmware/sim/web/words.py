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
        "look": _("Look at the photo, and tell the tower what it shows."),
        "town": _("The town"),
        "players": _("The players"),
        "turn": _("to play"),
        "away": _("sits out"),
        "won": _("wins"),
        "welcome": _("No box? No matter."),
        "how": _(
            "Choose Spooky Tower or Midnight with the tower's keys. The cards appear here, and the"
            " tower teaches the game as you play."
        ),
        "real-box": _("Arkham Horror and Clock keeper go with the real box."),
        "plugged": _("Plugged in"),
        "unplug": _("Pull a part out in the middle of a game, and see how the tower copes."),
        "keyboard": _(
            "On a keyboard: 1 to 6, B for back, M for menu, Enter for OK, D for the dice."
        ),
        "gone": _("The tower is switched off. Start it again, and your game goes on."),
    }
