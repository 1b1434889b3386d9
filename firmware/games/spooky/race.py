"""How the race stands, and how it went."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from core.game import Event
from core.position import Position
from core.spooky.state import AMULETS_TO_WIN, State
from firmware.games.spooky import _, cues, seats
from firmware.play import ICONS, QUICKEST_WIN, Cue, Feat, Line, Standing, seat, seat_name

CAPTURES = ("ghost", "pet", "steal", "park")
# So many flips or ghosts in one turn are a great chain.
CHAIN = 3
# Catching up from so many ghosts behind is a comeback.
LAG = 2


class Turn(NamedTuple):
    """All that happened in one turn."""

    player: int
    events: list[Event]

    def count(self, *kinds: str) -> int:
        return sum(event.kind in kinds for event in self.events)

    @property
    def haul(self) -> int:
        return self.count(*CAPTURES)


def board(state: State) -> list[str]:
    return [
        tally(player, state.score(player), state.goal(player), house.amulets)
        for player, house in enumerate(state.houses, 1)
        if not house.away
    ]


def tally(player: int, ghosts: int, goal: int, fragments: int) -> str:
    """A score that a child can count: a dot for each ghost still to catch."""
    caught = (ICONS["ghost"] * min(ghosts, goal)).ljust(goal, "·")
    return f"{seat(player)} {caught}{ICONS['amulet'] * fragments}"


def turns(position: Position[State]) -> Iterator[Turn]:
    """The latest first."""
    events: list[Event] = []
    for event in (event for step in position.backwards() for event in reversed(step.events)):
        if event.kind != "turn":
            events.append(event)
        elif events:
            yield from _played(events)
            events = []
    yield from _played(events)


def _played(backwards: list[Event]) -> Iterator[Turn]:
    if roll := next((event for event in backwards if event.kind == "roll"), None):
        yield Turn(roll.player, backwards[::-1])


def _biggest_catch(who: Line, ghosts: int) -> Line:
    return Line(
        _("{who} {n}{ghost} in one turn", who=who.text, n=ghosts),
        _("The biggest catch: {name}, with {n} ghosts in one turn.", name=who.words, n=ghosts),
    )


FEATS = (QUICKEST_WIN, Feat("haul", _biggest_catch, least=2))


def standings(position: Position[State], options: Mapping[str, str]) -> list[Standing]:
    state, played = position.state, list(turns(position))
    levels = seats.levels(options, state.seats)
    events = (event for step in position.backwards() for event in step.events)
    came_or_went = {event.player for event in events if event.kind in ("sit out", "join")}
    result = []
    for player in state.seats:
        own = [turn for turn in played if turn.player == player]
        if not own and player in came_or_went and player != state.winner:
            continue
        won = state.winner == player if state.rivals else bool(state.winner)
        feats = {"haul": max((turn.haul for turn in own), default=0)}
        if won and own:
            feats["turns"] = len(own)
        result.append(Standing(player, won, player in levels, feats))
    return result


def remark(before: State, now: Position[State], player: int, mine: bool) -> Cue | None:
    """What the tower notices when a player has played from one state to another."""
    state = now.state
    if now.over:
        return None
    if _to_go(state, player) == 1 < _to_go(before, player):
        return _match_point(seat_name(player), mine)
    if state.houses[player - 1].amulets == AMULETS_TO_WIN - 1 > before.houses[player - 1].amulets:
        return _last_fragment(seat_name(player), mine)
    if _lead(state, player) >= 0 > _lead(before, player) and came_from_behind(now, player):
        return _comeback(seat_name(player), mine)
    rivals_scored = any(state.score(other) for other in state.seats if other != player)
    if _lead(state, player) > 0 >= _lead(before, player) and rivals_scored:
        return _leader(seat_name(player), mine)
    return None


def chain(now: Position[State]) -> Cue | None:
    """For a turn that has just ended."""
    turn = next(turns(now), None)
    if not turn or max(turn.haul, turn.count("flip", "grimoire")) < CHAIN:
        return None
    return cues.CHAIN.saying(_("What a turn!"), _("One after another!"), _("What a chain!"))


def came_from_behind(position: Position[State], player: int) -> bool:
    """Whether the player has lagged badly since they were last level."""
    leads = (_lead(s.state, player) for s in position.backwards() if player in s.state.seats)
    behind = False
    for lead in leads:
        if lead <= -LAG or (behind and lead >= 0):
            return lead < 0
        behind = behind or lead < 0
    return False


def _to_go(state: State, player: int) -> int:
    return state.goal(player) - state.score(player)


def _lead(state: State, player: int) -> int:
    """In ghosts still to catch, so that it respects a handicap."""
    rivals = [_to_go(state, other) for other in state.playing if other != player]
    return min(rivals) - _to_go(state, player) if rivals else 0


def _match_point(name: str, mine: bool) -> Cue:
    if mine:
        return cues.MATCH_POINT.saying(_("One more ghost, and I win!"), _("I need only one more!"))
    return cues.MATCH_POINT.saying(
        _("One more ghost, {name}!", name=name),
        _("Look out, {name} needs only one more!", name=name),
        _("{name} is one ghost from winning!", name=name),
    )


def _last_fragment(name: str, mine: bool) -> Cue:
    if mine:
        return cues.MATCH_POINT.saying(
            _("One more fragment, and I win!"), _("My amulet is nearly whole!")
        )
    return cues.MATCH_POINT.saying(
        _("One more fragment, {name}!", name=name), _("The amulet is nearly whole!")
    )


def _comeback(name: str, mine: bool) -> Cue:
    if mine:
        return cues.COMEBACK.saying(_("I have caught up!"), _("Here I come!"))
    return cues.COMEBACK.saying(
        _("What a comeback, {name}!", name=name), _("{name} has caught up!", name=name)
    )


def _leader(name: str, mine: bool) -> Cue:
    if mine:
        return cues.LEADER.saying(_("I take the lead!"), _("Now I am ahead!"))
    return cues.LEADER.saying(
        _("{name} takes the lead!", name=name),
        _("{name} is ahead!", name=name),
        _("Now {name} leads!", name=name),
    )
