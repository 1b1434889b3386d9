import atexit
import random

import pytest
import smbus2
from luma.core.interface.serial import i2c
from luma.oled import device as luma
from PIL import Image

from drivers.display.oled import OledDisplay
from tests.fakes.panel import FakePanel

KINDS = ("ssd1306", "ssd1309", "sh1106")
ONE, TWO = (random.Random(seed).randbytes(1024) for seed in (1, 2))


def with_byte(frame, index, value):
    return frame[:index] + bytes([value]) + frame[index + 1 :]


@pytest.fixture
def on_bus_1(monkeypatch):
    def attach(panel):
        monkeypatch.setattr(smbus2, "SMBus", lambda number: {1: panel}[number])
        return panel

    return attach


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("rotation", [0, 180])
@pytest.mark.filterwarnings("ignore:.*getdata")
def test_the_picture_is_the_one_that_luma_itself_draws(kind, rotation):
    image = Image.frombytes("1", (128, 64), ONE)
    frame = bytes(
        sum(bool(image.getpixel((x, 8 * page + row))) << row for row in range(8))
        for page in range(8)
        for x in range(128)
    )
    ours, theirs = FakePanel(kind), FakePanel(kind)
    OledDisplay(kind, rotation=rotation, bus=ours).show(frame)
    reference = getattr(luma, kind)(i2c(bus=theirs), rotate=rotation // 90)
    reference.persist = True
    reference.display(image)
    assert ours.frame == theirs.frame
    assert (ours.frame == frame) == (rotation == 0)


@pytest.mark.parametrize(("kind", "full"), [("ssd1306", 1034), ("sh1106", 1080)])
def test_any_change_arrives_and_never_costs_more_than_a_frame(on_bus_1, kind, full):
    panel, chance, frame = on_bus_1(FakePanel(kind)), random.Random(3), bytearray(ONE)
    display = OledDisplay(kind)
    display.show(frame)
    for _ in range(150):
        for _ in range(chance.choice([1, 3, 30, 900])):
            frame[chance.randrange(1024)] ^= 1 << chance.randrange(8)
        panel.sent = 0
        display.show(frame)
        assert panel.frame == frame
        assert panel.sent <= full


def test_only_what_changed_is_sent(on_bus_1):
    panel, display = on_bus_1(FakePanel()), OledDisplay()
    display.show(ONE)
    display.check()
    panel.sent = 0
    display.show(ONE)
    display.dim(False)
    assert panel.sent == 0
    display.show(with_byte(ONE, 700, ONE[700] ^ 1))
    assert panel.sent == 11


@pytest.mark.parametrize("kind", KINDS)
def test_a_wire_may_fall_out_at_any_point_of_a_frame(kind):
    panel = FakePanel(kind)
    display = OledDisplay(kind, bus=panel)
    display.dim(True)
    for transfers in range(33):
        display.show(ONE)
        panel.fail_after = transfers
        display.show(TWO)
        assert "Nothing answers at address 0x3C" in display.fault
        panel.plug()
        display.check()
        assert (display.fault, panel.frame, panel.contrast) == (None, TWO, 1)


@pytest.mark.parametrize("kind", KINDS)
def test_a_panel_replugged_between_checks_comes_back(kind):
    panel = FakePanel(kind)
    display = OledDisplay(kind, bus=panel)
    display.show(ONE)
    panel.plug()
    display.show(frame := with_byte(ONE, 5, 0))
    display.check()
    assert panel.frame == frame


@pytest.mark.parametrize("kind", KINDS)
def test_dimming_lowers_the_whole_drive_and_waking_restores_it(kind):
    display = OledDisplay(kind, bus=(panel := FakePanel(kind)))
    display.show(ONE)
    bright = panel.contrast, panel.precharge, panel.vcomh
    display.dim(True)
    assert (panel.contrast, panel.precharge, panel.vcomh, panel.frame) == (1, 0x22, 0, ONE)
    display.dim(False)
    assert (panel.contrast, panel.precharge, panel.vcomh) == bright
    assert bright[0] > 0xC0 and bright[2] > 0


def test_the_picture_on_an_sh1106_is_not_taken_for_its_status():
    display = OledDisplay("sh1106", bus=(panel := FakePanel("sh1106")))
    display.show(b"\xff" * 1024)
    display.show(with_byte(b"\xff" * 1024, 5, 0))
    panel.sent = 0
    display.check()
    assert panel.sent < 10


def test_a_panel_replugged_while_blank_wakes_whole():
    display = OledDisplay(bus=(panel := FakePanel()))
    display.show(ONE)
    display.blank()
    panel.plug()
    display.show(ONE)
    assert panel.frame == ONE


@pytest.mark.parametrize("status", ["unreadable", 0x00, 0xFF])
def test_a_panel_with_no_status_rests_quietly_and_comes_back_with_the_next_frame(status):
    display = OledDisplay(bus=(panel := FakePanel(status=status)))
    display.show(ONE)
    panel.plug()
    panel.sent = 0
    display.check()
    assert (display.fault, panel.sent) == (None, 3)
    display.show(frame := with_byte(ONE, 5, 0))
    assert panel.frame == frame


def test_missing_at_start_it_shows_the_latest_frame_when_it_comes():
    panel = FakePanel(address=0x3D)
    display = OledDisplay(bus=panel)
    display.show(ONE)
    display.show(TWO)
    assert "try address = 0x3D" in display.fault
    panel.address = 0x3C
    display.check()
    assert (display.fault, panel.frame) == (None, TWO)


def test_replugging_builds_no_second_luma_device_and_exit_leaves_the_frame(monkeypatch):
    hooks = []
    monkeypatch.setattr(atexit, "register", hooks.append)
    display = OledDisplay(bus=(panel := FakePanel()))
    display.show(ONE)
    for change in (panel.unplug, panel.plug) * 20:
        change()
        display.check()
    [hook] = hooks
    hook()
    assert panel.frame == ONE


def test_each_retry_closes_the_buses_that_it_opened(monkeypatch):
    panel, handles = FakePanel(address=0x3D), []
    panel.close = handles.pop
    monkeypatch.setattr(smbus2, "SMBus", lambda number: handles.append(number) or panel)
    display = OledDisplay()
    display.check()
    assert display.fault and not handles
    panel.address = 0x3C
    display.check()
    assert handles
    display.close()
    assert not handles


@pytest.mark.parametrize(
    ("error", "remedy"), [(FileNotFoundError, "I2C is off"), (PermissionError, "group i2c")]
)
def test_a_bus_that_does_not_open_says_why(monkeypatch, error, remedy):
    def refuse(number):
        raise error

    monkeypatch.setattr(smbus2, "SMBus", refuse)
    assert remedy in OledDisplay().fault


@pytest.mark.parametrize("kind", KINDS)
def test_over_the_smbus_of_fake_rpi(kind):
    import fake_rpi

    fake_rpi.toggle_print(False)
    panel = FakePanel(kind)

    class Tapped(fake_rpi.smbus.SMBus):
        def write_i2c_block_data(self, *transfer):
            super().write_i2c_block_data(*transfer)
            panel.write_i2c_block_data(*transfer)

    display = OledDisplay(kind, bus=Tapped(1))
    for frame in (ONE, TWO):
        display.show(frame)
        display.check()
        assert (display.fault, panel.frame) == (None, frame)
