"""The kernel's input devices, under the real python-evdev.

Each is a FIFO that carries the kernel's own event structs. Only the ioctls are played.
"""

import errno
import os
import struct
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import evdev
from evdev import _input, ecodes

from drivers.keys import pad

PAD = [*(f"KP{n}" for n in range(10)), "KPENTER", "KPPLUS", "KPMINUS", "BACKSPACE", "NUMLOCK"]
TOWER_KEYS = {"back": "KPMINUS", "menu": "KPPLUS", "ok": "KPENTER"}


def _refuse(number):
    raise OSError(number, os.strerror(number))


class FakeInput:
    """`console` gets whatever is typed while no program has grabbed the device."""

    def __init__(self, path, name, keys, allowed):
        self.path, self.name, self.allowed = path, name, allowed
        self.codes = [ecodes.ecodes[f"KEY_{key}"] for key in keys]
        self.console, self.opened, self.now = [], 0, 1000.0
        self.busy, self.plugged, self._grabber = False, True, None

    @property
    def grabbed(self):
        with suppress(OSError):
            return Path(f"/proc/self/fd/{self._grabber}").readlink() == self.path
        return False

    def grab(self, handle):
        if self.busy:
            _refuse(errno.EBUSY)
        self._grabber = handle

    def allow(self):
        """As udev does, a moment after the device has appeared."""
        self.allowed = True
        self.path.chmod(0o660)

    def send(self, name, value, seconds=0.1):
        """1 is down, 0 up, and 2 the repeat of a held key."""
        self.now += seconds
        if not self.grabbed:
            self.console.append(name)
            return
        code, stamp = ecodes.ecodes[f"KEY_{name}"], divmod(round(self.now * 1e6), 10**6)
        # The scan code comes first, with a code that is also the number of KEY_3.
        events = (ecodes.EV_MSC, ecodes.MSC_SCAN, 1), (ecodes.EV_KEY, code, value), (0, 0, 0)
        self._write(b"".join(struct.pack("llHHi", *stamp, *event) for event in events))

    def type(self, *names, seconds=0.1):
        for name in names:
            self.send(name, 1, seconds)
            self.send(name, 0, seconds)

    def press(self, *keys):
        self.type(*(TOWER_KEYS.get(key, f"KP{key}") for key in keys))

    def unplug(self):
        self.plugged = False
        with suppress(OSError):
            handle = os.open(self.path, os.O_WRONLY | os.O_NONBLOCK)
            self.path.unlink()
            os.write(handle, bytes(24))
            os.close(handle)
        self.path.unlink(missing_ok=True)

    def _write(self, data):
        handle = os.open(self.path, os.O_WRONLY | os.O_NONBLOCK)
        os.write(handle, data)
        os.close(handle)


class FakeInputs:
    def __init__(self, folder, monkeypatch):
        self.folder = folder / "input"
        self.folder.mkdir()
        self._at, self._by_handle = {}, {}
        kernel = SimpleNamespace(
            ioctl_devinfo=lambda fd: (3, 1, 1, 1, self._by_handle[fd].name, "", ""),
            ioctl_EVIOCGVERSION=lambda fd: 0x10001,
            ioctl_capabilities=lambda fd: {ecodes.EV_KEY: self._by_handle[fd].codes},
            ioctl_EVIOCGEFFECTS=lambda fd: 0,
            ioctl_EVIOCGRAB=lambda fd, on: self._by_handle[fd].grab(fd),
            device_read_many=self._read,
        )
        monkeypatch.setattr(evdev.device, "_input", kernel)
        monkeypatch.setattr(evdev.eventio, "_input", kernel)
        monkeypatch.setattr(evdev.device, "os", SimpleNamespace(**vars(os) | {"open": self._open}))
        monkeypatch.setattr(pad, "INPUTS", self.folder)

    def plug(self, name="USB pad", keys=PAD, allowed=True):
        """It takes the lowest free number, as a real one does."""
        paths = (self.folder / f"event{number}" for number in range(99))
        path = next(path for path in paths if not path.exists())
        self._at[path] = device = FakeInput(path, name, keys, allowed)
        os.mkfifo(path)
        return device

    def _open(self, name, flags):
        device = self._at[Path(name).resolve()]
        if not device.allowed:
            _refuse(errno.EACCES)
        handle = os.open(name, flags)
        device.opened += 1
        self._by_handle[handle] = device
        return handle

    def _read(self, handle):
        if not self._by_handle[handle].plugged:
            _refuse(errno.ENODEV)
        return _input.device_read_many(handle)
