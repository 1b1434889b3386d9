"""One open stream to a sound card, through aplay."""

import os
import select
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from drivers.part import Fault, denied
from drivers.voice.programs import LAST_BREATH, end
from drivers.voice.sound_cards import turn_up
from drivers.voice.sounds import RATE

if TYPE_CHECKING:
    from subprocess import Popen

# Seconds for which a card may take nothing. One that wakes over USB or Bluetooth needs a few.
STALL = 5.0
_GLANCE = 0.05
# alsa-restore may turn a new card down after we have turned it up. So for a stream's first minutes,
# the card is turned up again every few seconds of sound.
UNSETTLED, TURN_UP_PERIOD = 180, 3


class Aplay:
    """A context manager. Each call may raise Fault. No wait goes on once it is not `wanted`."""

    def __init__(self, device: str, mixer: bool, wanted: Callable[[], bool] = lambda: True) -> None:
        self._device, self._wanted = device, wanted
        self._process = _start(device)
        assert self._process.stdin and self._process.stderr
        self._pipe, self._complaints = self._process.stdin, self._process.stderr
        _narrow(self._pipe.fileno())
        os.set_blocking(self._complaints.fileno(), False)
        self._mixer = turn_up(device) if mixer else None
        self._began = self._turned_up_at = time.monotonic()
        self._last_complaint = b""
        self._writes = 0

    def __enter__(self) -> "Aplay":
        return self

    def __exit__(self, error: object, *_details: object) -> None:
        try:
            if not error:
                self._drain()
        finally:
            for process in filter(None, (self._process, self._mixer)):
                end(process)

    @property
    def has_played(self) -> bool:
        """It has taken more than a pipe holds, which it does only with the card open."""
        return self._writes > 5

    def write(self, chunk: bytes) -> None:
        """A small chunk, as soon as the one before has been taken."""
        if self._until(lambda: bool(select.select([], [self._pipe], [], _GLANCE)[1])):
            try:
                self._pipe.write(chunk)
            except BrokenPipeError:
                raise self._fault() from None
            self._writes += 1
        self._read_complaints()
        self._keep_turned_up(chunk)

    def _read_complaints(self) -> str:
        """aplay reports each underrun, and would stop once that had filled the pipe."""
        more = self._complaints.read(1 << 16) or b""
        self._last_complaint = (self._last_complaint + more)[-1000:]
        return self._last_complaint.decode(errors="replace")

    def _keep_turned_up(self, chunk: bytes) -> None:
        now = time.monotonic()
        due = self._turned_up_at + TURN_UP_PERIOD <= now < self._began + UNSETTLED
        if due and self._mixer and self._mixer.poll() is not None and any(chunk):
            self._mixer, self._turned_up_at = turn_up(self._device), now

    def _drain(self) -> None:
        self._pipe.close()
        if self._until(lambda: self._ends_within(_GLANCE)) and self._process.returncode:
            raise self._fault()

    def _until(self, done: Callable[[], bool]) -> bool:
        limit = time.monotonic() + STALL
        while not done():
            if not self._wanted():
                return False
            if time.monotonic() > limit:
                raise Fault(f"The sound card {self._device} hangs. Plug it in again.")
        return True

    def _ends_within(self, seconds: float) -> bool:
        from subprocess import TimeoutExpired

        with suppress(TimeoutExpired):
            self._process.wait(seconds)
        return self._process.returncode is not None

    def _fault(self) -> Fault:
        self._ends_within(LAST_BREATH)
        complaint = self._read_complaints()
        # To a user outside the group, ALSA often says that there is no such card.
        if "Permission denied" in complaint or "Cannot get card index" in complaint:
            return Fault(denied(f"the sound card {self._device}", "audio"))
        cause = complaint.strip().rpartition(": ")[2][:80] or "aplay stopped"
        return Fault(
            f"The sound card {self._device} does not play ({cause}). Close any program that holds "
            "it, plug it in again, or choose another card under [voice]."
        )


def _start(device: str) -> "Popen[bytes]":
    from subprocess import DEVNULL, PIPE, Popen

    command = [
        *("aplay", "--quiet", f"--device={device}"),
        *("--file-type=raw", "--format=S16_LE", "--channels=1", f"--rate={RATE}"),
        # By default it takes half a second of sound at a time, and a key could not cut that short.
        *("--buffer-time=160000", "--period-time=20000", "--start-delay=50000"),
    ]
    try:
        return Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=PIPE, bufsize=0)
    except OSError as error:
        raise Fault(f"aplay does not start ({error}). Run sudo apt install alsa-utils.") from None


def _narrow(pipe: int) -> None:
    """A pipe of one page has room only when it is empty, so no sound piles up in it."""
    import fcntl

    with suppress(OSError, AttributeError):
        fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1)
