import sys
import threading
import time
from contextlib import closing

import pytest
from gpiozero import Device, InputDevice

from drivers import gpio_chips
from drivers.keys import gpio, pin_factories
from drivers.keys.gpio import GpioKeys
from hw.pins import KEY_PINS
from tests.fakes.gpio import FakeGpioDevice, FakeLgpio, FakeRpiGpio
from tests.fakes.keypad import Keypad
from tests.fakes.waiting import until


@pytest.fixture
def start(monkeypatch, tmp_path):
    """Open the keys, with no back end chosen yet. They note their presses in `pressed`."""
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setattr(pin_factories, "find_spec", lambda name: None)
    monkeypatch.setattr(gpio_chips, "DEV", tmp_path)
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
    until(lambda: keys.pressed)
    assert (keys.pressed, keys.held) == (["4"], ("4",))
    pad.up("4")
    assert (keys.pressed, keys.held) == (["4"], ())


def test_the_owner_sets_how_long_a_switch_may_open(start, pad):
    keys = start(factory=pad.factory, debounce=0.1)
    for gap in (0.09, 0.11, 0.11):
        pad.down("3")
        pad.up("3", seconds=gap)
    assert keys.pressed == ["3", "3"]


def test_two_keys_at_once_both_count(start, pad):
    keys = start(factory=pad.factory)
    pad.down("3", seconds=0)
    pad.down("5", seconds=0)
    until(lambda: keys.pressed == ["3", "5"])


def test_the_pins_follow_the_settings_in_any_order(start):
    pins = dict(reversed((KEY_PINS | {"ok": 26}).items()))
    pad = Keypad(pins)
    keys = start(pins, pad.factory)
    pad.factory.pin(26).drive_low()
    until(lambda: keys.pressed)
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
    until(lambda: (keys.backend, keys.pressed) == ("mock", ["1"]))


def test_a_misspelt_back_end_is_a_fault(start, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "lgipo")
    assert "back end lgipo does not start" in start().fault


def test_off_a_pi_the_fault_points_to_the_simulator(start, monkeypatch):
    monkeypatch.delitem(sys.modules, "RPi", raising=False)
    assert "use towerkeeper sim" in start().fault


def test_an_error_in_the_thread_is_a_fault_until_the_next_check(start, pad):
    keys = start(factory=pad.factory)
    keys.listen(lambda key: 1 / 0)
    pad.down("1")
    until(lambda: keys.fault)
    assert "division by zero" in keys.fault
    pad.up("1")
    keys.listen(keys.pressed.append)
    keys.check()
    pad.down("2")
    until(lambda: (keys.fault, keys.pressed) == (None, ["2"]))


def test_closing_does_not_wait_for_a_thread_that_hangs(start, pad, monkeypatch):
    monkeypatch.setattr(gpio, "PATIENCE", 0.01)
    keys, stuck, free = start(factory=pad.factory), threading.Event(), threading.Event()
    keys.listen(lambda key: (stuck.set(), free.wait(20), keys.pressed.append(key)))
    pad.down("1")
    assert stuck.wait(20)
    keys.close()
    assert not keys.pressed
    free.set()


@pytest.fixture
def kernel(monkeypatch, tmp_path):
    labels = {0: "gpio-brcmstb@107d508500", 10: "pinctrl-rp1"}
    with closing(FakeGpioDevice(monkeypatch, tmp_path, labels)) as kernel:
        yield kernel


def test_the_kernel_comes_first_and_its_chip_is_found_by_label(kernel, start, monkeypatch):
    FakeRpiGpio(monkeypatch)
    keys = start()
    assert (keys.fault, keys.backend, kernel.chips) == (None, "kernel", {"gpiochip10"})
    assert all(kernel.flags[pin] & kernel.PULL_UP for pin in KEY_PINS.values())
    kernel.drive(25, 0, 1.0)
    until(lambda: keys.pressed == ["ok"])


def test_edges_that_are_read_late_keep_their_times_and_order(kernel, start):
    keys = start()
    with Device.pin_factory.watcher._lock:
        for pin, seconds in ((27, 1.0), (27, 1.2), (13, 1.4), (13, 1.55), (27, 1.7)):
            kernel.drive(pin, 0, seconds)
            kernel.drive(pin, 1, seconds + 0.1)
    until(lambda: len(keys.pressed) == 4)
    assert keys.pressed == ["5", "5", "3", "5"]


def test_a_spike_whose_end_is_not_reported_yet_is_no_press(kernel, start):
    keys = start()
    with Device.pin_factory.watcher._lock:
        kernel.drive(5, 0, 1.0)
        kernel.grounded.clear()
    kernel.drive(6, 0, 2.0)
    until(lambda: keys.pressed)
    assert keys.pressed == ["2"]


def test_the_kernels_lines_are_let_go_and_their_threads_end(kernel, start):
    before = set(threading.enumerate())
    keys = start()
    keys.close()
    assert not any(map(kernel.is_claimed, KEY_PINS.values()))
    until(lambda: set(threading.enumerate()) <= before)


def test_a_line_that_another_program_holds(kernel, start):
    kernel.busy.add(17)
    keys = start()
    assert "GPIO17, for key 4" in keys.fault and "busy" in keys.fault
    kernel.busy.clear()
    keys.check()
    kernel.drive(17, 0, 1.0)
    until(lambda: (keys.fault, keys.pressed) == (None, ["4"]))


def test_edges_that_cannot_be_read_are_a_fault_and_then_mended(kernel, start):
    keys = start()
    kernel.garble(22)
    until(lambda: keys.check() or keys.fault)
    keys.check()
    kernel.drive(22, 0, 1.0)
    until(lambda: (keys.fault, keys.pressed) == (None, ["6"]))


@pytest.mark.parametrize(("edges", "backend"), [(True, "RPi.GPIO"), (False, "RPi.GPIO, polled")])
def test_rpi_gpio_serves_with_no_gpio_device_and_is_polled_if_need_be(
    start, monkeypatch, edges, backend
):
    rpi = FakeRpiGpio(monkeypatch, edges)
    keys = start()
    assert (keys.fault, keys.backend) == (None, backend)
    assert rpi.pulls == dict.fromkeys(KEY_PINS.values(), rpi.gpio.PUD_UP)
    for count, pin in enumerate((13, 13, 25), 1):
        rpi.drive(pin, 0)
        until(lambda count=count: len(keys.pressed) == count)
        rpi.drive(pin, 1)
        until(lambda: not keys.held)
        time.sleep(0.09)
    assert keys.pressed == ["3", "3", "ok"]


def test_polling_takes_no_single_low_reading_for_a_press(start, monkeypatch):
    rpi = FakeRpiGpio(monkeypatch, edges=False)
    keys, spikes, read = start(), [0, 1, 1] * 5, rpi.gpio.input
    rpi.gpio.input = lambda pin: spikes.pop() if pin == 5 and spikes else read(pin)
    until(lambda: not spikes)
    rpi.drive(6, 0)
    until(lambda: keys.pressed)
    assert keys.pressed == ["2"]


@pytest.fixture
def lgpio(monkeypatch, tmp_path):
    for chip in (0, 4, 10):
        (tmp_path / f"gpiochip{chip}").touch()
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "lgpio")
    return FakeLgpio(monkeypatch, {0: "gpio-brcmstb@107d508500", 10: "pinctrl-rp1"})


def test_lgpio_can_be_chosen_and_its_chip_is_found_by_label(start, lgpio):
    keys = start()
    assert (keys.fault, keys.backend, lgpio.open) == (None, "lgpio", {10})
    assert lgpio.flags == dict.fromkeys(KEY_PINS.values(), lgpio.SET_PULL_UP)
    # The kernel's times count, however late the edges are handed over.
    for level, seconds in ((0, 1.0), (1, 1.1), (0, 1.105), (1, 1.11), (0, 1.2), (1, 1.3)):
        lgpio.drive(22, level, seconds)
    assert keys.pressed == ["6", "6"]


def test_lgpio_with_a_pin_held_by_another_program(start, lgpio):
    lgpio.busy.add(17)
    keys = start()
    assert "GPIO17, for key 4, cannot be used (GPIO busy)" in keys.fault
    lgpio.busy.clear()
    keys.check()
    lgpio.drive(5, 0, 1.0)
    until(lambda: (keys.fault, keys.pressed) == (None, ["1"]))


def test_lgpio_off_a_pi_or_outside_the_group(start, lgpio, monkeypatch):
    del lgpio.labels[10]
    assert "No Raspberry Pi pin header" in start().fault
    monkeypatch.setattr(pin_factories.os, "access", lambda path, mode: False)
    assert "group gpio" in start().fault
    assert not lgpio.open
