"""Which doubts spoil a roll, whatever the weights: the networks' answers are given."""

from types import SimpleNamespace

import numpy as np
import pytest

from firmware.camera.finder import Spot
from firmware.camera.reading import Eye, line_for

FIVE = [0.001, 0.001, 0.001, 0.001, 0.001, 0.994, 0.001]
TWO = [0.001, 0.001, 0.994, 0.001, 0.001, 0.001, 0.001]
ANY_FACE = [0.1, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15]
NO_DIE = [0.94, 0.01, 0.01, 0.01, 0.01, 0.01, 0.01]
GRAIN = np.random.default_rng(1).integers(256, size=(480, 640, 3), dtype=np.uint8)  # in focus


def line_from(answers):
    eye = Eye(
        SimpleNamespace(find=lambda levels: list(answers)),
        SimpleNamespace(chances=lambda levels, spot: np.array(answers[spot])),
    )
    return line_for(eye.read(GRAIN))


@pytest.mark.parametrize(
    ("spot", "chances", "line"),
    [
        pytest.param(Spot(300, 200, 31, 0.85), ANY_FACE, "UNSURE", id="a dim die"),
        pytest.param(Spot(300, 200, 54, 0.9), ANY_FACE, "ROLL 5", id="a shoe"),
        pytest.param(Spot(300, 200, 31, 0.85), NO_DIE, "ROLL 5", id="a token"),
        pytest.param(Spot(300, 200, 31, 1), NO_DIE, "UNSURE", id="the networks disagree"),
        pytest.param(Spot(300, 200, 20, 1), ANY_FACE, "UNSURE", id="a dim die farther off"),
        pytest.param(Spot(300, 200, 54, 1), TWO, "ROLL 2 5", id="a larger die"),
        pytest.param(Spot(300, 200, 31, 0.3), TWO, "ROLL 2 5", id="a die the table's colour"),
        pytest.param(Spot(5, 200, 31, 0.85), TWO, "UNSURE", id="a die cut by the border"),
        pytest.param(Spot(5, 200, 60, 0.85), NO_DIE, "ROLL 5", id="a shoe cut by the border"),
    ],
)
def test_a_second_thing(spot, chances, line):
    assert line_from({Spot(100, 100, 30): FIVE, spot: chances}) == line


@pytest.mark.parametrize(("edge", "line"), [(12, "UNSURE"), (15, "ROLL 5")])
def test_a_tiny_die_may_not_be_the_whole_roll(edge, line):
    assert line_from({Spot(100, 100, edge): FIVE}) == line
