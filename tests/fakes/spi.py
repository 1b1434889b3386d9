"""A seven-pin panel, under the real python-periphery: spidev and two GPIO outputs."""

import os
from types import SimpleNamespace

from drivers import gpio_chips
from drivers.display import wiring
from tests.fakes.gpio import FakeGpioDevice
from tests.fakes.panel import FakePanel


class FakeSpiPanel(FakeGpioDevice):
    OUTPUT, SET_VALUES = 0x8, 0xC010B40F
    SPI_MODE, SPI_SPEED, SPI_BITS = 0x40016B01, 0x40046B04, 0x40016B03

    def __init__(self, folder, monkeypatch, kind="ssd1306", dc=16, reset=26):
        super().__init__(monkeypatch, folder, {0: "pinctrl-bcm2835"})
        self.panel, self._dc, self._reset = FakePanel(kind), dc, reset
        self.levels, self.bus, self.resets = {}, {}, 0
        self.device = folder / "spidev0.0"
        self.device.touch()
        monkeypatch.setattr(gpio_chips, "DEV", folder)
        monkeypatch.setattr(wiring, "SPI_DEVICE", self.device)
        monkeypatch.setattr(wiring, "os", SimpleNamespace(write=self._write))

    def ioctl(self, file, call, data, *rest):
        if call in (self.SPI_MODE, self.SPI_SPEED, self.SPI_BITS):
            self.bus[call] = data[0]
            return 0
        if call == self.SET_VALUES:
            pin = self._pins[file]
            self.levels[pin] = bool(data.bits)
            if pin == self._reset and not data.bits:
                self.resets += 1
                self.panel.plug()
            return 0
        return super().ioctl(file, call, data)

    def _claim(self, request):
        flags = request.config.flags
        if flags & self.OUTPUT:
            request.config.flags |= self.INPUT  # the keys' fake refuses outputs
        super()._claim(request)

    def _write(self, handle, data):
        os.fstat(handle)
        if self.levels.get(self._reset) and self._dc in self.levels:
            self.panel.receive(self.panel.address, 0x40 * self.levels[self._dc], list(data))
