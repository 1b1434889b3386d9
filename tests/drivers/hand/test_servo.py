import errno
import threading
from itertools import pairwise

import pytest

from drivers import worker
from drivers.hand import motor
from drivers.hand import pwm as sysfs
from drivers.hand.dial import Servo, pulse_at
from drivers.hand.motor import ACCELERATION, TOP_SPEED
from drivers.hand.servo import ServoHand
from tests.fakes.pwm import PI_4, PI_5, PI_5_FAN, ZERO_2, FakePwm
from tests.fakes.waiting import until


@pytest.fixture
def pwm(tmp_path, monkeypatch):
    return FakePwm(tmp_path, exported=False).act_as_kernel(monkeypatch)


@pytest.fixture
def start():
    hands = []

    def start(pwm, **options):
        options.setdefault("sleep", lambda seconds: pwm.writes.append(("sleep", seconds)))
        hands.append(ServoHand(sysfs=pwm.root, **options))
        return hands[-1]

    yield start
    for hand in hands:
        hand.close()


def settle(hand):
    until(lambda: not hand.moving)


def travel(hand, pwm, degrees):
    pwm.writes.clear()
    hand.point(degrees)
    settle(hand)
    return pwm.pulses


@pytest.mark.parametrize(
    ("servo", "notches"),
    [
        (Servo(), (759, 1056, 1352, 1648, 1944, 2241)),
        (Servo(reverse=True), (2241, 1944, 1648, 1352, 1056, 759)),
        (Servo(gearing=1, travel=360), (667, 1000, 1333, 1667, 2000, 2333)),
        (Servo(2, 150, 1000, 2000), (1000, 1200, 1400, 1600, 1800, 2000)),
    ],
)
def test_notches_follow_the_gearing(servo, notches):
    assert servo.notches() == notches


def test_angles_between_notches_are_interpolated():
    notches = (700, 1000, 1400, 1600, 1900, 2300)
    assert [pulse_at(a, notches) for a in (0, 30, 75, 270, 300)] == [700, 850, 1100, 2100, 2300]


def test_it_stays_still_until_first_pointed(start, pwm):
    hand = start(pwm)
    hand.calibrate([800, 1100, 1400, 1700, 2000, 2300])
    hand.check()
    settle(hand)
    assert pwm.writes == [("export", 0)]
    assert travel(hand, pwm, 0) == [800]
    assert pwm.read("period") == 20_000_000


def test_moves_are_ramped_and_midnight_is_a_rewind(start, pwm):
    hand = start(pwm)
    travel(hand, pwm, 300)
    pulses = travel(hand, pwm, 0)
    steps = [before - after for before, after in pairwise([2241, *pulses])]
    assert pulses[-1] == 759
    assert (steps[0], max(steps)) == (ACCELERATION, TOP_SPEED)
    assert 0 < min(steps) <= steps[-1] <= 3 * ACCELERATION
    assert len(steps) * sysfs.PERIOD < 1.5


def test_no_pulses_at_rest_and_the_last_is_never_cut(start, pwm):
    hand = start(pwm)
    travel(hand, pwm, 60)
    assert pwm.writes[-3:] == [("duty_cycle", 0), ("sleep", 0.04), ("enable", 0)]
    assert travel(hand, pwm, 60) == pwm.writes == []


def test_the_first_move_leaves_time_for_the_servos_whole_travel(start, pwm):
    def held():
        last = pwm.writes.index(("duty_cycle", pwm.pulses[-1] * 1000))
        end = pwm.writes.index(("duty_cycle", 0), last)
        return sum(seconds for _, seconds in pwm.writes[last + 1 : end])

    hand = start(pwm)
    travel(hand, pwm, 300)
    assert 0.8 <= held() < 1
    travel(hand, pwm, 240)
    assert 0.3 <= held() < 0.4


def test_resting_cuts_a_gesture_short_and_otherwise_sends_nothing(start, pwm):
    periods = threading.Semaphore(50)
    hand = start(pwm, sleep=lambda seconds: periods.acquire())
    travel(hand, pwm, 60)
    hand.rest()
    assert not hand.moving
    hand.flourish((50, -50))
    until(lambda: len(pwm.pulses) > 5)
    hand.rest()
    periods.release(1000)
    settle(hand)
    assert min(pwm.pulses) == pwm.pulses[-1] == 1056 < max(pwm.pulses) < 1300


@pytest.mark.plants_a_bug
def test_a_bug_in_its_thread_is_a_fault_logged_once(start, pwm, caplog):
    hand = start(pwm)
    pwm.error = ValueError("planted")
    travel(hand, pwm, 60)
    for _ in range(3):
        hand.check()
        settle(hand)
        assert "ValueError('planted')" in hand.fault
    pwm.error = None
    hand.check()
    settle(hand)
    assert (hand.fault, pwm.pulses, len(caplog.records)) == (None, [1056], 1)


def test_a_chip_that_hangs_is_a_fault_and_holds_nothing_up(start, pwm, monkeypatch, caplog):
    monkeypatch.setattr(motor, "STALL", 0.05)
    monkeypatch.setattr(worker, "JOIN_SECONDS", 0.05)
    hand, freed = start(pwm), threading.Event()
    monkeypatch.setattr(sysfs, "write", lambda *_: freed.wait(20))
    hand.point(60)
    until(lambda: hand.check() or "hangs" in (hand.fault or ""))
    hand.close()
    assert "The hand hangs" in caplog.text
    freed.set()
    settle(hand)


def test_pointing_returns_at_once_and_a_new_angle_takes_over(start, pwm):
    periods = threading.Semaphore(50)
    hand = start(pwm, sleep=lambda seconds: periods.acquire())
    hand.point(0)
    settle(hand)
    hand.point(300)
    until(lambda: len(pwm.pulses) > 5)
    assert hand.moving and hand.angle == 300
    hand.point(0)
    periods.release(1000)
    settle(hand)
    assert max(pwm.pulses) < 1056 and pwm.pulses[-1] == 759


def test_a_flourish_goes_both_ways_within_the_limits(start, pwm):
    hand = start(pwm, servo=Servo(min_pulse=700, max_pulse=2300))
    hand.calibrate([750, 1000, 1300, 1600, 1900, 2250])
    travel(hand, pwm, 0)
    hand.flourish()
    hand.point(0)  # as the loop does after every input
    settle(hand)
    assert (min(pwm.pulses), max(pwm.pulses), pwm.pulses[-1]) == (700, 875, 750)


def test_calibrating_moves_the_hand_only_for_its_own_notch(start, pwm):
    hand = start(pwm)
    travel(hand, pwm, 60)
    hand.calibrate([700, *hand.pulses[1:]])
    settle(hand)
    assert pwm.pulses == [1056]
    hand.calibrate([700, 1060, *hand.pulses[2:]])
    settle(hand)
    assert pwm.pulses == [1056, 1060]


def test_closing_in_mid_travel_releases_the_servo(start, pwm):
    hand = start(pwm, sleep=lambda seconds: threading.Event().wait(seconds))
    hand.point(120)
    until(lambda: pwm.pulses)
    hand.close()
    assert (pwm.read("enable"), pwm.read("duty_cycle")) == (0, 0)


def test_pulses_left_by_a_crash_are_stopped_and_a_long_period_shortened(
    start, tmp_path, monkeypatch
):
    pwm = FakePwm(tmp_path).act_as_kernel(monkeypatch)
    for name, value in (("period", 10**9), ("duty_cycle", 10**8), ("enable", 1)):
        (pwm.channel / name).write_text(str(value))
    hand = start(pwm)
    assert not pwm.pulsing
    assert (travel(hand, pwm, 0), hand.fault) == ([759], None)


@pytest.mark.parametrize(
    ("devices", "pin", "channel"),
    [
        ([ZERO_2], 12, "pwmchip0/pwm0"),
        ([PI_4], 19, "pwmchip0/pwm1"),
        ([PI_5_FAN, PI_5], 12, "pwmchip2/pwm0"),
        ([PI_5, PI_5_FAN], 18, "pwmchip0/pwm2"),
    ],
)
def test_the_header_chip_is_found(start, tmp_path, monkeypatch, devices, pin, channel):
    pwm = FakePwm(tmp_path, devices, exported=False).act_as_kernel(monkeypatch)
    assert travel(start(pwm, pin=pin), pwm, 0) == [759]
    assert pwm.channel == pwm.root / channel


def test_the_fan_is_never_taken_for_the_servo(start, tmp_path, monkeypatch):
    pwm = FakePwm(tmp_path, [PI_5_FAN]).act_as_kernel(monkeypatch)
    hand = start(pwm)
    assert travel(hand, pwm, 60) == pwm.writes == []
    assert "dtoverlay=pwm,pin=12,func=4" in hand.fault


def test_it_waits_for_udev_after_the_export(start, pwm, monkeypatch):
    naps = []
    monkeypatch.setattr(sysfs.Channel, "writable", property(lambda self: len(naps) > 10))
    hand = start(pwm, sleep=naps.append)
    assert (travel(hand, pwm, 0), hand.fault) == ([759], None)


def test_a_missing_group_is_named(start, pwm):
    pwm.error = PermissionError(errno.EACCES, "Permission denied")
    assert "group gpio" in start(pwm).fault


def test_missing_at_start_it_catches_up_later(start, pwm):
    pwm.unplug()
    hand = start(pwm)
    hand.point(180)
    assert "overlay is missing" in hand.fault
    pwm.plug()
    hand.check()
    settle(hand)
    assert (hand.fault, pwm.pulses) == (None, [1648])


def test_a_hand_that_comes_back_is_pointed_again(start, pwm):
    hand = start(pwm)
    travel(hand, pwm, 120)
    pwm.unplug()
    hand.check()
    pwm.plug()
    hand.check()
    settle(hand)
    assert (hand.fault, pwm.pulses) == (None, [1352, 1352])


def test_a_failure_in_play_stands_until_the_move_is_made(start, pwm):
    hand = start(pwm)
    travel(hand, pwm, 0)
    pwm.error = OSError(errno.EBUSY, "Device or resource busy")
    travel(hand, pwm, 60)
    for _ in range(3):
        hand.check()
        assert "Device or resource busy" in hand.fault
    pwm.error = None
    hand.check()
    settle(hand)
    assert (hand.fault, pwm.pulses[-1], pwm.pulsing) == (None, 1056, False)
