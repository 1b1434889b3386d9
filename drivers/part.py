"""What every device has in common."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Protocol


class Part(Protocol):
    """A device that may be missing, fail or come back. None of that raises, or waits for long.

    A driver is built even with no device, takes its calls as usual, and says so in `fault`. The
    tower only watches that change, so play goes on with whichever parts work.
    """

    @property
    def fault(self) -> str | None:
        """What is wrong and what to do about it, or None while the part works."""

    def check(self) -> None:
        """Notice a fault, or pick the part up again. Quick: the loop calls it every 2 s."""

    def close(self) -> None:
        """Leave the device at rest and let go of it."""


class Fault(Exception):
    """Passes within a driver, which keeps the message as its `fault`."""


class MockPart:
    """What the mocks share. Set `fault` to play a broken part."""

    fault: str | None = None
    closed = False

    def check(self) -> None:
        """A mock mends only when its `fault` is cleared."""

    def close(self) -> None:
        self.closed = True


def denied(device: object, group: str) -> str:
    """Why this user may not use a device that is normally that group's, and the cure."""
    import grp
    import pwd

    cure = f"Join the group {group} (sudo adduser $USER {group}), then log in again."
    with suppress(KeyError, OSError):
        members = grp.getgrnam(group)
        if members.gr_gid in os.getgroups():
            cure = "Run the installer again, which sets who may, and restart the Pi."
            if (owner := Path(str(device)).owner()) != "root":
                cure = f"It is {owner}'s alone: begin the command with sudo."
        elif pwd.getpwuid(os.getuid()).pw_name in members.gr_mem:
            cure = f"Log in again: this login began before you joined the group {group}."
    return f"This user may not use {device}. {cure}"
