"""Which doubts spoil a roll, whatever the weights: the networks' answers are given."""

from types import SimpleNamespace

import numpy as np
import pytest

from firmware.camera.finder import Spot
from firmware.camera.reading import Eye, line_for

FIVE = [0.001, 0.001, 0.001, 0.001, 0.001, 0.994, 0.001]
TWO = [0.001, 0.001, 0.994, 0.001, 0.001, 0.001, 0.001]
ANY_FACE = [0.1, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15]
WASHED_TWO = [0.2, 0.01, 0.75, 0.01, 0.01, 0.01, 0.01]
HALF_A_DIE = [0.52, 0.08, 0.08, 0.08, 0.08, 0.08, 0.08]
FAINT_ONE = [0.35, 0.64, 0.002, 0.002, 0.002, 0.002, 0.002]
NO_DIE = [0.94, 0.01, 0.01, 0.01, 0.01, 0.01, 0.01]
GRAIN = np.random.default_rng(1).integers(256, size=(480, 640, 3), dtype=np.uint8)  # in focus


def line_from(answers, picture=GRAIN):
    eye = Eye(
        SimpleNamespace(find=lambda levels: list(answers)),
        SimpleNamespace(chances=lambda levels, spot: np.array(answers[spot])),
    )
    return line_for(eye.read(picture))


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
        pytest.param(Spot(300, 200, 31, 1), WASHED_TWO, "ROLL 2 5", id="a die in a glare"),
        pytest.param(Spot(300, 200, 54, 1), WASHED_TWO, "ROLL 2 5", id="a larger die in a glare"),
        pytest.param(Spot(300, 200, 31, 0.5), WASHED_TWO, "UNSURE", id="both networks waver"),
        pytest.param(Spot(5, 200, 31, 0.85), TWO, "UNSURE", id="a die cut by the border"),
        pytest.param(Spot(5, 200, 60, 0.85), NO_DIE, "ROLL 5", id="a shoe cut by the border"),
    ],
)
def test_a_second_thing(spot, chances, line):
    assert line_from({Spot(100, 100, 30): FIVE, spot: chances}) == line


@pytest.mark.parametrize(
    ("sure", "doubt", "line"),
    [
        (1, HALF_A_DIE, "UNSURE"),
        (2, HALF_A_DIE, "ROLL 5 5"),
        (2, ANY_FACE, "UNSURE"),
        (2, FAINT_ONE, "UNSURE"),
        (3, HALF_A_DIE, "UNSURE"),
    ],
)
def test_only_a_pair_outweighs_a_faint_doubt(sure, doubt, line):
    dice = {Spot(100 + 80 * place, 100, 30): FIVE for place in range(sure)}
    assert line_from(dice | {Spot(300, 300, 30, 0.85): doubt}) == line


def test_a_pattern_in_the_cloth_is_no_roll():
    assert line_from({Spot(100, 100, 30, 0.85): FAINT_ONE}) == "UNSURE"


@pytest.mark.parametrize(("edge", "line"), [(12, "UNSURE"), (15, "ROLL 5")])
def test_a_tiny_die_may_not_be_the_whole_roll(edge, line):
    assert line_from({Spot(100, 100, edge): FIVE}) == line


@pytest.mark.parametrize(
    ("wide", "pips", "line"),
    [(36, 200, "UNSURE"), (36, 230, "ROLL 5"), (110, 200, "ROLL 5")],
    ids=["a die with faint pips", "a plain block", "a card"],
)
def test_a_thing_that_neither_network_sees(wide, pips, line):
    picture = GRAIN // 4
    picture[200:236, 300 : 300 + wide] = 230
    picture[209:214, 309:314] = picture[222:227, 322:327] = pips
    assert line_from({Spot(100, 100, 30): FIVE}, picture) == line
