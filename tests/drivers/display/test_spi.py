from contextlib import closing
from random import Random

import pytest

from drivers.display.oled import OledDisplay
from drivers.display.wiring import Spi
from tests.fakes.spi import FakeSpiPanel

FRAME = Random(1).randbytes(1024)


@pytest.mark.parametrize("kind", ["ssd1306", "ssd1309", "sh1106"])
def test_each_panel_shows_frames_and_changes(tmp_path, monkeypatch, kind):
    with closing(FakeSpiPanel(tmp_path, monkeypatch, kind)) as spi:
        with closing(OledDisplay(kind, bus=Spi(16, 26))) as display:
            for frame in (FRAME, FRAME[:500] + bytes(9) + FRAME[509:]):
                display.show(frame)
                assert (display.fault, spi.panel.frame) == (None, frame)
            spi.panel.plug()  # its power was cut, and nothing can tell
            display.check()
            display.show(FRAME)
            assert spi.panel.frame == FRAME
        assert (spi.resets, spi.panel.frame) == (1, None)
        assert (spi.bus[spi.SPI_MODE], spi.bus[spi.SPI_SPEED]) == (0, 4_000_000)
        assert not spi.is_claimed(16) and not spi.is_claimed(26)


def test_a_missing_bus_or_a_taken_pin_is_named_and_then_picked_up(tmp_path, monkeypatch):
    with closing(FakeSpiPanel(tmp_path, monkeypatch)) as spi:
        spi.device.unlink()
        with closing(OledDisplay(bus=Spi(16, 26))) as display:
            display.show(FRAME)
            assert "SPI is off" in display.fault
            spi.device.touch()
            spi.busy.add(26)
            display.check()
            assert "GPIO26, for the display" in display.fault
            assert not spi.is_claimed(16)
            spi.busy.clear()
            display.check()
            assert (display.fault, spi.panel.frame) == (None, FRAME)
