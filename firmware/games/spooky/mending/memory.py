"""Photos that the box data did not expect, remembered for later games."""

from collections import Counter
from typing import NamedTuple

from core.header import Header
from core.position import Position
from core.spooky.box import DECK_KEYS, Box, Card, read_card
from core.spooky.state import State, without
from firmware.games.spooky.cards import rules_of
from firmware.games.spooky.mending import _
from firmware.play import Line, Option, Table

Cards = tuple[Card, ...]


class Amendment(NamedTuple):
    """It holds only for the very list that it amends, so it lapses if the owner edits that."""

    key: str
    was: Cards
    now: Cards

    def __str__(self) -> str:
        return ":".join((self.key, ",".join(self.was), ",".join(self.now)))

    @classmethod
    def read(cls, text: str) -> "Amendment":
        key, *lists = text.split(":")
        was, now = (tuple(map(read_card, cards.split(","))) for cards in lists)
        if len(was) != len(now):
            raise ValueError(text)
        return cls(key, was, now)


PHOTOS: Option[tuple[Amendment, ...]] = Option(
    "photos",
    (),
    lambda text: tuple(map(Amendment.read, text.split())),
    lambda amendments: " ".join(map(str, amendments)),
)


def adapt(table: Table[State], header: Header) -> Header:
    if not table.preference(PHOTOS):
        return header
    box, keys = Box.of(header), dict(header.keys)
    for deck, key in enumerate(DECK_KEYS):
        if (cards := _remembered(table, box, deck)) != box.decks[deck]:
            keys[key] = ",".join(cards)
    return Header(header.game, keys)


def is_new(table: Table[State], position: Position[State], card: Card) -> bool:
    """Whether the card that awaits its report would be one more than the tower knows of."""
    unseen = _unseen(table, position)
    return bool(unseen) and card not in unseen


def remember(table: Table[State], position: Position[State], card: Card) -> None:
    """The deck keeps its size: it loses one of the commonest cards that have not been seen."""
    deck = position.state.flipped[0]
    cards = _remembered(table, rules_of(position).box, deck)
    ((ousted, _count),) = _unseen(table, position).most_common(1)
    amendment = Amendment(DECK_KEYS[deck], cards, tuple(sorted((*without(cards, ousted), card))))
    table.prefer(PHOTOS, (*table.preference(PHOTOS), amendment), undoable=True)
    table.announce(Line(_("I will remember"), _("I will remember that card.")))


def forget(table: Table[State]) -> None:
    table.prefer(PHOTOS, PHOTOS.default, undoable=True)
    table.announce(Line(_("Photos forgotten"), _("I have forgotten the photos that you told me.")))


def _remembered(table: Table[State], box: Box, deck: int) -> Cards:
    cards = box.decks[deck]
    for amendment in table.preference(PHOTOS):
        if (amendment.key, amendment.was) == (DECK_KEYS[deck], cards):
            cards = amendment.now
    return cards


def _unseen(table: Table[State], position: Position[State]) -> Counter[Card]:
    """Of the deck that awaits a report, as it is remembered."""
    deck = position.state.flipped[0]
    events = (step.events[0] for step in position.backwards())
    seen = Counter(e.what for e in events if e.kind == "reveal" and e.numbers == (deck,))
    return Counter(_remembered(table, rules_of(position).box, deck)) - seen
