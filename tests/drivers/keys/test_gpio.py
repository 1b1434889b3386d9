import sys
import time

import pytest
from gpiozero import Device, InputDevice

from drivers.keys import pin_factories
from drivers.keys.gpio import GpioKeys
from hw.pins import KEY_PINS
from tests.fakes.gpio import FakeLgpio, FakeRpiGpio
from tests.fakes.keypad import Keypad
from tests.fakes.waiting import until


@pytest.fixture
def start(monkeypatch):
    """Open the keys, with no back end chosen yet. They note their presses in `pressed`."""
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setattr(pin_factories, "find_spec", lambda name: None)
    opened = []

    def start(*args, **kwargs):
        opened.append(keys := GpioKeys(*args, **kwargs))
        keys.pressed = []
        keys.listen(keys.pressed.append)
        return keys

    yield start
    for keys in opened:
        keys.close()
    if Device.pin_factory:
        Device.pin_factory.close()


@pytest.fixture
def pad():
    return Keypad()


def test_a_key_acts_as_it_goes_down_and_not_again_while_held(start, pad):
    keys = start(factory=pad.factory)
    pad.down("4", seconds=30)
    assert (keys.pressed, keys.held) == (["4"], ("4",))
    pad.up("4")
    assert (keys.pressed, keys.held) == (["4"], ())


def test_bounce_on_the_way_down_and_up_is_one_press(start, pad):
    keys = start(factory=pad.factory)
    for _ in range(2):
        for settled, bounced in ((pad.down, pad.up), (pad.up, pad.down)):
            for _ in range(6):
                settled("3", seconds=0.002)
                bounced("3", seconds=0.003)
            settled("3", seconds=0.03)
    assert keys.pressed == ["3", "3"]


def test_two_keys_at_once_both_count(start, pad):
    keys = start(factory=pad.factory)
    pad.down("3", seconds=0)
    pad.down("5", seconds=0)
    assert keys.pressed == ["3", "5"]


def test_the_pins_follow_the_settings_in_any_order(start):
    pins = dict(reversed((KEY_PINS | {"ok": 26}).items()))
    pad = Keypad(pins)
    keys = start(pins, pad.factory)
    pad.factory.pin(26).drive_low()
    pad.press("1")
    assert keys.pressed == ["ok", "1"]


def test_a_busy_pin_is_named_and_picked_up_when_free(start, pad):
    with InputDevice(24, pin_factory=pad.factory):
        keys = start(factory=pad.factory)
        assert "GPIO24, for key menu" in keys.fault
    keys.check()
    pad.press("1")
    assert (keys.fault, keys.pressed) == (None, ["1"])


def test_the_environment_chooses_the_back_end(start, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    keys = start()
    Device.pin_factory.pin(5).drive_low()
    assert (keys.backend, keys.pressed) == ("mock", ["1"])


def test_a_misspelt_back_end_is_a_fault(start, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "lgipo")
    assert "back end lgipo does not start" in start().fault


def test_with_no_back_end_the_fault_says_what_to_install(start, monkeypatch):
    monkeypatch.delitem(sys.modules, "lgpio", raising=False)
    assert "apt install python3-lgpio" in start().fault


@pytest.mark.parametrize(("edges", "backend"), [(True, "RPi.GPIO"), (False, "RPi.GPIO, polled")])
def test_rpi_gpio_is_the_second_choice_and_is_polled_if_need_be(start, monkeypatch, edges, backend):
    rpi = FakeRpiGpio(monkeypatch, edges)
    keys = start()
    assert (keys.fault, keys.backend) == (None, backend)
    assert rpi.pulls == dict.fromkeys(KEY_PINS.values(), rpi.gpio.PUD_UP)
    for count, pin in enumerate((13, 13, 25), 1):
        rpi.drive(pin, 0)
        until(lambda count=count: len(keys.pressed) == count)
        rpi.drive(pin, 1)
        until(lambda: not keys.held)
        time.sleep(0.03)
    assert keys.pressed == ["3", "3", "ok"]


@pytest.fixture
def lgpio(monkeypatch, tmp_path):
    for chip in (0, 4, 10):
        (tmp_path / f"gpiochip{chip}").touch()
    monkeypatch.setattr(pin_factories, "DEV", tmp_path)
    return FakeLgpio(monkeypatch, {0: "gpio-brcmstb@107d508500", 10: "pinctrl-rp1"})


def test_lgpio_comes_first_and_its_chip_is_found_by_label(start, lgpio, monkeypatch):
    FakeRpiGpio(monkeypatch)
    keys = start()
    assert (keys.fault, keys.backend, lgpio.open) == (None, "lgpio", {10})
    assert lgpio.flags == dict.fromkeys(KEY_PINS.values(), lgpio.SET_PULL_UP)
    assert lgpio.debounce == dict.fromkeys(KEY_PINS.values(), 4000)
    # The kernel's times count, however late the edges are handed over.
    for level, seconds in ((0, 1.0), (1, 1.1), (0, 1.105), (1, 1.11), (0, 1.2)):
        lgpio.drive(22, level, seconds)
    assert keys.pressed == ["6", "6"]


def test_lgpio_with_a_pin_held_by_another_program(start, lgpio):
    lgpio.busy.add(17)
    keys = start()
    assert "GPIO17, for key 4, cannot be used (GPIO busy)" in keys.fault
    lgpio.busy.clear()
    keys.check()
    lgpio.drive(5, 0, 1.0)
    assert (keys.fault, keys.pressed) == (None, ["1"])


def test_lgpio_off_a_pi_or_outside_the_group(start, lgpio, monkeypatch):
    del lgpio.labels[10]
    assert "No Raspberry Pi pin header" in start().fault
    monkeypatch.setattr(pin_factories.os, "access", lambda path, mode: False)
    assert "group gpio" in start().fault
    assert not lgpio.open
