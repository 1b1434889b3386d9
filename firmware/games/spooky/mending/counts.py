"""What the corrections count, and how each count is told."""

from core.spooky.state import House, State
from firmware.games.spooky.mending import _, ngettext
from firmware.play import ICONS, Line


def count_in(state: State, what: str, *where: int) -> int:
    """The number that `fix WHAT WHERE... NUMBER` sets."""
    if what == "town":
        return state.town[where[0] - 1]
    holder = state.houses[where[0] - 1] if where else state
    count = getattr(holder, "reroll" if what == "token" else what)
    return int(count[where[1] - 1] if what == "cards" else count)


def count_of(what: str, n: int, value: int = 0) -> Line:
    match what:
        case "town" | "cards":
            return Line(_("{value}: {n}", value=value, n=n), _cards(what, n, value))
        case "clock":
            return Line(f"{ICONS['clock']}{n}", _("the hand at {notch}", notch=notch_name(n)))
        case "token" if n:
            return Line(_("{reroll} ready"), _("reroll token ready"))
        case "token":
            return Line(_("{reroll} spent"), _("reroll token spent"))
        case "goal":
            return Line(_("goal {n}{ghost}", n=n), _("{n} ghosts to win", n=n))
    return Line(f"{ICONS[what.removesuffix('s')]}{n}", amount(what, n))


def amount(what: str, n: int) -> str:
    none, some = {
        "ghosts": (_("no ghost"), ngettext("one ghost", "{n} ghosts", n)),
        "pets": (_("no pet"), ngettext("one pet", "{n} pets", n)),
        "clues": (_("no clue"), ngettext("one clue", "{n} clues", n)),
        "amulets": (_("no fragment"), ngettext("one fragment", "{n} fragments", n)),
        "park": (_("an empty park"), ngettext("one park card", "{n} park cards", n)),
        "grimoire": (
            _("an empty Grimoire"),
            ngettext("one Grimoire card", "{n} Grimoire cards", n),
        ),
    }[what]
    return str(some if n else none)


def holding(house: House, what: str) -> str:
    held = amount(what, getattr(house, what))
    return _("{ghosts}, counting pets", ghosts=held) if what == "ghosts" and house.pets else held


def notch_name(notch: int) -> str:
    return _("notch {n}", n=notch) if notch else _("midnight")


def _cards(what: str, n: int, value: int) -> str:
    if what == "town":
        some = ngettext("pile {value} has one card", "pile {value} has {n} cards", n, value=value)
        return some if n else _("pile {value} is empty", value=value)
    some = ngettext("one card marked {value}", "{n} cards marked {value}", n, value=value)
    return some if n else _("no card marked {value}", value=value)
