import pytest

from firmware.games import GAMES
from tests.core.test_every_game import HEADERS
from tools.bench.soak import soak


@pytest.mark.parametrize("game", GAMES)
def test_no_random_input_raises(tower, game):
    """`make long-test` runs 100,000."""
    played = list(soak(tower(f"{game} {HEADERS[game][-1]}"), 1000))
    assert played.count(game) > 20
