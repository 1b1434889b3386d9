"""A /sys/class/pwm tree."""

import errno
import shutil

from drivers.hand import pwm

PI_4, PI_5, PI_5_FAN, ZERO_2 = "fe20c000.pwm", "1f00098000.pwm", "1f0009c000.pwm", "3f20c000.pwm"


class FakePwm:
    """Plain files, with channel 0 exported, until `act_as_kernel` gives them the kernel's rules."""

    def __init__(self, folder, devices=(ZERO_2,), exported=True):
        self.root = folder / "class" / "pwm"
        self.root.mkdir(parents=True)
        self._devices, self._exported = devices, exported
        self.writes = []  # (file's name, value)
        self.error = None  # raised by every write
        self.plug()

    def plug(self):
        for index, device in enumerate(self._devices):
            self.chip = self.root / f"pwmchip{2 * index}"
            self.chip.mkdir()
            (target := self.root.parent / device).mkdir(exist_ok=True)
            (self.chip / "device").symlink_to(target)
            (self.chip / "export").touch()
        self.channel = self.chip / "pwm0"
        if self._exported:
            self._export(self.channel)

    def unplug(self):
        for chip in self.root.iterdir():
            shutil.rmtree(chip)

    def act_as_kernel(self, monkeypatch):
        self._write = pwm.write
        monkeypatch.setattr(pwm, "write", self._obey)
        return self

    def read(self, name):
        return int((self.channel / name).read_text())

    @property
    def pulsing(self):
        return bool(self.read("enable") and self.read("duty_cycle"))

    @property
    def pulses(self):
        """Each pulse asked for, in microseconds."""
        return [value // 1000 for name, value in self.writes if name == "duty_cycle" and value]

    def _export(self, channel):
        self.channel = channel
        channel.mkdir()
        for name in ("period", "duty_cycle", "enable"):
            (channel / name).write_text("0\n")

    def _obey(self, path, value):
        if self.error:
            raise self.error
        if path.name == "export":
            self._export(path.with_name(f"pwm{value}"))
        else:
            state = {name: self.read(name) for name in ("period", "duty_cycle")}
            state[path.name] = value
            if not state["period"] or state["duty_cycle"] > state["period"]:
                raise OSError(errno.EINVAL, "Invalid argument")
        self._write(path, value)
        self.writes.append((path.name, value))
