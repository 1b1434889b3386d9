"""systemd and signals."""

import os
import signal
from collections.abc import Callable
from contextlib import suppress
from math import inf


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
