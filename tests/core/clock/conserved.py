def conserved(rules, state):
    """Every third notch holds a fragment, so the hand tells how many were given."""
    fragments = sum(house.amulets for house in state.houses)
    assert fragments <= 9
    assert fragments % 2 == state.clock // 3
    assert 0 <= state.stray_pets <= 3
