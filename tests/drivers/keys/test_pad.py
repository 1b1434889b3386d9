import logging
import os
import sys
import threading
from contextlib import ExitStack, closing

import pytest

from drivers.keys.pad import PadKeys
from tests.fakes.pads import FakeInputs
from tests.fakes.waiting import until


@pytest.fixture
def inputs(tmp_path, monkeypatch):
    return FakeInputs(tmp_path, monkeypatch)


@pytest.fixture
def listening(inputs):
    with ExitStack() as stack:

        def listening(device="auto"):
            keys = stack.enter_context(closing(PadKeys(device)))
            keys.listen((heard := []).append)
            return keys, heard

        yield listening


def all_heard(pad, heard):
    """A last key shows that those before it have been dealt with."""
    pad.type("KP5", "KP5", "KPPLUS")
    until(lambda: heard[-3:] == ["5", "5", "menu"])
    return heard[:-3]


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("KP1 KP2 KP3 KP4 KP5 KP6", "1 2 3 4 5 6"),
        ("1 2 3 4 5 6", "1 2 3 4 5 6"),
        ("END DOWN PAGEDOWN LEFT RIGHT INSERT", "1 2 3 4 6 back"),
        ("KPENTER ENTER KPPLUS KPASTERISK", "ok ok menu menu"),
        ("BACKSPACE KP0 0 KPMINUS MINUS", "back back back back back"),
        ("NUMLOCK KP4 NUMLOCK NUMLOCK KP4 NUMLOCK", "4 4"),
        ("KP7 KP8 KP9 KPDOT KPSLASH TAB A 8 EQUAL", ""),
    ],
)
def test_what_each_key_is(inputs, listening, caplog, typed, keys):
    caplog.set_level(logging.DEBUG)
    pad = inputs.plug()
    _, heard = listening()
    pad.type(*typed.split())
    assert all_heard(pad, heard) == keys.split()
    assert (pad.console, caplog.records) == ([], [])


def test_a_held_key_acts_once(inputs, listening):
    pad = inputs.plug()
    _, heard = listening()
    for value in (1, 2, 2, 2, 0):
        pad.send("KP3", value)
    assert all_heard(pad, heard) == ["3"]


def test_keys_that_a_pad_spells_with_several(inputs, listening):
    pad = inputs.plug()
    _, heard = listening()
    pad.type("KP0", "KP0", "KP0", seconds=0.008)
    for held, typed in (("LEFTALT", ["KP6", "KP1"]), ("LEFTSHIFT", ["8", "EQUAL"])):
        pad.send(held, 1)
        pad.type(*typed)
        pad.send(held, 0)
    pad.type("8")
    assert all_heard(pad, heard) == ["back", "menu", "menu"]


def test_pads_come_and_go_with_no_check(inputs, listening):
    keys, heard = listening()
    assert "No number pad is plugged in" in keys.fault
    first, second = inputs.plug("First"), inputs.plug("Second")
    until(lambda: keys.names == ["First", "Second"])
    first.press("1")
    until(lambda: heard)
    first.unplug()
    until(lambda: keys.names == ["Second"])
    assert keys.fault is None
    second.unplug()
    until(lambda: keys.fault)
    third = inputs.plug()
    until(lambda: not keys.fault)
    assert all_heard(third, heard) == ["1"]


def test_a_pad_is_taken_once_udev_hands_it_over(inputs, listening):
    pad = inputs.plug(allowed=False)
    keys, _ = listening()
    assert "--keypad" in keys.fault
    pad.allow()
    until(lambda: pad.grabbed and not keys.fault)


def test_other_devices_are_left_alone_and_opened_once(inputs, listening):
    button = inputs.plug("Power button", ["POWER"])
    keys, _ = listening()
    keys.check()
    assert (button.grabbed, button.opened, keys.names) == (False, 1, [])


def test_a_named_pad_is_the_only_one_taken(inputs, listening, tmp_path):
    keyboard, pad = inputs.plug("Keyboard"), inputs.plug()
    (link := tmp_path / "by-id").symlink_to(pad.path)
    assert listening(str(link))[0].names == ["USB pad"]
    assert not keyboard.grabbed
    assert "No number pad is at" in listening(str(tmp_path / "none"))[0].fault
    assert "has no number keys" in listening(str(inputs.plug("Mouse", []).path))[0].fault


def test_a_pad_that_another_program_holds(inputs, listening):
    (pad := inputs.plug()).busy = True
    keys, _ = listening()
    assert "Another program holds" in keys.fault
    pad.busy = False
    keys.check()
    assert keys.fault is None


def test_without_the_library_the_cure_is_named(inputs, listening, monkeypatch):
    inputs.plug()
    monkeypatch.setitem(sys.modules, "evdev", None)
    assert "python-evdev is not installed" in listening()[0].fault


def test_closing_lets_go_of_everything(inputs):
    pad, before = inputs.plug(), os.listdir("/proc/self/fd")  # noqa: PTH208
    PadKeys().close()
    assert not pad.grabbed
    assert len(os.listdir("/proc/self/fd")) <= len(before)  # noqa: PTH208
    assert "pad" not in [thread.name for thread in threading.enumerate()]
