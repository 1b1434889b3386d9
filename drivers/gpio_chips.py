"""Finding the GPIO device of the Pi's pin header."""

import fcntl
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from drivers.part import Fault, denied

DEV = Path("/dev")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
# From <linux/gpio.h>: the answer is a name, a label, and the number of lines.
_GET_CHIP_INFO, _INFO_BYTES, _LABEL = 0x8044B401, 68, slice(32, 64)


def header_device() -> Path:
    """Raises Fault."""
    return chips()[header_chip(_kernel_label)]


def chips() -> dict[int, Path]:
    devices = sorted(DEV.glob("gpiochip[0-9]*"))
    return {int(device.name.removeprefix("gpiochip")): device for device in devices}


def header_chip(label_of: Callable[[int], str | None]) -> int:
    """The header's chip number moves between kernels; its label does not."""
    for chip in chips():
        if label_of(chip) in HEADER_LABELS:
            return chip
    if closed := [path for path in chips().values() if not os.access(path, os.R_OK | os.W_OK)]:
        raise Fault(denied(closed[0], "gpio"))
    raise Fault("No Raspberry Pi pin header was found. On a desktop, use towerkeeper sim.")


def _kernel_label(chip: int) -> str | None:
    with suppress(OSError), chips()[chip].open("rb", buffering=0) as device:
        info = fcntl.ioctl(device, _GET_CHIP_INFO, bytes(_INFO_BYTES))
        return info[_LABEL].rstrip(b"\0").decode(errors="replace")
    return None
