"""The display, as an OLED on I2C or SPI."""

from collections.abc import Callable
from typing import Any

from drivers.display.controller import Controller
from drivers.display.wiring import I2c, Spi
from hw.pins import DISPLAY_ADDRESS, I2C_BUS

_UPSIDE_DOWN = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class OledDisplay:
    """`bus` is an I2C bus's number, an open SMBus, or an Spi, which needs no address."""

    def __init__(
        self,
        kind: str = "ssd1306",
        address: int = DISPLAY_ADDRESS,
        rotation: int = 0,
        bus: Any = I2C_BUS,
    ) -> None:
        self.fault: str | None = None
        self._wiring = bus if isinstance(bus, Spi) else I2c(bus, address)
        self._controller = Controller(kind, self._wiring)
        self._rotation = rotation
        self._frame: bytes | None = None  # what it should show; None is blank
        self._shown: bytes | None = None
        self._dimmed = False
        self._connected = self._closed = False
        self._has_status = False
        self._in_doubt = False
        self.check()

    def show(self, frame: bytes) -> None:
        self._frame = frame[::-1].translate(_UPSIDE_DOWN) if self._rotation else bytes(frame)
        if self._connected and self._frame != self._shown:
            self._try(self._draw)

    def dim(self, dimmed: bool) -> None:
        changed, self._dimmed = dimmed != self._dimmed, dimmed
        if self._connected and changed:
            self._try(self._set_up)

    def blank(self) -> None:
        self._frame = None
        if self._connected and self._shown:
            self._try(self._draw)

    def check(self) -> None:
        if not self._closed:
            self._try(self._watch if self._connected else self._connect)

    def close(self) -> None:
        self.blank()
        self.let_go()

    def let_go(self) -> None:
        """Close the bus, but leave the picture up."""
        self._controller.disconnect()
        self._connected, self._closed = False, True

    def _try(self, action: Callable[[], None]) -> None:
        try:
            action()
        except Exception as error:  # luma's own errors are no OSError
            self._controller.disconnect()
            self._connected, self.fault = False, self._wiring.explain(error)

    def _connect(self) -> None:
        self._controller.connect()
        self._controller.device.hide()
        self._has_status = self._controller.says_lit() is False
        self._shown = None
        self._draw()
        self._connected, self.fault = True, None

    def _watch(self) -> None:
        """A panel that lost power for a moment answers as before, but dark and with no picture."""
        if not (self._has_status and self._shown):
            self._controller.probe()
            self._in_doubt = True
        elif not self._controller.says_lit():
            self._shown = None
            self._draw()

    def _draw(self) -> None:
        if self._frame is None:
            self._controller.device.hide()
        elif self._shown is None or self._in_doubt:
            self._light(self._frame)
        else:
            self._controller.write(self._frame, self._shown)
        self._shown = self._frame

    def _light(self, frame: bytes) -> None:
        """Assume nothing of the panel's state."""
        self._set_up()
        self._controller.write(frame, None)
        self._controller.device.show()
        self._has_status = self._has_status and bool(self._controller.says_lit())
        self._in_doubt = False

    def _set_up(self) -> None:
        self._controller.set_up(self._dimmed)


def oled_for(panel: Any, i2c_bus: Any = None) -> OledDisplay:
    """`panel` has the fields of the settings' [display]."""
    bus = Spi(panel.dc, panel.reset) if panel.wiring == "spi" else i2c_bus or panel.bus
    return OledDisplay(panel.type, panel.address, panel.rotation, bus)
