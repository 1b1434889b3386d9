"""The words for counts, and for the moves that answer no question, such as setting a count."""

from core.game import Event
from core.position import Position
from core.spooky.box import GRIMOIRE
from core.spooky.state import House, State
from firmware.games.spooky.cards import card_icons
from firmware.games.spooky.mending import _, ngettext
from firmware.play import ICONS, N_, Line, seat, seat_name

ASIDES = ("fix", "sit out", "come back", "join")

# For the eye, and for the ear: in the past, and as news.
_PAST = {
    "sit out": (N_("{who} left"), N_("{who} left the table")),
    "come back": (N_("{who} came back"), N_("{who} came back")),
    "join": (N_("{who} joined"), N_("{who} joined the game")),
}
_NEWS = {
    "sit out": (N_("{who} sits out"), N_("{who} sits out. Their cards stay on the table.")),
    "come back": (N_("{who} is back"), N_("{who} is back in the game.")),
    "join": (
        N_("{who} Take a house, {reroll}"),
        N_("Welcome, {who}! Take a house, and a reroll token, face up."),
    ),
}


def name_move(step: Position[State]) -> Line:
    event = step.events[0]
    return about(event.player, *_PAST[event.kind]) if event.kind in _PAST else aside(event)


def aside(event: Event) -> Line:
    """The news of a move that answers no question."""
    if event.kind in _NEWS:
        return about(event.player, *_NEWS[event.kind])
    *where, number = event.numbers
    if event.what == "player":
        return about(number, N_("turn set to {who}"), N_("the turn was given to {who}"))
    if not where or event.what == "town":
        return count_of(event.what, number, *where)
    count = count_of(event.what, number, *where[1:])
    return Line(f"{seat(where[0])} {count.text}", f"{seat_name(where[0])}, {count.say}")


def about(player: int, text: str, said: str, **values: object) -> Line:
    """Two messages, in which a player is `who`."""
    return Line(_(text, who=seat(player), **values), _(said, who=seat_name(player), **values))


def deck_label(deck: int) -> str:
    return card_icons("grimoire") if deck == GRIMOIRE else str(deck)


def photo_label(deck: int, card: str) -> str:
    return _("{deck}: {photo}", deck=deck_label(deck), photo=card_icons(card))


# Counts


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
