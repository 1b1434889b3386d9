"""The tower's deck: when each haunting can come, and what it does.

Between two rounds comes one move. `haunt X` happens at once. `omen X` announces it, and then
`haunt X` is the only move after the next round. The last of all is `haunt midnight`.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.game import Move
from core.midnight.state import Haunting, Night
from core.spooky.box import NOTCHES, Box
from core.spooky.state import added, without

MIDNIGHT = Haunting("midnight")
# Low buildings help, because a die shows them often. The ghosts hinder the high ones, their own.
LOW = range(1, 7)
HINDERED = range(7, 11)
STORMY = range(7, 13)
# Each card's chance, which its 1 to 6 targets share evenly.
WEIGHT = 60


class Kind(NamedTuple):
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


def _high_in_play(box: Box, night: Night) -> Sequence[int]:
    in_play = [value for value in HINDERED if night.hidden(value)]
    # Never none, so that the whole deck always has a card to give.
    return in_play or HINDERED


def _glowing(box: Box, night: Night) -> list[int]:
    wanted = night.park and not night.may_name
    return [value for value in LOW if night.town[value - 1] and wanted]


def _whispering(box: Box, night: Night) -> Sequence[int]:
    heard = dict(night.hunt.trail)
    # Never none, so that the whole deck always has a card to give.
    return [value for value in LOW if night.town[value - 1] and value not in heard] or LOW


def _trapped(box: Box, night: Night) -> Sequence[int]:
    # It never takes the last round.
    return _high_in_play(box, night) if night.rounds_left > 2 else ()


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
    "runaway": Kind(_pet_owners, _run_off),
    "fog": Kind(_high_in_play, lambda box, night, value: night.with_secrets(fog=value)),
    "glow": Kind(_glowing, lambda box, night, value: night.with_secrets(glow=value)),
    "whisper": Kind(_whispering, lambda box, night, value: night.with_secrets(whisper=value)),
    "trap": Kind(_trapped, lambda box, night, value: night.with_secrets(trap=value)),
    "jump": Kind(
        _can_jump, lambda box, night, _: night._replace(clock=_before_a_fragment(box, night))
    ),
    "moon": Kind(lambda box, night: _if(not all(h.reroll for h in night.houses)), _moonlight),
    "moonrise": Kind(
        lambda box, night: _if(any(h.reroll for h in night.houses)), _moonlight, announced=True
    ),
    "storm": Kind(
        lambda box, night: [v for v in STORMY if holders(night, v)], _blow_back, announced=True
    ),
    "whirl": Kind(_can_whirl, _pass_left, announced=True),
    # It never takes the last round, nor comes before anybody can have a card to flip. It lasts
    # two rounds and gives one at most, so the night still ends.
    "dare": Kind(
        lambda box, night: _if(night.rounds_left > 2 and night.secrets.round > 3),
        _settle_dare,
        announced=True,
    ),
}
_ANNOUNCED = ("storm N", "whirl", "dare", "moonrise")
SHAPES = (
    *(f"haunt {what} N" for what in ("runaway", "fog", "glow", "whisper", "trap")),
    *(f"haunt {what}" for what in ("jump", "moon", "midnight", *_ANNOUNCED)),
    *(f"omen {what}" for what in _ANNOUNCED),
)


def draws(box: Box, night: Night) -> dict[Move, int]:
    if not night.rounds_left:
        return {f"haunt {MIDNIGHT}": 1}
    if omen := night.secrets.omen:
        return {f"haunt {omen}": 1}
    secrets = night.secrets
    return _playable(box, night, secrets.deck) or _playable(box, night, secrets.whole_deck)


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
        deck = secrets.deck if _playable(box, night, secrets.deck) else secrets.whole_deck
        night = night.with_secrets(deck=without(deck, haunting.kind))
    if move.startswith("omen"):
        return night.with_secrets(lull=False, omen=haunting, ghosts_at_omen=night.ghosts)
    night = KINDS[haunting.kind].strike(box, night, haunting.target)
    return night.with_secrets(lull=False, omen=None, ghosts_at_omen=0)
