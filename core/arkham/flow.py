"""What the legal moves do.

Their events are `phase` (what: the one that begins), `refill`, `token` (player, what: its
kind, numbers: the doom that it put on the sheet) and `outcome` (what: won or lost).
"""

from core.arkham import codex, luck
from core.arkham.box import NOBODY, Kit
from core.arkham.skill import SKILL_OF, SkillTest
from core.arkham.state import ACTIONS_EACH, OUT, PHASES, STAND, Draw, Seat, State
from core.game import Event, Move


def play(kit: Kit, state: State, move: Move) -> State:
    if state.reached:
        return _read_codex(kit, state)
    if state.offers and state.round:
        state = state._replace(offers=())
    match move.split():
        case ["next"]:
            return _next(state)
        case ["end", "turn"] if state.pauses:
            return resume(state)
        case ["end", "turn"]:
            return end_turn(state.with_seat(state.player, done=True))
        case ["end", "mythos"]:
            return state._replace(closing=True)
        case ["end", "setup"]:
            return begin(state._replace(round=1), "action")
        case ["end", phase]:
            return _end_phase(kit, state, phase)
        case ["turn", player]:
            return state._replace(player=int(player))
        case ["act", action]:
            return _act(kit, state, action)
        case ["token", kind]:
            return _draw(kit, state, kind)
        case ["investigator", player, id]:
            return seat_investigator(state, int(player), id)
        case words:
            assert state.test
            return _test(state, state.test, words)


def settle(kit: Kit, state: State) -> State:
    """See to what follows from any move: the end of a granted action, a loss, or a new round."""
    while state.pauses and not (state.doing or state.test or _may_act(state)):
        state = resume(state)
    if all(seat.status == OUT for seat in state.seats):
        return state._replace(outcome="lost")
    if not state.closing or state.choosing:
        return state
    if kit.edition == 1 and not state.guided:
        state = state.with_seats(engaged=False, delayed=False)
    return begin(state._replace(round=state.round + 1), "action")


def events(before: State, move: Move, after: State) -> tuple[Event, ...]:
    found = []
    if move.startswith("token ") and (draw := after.extra or after.draw):
        found += [Event("refill")] if before.cup.empty else []
        found.append(Event("token", draw.player, (draw.doom,), draw.kind))
    if after.phase != before.phase:
        found.append(Event("phase", what=after.phase))
    if after.outcome:
        found.append(Event("outcome", what=after.outcome))
    return tuple(found)


def begin(state: State, phase: str) -> State:
    state = state.with_seats(done=False, taken=(), actions=ACTIONS_EACH)
    return end_turn(state)._replace(phase=phase, draw=None, closing=False, pauses=())


def end_turn(state: State) -> State:
    return state._replace(player=0, step=0, doing="")


def resume(state: State) -> State:
    """Back from a granted action to what it interrupted, unless that turn's player is gone."""
    *earlier, (player, doing, actions) = state.pauses
    state = state.with_seat(state.player, actions=actions)
    state = state._replace(player=player, doing=doing, pauses=tuple(earlier))
    if player and not state.seat(player).playing:
        return state._replace(doing="") if earlier else end_turn(state)
    return state


def seat_investigator(state: State, player: int, id: str) -> State:
    seat = Seat(status=OUT) if id == NOBODY else Seat(id)
    return state.with_seat(player, **seat._asdict())


def _may_act(state: State) -> bool:
    seat = state.seat(state.player)
    return seat.playing and bool(seat.actions)


def _read_codex(kit: Kit, state: State) -> State:
    if kit.edition == 1:
        return state.with_threshold(state.reached, 0)
    return codex.read(kit.scenario.calls, state)


def _end_phase(kit: Kit, state: State, phase: str) -> State:
    # Brisk play does not follow the actions, one of which has stood the delayed up.
    if kit.edition > 1 and phase == "action" and not state.guided:
        state = state.with_seats(delayed=False)
    return begin(state, PHASES[PHASES.index(phase) + 1])


def _next(state: State) -> State:
    if state.extra:
        return state._replace(extra=None)
    return state._replace(doing="") if state.doing else state._replace(step=state.step + 1)


def _act(kit: Kit, state: State, action: str) -> State:
    player, seat = state.player, state.seat(state.player)
    sheet = kit.investigators.get(seat.investigator)
    repeatable = action == STAND or (kit.edition > 1 and sheet and action == sheet.repeats)
    state = state.with_seat(
        player,
        actions=seat.actions - 1,
        taken=seat.taken if repeatable else (*seat.taken, action),
        engaged=seat.engaged or action == "attack",
        delayed=False,
    )
    if action not in SKILL_OF:
        return state._replace(doing=action)
    test = SkillTest(0, action=action, player=player, skill=SKILL_OF[action])
    return luck.begin_test(kit, state, test)


def _draw(kit: Kit, state: State, kind: str) -> State:
    doom = kit.scenario.reckoning_doom if kind == "reckoning" else 0
    if kind == "headline":
        doom = int(not state.headlines)
        state = state._replace(headlines=max(state.headlines - 1, 0))
    state = state.with_sheet("doom", state.doom + doom)._replace(cup=state.cup.draw(kind))
    if state.extra:
        return state._replace(extra=Draw(kind, 0, doom))
    # The last token is resolved while the phase awaits its end.
    doing = kind if state.guided and state.draws_left > 1 else ""
    return state._replace(draw=Draw(kind, state.drawer, doom), step=state.step + 1, doing=doing)


def _test(state: State, test: SkillTest, words: list[str]) -> State:
    match words:
        case ["die", face]:
            return state._replace(test=test.with_face(int(face)))
        case ["reroll", face]:
            return state._replace(test=test.without_face(int(face)))
        case ["place", clues]:
            return luck.end_test(state.with_sheet("clues", state.clues + int(clues)))
        case _:
            actions = state.seat(test.player).actions + (test.action == "evade")
            return luck.end_test(state.with_seat(test.player, engaged=False, actions=actions))
