"""The tower's deck: when each haunting can come, and what it does.

Between two rounds comes one move. `haunt X` happens at once. `omen X` announces it, and then
`haunt X` is the only move after the next round. The last of all is `haunt midnight`.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.game import Move
from core.midnight.night import Haunting, Night
from core.spooky.box import NOTCHES, Box
from core.spooky.state import added, without

MIDNIGHT = Haunting("midnight")
# Low buildings glow, because a die shows them often. The ghosts hinder the high ones, their own.
GLOWING = range(1, 7)
FOGGY = range(7, 11)
STORMY = range(7, 13)
# Each card's chance, which its 1 to 6 targets share evenly.
WEIGHT = 60


class Kind(NamedTuple):
    copies: int
    # What it could fall on now, where 0 is the whole table. With none, it stays in the deck.
    targets: Callable[[Box, Night], Sequence[int]]
    strike: Callable[[Box, Night, int], Night]
    announced: bool = False


def _if(possible: object) -> list[int]:
    return [0] if possible else []


def holders(night: Night, value: int) -> list[int]:
    return [player for player in night.seats if night.houses[player - 1].cards[value - 1]]


def _pet_owners(box: Box, night: Night) -> list[int]:
    return [player for player in night.seats if night.houses[player - 1].pets]


def _run_off(box: Box, night: Night, player: int) -> Night:
    house = night.houses[player - 1]
    return night.with_house(player, pets=house.pets - 1, ghosts=house.ghosts - 1)


def _foggy(box: Box, night: Night) -> Sequence[int]:
    in_play = [value for value in FOGGY if night.hidden(value)]
    # Never none, so that the whole deck always has a card to give.
    return in_play or FOGGY


def _glowing(box: Box, night: Night) -> list[int]:
    return [value for value in GLOWING if night.town[value - 1] and night.park]


def _before_a_fragment(box: Box, night: Night) -> int:
    ahead = [(night.clock + step) % len(NOTCHES) for step in NOTCHES]
    return next(notch for notch in ahead if box.dial[(notch + 1) % len(NOTCHES)] == "amulet")


def _can_jump(box: Box, night: Night) -> list[int]:
    fragments_remain = night.most_amulets(night.player) > night.house.amulets
    return _if(fragments_remain and _before_a_fragment(box, night) != night.clock)


def _moonlight(box: Box, night: Night, _target: int) -> Night:
    return night._replace(houses=tuple(house._replace(reroll=True) for house in night.houses))


def _blow_back(box: Box, night: Night, value: int) -> Night:
    for player in holders(night, value):
        cards = night.houses[player - 1].cards
        night = night._replace(town=added(night.town, value, cards[value - 1]))
        night = night.with_house(player, cards=added(cards, value, -cards[value - 1]))
    return night


def _can_whirl(box: Box, night: Night) -> list[int]:
    return _if(len({night.houses[player - 1].cards for player in night.playing}) > 1)


def _pass_left(box: Box, night: Night, _target: int) -> Night:
    playing, houses = night.playing, night.houses
    for giver, taker in zip(playing, playing[1:] + playing[:1], strict=True):
        night = night.with_house(taker, cards=houses[giver - 1].cards)
    return night


def dare_met(night: Night) -> bool:
    return night.ghosts > night.secrets.ghosts_at_omen


def _settle_dare(box: Box, night: Night, _target: int) -> Night:
    return night.with_secrets(rounds=night.secrets.rounds + (1 if dare_met(night) else -1))


KINDS = {
    "runaway": Kind(2, _pet_owners, _run_off),
    "fog": Kind(2, _foggy, lambda box, night, value: night.with_secrets(fog=value)),
    "glow": Kind(2, _glowing, lambda box, night, value: night.with_secrets(glow=value)),
    "jump": Kind(
        1, _can_jump, lambda box, night, _: night._replace(clock=_before_a_fragment(box, night))
    ),
    "moon": Kind(1, lambda box, night: _if(not all(h.reroll for h in night.houses)), _moonlight),
    "storm": Kind(
        2, lambda box, night: [v for v in STORMY if holders(night, v)], _blow_back, announced=True
    ),
    "whirl": Kind(1, _can_whirl, _pass_left, announced=True),
    # It never takes the last round, nor comes before anybody can have a card to flip. It lasts
    # two rounds and gives one at most, so the night still ends.
    "dare": Kind(
        2,
        lambda box, night: _if(night.rounds_left > 2 and night.secrets.round > 3),
        _settle_dare,
        announced=True,
    ),
}
DECK = tuple(name for name, kind in KINDS.items() for _copy in range(kind.copies))
SHAPES = (
    *(f"haunt {what}" for what in ("runaway N", "fog N", "glow N", "jump", "moon", "midnight")),
    *(f"{verb} {what}" for what in ("storm N", "whirl", "dare") for verb in ("omen", "haunt")),
)


def draws(box: Box, night: Night) -> dict[Move, int]:
    if not night.rounds_left:
        return {f"haunt {MIDNIGHT}": 1}
    if omen := night.secrets.omen:
        return {f"haunt {omen}": 1}
    return _playable(box, night, night.secrets.deck) or _playable(box, night, DECK)


def _playable(box: Box, night: Night, deck: tuple[str, ...]) -> dict[Move, int]:
    chances = {}
    for name, copies in Counter(deck).items():
        kind = KINDS[name]
        if kind.announced and night.rounds_left == 1:
            continue
        targets, verb = kind.targets(box, night), "omen" if kind.announced else "haunt"
        for target in targets:
            chances[f"{verb} {Haunting(name, target)}"] = copies * WEIGHT // len(targets)
    return chances


def haunting_of(move: Move) -> Haunting:
    _verb, kind, *target = move.split()
    return Haunting(kind, *map(int, target))


def haunt(box: Box, night: Night, move: Move) -> Night:
    """Play one of the `draws`."""
    haunting, secrets = haunting_of(move), night.secrets
    if haunting == MIDNIGHT:
        return night.with_secrets(struck_midnight=True)
    if not secrets.omen:
        deck = secrets.deck if _playable(box, night, secrets.deck) else DECK
        night = night.with_secrets(deck=without(deck, haunting.kind))
    if move.startswith("omen"):
        return night.with_secrets(lull=False, omen=haunting, ghosts_at_omen=night.ghosts)
    night = KINDS[haunting.kind].strike(box, night, haunting.target)
    return night.with_secrets(lull=False, omen=None, ghosts_at_omen=0)
