"""Stand-ins for the kernel's GPIO device, RPi.GPIO and lgpio, under the real pin factories."""

import errno
import fcntl
import os
import struct
import sys
import time
from pathlib import Path
from types import ModuleType, SimpleNamespace

from gpiozero.pins import local

PI_4_REVISION = 0xC03111


def _install(monkeypatch, modules, factory_module):
    monkeypatch.setattr(local, "get_pi_revision", lambda: PI_4_REVISION)
    for name, module in modules.items():
        monkeypatch.setitem(sys.modules, name, module)
    sys.modules.pop(factory_module, None)  # it would keep the last test's stand-in


class FakeGpioDevice:
    """Answers the calls of <linux/gpio.h> on the files in `folder`. Each line is a pipe."""

    CHIP_INFO, GET_LINE, GET_VALUES = 0x8044B401, 0xC250B407, 0xC010B40E
    INPUT, RISING, FALLING, PULL_UP, TIME_OF_DAY = 0x4, 0x10, 0x20, 0x100, 0x800

    def __init__(self, monkeypatch, folder, labels):
        self.labels = {folder / f"gpiochip{chip}": label for chip, label in labels.items()}
        self.chips, self.flags, self.busy, self.grounded = set(), {}, set(), set()
        self._pins, self._pipes, self._ioctl = {}, {}, fcntl.ioctl
        for chip in self.labels:
            chip.touch()
        monkeypatch.setattr(fcntl, "ioctl", self.ioctl)
        monkeypatch.setattr(local, "get_pi_revision", lambda: PI_4_REVISION)
        self._began = time.time(), time.monotonic()

    def drive(self, pin, level, seconds):
        (self.grounded.discard if level else self.grounded.add)(pin)
        if self.flags[pin] & (self.RISING if level else self.FALLING):
            stamp = self._began[not self.flags[pin] & self.TIME_OF_DAY] + seconds
            self._pipes[pin].write(struct.pack("QII32x", int(stamp * 1e9), 2 - level, pin))

    def garble(self, pin):
        self._pipes[pin].write(b"?")

    def is_claimed(self, pin):
        try:
            return bool(self._pipes[pin].write(bytes(48)))
        except BrokenPipeError:
            return False

    def close(self):
        for pipe in self._pipes.values():
            pipe.close()

    def ioctl(self, file, call, data):
        handle = file if isinstance(file, int) else file.fileno()
        chip = Path(f"/proc/self/fd/{handle}").readlink()
        if call == self.CHIP_INFO:
            return struct.pack("32s32sI", chip.name.encode(), self.labels[chip].encode(), 54)
        if call == self.GET_LINE:
            self.chips.add(chip.name)
            return self._claim(data)
        if call == self.GET_VALUES:
            pin = self._pins[handle]
            data.bits = bool(self.flags[pin] & self.PULL_UP) and pin not in self.grounded
            return 0
        return self._ioctl(file, call, data)

    def _claim(self, request):
        pin = request.offsets[0]
        assert request.config.flags & self.INPUT, "a key would short an output to ground"
        if pin in self.busy:
            raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
        if pin in self._pipes:
            self._pipes[pin].close()
        request.fd, ours = os.pipe()
        self._pins[request.fd], self._pipes[pin] = pin, os.fdopen(ours, "wb", buffering=0)
        self.flags[pin] = request.config.flags


class FakeRpiGpio:
    """fake-rpi's GPIO, with what gpiozero needs added. `edges=False` is a current kernel."""

    def __init__(self, monkeypatch, edges=True):
        import fake_rpi

        fake_rpi.toggle_print(False)
        self.gpio = gpio = type(fake_rpi.RPi.GPIO)()
        self.pulls, self._callbacks = {}, {}
        gpio.setup = self._setup
        gpio.gpio_function = lambda pin: gpio.IN
        gpio.add_event_detect = self._watch if edges else self._refuse
        gpio.remove_event_detect = lambda pin: self._callbacks.pop(pin, None)
        package = ModuleType("RPi")
        package.GPIO = gpio
        _install(monkeypatch, {"RPi": package, "RPi.GPIO": gpio}, "gpiozero.pins.rpigpio")

    def drive(self, pin, level):
        self.gpio.set_input(pin, level)
        if pin in self._callbacks:
            self._callbacks[pin](pin)

    def _setup(self, pin, function, pull=None):
        self.pulls[pin] = pull
        self.gpio.set_input(pin, int(pull == self.gpio.PUD_UP))

    def _watch(self, pin, edge, callback, bouncetime):
        assert bouncetime == -666, "RPi.GPIO's lock-out swallows releases"
        self._callbacks[pin] = callback

    def _refuse(self, *args, **kwargs):
        raise RuntimeError("Failed to add edge detection")


class FakeLgpio(ModuleType):
    """Chips by number, each with its label. A handle is its chip's number plus 100."""

    SET_PULL_NONE, SET_PULL_UP, SET_PULL_DOWN = 128, 32, 64
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3

    class error(Exception):
        pass

    def __init__(self, monkeypatch, labels):
        super().__init__("lgpio")
        self.labels, self.open, self.busy = labels, set(), set()
        self.flags, self.grounded, self._callbacks = {}, set(), {}
        _install(monkeypatch, {"lgpio": self}, "gpiozero.pins.lgpio")

    def drive(self, pin, level, seconds):
        (self.grounded.discard if level else self.grounded.add)(pin)
        self._callbacks[pin](0, pin, level, round(seconds * 1e9))

    def gpiochip_open(self, chip):
        if chip not in self.labels:
            raise self.error("can not open gpiochip")
        self.open.add(chip)
        return chip + 100

    def gpiochip_close(self, handle):
        self.open.discard(handle - 100)

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle - 100}", self.labels[handle - 100]]

    def gpio_claim_input(self, handle, pin, flags=0):
        if pin in self.busy:
            raise self.error("GPIO busy")
        self.flags[pin] = flags

    def gpio_claim_output(self, handle, pin):
        raise AssertionError("a key would short an output to ground")

    def gpio_claim_alert(self, handle, pin, edges, flags):
        self.flags[pin] = flags

    def gpio_free(self, handle, pin):
        del self.flags[pin]

    def gpio_get_mode(self, handle, pin):
        return self.flags[pin]

    def gpio_read(self, handle, pin):
        return int(self.flags[pin] == self.SET_PULL_UP and pin not in self.grounded)

    def callback(self, handle, pin, edges, function):
        self._callbacks[pin] = function
        return SimpleNamespace(cancel=lambda: self._callbacks.pop(pin))
