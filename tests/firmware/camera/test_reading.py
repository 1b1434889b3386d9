from dataclasses import replace

import cv2
import numpy as np
import pytest

from firmware.camera import counter, finder
from firmware.camera.reading import Eye, line_for
from tools.camera import pieces
from tools.camera.die import Die
from tools.camera.paint import floats
from tools.camera.staging import WHITE, Stage

EYE = Eye()
STAGE = Stage(np.random.default_rng(2))
LOOKS = {
    "white": WHITE,
    "black": replace(WHITE, body=WHITE.ink, ink=WHITE.body),
    "clear red": replace(WHITE, body=floats(0.1, 0.1, 0.8), ink=WHITE.body, clear=0.8),
    "marbled": replace(WHITE, body=floats(0.6, 0.3, 0.1), ink=floats(0.2, 0.8, 0.9), veining=0.6),
    "eastern": replace(WHITE, ace=1.9, red=(1, 4), ball=1.4),
    "gilded": replace(
        WHITE, body=floats(0.08, 0.08, 0.5), ink=floats(0.25, 0.65, 0.9), pip=0.17, ball=1.4
    ),
}


def read(dice):
    return line_for(EYE.read(STAGE.picture(dice)))


def spaced(count, edge, gap, **how):
    places = [(320 + (i % 4 - 1.5) * edge * gap, 150 + i // 4 * edge * gap) for i in range(count)]
    return [Die(x, y, edge, i % 6 + 1, WHITE, **how) for i, (x, y) in enumerate(places)]


@pytest.mark.parametrize("look", LOOKS)
def test_every_face_of_every_kind_of_die(look):
    assert (
        read([replace(die, look=LOOKS[look]) for die in spaced(6, 44, 2, turn=0.4)])
        == "ROLL 1 2 3 4 5 6"
    )


@pytest.mark.parametrize("edge", [20, 36, 72, 140, 300, 420])
def test_small_dice_and_large(edge):
    assert read([Die(320, 240, edge, 5, WHITE, 0.1)]) == "ROLL 5"


def test_ten_dice_pressed_together():
    assert read(spaced(10, 50, 1)) == "ROLL 1 1 2 2 3 3 4 4 5 6"


def test_dice_of_two_sizes_in_one_throw():
    assert read([Die(200, 240, 60, 3, WHITE), Die(400, 240, 30, 5, WHITE)]) == "ROLL 3 5"


def test_sides_in_view_are_not_counted():
    assert read(spaced(6, 60, 2, turn=0.6, tilt=(0, -0.6))) == "ROLL 1 2 3 4 5 6"


@pytest.mark.parametrize("two", [(0.7, 0), (0.5, 0.5)], ids=["side by side", "slanted"])
@pytest.mark.parametrize("turn", [0, 0.5, 1])
def test_a_two_with_its_pips_close_together(two, turn):
    look = replace(LOOKS["eastern"], two=two, pip=0.22, spread=0.42)
    assert read([Die(200, 240, 50, 2, look, turn), Die(400, 240, 50, 1, look)]) == "ROLL 1 2"


@pytest.mark.parametrize("faces", [(3,), (2, 5), (1, 4, 6), (2, 3, 5, 6)])
def test_a_round_tray_that_fills_the_picture_is_no_die(faces):
    bowl = cv2.circle(np.full((480, 640, 3), 0.1, np.float32), (320, 240), 235, (0.9,) * 3, -1)
    places = [(-1, -1), (1, 1), (1, -1), (-1, 1)] if faces[1:] else [(0, 0)]
    dice = [
        Die(320 + 85 * x, 240 + 85 * y, 60, face, LOOKS["black"], 0.3)
        for face, (x, y) in zip(faces, places, strict=False)
    ]
    picture = Stage(np.random.default_rng(1), surface=bowl).picture(dice)
    assert line_for(EYE.read(picture)) == " ".join(["ROLL", *map(str, faces)])


@pytest.mark.parametrize("glints", [2, 4])
def test_glints_on_the_rim_are_no_pips(glints):
    look = replace(LOOKS["gilded"], glints=glints)
    dice = [replace(die, face=1, look=look) for die in spaced(6, 40, 2, tilt=(0, -0.6))]
    assert read(dice) == "ROLL 1 1 1 1 1 1"


@pytest.mark.parametrize("size", [(640, 320), (430, 480)])
def test_a_picture_out_of_shape(size):
    picture = cv2.resize(STAGE.picture(spaced(6, 50, 2, turn=0.6)), size)
    assert line_for(EYE.read(picture)) == "ROLL 1 2 3 4 5 6"


@pytest.mark.parametrize("seed", range(5))
def test_game_pieces_beside_the_dice(seed):
    rng, table = np.random.default_rng(seed), np.full((480, 640, 3), 0.6, np.float32)
    for _ in range(6):
        pieces.piece(table[:, :480], rng)
    picture = Stage(rng, surface=table).picture(
        [Die(560, 120, 40, 2, WHITE), Die(570, 300, 40, 5, WHITE)]
    )
    assert line_for(EYE.read(picture)) == "ROLL 2 5"


def test_no_dice_and_too_many_are_unsure():
    assert read([]) == read(spaced(11, 44, 2)) == "UNSURE"


@pytest.mark.parametrize("x", [-4, 2, 12])
def test_a_die_cut_by_the_border_spoils_the_roll(x):
    assert read([Die(300, 200, 50, 2, WHITE), Die(x, 300, 50, 6, WHITE)]) == "UNSURE"


def test_a_blurred_throw_is_never_misread():
    picture = STAGE.picture(spaced(6, 30, 2, turn=0.4))
    lines = {line_for(EYE.read(cv2.GaussianBlur(picture, (0, 0), sigma))) for sigma in range(1, 7)}
    assert lines == {"ROLL 1 2 3 4 5 6", "UNSURE"}


@pytest.mark.parametrize("sigma", [4.2, 4.8])
def test_out_of_focus_a_one_shows_longest_but_is_not_the_whole_roll(sigma):
    picture = cv2.GaussianBlur(STAGE.picture(spaced(4, 40, 2, turn=0.4)), (0, 0), sigma)
    assert line_for(EYE.read(picture)) == "UNSURE"


@pytest.mark.parametrize("shape", [(1, 1), (3, 2000), (2000, 3), (47, 49)])
def test_odd_shapes(shape):
    assert EYE.read(np.zeros((*shape, 3), np.uint8)) == []


def test_the_models_fit_in_a_megabyte():
    assert finder.MODEL.stat().st_size + counter.MODEL.stat().st_size < 1_000_000
