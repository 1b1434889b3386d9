"""A fake under each of the five real drivers."""

from firmware.runtime.parts import real_parts
from firmware.settings import ReaderSettings, Settings
from tests.fakes.keypad import Keypad
from tests.fakes.pads import FakeInputs
from tests.fakes.panel import FakePanel
from tests.fakes.pwm import FakePwm
from tests.fakes.reader import PtyReader
from tests.fakes.speaker import FakeSpeaker


class Rig:
    """Each fake but the keypad has `plug()` and `unplug()`. Call `close()` at the end."""

    def __init__(self, folder, monkeypatch):
        self.keypad = Keypad()
        self.inputs = FakeInputs(folder, monkeypatch)
        self.panel = FakePanel()
        self.pwm = FakePwm(folder, exported=False).act_as_kernel(monkeypatch)
        self.reader = PtyReader(folder)
        self.speaker = FakeSpeaker(folder, monkeypatch)

    def parts(self, settings, state_dir):
        """In place of `real_parts`. The hand travels in no time."""
        return real_parts(
            (settings or Settings())._replace(reader=ReaderSettings(self.reader.port)),
            state_dir,
            pin_factory=self.keypad.factory,
            i2c_bus=self.panel,
            pwm_sysfs=self.pwm.root,
            sound_sysfs=self.speaker.sysfs,
            sleep=lambda seconds: None,
        )

    def close(self):
        self.reader.unplug()
