"""An OLED controller: starting it, and writing only what changed."""

from collections.abc import Iterator
from typing import Any

from drivers.display.wiring import Wiring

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

    def __init__(self, kind: str, wiring: Wiring) -> None:
        self._kind, self._wiring = kind, wiring
        self._relay = _Relay()
        self.device: Any = None

    def connect(self) -> None:
        port = self._wiring.open()
        self.device = self.device or self._build()
        self._relay.port = port

    def disconnect(self) -> None:
        self._relay.port = None
        self._wiring.close()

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
        status = self._wiring.status()
        return None if status is None else not status & _OFF_BIT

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


def _changes(frame: bytes, before: bytes | None) -> Iterator[tuple[int, int, int]]:
    """Each page that differs, with the first column that does and the one after the last."""
    for page in range(PAGES):
        row = slice(page * WIDTH, (page + 1) * WIDTH)
        if before is None:
            yield page, 0, WIDTH
        elif frame[row] != before[row]:
            bits = int.from_bytes(frame[row], "little") ^ int.from_bytes(before[row], "little")
            yield page, ((bits & -bits).bit_length() - 1) // 8, (bits.bit_length() + 7) // 8
