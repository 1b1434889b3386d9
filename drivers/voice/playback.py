"""Playing samples through aplay, in a way that another thread can cut off."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from drivers.part import Fault, denied
from drivers.voice.sounds import RATE, silence

if TYPE_CHECKING:
    from subprocess import Popen

LEAD_IN = 0.06  # some amplifiers swallow the start of each sound
GAP = 0.08


class Playback:
    def __init__(self) -> None:
        self.cancelled = False
        self._processes: list[Popen[bytes]] = []

    def cancel(self) -> None:
        self.cancelled = True
        for process in self._processes:
            process.kill()

    def adopt(self, process: "Popen[bytes]") -> None:
        """Cutting the playback off ends this process too."""
        self._processes.append(process)
        if self.cancelled:
            process.kill()

    def play(self, device: str, clips: Iterable[bytes]) -> None:
        """Each clip is made while the one before it plays. Raises Fault."""
        self.adopt(aplay := _start(device))
        try:
            self._feed(aplay, iter(clips))
        finally:
            complaint = aplay.communicate()[1]
        if aplay.returncode:
            raise _fault(device, complaint.decode(errors="replace"))

    def _feed(self, aplay: "Popen[bytes]", clips: Iterator[bytes]) -> None:
        assert aplay.stdin
        lead_in = silence(LEAD_IN)
        with suppress(BrokenPipeError):  # it was cut off, or its status will say why
            while not self.cancelled and (clip := next(clips, None)) is not None:
                aplay.stdin.write(lead_in + clip + silence(GAP))
                aplay.stdin.flush()
                lead_in = b""


def _start(device: str) -> "Popen[bytes]":
    from subprocess import DEVNULL, PIPE, Popen

    command = [
        *("aplay", "--quiet", f"--device={device}"),
        *("--file-type=raw", "--format=S16_LE", "--channels=1", f"--rate={RATE}"),
        # By default it waits for half a second of sound, and a tick is far shorter.
        *("--buffer-time=200000", "--start-delay=50000"),
    ]
    try:
        return Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=PIPE)
    except OSError as error:
        raise Fault(f"aplay does not start ({error}). Run sudo apt install alsa-utils.") from None


def _fault(device: str, complaint: str) -> Fault:
    cause = complaint.strip().rpartition(": ")[2][:80]
    # To a user outside the group, ALSA often says that there is no such card.
    if "Permission denied" in complaint or "Cannot get card index" in complaint:
        return Fault(denied(f"the sound card {device}", "audio"))
    return Fault(
        f"The sound card {device} does not play ({cause}). Close any program that holds it, plug "
        "it in again, or choose another card under [voice]."
    )
