"""What to do with the cardboard when the game has jumped."""

from collections.abc import Iterator

from core.position import Position
from core.spooky.state import House, State
from firmware.games.spooky.mending import _
from firmware.games.spooky.mending.counts import amount, holding, notch_name
from firmware.games.spooky.mending.orders import order
from firmware.games.spooky.mending.shifts import SEATS, house_of, park_ghosts, shifts
from firmware.play import Line, seat, seat_name


def put_back(now: Position[State], left: Position[State]) -> list[Line]:
    old, new = left.state, now.state
    # Those who give back come first, since another may have to take the same piece.
    moved = sorted(shifts(left, now), key=lambda shift: shift.target in SEATS)
    from_park = park_ghosts(left, now)
    # Said after a name, an order for anybody would be taken for that player's.
    lines = [order(shift) for shift in moved if not shift.player]
    for player in dict.fromkeys((*(shift.player for shift in moved if shift.player), *SEATS)):
        own = [order(shift) for shift in moved if shift.player == player]
        own += _photos(house_of(old, player), house_of(new, player), from_park[player])
        own += _token(house_of(old, player), house_of(new, player))
        lines += _addressed(player, [*_seat(old, new, player), *own])
    return lines + ([_hand(new.clock)] if old.clock != new.clock else [])


def _addressed(player: int, lines: list[Line]) -> list[Line]:
    if not lines:
        return []
    first, *rest = lines
    said = _("{who}, {order}", who=seat_name(player), order=first.say)
    others = [line._replace(runs_on=True) for line in rest]
    return [Line(f"{seat(player)} {first.text}", said), *others]


def _seat(old: State, new: State, player: int) -> Iterator[Line]:
    was, now = house_of(old, player), house_of(new, player)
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


def _hand(notch: int) -> Line:
    said = _("The hand is now at {notch}.", notch=notch_name(notch))
    return Line(_("{clock} at {notch}", notch=notch or notch_name(0)), said, runs_on=True)
