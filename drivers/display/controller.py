"""An OLED controller on I2C: starting it, and writing only what changed."""

import errno
from collections.abc import Iterator
from typing import Any

from drivers.part import denied

WIDTH, PAGES = 128, 8
FRAME_BYTES = WIDTH * PAGES

_OFF_BIT = 0x40  # in the status byte
_NO_OP = 0xE3
# Contrast (0x81) alone hardly dims: precharge (0xD9) and VCOMH (0xDB) must come down too.
_BRIGHT, _DIM = (0x81, 0xCF), (0x81, 0x01, 0xD9, 0x22, 0xDB, 0x00)
_WINDOW_BYTES = 10  # what it costs on the bus to begin writing somewhere else
_SH1106_MARGIN = 2  # its memory is 132 columns wide


class _Relay:
    """Stands between luma's device and the bus, so that one device outlives many unpluggings.

    Each luma device leaks 323 KB through an exit hook, even one that fails to start.
    """

    def __init__(self) -> None:
        self.port: Any = None
        self.set_up: tuple[int, ...] = ()

    def command(self, *command: int) -> None:
        if self.port:
            self.port.command(*command)
        elif not self.set_up:
            self.set_up = command[1:]  # without its "display off", it repeats with no flicker

    def data(self, data: bytes) -> None:
        self.port.data(data)

    def cleanup(self) -> None:
        """The panel closes the bus itself."""


class Controller:
    """Calls that reach the bus raise OSError or one of luma's errors."""

    def __init__(self, kind: str, address: int, bus: Any) -> None:
        self._kind, self._address, self._bus = kind, address, bus
        self._relay = _Relay()
        self._smbus: Any = None
        self.device: Any = None

    def connect(self) -> None:
        from luma.core.interface.serial import i2c

        if isinstance(self._bus, int):
            from smbus2 import SMBus

            # luma sends a frame in one piece only on a bus of its own; ours reads the status.
            self._smbus = SMBus(self._bus)
            port = i2c(port=self._bus, address=self._address)
        else:
            self._smbus = self._bus
            port = i2c(bus=self._bus, address=self._address)
        self.device = self.device or self._build()
        self._relay.port = port

    def disconnect(self) -> None:
        if self._relay.port:
            self._relay.port.cleanup()
        if self._smbus not in (None, self._bus):
            self._smbus.close()
        self._relay.port = self._smbus = None

    def _build(self) -> Any:
        import luma.oled.device

        # Frames reach us packed already, so luma's pixel-by-pixel drawing is left out.
        base = getattr(luma.oled.device, self._kind)
        device = type(self._kind, (base,), {"display": lambda self, image: None})(self._relay)
        device.persist = True  # a last message stays up when the program ends without closing
        return device

    def set_up(self, dimmed: bool) -> None:
        self.device.command(*self._relay.set_up)
        self.device.command(*(_DIM if dimmed else _BRIGHT))

    def probe(self) -> None:
        self.device.command(_NO_OP)

    def says_lit(self) -> bool | None:
        """What the status byte says, or None from a module that cannot be read."""
        self.probe()  # after data, an SH1106 would answer with its memory
        try:
            return not self._smbus.read_byte(self._address) & _OFF_BIT
        except (OSError, AttributeError):  # luma asks only that a bus can write
            return None

    def write(self, frame: bytes, before: bytes | None) -> None:
        spans = list(_changes(frame, before))
        cost = sum(end - start + _WINDOW_BYTES for _, start, end in spans)
        if self._kind != "sh1106" and cost > FRAME_BYTES + _WINDOW_BYTES:
            self.device.command(0x21, 0, WIDTH - 1, 0x22, 0, PAGES - 1)
            self.device.data(frame)
            return
        for page, start, end in spans:
            self.device.command(*self._window(page, start, end))
            self.device.data(frame[page * WIDTH + start : page * WIDTH + end])

    def _window(self, page: int, start: int, end: int) -> tuple[int, ...]:
        if self._kind == "sh1106":
            high, low = divmod(start + _SH1106_MARGIN, 16)
            return 0xB0 + page, low, 0x10 + high
        return 0x21, start, end - 1, 0x22, page, page

    def explain(self, error: Exception) -> str:
        device = f"/dev/i2c-{self._bus}" if isinstance(self._bus, int) else "the I2C bus"
        if isinstance(error, FileNotFoundError):
            return (
                f"I2C is off: there is no {device}. Run the installer and "
                "reboot, or set fitted = false under [display]."
            )
        if isinstance(error, PermissionError):
            return denied(device, "i2c")
        if getattr(error, "errno", None) == errno.EBUSY:
            return "A kernel driver holds the display. Remove its overlay from config.txt."
        return (
            f"Nothing answers at address 0x{self._address:X} on {device}. Check the display's "
            f"four wires, or try address = 0x{self._address ^ 1:X} under [display]."
        )


def _changes(frame: bytes, before: bytes | None) -> Iterator[tuple[int, int, int]]:
    """Each page that differs, with the first column that does and the one after the last."""
    for page in range(PAGES):
        row = slice(page * WIDTH, (page + 1) * WIDTH)
        if before is None:
            yield page, 0, WIDTH
        elif frame[row] != before[row]:
            bits = int.from_bytes(frame[row], "little") ^ int.from_bytes(before[row], "little")
            yield page, ((bits & -bits).bit_length() - 1) // 8, (bits.bit_length() + 7) // 8
