"""Spooky Tower's box on the browser's page.

The piles and the houses follow the game. The photos do not: each card is dealt once, by the
game's seed, and stays what it is, whatever the tower is told. So a slip can be seen, and mended.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from core.game import Move
from core.position import Position
from core.spooky.box import GRIMOIRE, VALUES, Card
from core.spooky.state import State
from firmware.games.spooky import _, ngettext
from firmware.games.spooky.cards import card_icons, card_name, rules_of
from firmware.play import ICONS, Piece, StandIn, Table, creature, one_of, seat, seat_name

# Each building's outline, and the corners of its windows.
BUILDINGS = (
    ("M20 48V34h-4l16-13 16 13h-4v14z", "30 36"),
    ("M14 48V33h-4l10-12h18v-6h5v6h1l10 12h-4v15z", "20 36 40 36"),
    ("M22 48l4-24-10-9 4-4 12 9 12-13 4 4-10 13 4 24zM28 17l-9-11 4-3 10 12z", "30 30 30 40"),
    ("M10 48V30L20 16l10 14h4l10-14 10 14v18z", "18 32 42 32 30 39"),
    ("M14 48V22L22 4l8 18v6h14l8 10v10z", "20 22 20 34 38 37"),
    ("M8 48V30l12-8v8l12-8v8l10-7V6h7v24h7v18z", "14 36 25 36 36 36 47 36"),
    ("M23 48l4-30h-4v-3h4V9l5-7 5 7v6h4v3h-4l4 30z", "30 9 30 24 30 37"),
    (
        "M6 48V30h12a14 14 0 0 1 19-13l11-9 3 4-9 9a14 14 0 0 1 4 9h12v18z",
        "12 36 30 24 30 36 48 36",
    ),
    ("M6 48v-4h4V24H5L32 8l27 16h-5v20h4v4z", "30 15 16 31 25 31 35 31 44 31"),
    ("M8 48V20L15 6l7 14v5l10-10 10 10v-5l7-14 7 14v28z", "13 22 47 22 30 25 13 35 30 36 47 35"),
    (
        "M4 48V28l6-9h12v-5L32 1l10 13v5h12l6 9v20z",
        "30 14 12 28 30 26 48 28 12 38 21 38 39 38 48 38",
    ),
    (
        "M3 48V14h4v4h4v-4h4v14h9V12l8-11 8 11v16h9V14h4v4h4v-4h4v34z",
        "30 14 7 24 53 24 30 25 7 36 20 36 40 36 53 36",
    ),
)


class Photo(NamedTuple):
    deck: int
    card: Card
    # What the tower takes it for. None while it awaits its report.
    told: Card | None = None
    # The game's length when it was told.
    move: int = 0


def photos(position: Position[State], luck: Callable[[str], Random]) -> list[Photo]:
    """Every card that has been turned over: those still to be told, then the rest, latest first."""
    steps = position.since(0)
    found: list[Photo] = []
    for deck, cards in enumerate(rules_of(position).box.decks):
        pile = list(cards)
        luck(f"shuffle {deck}").shuffle(pile)
        found += _follow(deck, pile, steps)
    return sorted(found, key=lambda photo: (bool(photo.told), -photo.move))


def _follow(deck: int, pile: list[Card], steps: list[Position[State]]) -> Iterator[Photo]:
    """A card goes where the counts say that one has gone, by a take, a flip or a correction."""
    face_up: list[Card] = []
    places, chest = [pile, face_up], pile[:]
    for step in steps:
        for event in step.events:
            if event.kind == "reveal" and event.numbers[0] == deck and face_up:
                # Cards that are flipped together may be told in any order.
                card = face_up.pop(face_up.index(event.what) if event.what in face_up else 0)
                chest.append(card)
                yield Photo(deck, card, event.what, step.length)
        counts = _counts(step.state, deck)
        places += [[] for _seat in counts[len(places) :]]
        for place, count in zip(places, counts, strict=True):
            while len(place) > count:
                chest.append(place.pop(0))
        for place, count in zip(places, counts, strict=True):
            while len(place) < count:
                place.insert(0, chest.pop() if len(chest) > 1 else chest[0])
    yield from (Photo(deck, card) for card in face_up)


def _counts(state: State, deck: int) -> list[int]:
    """In the pile, face up, and by each house."""
    if deck == GRIMOIRE:
        return [state.grimoire, state.flipped.count(deck)]
    held = (house.cards[deck - 1] for house in state.houses)
    return [state.town[deck - 1], state.flipped.count(deck), *held]


class StandInBox:
    """A game built on this box adds to `pile` and `players`, and brings a style sheet."""

    STYLES: tuple[Path, ...] = (Path(__file__).with_suffix(".css"),)

    def __init__(self, table: Table[State]) -> None:
        self.table, self.position, self.state = table, table.position, table.position.state
        self.box, self._legal = rules_of(table.position).box, table.position.legal

    def show(self) -> StandIn:
        roll = next((s for s in self.position.backwards() if s.move.startswith("roll ")), None)
        in_play = roll and self.position.ask in ("action", "reveal", "effect")
        town = Piece("town", parts=[self.pile(value) for value in VALUES])
        return StandIn(
            [
                Piece.section(_("The town"), town, Piece("stock", parts=self._stock())),
                Piece.section(_("The players"), *self.players()),
            ],
            self._tray(roll.length if roll else 0),
            [int(face) for face in roll.move.split()[1:]] if roll and in_play else (),
            [ICONS[effect] for effect in self.box.dial],
            instructs=False,
            styles=self.STYLES,
        )

    def pile(self, value: int) -> Piece:
        left, cards = self.state.town[value - 1], list(dict.fromkeys(self.box.decks[value]))
        effects = dict.fromkeys(effect for card in cards for effect in card.split("+"))
        outline, corners = BUILDINGS[value - 1]
        at = corners.split()
        windows = "".join(f"M{x} {y}h4v6h-4z" for x, y in zip(at[::2], at[1::2], strict=True))
        bonus = self.box.bonuses.get(value)
        parts = [
            Piece("value", str(value)),
            Piece("bonus", card_icons(bonus) if bonus else ""),
            Piece("building", paths=[outline, windows]),
            Piece("hides", "".join(ICONS[effect.partition("-")[0]] for effect in effects)),
            Piece("left", f"×{left}"),
        ]
        name = ngettext(
            "Building {value}: {n} card.", "Building {value}: {n} cards.", left, value=value
        )
        name += " " + _("It may hide {photos}.", photos=one_of(list(map(card_name, cards))))
        look = _card_look(value) + ("" if left else " empty")
        return Piece(look, parts=parts, name=name, move=self.if_legal(f"take {value}"))

    def players(self) -> list[Piece]:
        return [Piece("houses", parts=[self._house(player) for player in self.state.seats])]

    def if_legal(self, move: Move) -> Move | None:
        return move if move in self._legal else None

    def _tray(self, rolled_at: int) -> list[Piece]:
        """This turn's photos, and any that the tower has wrong."""
        shown = [
            photo
            for photo in photos(self.position, self.table.secret)
            if photo.told != photo.card or photo.move > rolled_at
        ]
        return list(map(self._photo, shown))

    def _photo(self, photo: Photo) -> Piece:
        deck, card, told, _move = photo
        back = _("Grimoire card") if deck == GRIMOIRE else _("Photo of the {value}", value=deck)
        name = _("{what}: {detail}", what=back, detail=card_name(card))
        look, caption, move = "photo", card_name(card), None
        if not told:
            look = "photo waits"
            move = self.if_legal(f"reveal {card}") if deck == self.state.flipped[0] else None
        elif told != card:
            look, caption = "photo slip", _("The tower has {photo}", photo=card_icons(told))
            name += ". " + _("The tower has {photo}", photo=card_name(told))
        parts = [
            Piece("value", ICONS["grimoire"] if deck == GRIMOIRE else str(deck)),
            Piece("shows", card_icons(card)),
            Piece("caption", caption),
        ]
        return Piece(look, parts=parts, name=name, move=move)

    def _stock(self) -> list[Piece]:
        state = self.state
        park = ngettext("Park: {n} ghost", "Park: {n} ghosts", state.park)
        cost = self.box.park[-state.park] if state.park else 0
        price = ngettext("the next for {n} clue", "the next for {n} clues", cost) if cost else ""
        grimoire = ngettext("Grimoire: {n} card", "Grimoire: {n} cards", state.grimoire)
        pets = ngettext("{n} pet is free", "{n} pets are free", state.stray_pets)
        return [
            Piece("park", f"{ICONS['park']} {park} ", [Piece("note", price)]),
            Piece("", f"{ICONS['grimoire']} {grimoire}", move=self.if_legal("grimoire")),
            Piece("", f"{ICONS['pet']} {pets}", move=self.if_legal("pet")),
        ]

    def _house(self, player: int) -> Piece:
        state, house = self.state, self.state.houses[player - 1]
        turn = state.player == player and not self.position.over
        look, status = ("turn", _("to play")) if turn else ("", "")
        if state.winner and (state.winner == player or not state.rivals):
            look, status = "won", _("wins")
        elif house.away:
            look, status = "away", _("sits out")
        ghosts = ngettext("{n} ghost", "{n} ghosts", house.ghosts)
        if state.rivals:
            ghosts = _("{ghosts} of {goal}", ghosts=ghosts, goal=house.goal)
        if house.pets:
            ghosts += ", " + ngettext("{n} of them a pet", "{n} of them pets", house.pets)
        caught = ICONS["ghost"] * (house.ghosts - house.pets) + ICONS["pet"] * house.pets
        slots = [Piece("slot")] * (house.goal - house.ghosts if state.rivals else 0)
        fragments = ngettext("{n} fragment", "{n} fragments", house.amulets)
        clues = ngettext("{n} clue", "{n} clues", house.clues)
        tokens = [
            Piece("", ICONS["amulet"] * house.amulets, name=fragments),
            Piece("", ICONS["clue"] * house.clues, name=clues),
            Piece(
                "token" if house.reroll else "token spent",
                ICONS["reroll"],
                name=_("can reroll") if house.reroll else _("cannot reroll"),
                move=self.if_legal("reroll") if turn else None,
            ),
        ]
        cards = [
            Piece(
                _card_look(value) + " held",
                f"{value} ×{count}" if count > 1 else str(value),
                name=ngettext("{n} card of {value}", "{n} cards of {value}", count, value=value),
                move=self.if_legal(f"flip {value}") if turn else None,
            )
            for value, count in zip(VALUES, house.cards, strict=True)
            if count
        ]
        parts = [
            Piece("who", f"{seat(player)} {seat_name(player)} ", [Piece("note", status)]),
            Piece("caught", caught, slots, ghosts, self.if_legal(f"steal {player}")),
            Piece("tokens", parts=tokens),
            Piece("cards", parts=cards),
        ]
        return Piece(f"house {creature(player)} {look}", parts=parts)


def _card_look(value: int) -> str:
    return f"card row{(value + 3) // 4}"
