"""The kernel's hardware PWM, through sysfs. gpiozero's own is too coarse to point at a dial."""

import os
from pathlib import Path

from drivers.part import Fault, denied

SYSFS = Path("/sys/class/pwm")
PERIOD = 0.02

# Chip numbers move, so the header's chip is known by its device. A Pi 5's other one is the fan.
_OLDER = {12: 0, 13: 1, 18: 0, 19: 1}
CHANNELS = {
    "1f00098000.pwm": {12: 0, 13: 1, 18: 2, 19: 3},  # Pi 5
    "fe20c000.pwm": _OLDER,  # Pi 4
    "3f20c000.pwm": _OLDER,  # Pi 2, 3 and Zero 2
    "2020c000.pwm": _OLDER,  # Pi 1 and Zero
}


class Channel:
    """One pin's pulses. Every call may raise Fault."""

    def __init__(self, pin: int, sysfs: Path = SYSFS) -> None:
        chip, number = _find(pin, sysfs)
        self._folder = chip / f"pwm{number}"
        if os.access(self._folder, os.F_OK):
            self._silence_leftovers()
        else:
            _set(chip / "export", number)

    @property
    def writable(self) -> bool:
        """False for a moment after the export, until udev has handed the files over."""
        return all(os.access(self._folder / f, os.W_OK) for f in ("period", "duty_cycle", "enable"))

    def start(self) -> None:
        self._silence_leftovers()
        _set(self._folder / "period", round(PERIOD * 1e9))
        _set(self._folder / "enable", 1)

    def pulse(self, microseconds: int) -> None:
        """Takes effect with the next period, so that no pulse is cut short. 0 is no pulse."""
        _set(self._folder / "duty_cycle", microseconds * 1000)

    def stop(self) -> None:
        _set(self._folder / "enable", 0)

    def _silence_leftovers(self) -> None:
        """The kernel goes on pulsing after a crash, and refuses a period shorter than the duty."""
        try:
            period = (self._folder / "period").read_text().strip()
        except OSError as error:
            raise _fault(self._folder, error) from None
        if period != "0":  # until it has a period, a channel refuses every other write
            self.pulse(0)
        elif not self.writable:
            raise _fault(self._folder, PermissionError())


def _find(pin: int, sysfs: Path) -> tuple[Path, int]:
    for chip in sorted(sysfs.glob("pwmchip*")):
        if channels := CHANNELS.get((chip / "device").resolve().name):
            return chip, channels[pin]
    overlay = f"dtoverlay=pwm,pin={pin},func={4 if pin in (12, 13) else 2}"
    raise Fault(
        f"The PWM overlay is missing. Add {overlay} to /boot/firmware/config.txt and reboot, "
        "or set fitted = false under [hand]."
    )


def _set(path: Path, value: int) -> None:
    try:
        write(path, value)
    except OSError as error:
        raise _fault(path.parent, error) from None


def _fault(folder: Path, error: OSError) -> Fault:
    if isinstance(error, PermissionError):
        return Fault(denied(folder, "gpio") + " The installer's udev rules are needed too.")
    return Fault(
        f"{folder} cannot be driven ({error.strerror}). Stop any other program that uses PWM, "
        "or reboot."
    )


def write(path: Path, value: int) -> None:
    file = os.open(path, os.O_WRONLY | os.O_TRUNC)
    try:
        os.write(file, b"%d\n" % value)
    finally:
        os.close(file)
