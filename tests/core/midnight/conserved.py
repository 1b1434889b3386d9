from tests.core.spooky.conserved import conserved as in_spooky_tower


def conserved(rules, state):
    """A glowing building gives a park ghost for no clues."""
    in_spooky_tower(rules, state, park_is_paid_for=False)
    assert state.rounds_left >= 0
    assert not state.secrets.hunt or state.hunt.hideouts
