"""What to do with the cardboard when the game has jumped.

Two positions are compared, which gives the pieces that must shift. Each shift is then worded as an
order. For the ear an order follows a name, so it has no capital.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from core.position import Position
from core.spooky.box import VALUES
from core.spooky.state import MOST_PLAYERS, House, State
from firmware.games.spooky.mending import _, ngettext
from firmware.games.spooky.mending.names import amount, holding, notch_name
from firmware.play import ICONS, Line, seat, seat_name

# A place is a player's number, or one of these. At home a piece lies where the set-up put it.
HOME = 0
# For a card that has been flipped, and so is a ghost, or a clue, or in the chest.
USED = -1
SEATS = range(1, MOST_PLAYERS + 1)


class Shift(NamedTuple):
    # "cards", "pets", "park", "grimoire" or "amulets".
    what: str
    source: int
    target: int
    n: int
    value: int = 0

    @property
    def player(self) -> int:
        """Who does it, or 0 for anybody."""
        return self.source if self.source in SEATS else max(self.target, 0)


def put_back(now: Position[State], left: Position[State], has_hand: bool = True) -> list[Line]:
    """Without `has_hand`, the players move the hand too."""
    old, new = left.state, now.state
    # Those who give back come first, since another may have to take the same piece.
    moved = sorted(_shifts(left, now), key=lambda shift: shift.target in SEATS)
    from_park = _park_ghosts(left, now)
    # Said after a name, an order for anybody would be taken for that player's.
    lines = [_order(shift) for shift in moved if not shift.player]
    for player in dict.fromkeys((*(shift.player for shift in moved if shift.player), *SEATS)):
        own = [_order(shift) for shift in moved if shift.player == player]
        own += _photos(_house_of(old, player), _house_of(new, player), from_park[player])
        own += _token(_house_of(old, player), _house_of(new, player))
        lines += _addressed(player, [*_seat(old, new, player), *own])
    return lines + ([_hand(new.clock, has_hand)] if old.clock != new.clock else [])


def _addressed(player: int, lines: list[Line]) -> list[Line]:
    if not lines:
        return []
    first, *rest = lines
    said = _("{who}, {order}", who=seat_name(player), order=first.say)
    others = [line._replace(runs_on=True) for line in rest]
    return [Line(f"{seat(player)} {first.text}", said), *others]


def _seat(old: State, new: State, player: int) -> Iterator[Line]:
    was, now = _house_of(old, player), _house_of(new, player)
    if player in new.seats and player not in old.seats:
        yield Line(_("Take a house"), _("take a house, and a reroll token."))
    if player in old.seats and player not in new.seats:
        yield Line(_("Put house away"), _("you are not in the game: put your house away."))
    elif now.away and not was.away:
        yield Line(_("Sit out"), _("you are sitting out."))
    elif was.away and not now.away:
        yield Line(_("Back in"), _("you are in the game again."))


def _photos(was: House, now: House, from_park: int) -> Iterator[Line]:
    """Ghosts and clues are the very cards that were flipped, so they are counted, not moved."""
    ghosts = (now.ghosts - now.pets) - (was.ghosts - was.pets) - from_park
    for what, more in (("ghosts", ghosts), ("clues", now.clues - was.clues)):
        some, total = amount(what, abs(more)), holding(now, what)
        if more > 0:
            said = _("you gain {some}, which makes {total}.", some=some, total=total)
            yield Line(_("Gain {some}", some=some), said)
        elif more:
            said = _("you lose {some}, which leaves {total}.", some=some, total=total)
            yield Line(_("Lose {some}", some=some), said)


def _token(was: House, now: House) -> Iterator[Line]:
    if now.reroll and not was.reroll:
        yield Line(_("{reroll} face up"), _("turn your reroll token face up."))
    elif was.reroll and not now.reroll:
        yield Line(_("{reroll} face down"), _("turn your reroll token face down."))


def _hand(notch: int, has_hand: bool) -> Line:
    shown, said = notch or notch_name(0), notch_name(notch)
    if has_hand:
        done = _("The hand is now at {notch}.", notch=said)
        return Line(_("{clock} at {notch}", notch=shown), done, runs_on=True)
    return Line(
        _("Turn {clock} to {notch}", notch=shown), _("Turn the hand to {notch}.", notch=said)
    )


# Which pieces shift


def _house_of(state: State, player: int) -> House:
    """Somebody who has not joined yet holds what a newcomer would."""
    return state.houses[player - 1] if player in state.seats else House()


def _shifts(left: Position[State], now: Position[State]) -> Iterator[Shift]:
    old, new = left.state, now.state
    houses = {player: (_house_of(old, player), _house_of(new, player)) for player in SEATS}
    for index, value in enumerate(VALUES):
        more = {player: b.cards[index] - a.cards[index] for player, (a, b) in houses.items()}
        yield from _even_out(
            "cards", {HOME: new.town[index] - old.town[index], **more}, USED, value
        )
    yield from _even_out("grimoire", {HOME: new.grimoire - old.grimoire}, USED)
    yield from _even_out("pets", {p: b.pets - a.pets for p, (a, b) in houses.items()}, HOME)
    yield from _even_out(
        "amulets", {p: b.amulets - a.amulets for p, (a, b) in houses.items()}, HOME
    )
    yield from _even_out("park", {HOME: new.park - old.park, **_park_ghosts(left, now)}, USED)


def _park_ghosts(left: Position[State], now: Position[State]) -> dict[int, int]:
    """How many more each player holds. A state does not say where its ghosts came from."""
    fork = now.fork(left).length
    before, after = (
        Counter(e.player for step in end.since(fork) for e in step.events if e.kind == "park")
        for end in (left, now)
    )
    return {player: after[player] - before[player] for player in SEATS}


def _even_out(what: str, more: dict[int, int], rest: int, value: int = 0) -> Iterator[Shift]:
    """From each place that has too many to one that has too few. `rest` makes up the sum."""
    wanted = {**more, rest: -sum(more.values())}
    for source, target in sorted(permutations(filter(wanted.get, wanted), 2), key=_unusual):
        if (n := min(-wanted[source], wanted[target])) > 0:
            wanted[source] += n
            wanted[target] -= n
            yield Shift(what, source, target, n, value)


def _unusual(way: tuple[int, int]) -> tuple[bool, bool]:
    """Most pieces go between a player and the middle of the table, so those ways come first."""
    return sum(place in SEATS for place in way) != 1, USED in way


# A shift, as an order


def _order(shift: Shift) -> Line:
    what, source, target, n, value = shift
    piece = str(value) if value else ICONS[what.removesuffix("s")]
    shown, said = piece if n == 1 else f"{n}×{piece}", _pieces(shift)
    if source in SEATS and target in SEATS:
        return Line(
            _("Give {pieces} to {whom}", pieces=shown, whom=seat(target)),
            _("give {pieces} to {whom}.", pieces=said, whom=seat_name(target)),
        )
    if target == HOME:
        return Line(_("Put back {pieces}", pieces=shown), _back(shift, said))
    if source == HOME and target in SEATS:
        return Line(_("Take {pieces}", pieces=shown), _take(what, said))
    if source == USED:
        return _recover(what, shown, said)
    return _use(shift, shown, said)


def _pieces(shift: Shift) -> str:
    what, source, _target, n, value = shift
    if what == "park":
        return ngettext("one park ghost", "{n} park ghosts", n)
    if what != "cards":
        return amount(what, n)
    if source == USED:
        return ngettext("the flipped {value}", "{n} flipped cards marked {value}", n, value=value)
    return ngettext("the {value}", "{n} cards marked {value}", n, value=value)


def _back(shift: Shift, pieces: str) -> str:
    match shift.what:
        case "cards":
            return ngettext(
                "put {pieces} back on its pile.",
                "put {pieces} back on their pile.",
                shift.n,
                pieces=pieces,
            )
        case "pets":
            return _("put {pieces} back in the centre.", pieces=pieces)
        case "amulets":
            return _("put {pieces} back by the tower.", pieces=pieces)
    return _("put {pieces} back on the pile, face down.", pieces=pieces)


def _take(what: str, pieces: str) -> str:
    if what == "pets":
        return _("take {pieces} from the centre.", pieces=pieces)
    return _("take {pieces}.", pieces=pieces)


def _recover(what: str, shown: str, said: str) -> Line:
    if what == "cards":
        said = _("lay {pieces} left of your house, photo down.", pieces=said)
        return Line(_("{pieces} face down again", pieces=shown), said)
    return Line(
        _("{pieces} from chest", pieces=shown), _("take {pieces} from the chest.", pieces=said)
    )


def _use(shift: Shift, shown: str, said: str) -> Line:
    if shift.what == "grimoire":
        return Line(_("Turn up {pieces}", pieces=shown), _("turn up {pieces}.", pieces=said))
    if shift.what == "cards" and shift.source in SEATS:
        return Line(_("Flip {pieces}", pieces=shown), _("flip {pieces}.", pieces=said))
    if shift.what == "cards":
        said = _("take {pieces} from the town, photo up.", pieces=said)
        return Line(_("Take and flip {pieces}", pieces=shown), said)
    return Line(_("{pieces} to chest", pieces=shown), _("put {pieces} in the chest.", pieces=said))
