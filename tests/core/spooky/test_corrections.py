"""An action that the table took, whatever the dice said."""

import pytest

from core.errors import IllegalMove
from tests.records import played

TWO = "spooky players=2"


def test_any_pile_is_taken_with_its_bonus():
    really = played(TWO, "roll 1 2, fix take 9")
    assert really.state == played(TWO, "roll 3 6, take 9").state


def test_any_value_is_flipped_whole():
    assert played(TWO, "fix cards 1 7 2, roll 1 2, fix flip 7").state.flipped == (7, 7)


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("fix take 3", "no roll awaits"),
        ("roll 1 2, fix take 13", "no 13 to take"),
        ("roll 1 2, fix flip 7", "no 7 to flip"),
        ("fix town 7 0, roll 1 2, fix take 7", "no 7 to take"),
    ],
)
def test_it_needs_a_roll_and_a_card(moves, cause):
    with pytest.raises(IllegalMove, match=cause):
        played(TWO, moves)
