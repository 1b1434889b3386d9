"""What holds in every state of Arkham Horror."""

from core.arkham.box import OTHER
from core.arkham.calls import COUNTS
from core.arkham.state import DRAWS_EACH, HEADLINES, PHASES


def conserved(rules, state):
    assert state.cup.mix == rules.cup.mix
    assert min(state.cup.left + state.cup.drawn) >= 0
    assert state.doom in COUNTS and state.clues in COUNTS
    assert 0 <= state.headlines <= HEADLINES
    assert state.phase in PHASES if state.round else state.phase == "setup"
    assert 0 <= state.draws_left <= DRAWS_EACH * rules.players
    assert len(state.seats) == rules.players
    named = [s.investigator for s in state.seats if s.playing and s.investigator != OTHER]
    assert len(set(named)) == len(named) and not state.used.intersection(named)
    for seat in state.seats:
        assert seat.actions >= 0 and len(set(seat.taken)) == len(seat.taken)
    if state.test:
        assert len(state.test.faces) <= state.test.dice
