import pytest

from hw.pins import HEADER, I2C_PINS, I2S_PINS, KEY_PINS, SERVO_PIN, header_pin
from tools.hw.__main__ import drawings
from tools.hw.solids import HW
from tools.hw.wiring import SPI_WIRES, WIRES, carries


@pytest.mark.parametrize("place", drawings())
def test_generated_files_are_current(place):
    assert (HW / place).read_text("utf-8") == drawings()[place], "run python -m tools.hw"


@pytest.mark.parametrize("revision", [0x902120, 0xA02082, 0xC03111, 0xC04170])  # Zero 2 W, 3, 4, 5
def test_the_header_agrees_with_gpiozero(revision):
    from gpiozero.pins.pi import PiBoardInfo

    pins = PiBoardInfo.from_revision(revision).headers["J8"].pins
    spelt = {"3V3": "3.3 V", "5V": "5 V"}
    known = [spelt.get(pins[pin].name, pins[pin].name) for pin in sorted(pins)]
    assert [carries(pin) for pin in range(1, len(HEADER) + 1)] == known


def test_every_pin_in_use_has_one_wire():
    gpios = [*KEY_PINS.values(), *I2C_PINS.values(), *I2S_PINS.values(), SERVO_PIN]
    wired = [wire.pin for wire in WIRES]
    assert len(set(wired)) == len(wired)
    assert sorted(pin for pin in wired if "GPIO" in carries(pin)) == sorted(map(header_pin, gpios))


def test_a_seven_pin_display_is_on_spi0_and_takes_no_other_wires_pin():
    assert [wire.pin for wire in SPI_WIRES] == [23, 19, 37, 36, 24]
    assert not {wire.pin for wire in SPI_WIRES} & {wire.pin for wire in WIRES}


def test_each_part_has_a_ground_and_none_takes_5_volts_from_the_header():
    grounded = {wire.part for wire in WIRES if carries(wire.pin) == "GND"}
    assert grounded == {wire.part for wire in WIRES}
    supplies = [(w.part, w.terminal, carries(w.pin)) for w in WIRES if carries(w.pin)[-1] == "V"]
    assert supplies == [("Display", "VCC", "3.3 V")]
