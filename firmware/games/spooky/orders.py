"""What to do with the cardboard: on the display, in full, and in brief.

`mine` is for the tower's own seat, which asks the table to move its pieces. What is said starts
small, so that a name can go before it.
"""

from collections.abc import Sequence

from core.game import Event
from firmware.games.spooky import _, ngettext
from firmware.play import N_, Line, all_of, seat, seat_name
from firmware.ui.words import capital

_LOST = {
    "pet": N_("there is no pet to take"),
    "grimoire": N_("the Grimoire is empty"),
    "amulet": N_("there is no fragment left"),
    "take-low": N_("there is no small card to take"),
    "take-any": N_("there is no card to take"),
    "flip-low": N_("there is no small card to flip"),
    "flip-high": N_("there is no big card to flip"),
}


def _plain(say: str, brief: str) -> Line:
    """The display shows the brief words."""
    return Line(capital(brief), say, brief)


def reroll(mine: bool) -> Line:
    if mine:
        return _plain(_("I roll again: turn my token over"), _("I roll again"))
    return Line(_("Turn your token over"), _("turn your reroll token over"), "")


def stuck() -> Line:
    return _plain(_("there is no card to take or flip"), _("no card fits"))


def take(values: Sequence[int], mine: bool) -> Line:
    count = len(values)
    if mine:
        cards = all_of([*map(_one, values)])
        say = ngettext(
            "I take {cards}: give me one", "I take {cards}: give me them", count, cards=cards
        )
        return _plain(say, _("I take {cards}", cards=cards))
    cards = all_of([_("the {value}", value=value) for value in values])
    say = ngettext(
        "take {cards}, and lay it left of your house",
        "take {cards}, and lay them left of your house",
        count,
        cards=cards,
    )
    return _plain(say, _("take {cards}", cards=cards))


def _one(value: int) -> str:
    return _("an {value}", value=value) if value in (8, 11) else _("a {value}", value=value)


def flip(value: int, count: int, more_held: bool, mine: bool) -> Line:
    which = {"value": value}
    if mine and more_held:
        say = brief = _("flip one of my {value}s", **which)
    elif mine:
        say = ngettext(
            "I choose my {value}: flip it for me",
            "I choose my {n} cards marked {value}: flip them for me",
            count,
            **which,
        )
        brief = ngettext("flip my {value}", "flip my {value}s", count, **which)
    elif more_held:
        say = brief = _("flip one of your {value}s", **which)
    else:
        say = ngettext("flip your {value}", "flip your {n} cards marked {value}", count, **which)
        brief = _("flip your {value}s", **which) if count > 1 else say
    return _plain(say, brief)


def grimoire(mine: bool) -> Line:
    if mine:
        return _plain(_("turn up a Grimoire card for me"), _("my Grimoire card"))
    return Line(_("Draw a Grimoire card"), _("turn up a Grimoire card"), _("the Grimoire"))


def ghosts(events: Sequence[Event], mine: bool) -> Line:
    n = len(events)
    if mine:
        return _plain(
            ngettext(
                "I catch a ghost: lay it by my house", "I catch {n} ghosts: lay them by my house", n
            ),
            ngettext("a ghost for me", "{n} ghosts for me", n),
        )
    return Line(
        ngettext("Keep the ghost", "Keep {n} ghosts", n),
        ngettext("lay the ghost right of your house", "lay {n} ghosts right of your house", n),
        ngettext("one ghost", "{n} ghosts", n),
    )


def pets(events: Sequence[Event], mine: bool) -> Line:
    n = len(events)
    if mine:
        return _plain(
            ngettext(
                "I get a pet: give me one from the centre",
                "I get {n} pets: give me them from the centre",
                n,
            ),
            ngettext("a pet for me", "{n} pets for me", n),
        )
    return Line(
        ngettext("Take a pet", "Take {n} pets", n),
        ngettext("take a pet from the centre", "take {n} pets from the centre", n),
        ngettext("one pet", "{n} pets", n),
    )


def theft(victim: int, n: int, mine: bool, from_me: bool) -> Line:
    name, emblem = seat_name(victim), seat(victim)
    if mine:
        say = ngettext("I steal a pet from {who}", "I steal {n} pets from {who}", n, who=name)
        return Line(
            ngettext("I steal a pet from {who}", "I steal {n} pets from {who}", n, who=emblem), say
        )
    text = ngettext("Steal a pet from {who}", "Steal {n} pets from {who}", n, who=emblem)
    if from_me:
        return Line(text, ngettext("steal a pet from me", "steal {n} pets from me", n))
    return Line(text, ngettext("steal a pet from {who}", "steal {n} pets from {who}", n, who=name))


def clues(events: Sequence[Event], mine: bool) -> Line:
    n = len(events)
    if mine:
        return _plain(
            ngettext(
                "I find a clue: slip it under my house",
                "I find {n} clues: slip them under my house",
                n,
            ),
            ngettext("a clue for me", "{n} clues for me", n),
        )
    return Line(
        ngettext("Keep the clue", "Keep {n} clues", n),
        ngettext("keep the clue under your house", "keep {n} clues under your house", n),
        ngettext("one clue", "{n} clues", n),
    )


def park(events: Sequence[Event], mine: bool) -> Line:
    n, cost = len(events), sum(event.numbers[0] for event in events)
    paid = {"clues": ngettext("one clue", "{n} clues", cost)}
    if mine:
        return _plain(
            ngettext(
                "I pay {clues}: give me a ghost from the park",
                "I pay {clues}: give me {n} ghosts from the park",
                n,
                **paid,
            ),
            ngettext(
                "I pay {clues} for a park ghost", "I pay {clues} for {n} park ghosts", n, **paid
            ),
        )
    return Line(
        ngettext("Pay {clues}, take a park ghost", "Pay {clues}, take {n} park ghosts", n, **paid),
        ngettext(
            "put {clues} in the chest, and take a ghost from the park",
            "put {clues} in the chest, and take {n} ghosts from the park",
            n,
            **paid,
        ),
        ngettext("pay {clues} for a park ghost", "pay {clues} for {n} park ghosts", n, **paid),
    )


def fragments(events: Sequence[Event], mine: bool) -> Line:
    n = len(events)
    if mine:
        return _plain(
            ngettext(
                "I find an amulet fragment: give me one",
                "I find {n} amulet fragments: give me them",
                n,
            ),
            ngettext("a fragment for me", "{n} fragments for me", n),
        )
    return Line(
        ngettext("Take a fragment", "Take {n} fragments", n),
        ngettext("take an amulet fragment", "take {n} amulet fragments", n),
        ngettext("one fragment", "{n} fragments", n),
    )


def token(_events: Sequence[Event], mine: bool) -> Line:
    if mine:
        return _plain(_("my reroll is back: turn my token face up"), _("my token is back"))
    return Line(_("Token face up"), _("turn your reroll token face up"), _("token back"))


def replays(events: Sequence[Event], mine: bool) -> Line:
    n = len(events)
    if mine:
        say = ngettext("I play again", "I play {n} more turns", n)
    else:
        say = ngettext("you play again", "you play {n} more turns", n)
    return _plain(say, say)


def lost(effects: Sequence[str]) -> Line:
    why = all_of([_(_LOST[effect]) for effect in dict.fromkeys(effects)])
    return Line("", _("too bad, {why}", why=why), "")
