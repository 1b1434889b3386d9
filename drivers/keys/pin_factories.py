"""Choosing gpiozero's pin back end. Left to itself it falls through to ones that do not work."""

import os
import sys
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from drivers.gpio_chips import chips, header_chip, header_device
from drivers.part import Fault

NAMES = {
    "KernelFactory": "kernel",
    "LGPIOFactory": "lgpio",
    "RPiGPIOFactory": "RPi.GPIO",
    "MockFactory": "mock",
}


def find_factory() -> Any:
    """The one that GPIOZERO_PIN_FACTORY names, else the kernel's GPIO device. It is made once."""
    from gpiozero import Device

    if Device.pin_factory is None:
        name = os.environ.get("GPIOZERO_PIN_FACTORY", "").lower() or _default()
        try:
            Device.pin_factory = _MAKERS.get(name, _named_by_environment)()
        except Fault:
            raise
        except Exception as error:  # each back end has errors of its own
            raise Fault(
                f"The pin back end {name} does not start ({error}). On a Raspberry Pi, leave "
                "GPIOZERO_PIN_FACTORY unset, and run the installer again."
            ) from None
    return Device.pin_factory


def name_of(factory: Any) -> str:
    kind = type(factory).__name__
    return NAMES.get(kind, kind)


def _default() -> str:
    """Where there is no GPIO device, RPi.GPIO or a stand-in for it may still serve."""
    if not chips() and ("RPi" in sys.modules or find_spec("RPi")):
        return "rpigpio"
    return "kernel"


def _kernel() -> Any:
    chip = header_device()
    from drivers.keys.kernel_pins import KernelFactory

    return KernelFactory(chip)


def _lgpio() -> Any:
    lgpio = _import_lgpio()
    from gpiozero.pins.lgpio import LGPIOFactory

    chip, open_chip = header_chip(partial(_lgpio_label, lgpio)), lgpio.gpiochip_open
    lgpio.gpiochip_open = lambda _: open_chip(chip)  # gpiozero 2.0.1 ignores its own argument
    try:
        return LGPIOFactory(chip)
    finally:
        lgpio.gpiochip_open = open_chip


def _import_lgpio() -> Any:
    """Its import makes a FIFO in the working directory, and dies if it cannot."""
    if "lgpio" in sys.modules:
        return sys.modules["lgpio"]
    from tempfile import TemporaryDirectory

    before = Path.cwd()
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            import lgpio
        finally:
            with suppress(OSError):  # under sudo -u, we may have begun where we may not go
                os.chdir(before)
    return lgpio


def _lgpio_label(lgpio: Any, chip: int) -> str | None:
    try:
        handle = lgpio.gpiochip_open(chip)
    except lgpio.error:
        return None
    try:
        return str(lgpio.gpio_get_chip_info(handle)[3])
    finally:
        lgpio.gpiochip_close(handle)


def _rpigpio() -> Any:
    from gpiozero.pins.rpigpio import RPiGPIOFactory

    return RPiGPIOFactory()


def _mock() -> Any:
    from gpiozero.pins.mock import MockFactory

    return MockFactory()


def _named_by_environment() -> Any:
    from gpiozero import Device

    Device.ensure_pin_factory()
    return Device.pin_factory


_MAKERS = {"kernel": _kernel, "lgpio": _lgpio, "rpigpio": _rpigpio, "mock": _mock}
