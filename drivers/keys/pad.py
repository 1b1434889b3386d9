"""USB number pads and keyboards, wired or wireless, through python-evdev.

A pad cannot be told from a keyboard, on which a password may be typed. So no key is ever logged.
"""

import ctypes
import errno
import os
import select
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from drivers.part import Fault, denied
from drivers.worker import explain, join

INPUTS = Path("/dev/input")
AUTO = "auto"

# Some pads send the top row's digits, and some send End, Down and so on while Num Lock is off.
_NAMES = {
    "1": "KP1 1 END",
    "2": "KP2 2 DOWN",
    "3": "KP3 3 PAGEDOWN",
    "4": "KP4 4 LEFT",
    "5": "KP5 5",
    "6": "KP6 6 RIGHT",
    "back": "BACKSPACE KP0 0 INSERT KPMINUS MINUS",
    "menu": "KPPLUS KPASTERISK",
    "ok": "KPENTER ENTER",
}
_KEYS = {f"KEY_{name}": key for key, names in _NAMES.items() for name in names.split()}
_SHIFTED = _KEYS | {"KEY_EQUAL": "menu", "KEY_8": "menu"}
_SHIFTS, _ALTS = {"KEY_LEFTSHIFT", "KEY_RIGHTSHIFT"}, {"KEY_LEFTALT", "KEY_RIGHTALT"}
_ZEROS = ("KEY_KP0", "KEY_0")
# In seconds. A key marked 00 or 000 sends its zeros faster than any finger.
_SAME_ZERO = 0.06
# From <sys/inotify.h>: IN_CREATE, and IN_ATTRIB for when udev hands a device over.
_NEW_DEVICE = 0x100 | 0x4


class _Pad:
    """One input device, and what is held down on it."""

    def __init__(self, device: Any) -> None:
        from evdev import ecodes

        self.device, self._kind = device, ecodes.EV_KEY
        self._names = {ecodes.ecodes[name]: name for name in (*_SHIFTED, *_SHIFTS, *_ALTS)}
        self._held: set[str] = set()
        self._zero_at = float("-inf")

    @property
    def has_digits(self) -> bool:
        """A mouse or the power button has none, and is left to the system."""
        names = {self._names.get(code) for code in self.device.capabilities().get(self._kind, ())}
        return bool(names & {"KEY_KP1", "KEY_1"})

    def presses(self) -> list[str]:
        """Raises OSError once it is unplugged."""
        with suppress(BlockingIOError):
            return [key for event in self.device.read() if (key := self._key(event))]
        return []

    def _key(self, event: Any) -> str | None:
        if event.type != self._kind or not (name := self._names.get(event.code)):
            return None
        if not event.value:
            self._held.discard(name)
        if event.value != 1:  # 2 is the repeat of a held key
            return None
        self._held.add(name)
        if name in _ZEROS:
            before, self._zero_at = self._zero_at, event.timestamp()
            if 0 < self._zero_at - before < _SAME_ZERO:
                return None
        if self._held & _ALTS:  # a pad's = and brackets are often sent as Alt and digits
            return None
        return (_SHIFTED if self._held & _SHIFTS else _KEYS).get(name)


class PadKeys:
    """`device` is a path, or AUTO for all that have digits. Its thread sleeps until one stirs.

    Each pad is grabbed as soon as it may be opened, so that nothing typed reaches the console.
    """

    backend = "evdev"
    on_pad = True

    def __init__(self, device: str = AUTO) -> None:
        self._device = device
        self._on_press: Callable[[str], None] = lambda key: None
        self._pads: dict[Path, _Pad] = {}
        # Devices that have no digits, with the time at which each appeared.
        self._others: set[tuple[Path, int]] = set()
        self._trouble: str | None = None
        self._closed = False
        self._lock = threading.Lock()
        self._libc = ctypes.CDLL(None)
        self._arrivals = self._libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
        self._stop = os.eventfd(0)
        self._ready = select.epoll()
        for handle in {self._stop, self._arrivals} - {-1}:
            self._ready.register(handle, select.EPOLLIN)
        self.check()
        self._thread = threading.Thread(target=self._work, name="pad", daemon=True)
        self._thread.start()

    @property
    def fault(self) -> str | None:
        if self._pads:
            return None
        place = "plugged in" if self._device == AUTO else f"at {self._device}"
        return self._trouble or f"No number pad is {place}. Plug one in, or its receiver."

    @property
    def names(self) -> list[str]:
        return [pad.device.name for pad in self._pads.copy().values()]

    def listen(self, on_press: Callable[[str], None]) -> None:
        self._on_press = on_press

    def check(self) -> None:
        with self._lock:
            if self._closed:
                return
            # Early in the boot, the folder itself may be missing.
            self._libc.inotify_add_watch(self._arrivals, bytes(INPUTS), _NEW_DEVICE)
            paths = INPUTS.glob("event*") if self._device == AUTO else [Path(self._device)]
            trouble = None
            for path in sorted(set(paths) - set(self._pads)):
                try:
                    self._open(path)
                except Exception as error:
                    trouble = _explain(error, path, self._trouble) or trouble
            self._trouble = trouble

    def close(self) -> None:
        with self._lock:
            if self._closed:
                return
            self._closed = True
        os.eventfd_write(self._stop, 1)
        join(self._thread)
        for path in list(self._pads):
            self._drop(path)
        self._ready.close()
        for handle in {self._stop, self._arrivals} - {-1}:
            os.close(handle)

    def _open(self, path: Path) -> None:
        if (stamp := (path, path.stat().st_ctime_ns)) in self._others:
            return
        from evdev import InputDevice

        pad = _Pad(InputDevice(str(path)))
        try:
            if pad.has_digits:
                pad.device.grab()
                self._ready.register(pad.device.fd, select.EPOLLIN)
                self._pads[path] = pad
            elif self._device == AUTO:
                self._others = {other for other in self._others if other[0] != path} | {stamp}
            else:
                raise Fault(f'{path} has no number keys. Set device = "auto" under [keypad].')
        finally:
            if path not in self._pads:
                pad.device.close()

    def _drop(self, path: Path) -> None:
        device = self._pads.pop(path).device
        with suppress(OSError):
            self._ready.unregister(device.fd)
            device.close()

    def _work(self) -> None:
        while self._stop not in (stirred := dict(self._ready.poll())):
            for path, pad in self._pads.copy().items():
                if pad.device.fd in stirred:
                    self._read(path, pad)
            if self._arrivals in stirred:
                os.read(self._arrivals, 4096)
                self.check()

    def _read(self, path: Path, pad: _Pad) -> None:
        try:
            for key in pad.presses():
                self._on_press(key)
        except Exception as error:
            with self._lock:
                self._trouble = _explain(error, path, self._trouble)
                self._drop(path)


def _explain(error: Exception, path: Path, known: str | None) -> str | None:
    """None for a device that has only gone."""
    if isinstance(error, ImportError):
        return "python-evdev is not installed. Run the installer with --keypad."
    if not isinstance(error, OSError):
        return explain(error, "The number pad", known)
    if error.errno in (errno.ENOENT, errno.ENODEV):
        return None
    if isinstance(error, PermissionError):
        return f"{denied(path, 'input')} For the service, run the installer with --keypad."
    if error.errno == errno.EBUSY:
        return f"Another program holds {path}. Close it."
    return f'{path} is no number pad ({error.strerror}). Set device = "auto" under [keypad].'
