from operator import sub

import pytest

from drivers.keys.contact import DEBOUNCE, Contact


def presses(*milliseconds, down=False):
    """How many presses come of a switch that is closed and open for so long in turn."""
    counted, now = [], 0
    contact = Contact(down, DEBOUNCE, sub, lambda: counted.append(now))
    for turn, span in enumerate((*milliseconds, 0)):
        contact.sense(now / 1000, turn % 2 == 0)
        now += span
    return len(counted)


@pytest.mark.parametrize("gap", [1, 30, 45, 60])
def test_a_worn_switch_that_opens_within_a_press_is_one_press(gap):
    assert presses(50, gap, 50, gap, 50) == 1


@pytest.mark.parametrize("gap", [75, 120])
def test_a_quick_double_press_is_two(gap):
    assert presses(30, gap, 30) == 2


def test_bounce_on_the_way_down_and_up_is_one_press():
    press = [2, 3] * 6 + [30] + [3, 2] * 6
    assert presses(*press, 80, *press) == 2


def test_spikes_are_no_presses_and_hide_none():
    assert presses(0.2, 20, 0.2, 200, 3) == 0
    assert presses(0.2, 20, 50) == 1


def test_a_key_that_was_held_from_the_start_does_not_count_as_it_bounces_open():
    assert presses(500, 10, 10, down=True) == 0


def test_a_clock_that_is_set_back_loses_no_press():
    assert presses(50, -9000, 50) == 2


def test_a_second_look_counts_only_the_closing_that_it_was_taken_for():
    counted = []
    contact = Contact(False, DEBOUNCE, sub, lambda: counted.append(1))
    for ticks, down in ((1.0, True), (1.001, False), (1.004, True)):
        contact.sense(ticks, down)
    contact.confirm(1.0)
    assert not counted
    contact.confirm(1.004)
    contact.sense(2.0, False)
    assert counted == [1]
