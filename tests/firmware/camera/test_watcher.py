from dataclasses import replace

import cv2
import numpy as np
import pytest

from firmware.camera import reading
from firmware.camera.finder import Spot
from firmware.camera.pictures import RATE
from firmware.camera.reading import Eye
from firmware.camera.watcher import Watcher
from tools.camera.die import Die
from tools.camera.films import films
from tools.camera.staging import WHITE, Stage

EYE = Eye()


class Table:
    """A tray with a watcher over it, at ten pictures a second."""

    def __init__(self, **tray):
        self.stage = Stage(np.random.default_rng(4), **tray)
        self.watcher = Watcher(self.read)
        self.now, self.sent, self.readings = 0, [], 0

    def read(self, picture):
        self.readings += 1
        return EYE.read(picture)

    def play(self, pictures):
        for picture in pictures:
            self.now += 0.1
            if line := self.watcher.see(picture, self.now):
                self.sent.append(line)

    def rest(self, dice, seconds=0.8, **how):
        self.play([self.stage.picture(dice, **how) for _ in range(2)] * round(seconds * 5))

    def throw(self, faces, **how):
        dice = self.stage.throw(faces)
        self.play(self.stage.tumble(dice, 2))
        self.rest(dice, **how)
        return dice


@pytest.fixture
def table():
    table = Table()
    table.rest([])
    return table


@pytest.fixture
def lying():
    """A table that had two dice on it at power-on."""
    table = Table()
    table.dice = table.stage.throw([2, 6])
    table.rest(table.dice)
    return table


def test_one_throw_is_one_roll_however_long_it_lies(table):
    table.throw([5, 3], seconds=6)
    assert table.sent == ["ROLL 3 5"]


def test_nothing_is_sent_while_dice_tumble(table):
    table.play(table.stage.tumble(table.stage.throw([5, 3]), 8))
    assert table.sent == []


def test_dice_that_look_sharp_in_flight_are_sent_only_once_they_have_lain_still(table):
    dice = table.stage.throw([5, 3])
    table.play(table.stage.tumble(dice, 3))
    table.play([table.stage.picture([replace(die, face=1, turn=0) for die in dice])] * 2)
    table.play([table.stage.picture(dice)] * 2)
    assert table.sent == []
    table.play([table.stage.picture(dice)])
    assert table.sent == ["ROLL 3 5"]


def test_a_die_that_spins_on_its_spot_is_waited_for(table):
    lying, spinning = table.stage.throw([5, 3])
    turning = (replace(spinning, turn=step * 0.25, face=6) for step in range(15))
    table.play(table.stage.picture([lying, die]) for die in turning)
    table.rest([lying, spinning])
    assert table.sent == ["ROLL 3 5"]


def smudged(picture, x, y):
    """With a die in it that is too fast, or too strange, for the networks."""
    return cv2.circle(picture, (x, y), 25, (190, 200, 200), -1)


def test_so_is_one_that_is_only_a_blur(table):
    lying, last = Die(100, 100, 44, 5, WHITE), Die(500, 300, 44, 3, WHITE)
    table.play(smudged(table.stage.picture([lying]), x, 300) for x in range(200, 500, 30))
    table.rest([lying, last])
    assert table.sent == ["ROLL 3 5"]


def test_so_is_one_that_is_lost_from_sight_for_a_moment(table):
    lying, last = Die(100, 100, 44, 5, WHITE), Die(500, 300, 44, 3, WHITE)
    table.play(map(table.stage.picture, [[lying], [lying, replace(last, x=300)]]))
    table.play([table.stage.picture([lying])] * 2)
    table.play([table.stage.picture([lying, replace(last, x=460)])])
    table.rest([lying, last])
    assert table.sent == ["ROLL 3 5"]


@pytest.mark.parametrize("others", [[], [Die(100, 100, 44, 5, WHITE)]])
def test_a_thing_that_rolls_in_and_is_no_die_is_unsure(table, others):
    places = [*range(300, 420, 15), *[420] * 15]
    table.play(smudged(table.stage.picture(others), x, 300) for x in places)
    assert table.sent == ["UNSURE"]


def test_a_small_shadow_that_lay_there_and_leaves_is_no_throw():
    cloth = np.full((480, 640, 3), (0.5, 0.8, 0.2), np.float32)
    cloth[::16] *= 0.6
    table = Table(surface=cloth)

    def shadow(x):
        return cv2.circle(np.ones((480, 640, 3)), (x, 300), 30, (0.5,) * 3, -1)

    table.rest([], light=shadow(300))
    table.play(table.stage.picture([], light=shadow(x)) for x in range(310, 370, 10))
    table.rest([], seconds=2)
    assert table.sent == []


def test_dice_snatched_before_they_rest_are_unsure(table):
    table.play(table.stage.tumble(table.stage.throw([5, 3]), 8))
    table.rest([], seconds=2)
    assert table.sent == ["UNSURE"]


def test_a_die_hidden_while_another_rolls_is_not_left_out(table):
    first, last = Die(100, 300, 44, 5, WHITE), Die(500, 100, 44, 3, WHITE)
    table.play(table.stage.picture([first, replace(last, turn=step)]) for step in range(7))
    table.rest([first, last], seconds=2, hand=(100, 300))
    assert table.sent == ["UNSURE"]


def test_nor_is_it_a_roll_of_its_own_when_the_hand_lifts(table):
    first, last = Die(100, 300, 44, 5, WHITE), Die(500, 100, 44, 3, WHITE)
    table.play(table.stage.picture([first, replace(last, turn=step)]) for step in range(7))
    table.rest([first, last], seconds=1, hand=(100, 300))
    table.rest([first, last], seconds=2)
    assert table.sent == ["UNSURE"]
    table.throw([2, 6])
    assert table.sent == ["UNSURE", "ROLL 2 6"]


@pytest.mark.parametrize(("pictures", "sent"), [(1, []), (2, ["UNSURE"])])
def test_a_doubt_in_one_picture_alone_is_no_throw(table, pictures, sent):
    doubts = [[reading.Die(Spot(300, 240, 44), 2, 0.4)]] * pictures
    table.watcher = Watcher(lambda picture: doubts.pop() if table.now > 1.45 and doubts else [])
    table.rest([], seconds=0.4)
    table.rest([Die(300, 240, 44, 5, WHITE)], seconds=2)
    assert (table.sent, doubts) == (sent, [])


def test_a_die_shown_on_an_open_hand_is_no_throw(table):
    hand = table.stage.picture([], hand=(320, 240)) / np.float32(255)
    palm = Stage(np.random.default_rng(1), surface=hand)
    table.play([palm.picture([Die(320, 240, 36, 5, WHITE)])] * 25)
    table.rest([])
    assert table.sent == []


@pytest.mark.parametrize("seed", [1, 2])
def test_at_a_busy_table_each_roll_comes_promptly_and_nothing_else(seed):
    watcher, start = Watcher(EYE.read), 0
    for film in films(np.random.default_rng(seed), 2):
        lines = [watcher.see(each, n / RATE) for n, each in enumerate(film.pictures, start)]
        start += len(lines)
        (line,) = filter(None, lines)
        assert line.split()[1:] == sorted(map(str, film.faces))
        assert 0.1 < (lines.index(line) - film.rest) / RATE < 0.3


def test_something_small_that_never_stops_holds_up_no_roll(table):
    dice = [Die(100, 100, 44, 5, WHITE), Die(200, 130, 44, 3, WHITE)]
    for step, shown in enumerate([[]] * 20 + [dice] * 3):
        table.play([smudged(table.stage.picture(shown), 500 + step % 3 * 12, 300)])
    assert table.sent == ["ROLL 3 5"]


def test_nor_does_a_cuff_that_starts_to_fidget_at_the_border(table):
    dice = [Die(300, 100, 44, 5, WHITE), Die(400, 130, 44, 3, WHITE)]
    for step, shown in enumerate([[]] * 2 + [dice] * 3):
        table.play([smudged(table.stage.picture(shown), 10, 300 + step % 2 * 25)])
    assert table.sent == ["ROLL 3 5"]


def sleeved(picture, left, right):
    return cv2.rectangle(picture.copy(), (left, 0), (right, 300), (200, 60, 160), -1)


def test_nor_does_a_sleeve_along_the_border_right_beside_a_die(table):
    dice = [Die(70, 200, 44, 5, WHITE), Die(400, 130, 44, 3, WHITE)]
    table.play([sleeved(table.stage.picture(dice), 0, 30)] * 4)
    assert table.sent == ["ROLL 3 5"]


def test_a_die_that_lay_by_an_arm_and_is_then_taken_is_not_left_out(table):
    dice = [Die(200, 200, 44, 5, WHITE), Die(450, 130, 44, 3, WHITE)]
    table.play([sleeved(table.stage.picture(dice), 80, 172)] * 5)
    table.rest(dice[1:], 1.6)
    assert table.sent == ["UNSURE"]


def test_a_die_that_lands_by_a_mark_which_passed_for_one_is_not_that_mark_nudged(table):
    doubts = [[reading.Die(Spot(360, 240, 44), 2, 0.4)]]
    table.watcher = Watcher(lambda picture: doubts.pop() if doubts else EYE.read(picture))
    table.rest([])
    table.rest([Die(290, 240, 44, 5, WHITE)])
    assert table.sent == ["ROLL 5"]


@pytest.mark.parametrize("x", [290, 310], ids=["under it", "at its edge"])
def test_nor_is_it_a_much_smaller_mark_that_passed_for_the_same_face(table, x):
    marks = [[reading.Die(Spot(x, 240, 20), 5, 0.9)]]
    table.watcher = Watcher(lambda picture: marks.pop() if marks else EYE.read(picture))
    table.rest([])
    table.rest([Die(290, 240, 44, 5, WHITE)])
    assert table.sent == ["ROLL 5"]


def test_a_card_that_passes_for_a_die_once_one_lies_against_it_is_left_out(table):
    card = reading.Die(Spot(345, 240, 72), 6, 0.95)
    table.watcher = Watcher(lambda picture: (dice := EYE.read(picture)) and [*dice, card])
    table.rest([])
    table.rest([Die(290, 240, 44, 5, WHITE)])
    assert table.sent == ["ROLL 5"]


def test_a_large_die_among_small_ones_is_counted(table):
    small = [Die(300 + x, 240 + y, 36, 2, WHITE) for x, y in [(-56, 0), (56, 0), (0, -56), (0, 56)]]
    table.rest([Die(300, 240, 56, 1, WHITE), *small])
    assert table.sent == ["ROLL 1 2 2 2 2"]


def test_what_lay_there_before_is_no_doubt():
    table, cut = Table(), Die(8, 400, 44, 6, WHITE)
    table.rest([cut])
    table.rest([cut, Die(300, 100, 44, 5, WHITE)])
    assert table.sent == ["ROLL 5"]


def test_a_still_tray_is_read_once(table):
    table.rest([], seconds=10)
    assert (table.sent, table.readings) == ([], 1)


def test_the_same_faces_thrown_again_are_a_new_roll(table):
    table.throw([4, 4])
    table.throw([4, 4])
    assert table.sent == ["ROLL 4 4"] * 2


def test_so_they_are_on_the_very_same_spots_once_picked_up(table):
    dice = table.throw([1, 4])
    table.rest([])
    table.rest(dice)
    assert table.sent == ["ROLL 1 4"] * 2


def test_other_faces_on_the_same_spots_are_a_new_roll(lying):
    lying.rest([replace(die, face=die.face - 1) for die in lying.dice])
    assert lying.sent == ["ROLL 1 5"]


def test_dice_there_at_power_on_send_nothing(lying):
    lying.rest(lying.dice, seconds=3)
    assert lying.sent == []


def test_a_hand_passing_over_sends_nothing(lying):
    lying.play(lying.stage.picture(lying.dice, hand=(x, 200)) for x in range(0, 700, 100))
    lying.rest(lying.dice, seconds=2)
    assert lying.sent == []


@pytest.mark.parametrize("offset", [0, 75])
def test_nor_does_one_that_rests_over_a_die(lying, offset):
    lying.rest(lying.dice, seconds=8, hand=(lying.dice[0].x + offset, lying.dice[0].y))
    lying.rest(lying.dice, seconds=2)
    assert lying.sent == []


def test_nor_one_that_hid_a_die_at_power_on():
    table = Table()
    dice = table.stage.throw([3])
    table.rest(dice, hand=(dice[0].x, dice[0].y))
    table.rest(dice, seconds=2)
    table.throw([6, 1])
    assert table.sent == ["ROLL 1 6"]


def test_a_hand_that_pauses_before_it_throws(table):
    table.rest([], seconds=3, hand=(320, 200))
    table.throw([2, 3])
    assert table.sent == ["ROLL 2 3"]


def test_a_hand_that_stays_at_the_side_does_not_delay_the_roll(table):
    dice = [replace(die, x=100 + 90 * i) for i, die in enumerate(table.stage.throw([2, 3]))]
    table.rest(dice, seconds=0.4, hand=(600, 400))
    assert table.sent == ["ROLL 2 3"]
    table.rest(dice, seconds=2)
    assert table.sent == ["ROLL 2 3"]


def test_dice_picked_up_one_at_a_time_send_nothing(table):
    dice = table.throw([1, 2, 5])
    while dice:
        taken = dice.pop()
        table.rest(dice, seconds=0.2, hand=(taken.x, taken.y))
        dice = [replace(die, x=die.x + 14, turn=die.turn + 0.3) for die in dice]  # brushed
        table.rest(dice)
    assert table.sent == ["ROLL 1 2 5"]


def test_a_die_left_in_the_tray_is_no_part_of_the_next_roll(table):
    left, *thrown = table.stage.throw([6, 1, 3])
    table.rest([left])
    table.rest([left, *thrown])
    assert table.sent == ["ROLL 6", "ROLL 1 3"]


def test_a_knock_to_the_tray_is_no_roll(lying):
    lying.rest(
        [replace(die, y=die.y + (60 if lying.dice[0].y < 240 else -60)) for die in lying.dice]
    )
    assert not any(line.startswith("ROLL") for line in lying.sent)


def test_dice_that_slide_far_together_are_no_roll():
    table = Table()
    dice = [Die(120, 150, 44, 2, WHITE), Die(200, 330, 44, 6, WHITE)]
    table.rest(dice)
    table.rest([replace(die, x=die.x + 150) for die in dice], seconds=2)
    assert not any(line.startswith("ROLL") for line in table.sent)


@pytest.mark.parametrize("before", [0, 0.05, 0.4, 0.7, np.linspace(0.1, 1, 640)[:, None]])
def test_a_light_switched_on_sends_nothing_and_the_next_throw_counts(before):
    table = Table()
    dice = table.stage.throw([2, 6])
    table.rest(dice, light=before)
    table.rest(dice, seconds=2)
    assert table.sent == []
    table.throw([1, 5])
    assert table.sent == ["ROLL 1 5"]


def test_dice_moved_in_the_dark_send_nothing(lying):
    lying.rest(lying.dice, light=0.02)
    lying.rest(lying.stage.throw([1, 3]), seconds=2)
    assert lying.sent == []


def test_the_camera_may_change_its_exposure_as_the_dice_land(table):
    table.throw([2, 5], light=0.75)
    assert table.sent == ["ROLL 2 5"]


@pytest.mark.parametrize("felt", [(0.02, 0.02, 0.02), (0.9, 0.9, 0.9)])
def test_black_and_white_trays(felt):
    table = Table(felt=felt)
    table.rest([])
    table.throw([2, 5])
    assert table.sent == ["ROLL 2 5"]


def test_a_throw_that_cannot_be_read_is_unsure_once(table):
    whole, cut = table.stage.throw([2, 5])
    dice = [whole, replace(cut, x=8)]
    table.rest(dice)
    table.rest(dice, seconds=0.2, hand=(300, 300))
    table.rest(dice)
    assert table.sent == ["UNSURE"]
