"""The codex of edition 2: what is armed at the start, and what is offered after each call.

An offer holds nothing up: the next move that answers `ask` drops it.
"""

from collections.abc import Mapping

from core.arkham.calls import CALLED, Call, opening
from core.arkham.state import Offer, State
from core.errors import IllegalMove

Calls = Mapping[str, Call]


def open_with(calls: Calls, state: State) -> State:
    first = opening(calls)
    for id in first:
        state = state.with_threshold(calls[id].track, calls[id].at, id)
    sure = first and not any(calls[id].unsure for id in first)
    return state if sure or state.round else state._replace(offers=(Offer("check"),))


def read(calls: Calls, state: State) -> State:
    """The card of the call that was reached has been read."""
    call = calls.get(state.call(state.reached))
    state = state.with_threshold(state.reached, 0)
    if call and call.discards:
        state = state.with_sheet("clues", 0)
    offers = [Offer("end")] if call and call.loses else []
    if call:
        state, later = _follow(calls, state, call)
        offers += later
    return state._replace(offers=tuple(dict.fromkeys((*(offers or [Offer("ask")]), *state.offers))))


def set_threshold(calls: Calls, state: State, track: str, count: int) -> State:
    """A number answers the call on offer, or corrects one that is being checked."""
    offer = state.offer or Offer("")
    if offer.kind == "call" and calls[offer.calls[0]].track == track:
        return _arm(calls, state, count)
    if offer.kind == "check" or count == state.threshold(track):
        return state.with_threshold(track, count, state.call(track))
    known = [id for id, call in calls.items() if (call.track, call.at) == (track, count)]
    return state.with_threshold(track, count, known[0] if len(known) == 1 else "")


def choose(state: State, id: str) -> State:
    if not (state.offer and id in state.offer.calls and state.offer.kind == "card"):
        raise IllegalMove("that call is not on offer")
    return _answered(state, Offer("call", (id,)))


def answer(calls: Calls, state: State, yes: bool) -> State:
    match state.offer, yes:
        case None, _:
            raise IllegalMove("the codex offers nothing now")
        case Offer("card"), True:
            raise IllegalMove(f"choose with call and one of {', '.join(state.offers[0].calls)}")
        case Offer("card"), False:
            return _answered(state, Offer("ask"))
        case Offer("call", (id,)), _:
            return _arm(calls, state, calls[id].at if yes else 0)
        case Offer("cup", (id,)), True:
            state = state._replace(cup=state.cup.amended(calls[id].adds, calls[id].removes))
        case Offer("end"), True:
            state = state._replace(outcome="lost")
    return _answered(state)


def _follow(calls: Calls, state: State, reached: Call) -> tuple[State, list[Offer]]:
    """A new card that only repeats an opening call on another track takes that call over."""
    repeated = {calls[id][:2] for id in opening(calls) if calls[id].track != reached.track}
    by_track: dict[str, list[str]] = {track: [] for track in CALLED}
    for id in dict.fromkeys(reached.next):
        track, at = calls[id][:2]
        if (track, at) not in repeated:
            by_track[track].append(id)
        elif state.threshold(track) == at:
            state = state.with_threshold(track, at, id)
    return state, [
        Offer("card" if len(ids) > 1 else "call", tuple(ids)) for ids in by_track.values() if ids
    ]


def _arm(calls: Calls, state: State, count: int) -> State:
    (id,) = state.offers[0].calls
    call = calls[id]
    state = state.with_threshold(call.track, count, id) if count else state
    return _answered(state, *[Offer("cup", (id,))] * bool(call.adds or call.removes))


def _answered(state: State, *then: Offer) -> State:
    return state._replace(offers=(*then, *state.offers[1:]))
