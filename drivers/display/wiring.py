"""The two ways to a display's controller: four wires for I2C, or seven for SPI."""

import errno
import os
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Protocol

from drivers.part import Fault, denied

SPI_DEVICE = Path("/dev/spidev0.0")
# The most that an SH1106 takes. A whole frame then needs 2 ms.
SPI_HERTZ = 4_000_000
RESET_SECONDS = 0.005


class Wiring(Protocol):
    def open(self) -> Any:
        """A port as luma has them, with `command` and `data`."""

    def close(self) -> None: ...

    def status(self) -> int | None:
        """The controller's status byte, where it can be read."""

    def explain(self, error: Exception) -> str: ...


class I2c:
    """`bus` is a bus's number, or an open SMBus."""

    def __init__(self, bus: Any, address: int) -> None:
        self._bus, self._address = bus, address
        self._smbus: Any = None
        self._opened = ExitStack()

    def open(self) -> Any:
        from luma.core.interface.serial import i2c

        if isinstance(self._bus, int):
            from smbus2 import SMBus

            # luma sends a frame in one piece only on a bus of its own; ours reads the status.
            self._smbus = SMBus(self._bus)
            self._opened.callback(self._smbus.close)
            port = i2c(port=self._bus, address=self._address)
        else:
            self._smbus = self._bus
            port = i2c(bus=self._bus, address=self._address)
        self._opened.callback(port.cleanup)
        return port

    def close(self) -> None:
        self._opened.close()

    def status(self) -> int | None:
        try:
            return int(self._smbus.read_byte(self._address))
        except (OSError, AttributeError, TypeError):  # luma asks only that a bus can write
            return None

    def explain(self, error: Exception) -> str:
        device = f"/dev/i2c-{self._bus}" if isinstance(self._bus, int) else "the I2C bus"
        if isinstance(error, FileNotFoundError):
            return _bus_is_off("I2C", device)
        if isinstance(error, PermissionError):
            return denied(device, "i2c")
        if getattr(error, "errno", None) == errno.EBUSY:
            return "A kernel driver holds the display. Remove its overlay from config.txt."
        return (
            f"Nothing answers at address 0x{self._address:X} on {device}. Check the display's "
            f"four wires, or try address = 0x{self._address ^ 1:X} under [display]. Some "
            "2.42-inch boards answer only once their diode D2 is bridged."
        )


class Spi:
    """Nothing comes back over SPI, so a panel that is missing goes unnoticed.

    luma's own port is not used: it needs RPi.GPIO, which cannot drive a Pi 5.
    """

    def __init__(self, dc_pin: int, reset_pin: int) -> None:
        self._pins = dc_pin, reset_pin
        self._opened = ExitStack()

    def open(self) -> "Spi":
        from periphery import SPI

        self._bus = self._opened.enter_context(SPI(str(SPI_DEVICE), 0, SPI_HERTZ))
        self._is_data, awake = map(self._output, self._pins)
        for level in (False, True):
            awake.write(level)
            time.sleep(RESET_SECONDS)
        return self

    def _output(self, pin: int) -> Any:
        from periphery import GPIO

        from drivers.gpio_chips import header_device

        try:
            line = GPIO(str(header_device()), pin, "high", label="towerkeeper")
        except OSError as error:
            raise Fault(
                f"GPIO{pin}, for the display, cannot be used ({error.strerror}). Remove the "
                "overlay that holds it, or choose another as dc or reset under [display]."
            ) from None
        self._opened.callback(line.close)
        return line

    def command(self, *command: int) -> None:
        self._is_data.write(False)
        os.write(self._bus.fd, bytes(command))

    def data(self, data: bytes) -> None:
        self._is_data.write(True)
        os.write(self._bus.fd, data)

    def close(self) -> None:
        self._opened.close()

    def status(self) -> None:
        return None

    def explain(self, error: Exception) -> str:
        if isinstance(error, Fault):
            return str(error)
        match getattr(error, "errno", None):
            case errno.ENOENT:
                return _bus_is_off("SPI", SPI_DEVICE)
            case errno.EACCES | errno.EPERM:
                return denied(SPI_DEVICE, "spi")
        return f"{SPI_DEVICE} cannot be driven ({error}). If this lasts, reboot."


def _bus_is_off(bus: str, device: object) -> str:
    return (
        f"{bus} is off: there is no {device}. Run the installer and reboot, "
        "or set fitted = false under [display]."
    )
