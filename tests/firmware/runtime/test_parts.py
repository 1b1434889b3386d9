from contextlib import closing

import pytest

from firmware.runtime.parts import mock_parts, real_keys, real_parts
from firmware.settings import DisplaySettings, HandSettings, Settings, load_settings
from firmware.store.calibration import save_pulses
from tests.fakes.keypad import Keypad
from tests.fakes.rig import Rig
from tests.fakes.waiting import until


def test_the_settings_reach_every_driver(tmp_path, monkeypatch):
    (config := tmp_path / "config.toml").write_text(
        "keys.ok = 26\nhand.reverse = true\nvoice = {speed = 1, card = 'Other'}\n"
        "display = {address = 0x3D, rotation = 180}"
    )
    with closing(Rig(tmp_path, monkeypatch)) as rig:
        rig.panel.address = 0x3D
        rig.speaker.plug("Other", 2)
        with closing(rig.parts(load_settings(config), tmp_path)) as parts:
            rig.keypad.factory.pin(26).drive_low()
            parts.display.show(b"\x01" + bytes(1023))
            parts.hand.point(0)
            parts.voice.say(["hello"], "en")
            until(lambda: not parts.hand.moving and not parts.voice.speaking)
            assert parts.keys.wired.held == ("ok",)
            assert rig.panel.frame == bytes(1023) + b"\x80"
            assert rig.pwm.pulses == [2241]
            assert "-s 130" in rig.speaker.calls("espeak-ng")[0]
            assert "CARD=Other" in rig.speaker.calls("aplay")[0]


def test_parts_that_are_not_fitted_have_no_fault_and_calibration_is_loaded(tmp_path):
    save_pulses(tmp_path, [450, 1100, 1400, 1700, 2000, 2300])
    settings = Settings(display=DisplaySettings(fitted=False), hand=HandSettings(fitted=False))
    with closing(real_parts(settings, tmp_path, pin_factory=Keypad().factory)) as parts:
        assert parts.hand.fault is parts.display.fault is parts.reader.fault is None
        assert parts.hand.pulses == (500, 1100, 1400, 1700, 2000, 2300)


def test_one_part_failing_to_close_leaves_none_open():
    parts = mock_parts()
    parts.display.close = lambda: 1 / 0
    with pytest.raises(ZeroDivisionError):
        parts.close()
    assert parts.hand.closed and parts.voice.closed


@pytest.mark.parametrize(("settings", "presses"), [("", 2), ("switches.debounce = 100", 1)])
def test_the_owners_debounce_reaches_the_keys(tmp_path, settings, presses):
    (config := tmp_path / "config.toml").write_text(settings)
    pad, pressed = Keypad(), []
    with closing(real_keys(load_settings(config), pad.factory)) as keys:
        keys.listen(pressed.append)
        pad.press("3")
        pad.press("3")
    assert len(pressed) == presses
