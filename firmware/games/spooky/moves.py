"""Each move in words: as a key offers it, as an order for the cardboard, and in the past.

An order has three forms: for the display, in full, and in brief. `mine` is for the tower's own
seat, which asks the table to move its pieces. What is said has no capital, so that a name can go
before it.
"""

from collections.abc import Sequence

from core.game import Event, Move
from core.spooky.box import GRIMOIRE
from firmware.games.spooky import _, ngettext
from firmware.games.spooky.cards import card_icons, card_name
from firmware.play import ICONS, N_, Choice, Line, all_of, capital, dice_icons, seat, seat_name, who

_PAST = {
    "reroll": Line(N_("{who} rerolled"), N_("{who} chose to roll again")),
    "stuck": Line(N_("{who} had no card"), N_("{who} had no card to take or flip")),
    "take": Line(N_("{who} took {n}"), N_("{who} took the {n}")),
    "flip": Line(N_("{who} flipped {n}"), N_("{who} flipped the {n}")),
    "grimoire": Line(N_("{who} drew {grimoire}"), N_("{who} turned up a Grimoire card")),
    "clock": Line(N_("{who} moved {clock}"), N_("{who} moved the hand")),
    "ghost": Line(N_("{who} caught a {ghost}"), N_("{who} caught a ghost")),
    "pet": Line(N_("{who} took a {pet}"), N_("{who} took a pet")),
    "clue": Line(N_("{who} found a {clue}"), N_("{who} found a clue")),
    "amulet": Line(N_("{who} found a {amulet}"), N_("{who} found a fragment")),
    "park": Line(N_("{who} got a park {ghost}"), N_("{who} got a ghost from the park")),
    "token": Line(N_("{who} got {reroll} back"), N_("{who} got the reroll back")),
    "replay": Line(N_("{who} won {replay}"), N_("{who} won another turn")),
}
_LOST = {
    "pet": N_("there is no pet left to take"),
    "grimoire": N_("the Grimoire is empty"),
    "amulet": N_("there is no fragment left"),
    "take-low": N_("there is no small card to take"),
    "take-any": N_("there is no card to take"),
    "flip-low": N_("there is no small card to flip"),
    "flip-high": N_("there is no big card to flip"),
}


# On a key


def choice_of(move: Move) -> Choice:
    """The key that plays a move which a player may be asked for."""
    match move.split():
        case ["take", value]:
            label, say = ICONS["take"] + value, _("take the {value}", value=value)
        case ["flip", value]:
            label, say = ICONS["flip"] + value, _("flip the {value}", value=value)
        case ["steal", victim]:
            label = ICONS["pet"] + seat(int(victim))
            say = _("steal from {player}", player=seat_name(int(victim)))
        case ["reroll"]:
            # Translators: a key: roll the dice again.
            label, say = _("Reroll"), _("roll again")
        case ["clock"]:
            label, say = ICONS["clock"], _("move the hand")
        case ["pet"]:
            label, say = ICONS["pet"], _("take a pet")
        case ["grimoire"]:
            label, say = ICONS["grimoire"], _("open the Grimoire")
        case words:
            label, say = card_icons(words[-1]), card_name(words[-1])
    return Choice(label, say, move)


def the(value: int) -> str:
    # Translators: a card, by its number, as the object of "take".
    return _("the {value}", value=value)


def one(value: int) -> str:
    # Translators: a card, by its number. English says "an 8" but "a 9".
    return _("an {value}", value=value) if value in (8, 11) else _("a {value}", value=value)


# In the past, so that nobody takes it for an order


def past(event: Event) -> Line | None:
    """None for an event that is no part of a turn, or that changed nothing."""
    player, numbers = who(event.player), event.numbers
    match event.kind:
        case "roll":
            said = _("{who} rolled {dice}", who=player.words, dice=all_of(numbers))
            return Line(f"{player.text} {dice_icons(numbers)}", said)
        case "reveal":
            deck, values = numbers[0], {"who": player.words, "photo": card_name(event.what)}
            if deck == GRIMOIRE:
                said = _("{who}'s Grimoire card showed {photo}", **values)
            else:
                said = _("{who}'s {value} showed {photo}", value=deck, **values)
            label = ICONS["grimoire"] if deck == GRIMOIRE else deck
            photo = _("{deck}: {photo}", deck=label, photo=card_icons(event.what))
            return Line(f"{player.text} {photo}", said)
        case "steal":
            victim = who(numbers[0])
            return Line(
                _("{who} stole from {whom}", who=player.text, whom=victim.text),
                _("{who} stole a pet from {whom}", who=player.words, whom=victim.words),
            )
        case kind if kind in _PAST:
            text, say, n = _PAST[kind].text, _PAST[kind].words, numbers[0] if numbers else 0
            return Line(_(text, who=player.text, n=n), _(say, who=player.words, n=n))
    return None


# As an order


def _plain(say: str, brief: str) -> Line:
    """The display shows the brief words."""
    return Line(capital(brief), say, brief)


def reroll(mine: bool) -> Line:
    if mine:
        return _plain(_("I roll again: turn my token over"), _("I roll again"))
    return Line(_("Turn your token over"), _("turn your reroll token over"), "")


def stuck() -> Line:
    # Translators: the dice allow no move.
    return _plain(_("there is no card to take or flip"), _("no card fits"))


def take(values: Sequence[int], mine: bool) -> Line:
    count = len(values)
    if mine:
        cards = all_of([*map(one, values)])
        say = ngettext(
            "I take {cards}: give me one", "I take {cards}: give me them", count, cards=cards
        )
        return _plain(say, _("I take {cards}", cards=cards))
    cards = all_of([*map(the, values)])
    say = ngettext(
        "take {cards}, and lay it left of your house",
        "take {cards}, and lay them left of your house",
        count,
        cards=cards,
    )
    return _plain(say, _("take {cards}", cards=cards))


def flip(value: int, count: int, more_held: bool, mine: bool) -> Line:
    which = {"value": value}
    if mine and more_held:
        say = ngettext("flip one of my {value}s", "flip {n} of my {value}s", count, **which)
        brief = say
    elif mine:
        say = ngettext(
            "I choose my {value}: flip it for me",
            "I choose my {n} cards marked {value}: flip them for me",
            count,
            **which,
        )
        brief = ngettext("flip my {value}", "flip my {value}s", count, **which)
    elif more_held:
        say = ngettext("flip one of your {value}s", "flip {n} of your {value}s", count, **which)
        brief = say
    else:
        say = ngettext("flip your {value}", "flip your {n} cards marked {value}", count, **which)
        brief = _("flip your {value}s", **which) if count > 1 else say
        if count == 1:
            # Translators: for the display, where it must fit one row.
            return Line(_("Flip your {value}", **which), say)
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
    if not cost:
        free = ngettext("take a ghost from the park", "take {n} ghosts from the park", n)
        return _plain(free, free)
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
    # Translators: the player has got their reroll token back.
    return Line(_("Token face up"), _("turn your reroll token face up"), _("token back"))


def replays(events: Sequence[Event], mine: bool) -> Line:
    n = len(events)
    if mine:
        say = ngettext("I play again", "I play {n} more turns", n)
    else:
        say = ngettext("you play again", "you play {n} more turns", n)
    return _plain(say, say)


def hand(notches: int, has_servo: bool) -> Line:
    if has_servo:
        said = ngettext("My hand moves on.", "My hand moves {n} notches.", notches)
        return Line(_("My hand moves on"), said, _("Tick tock."))
    say = ngettext("move the hand on one notch", "move the hand on {n} notches", notches)
    return _plain(say, ngettext("move the hand on", "move the hand on {n}", notches))


def lost(effects: Sequence[str], has_every_pet: bool, mine: bool) -> Line:
    whys = {effect: _(_LOST[effect]) for effect in effects}
    if "pet" in whys and has_every_pet:
        whys["pet"] = (
            _("I have all the pets already") if mine else _("you have all the pets already")
        )
    why = all_of(list(whys.values()))
    return _plain(_("too bad, {why}", why=why), why)
