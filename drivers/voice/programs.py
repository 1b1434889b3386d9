"""Running the programs that the voice needs, with a limit on every wait."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from drivers.part import Fault

if TYPE_CHECKING:
    from subprocess import Popen

# In seconds.
TIMEOUT = 10
LAST_BREATH = 1


class Job:
    """The making of some speech, which another thread can call off."""

    def __init__(self) -> None:
        self.cancelled = False
        self._process: Popen[bytes] | None = None

    def cancel(self) -> None:
        self.cancelled = True
        if self._process:
            self._process.kill()

    def run(self, command: Sequence[str | bytes], given: bytes = b"") -> bytes:
        """What the program prints. Raises Fault, with the bare cause."""
        from subprocess import PIPE, Popen, TimeoutExpired

        try:
            self._process = process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE)
        except OSError as error:
            raise Fault(str(error)) from None
        try:
            if self.cancelled:
                process.kill()
            printed, complaint = process.communicate(given, TIMEOUT)
        except TimeoutExpired:
            raise Fault("it hangs") from None
        finally:
            end(process)
        if process.returncode:
            cause = complaint.decode(errors="replace").strip()[-120:]
            raise Fault(cause or f"status {process.returncode}")
        return printed


def end(process: "Popen[bytes]") -> None:
    """One that is stuck in the kernel outlives even a kill, and is left behind."""
    from subprocess import TimeoutExpired

    process.kill()
    with suppress(TimeoutExpired):
        process.wait(LAST_BREATH)
    for pipe in filter(None, (process.stdin, process.stdout, process.stderr)):
        with suppress(OSError):
            pipe.close()
