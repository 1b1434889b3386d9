"""A stand-in for Spooky Tower's box. It is the game's state, and the one secret: the shuffle."""

from collections import Counter
from random import Random
from typing import Any

from core.clock import ClockKeeper
from core.midnight.night import Night
from core.position import Position
from core.spooky.box import GRIMOIRE, VALUES, Box, Card
from core.spooky.moves import possible_cards
from core.spooky.rules import Spooky
from core.spooky.state import State
from firmware.games.spooky.cards import card_icons, card_name
from firmware.play.keeper import Keeper
from firmware.sim.web import _, ngettext
from firmware.ui.icons import ICONS
from firmware.ui.words import creature, emblem, one_of, seat_name

View = dict[str, Any]


def dial_on(table: Keeper) -> list[str] | None:
    rules = table.position.rules if table.now.game else None
    return [ICONS[effect] for effect in rules.box.dial] if isinstance(rules, Spooky) else None


def box_on(table: Keeper) -> View | None:
    rules = table.position.rules if table.now.game else None
    # Clock keeper knows neither the piles nor whose turn it is.
    if not isinstance(rules, Spooky) or isinstance(rules, ClockKeeper):
        return None
    position: Position[State] = table.position
    box, state, legal = rules.box, position.state, position.legal
    return {
        "town": [_pile(box, state, value, f"take {value}" in legal) for value in VALUES],
        "stock": _stock(box, state),
        "houses": [_house(position, player) for player in state.seats],
        "photos": [
            *(_photo(deck, card, waits=False) for deck, card in _reported(position)),
            *(
                _photo(deck, card, waits=True)
                for deck, card in face_up(box, state, table.game.seed)
            ),
        ],
        "night": _night(state) if isinstance(state, Night) else "",
    }


def face_up(box: Box, state: State, seed: int) -> list[tuple[int, Card]]:
    """The flipped cards that await their report: the topmost that nobody has reported yet.

    So undo finds the same photo again, and a wrong answer does not set the box against the tower.
    """
    cards = []
    for deck, count in Counter(state.flipped).items():
        shuffled = list(box.decks[deck])
        Random(f"{seed} shuffle {deck}").shuffle(shuffled)
        for gone in (Counter(shuffled) - Counter(possible_cards(box, state, deck))).elements():
            shuffled.remove(gone)
        cards += [(deck, card) for card in shuffled[:count]]
    return cards


def _reported(position: Position[State]) -> list[tuple[int, Card]]:
    """Since the last roll."""
    cards: list[tuple[int, Card]] = []
    for step in position.backwards():
        if any(event.kind == "roll" for event in step.events):
            break
        cards[:0] = [(e.numbers[0], e.what) for e in step.events if e.kind == "reveal"]
    return cards


def _photo(deck: int, card: Card, waits: bool) -> View:
    back = _("Grimoire card") if deck == GRIMOIRE else _("Photo of the {value}", value=deck)
    return {
        "card": card,
        "corner": ICONS["grimoire"] if deck == GRIMOIRE else str(deck),
        "shows": card_icons(card),
        "caption": card_name(card),
        "name": _("{what}: {detail}", what=back, detail=card_name(card)),
        "waits": waits,
    }


def _pile(box: Box, state: State, value: int, offered: bool) -> View:
    left, photos = state.town[value - 1], list(dict.fromkeys(box.decks[value]))
    effects = dict.fromkeys(effect for card in photos for effect in card.split("+"))
    glows = isinstance(state, Night) and state.secrets.glow == value
    name = [
        ngettext("Building {value}: {n} card.", "Building {value}: {n} cards.", left, value=value),
        _("It may hide {photos}.", photos=one_of(list(map(card_name, photos)))),
        _("Closed by fog.") * (state.closed == value),
        _("It glows.") * glows,
    ]
    return {
        "value": value,
        "left": left,
        "hides": "".join(ICONS[effect.partition("-")[0]] for effect in effects),
        "bonus": card_icons(box.bonuses[value]) if value in box.bonuses else "",
        "offered": offered,
        "weather": "fog" if state.closed == value else "glow" if glows else "",
        "name": " ".join(filter(None, name)),
    }


def _stock(box: Box, state: State) -> list[View]:
    park = ngettext("Park: {n} ghost", "Park: {n} ghosts", state.park)
    cost = box.park[-state.park] if state.park else 0
    return [
        {
            "icon": ICONS["park"],
            "text": park,
            "note": ngettext("the next for {n} clue", "the next for {n} clues", cost) * bool(cost),
        },
        {
            "icon": ICONS["grimoire"],
            "text": ngettext("Grimoire: {n} card", "Grimoire: {n} cards", state.grimoire),
        },
        {
            "icon": ICONS["pet"],
            "text": ngettext("{n} pet is free", "{n} pets are free", state.stray_pets),
        },
    ]


def _house(position: Position[State], player: int) -> View:
    state = position.state
    house, turn = state.houses[player - 1], state.player == player and not position.over
    ghosts = ngettext("{n} ghost", "{n} ghosts", house.ghosts)
    if state.rivals:
        ghosts = _("{ghosts} of {goal}", ghosts=ghosts, goal=house.goal)
    holds = [
        ghosts,
        ngettext("{n} of them a pet", "{n} of them pets", house.pets) * bool(house.pets),
        ngettext("{n} fragment", "{n} fragments", house.amulets),
        ngettext("{n} clue", "{n} clues", house.clues),
        _("can reroll") if house.reroll else _("cannot reroll"),
    ]
    return {
        "creature": creature(player),
        "emblem": emblem(player),
        "name": seat_name(player),
        "turn": turn,
        "away": house.away,
        "won": bool(state.winner) and (state.winner == player or not state.rivals),
        "ghosts": ICONS["ghost"] * (house.ghosts - house.pets) + ICONS["pet"] * house.pets,
        "to_go": max(house.goal - house.ghosts, 0) if state.rivals else 0,
        "tokens": "".join(
            ICONS[name] * count
            for name, count in (("amulet", house.amulets), ("clue", house.clues))
        ),
        "reroll": house.reroll,
        "holds": ", ".join(filter(None, holds)),
        "cards": [
            {
                "value": value,
                "count": count,
                "offered": turn and f"flip {value}" in position.legal,
                "name": ngettext("{n} card of {value}", "{n} cards of {value}", count, value=value),
            }
            for value, count in zip(VALUES, house.cards, strict=True)
            if count
        ],
    }


def _night(night: Night) -> str:
    ghosts = ngettext("{n} ghost", "{n} ghosts", night.ghosts)
    caught = _("Together: {ghosts} of {goal}", ghosts=ghosts, goal=night.secrets.goal)
    left = ngettext("{n} round left", "{n} rounds left", night.rounds_left)
    return caught if night.outcome else f"{caught} · {left}"
