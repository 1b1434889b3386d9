"""Moves that were made, told in the past, so that nobody takes one for an order."""

from core.game import Event
from core.position import Position
from core.spooky.box import GRIMOIRE
from core.spooky.state import State
from firmware.games.spooky.cards import card_icons, card_name
from firmware.games.spooky.mending import _
from firmware.games.spooky.mending.counts import count_of
from firmware.play import N_, Line, all_of, seat, seat_name
from firmware.ui.icons import dice_icons

# Events of the moves that answer no question.
ASIDES = ("fix", "sit out", "come back", "join")

# For the eye, and for the ear.
_MOVES = {
    "reroll": (N_("{who} rerolled"), N_("{who} chose to roll again")),
    "take": (N_("{who} took {n}"), N_("{who} took the {n}")),
    "flip": (N_("{who} flipped {n}"), N_("{who} flipped the {n}")),
    "pet": (N_("{who} took a {pet}"), N_("{who} took a pet")),
    "grimoire": (N_("{who} drew {grimoire}"), N_("{who} turned up a Grimoire card")),
    "clock": (N_("{who} moved {clock}"), N_("{who} moved the hand")),
    "stuck": (N_("{who} moved {clock}"), N_("{who} moved the hand")),
    "haunt": (N_("a haunting"), N_("a haunting")),
    "omen": (N_("an omen"), N_("an omen")),
    "sit out": (N_("{who} left"), N_("{who} left the table")),
    "come back": (N_("{who} came back"), N_("{who} came back")),
    "join": (N_("{who} joined"), N_("{who} joined the game")),
}
_COMINGS = {
    "sit out": (N_("{who} sits out"), N_("{who} sits out. Their cards stay on the table.")),
    "come back": (N_("{who} is back"), N_("{who} is back in the game.")),
    "join": (
        N_("{who} Take a house, {reroll}"),
        N_("Welcome, {who}! Take a house, and a reroll token, face up."),
    ),
}


def name_move(step: Position[State]) -> Line:
    event = step.events[0]
    match event:
        case Event("fix"):
            return aside(event)
        case Event("roll", player, dice):
            said = _("{who} rolled {dice}", who=seat_name(player), dice=all_of(dice))
            return Line(f"{seat(player)} {dice_icons(dice)}", said)
        case Event("reveal", player, (deck,), card):
            said = _("{card} showed {photo}", card=whose(player, deck), photo=card_name(card))
            return Line(f"{seat(player)} {photo_label(deck, card)}", said)
        case Event("steal", player, (victim, _ghosts)):
            return Line(
                _("{who} stole from {whom}", who=seat(player), whom=seat(victim)),
                _("{who} stole a pet from {whom}", who=seat_name(player), whom=seat_name(victim)),
            )
    return about(event.player, *_MOVES[event.kind], n=event.numbers[0] if event.numbers else 0)


def aside(event: Event) -> Line:
    """The news of a move that answers no question."""
    if event.kind in _COMINGS:
        return about(event.player, *_COMINGS[event.kind])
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


def whose(player: int, deck: int) -> str:
    if deck == GRIMOIRE:
        return _("{who}'s Grimoire card", who=seat_name(player))
    return _("{who}'s {value}", who=seat_name(player), value=deck)


def deck_label(deck: int) -> str:
    return card_icons("grimoire") if deck == GRIMOIRE else str(deck)


def photo_label(deck: int, card: str) -> str:
    return _("{deck}: {photo}", deck=deck_label(deck), photo=card_icons(card))
