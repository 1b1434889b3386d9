"""systemd and signals."""

import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from math import inf
from pathlib import Path

RUN = Path("/run")
# In seconds: the longest that a boot is believed to take, and how long parts may lag behind it.
LONGEST_BOOT = 180
STRAGGLERS = 15


def notify(message: str) -> None:
    if not (address := os.environ.get("NOTIFY_SOCKET")):
        return
    import socket

    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        # A leading @ stands for the abstract namespace.
        name = f"\0{address[1:]}" if address.startswith("@") else address
        systemd.sendto(message.encode(), socket.MSG_DONTWAIT, name)


def watchdog_period() -> float:
    """The longest that the watchdog may go unfed, with room for a slow input, in seconds."""
    microseconds = os.environ.get("WATCHDOG_USEC", "")
    return int(microseconds) / 3e6 if microseconds.isdecimal() and int(microseconds) else inf


def log_where_killed() -> None:
    """The watchdog kills with SIGABRT, upon which every thread's stack goes to the log."""
    import faulthandler

    faulthandler.enable(2)


def booting() -> bool:
    """Whether this is a service, and logins are not open yet or udev is still at work."""
    if "INVOCATION_ID" not in os.environ or time.monotonic() > LONGEST_BOOT:
        return False
    logins = RUN / "systemd/units/invocation:systemd-user-sessions.service"
    return not logins.is_symlink() or (RUN / "udev/queue").exists()


class Boot:
    """The tower starts early in the boot, so a part that is missing may only be late."""

    def __init__(self) -> None:
        self._until = inf if booting() else -inf

    def under_way(self) -> bool:
        if self._until == inf and not booting():
            self._until = time.monotonic() + STRAGGLERS
        return time.monotonic() < self._until


def stop_on_signals(stop: Callable[[], None]) -> None:
    """The handlers stay, so that a second signal cannot cut the tidying short."""
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: stop())


def power_off() -> bool:
    """The installer's polkit rule lets the service's user do this, and nothing more."""
    import subprocess

    try:
        command = ["systemctl", "--no-ask-password", "poweroff"]
        return subprocess.run(command, stdin=subprocess.DEVNULL, timeout=5).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False
