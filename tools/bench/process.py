"""The tower as a process, beside one that only imports its libraries."""

import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

FLOOR = """
import gpiozero.pins.mock, luma.oled.device, PIL.ImageDraw, PIL.ImageFont, serial, sqlite3
import charset_normalizer, os, signal, socket
socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b"READY=1", os.environ["NOTIFY_SOCKET"])
signal.pause()
"""


class Started(NamedTuple):
    pid: int
    seconds: float

    @property
    def megabytes(self) -> float:
        """The peak so far."""
        return _field(Path(f"/proc/{self.pid}/status"), "VmHWM") / 1024

    @property
    def wake_ups(self) -> int:
        threads = Path(f"/proc/{self.pid}/task").glob("*/status")
        return sum(_field(status, "voluntary_ctxt_switches") for status in threads)


def _field(status: Path, name: str) -> int:
    return int(re.findall(rf"^{name}:\s+(\d+)", status.read_text(), re.MULTILINE)[0])


@contextmanager
def started(folder: Path, *args: str | Path) -> Iterator[Started]:
    address = folder / "notify"
    address.unlink(missing_ok=True)
    environment = {"NOTIFY_SOCKET": str(address), "GPIOZERO_PIN_FACTORY": "mock"}
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(address))
        systemd.settimeout(60)
        begun = time.perf_counter()
        command = [sys.executable, *args]
        with subprocess.Popen(
            command, env=os.environ | environment, stderr=subprocess.DEVNULL
        ) as p:
            try:
                systemd.recv(100)
                yield Started(p.pid, time.perf_counter() - begun)
            finally:
                p.terminate()


@contextmanager
def floor(folder: Path) -> Iterator[Started]:
    with started(folder, "-c", FLOOR) as process:
        yield process


@contextmanager
def tower(folder: Path, state_dir: Path) -> Iterator[Started]:
    """On mock pins, with a panel, a PWM chip of plain files, and a reader on a pty."""
    channel = folder / "pwm" / "pwmchip0" / "pwm0"
    if not channel.exists():
        channel.mkdir(parents=True)
        (folder / "3f20c000.pwm").mkdir()
        (channel.parent / "device").symlink_to(folder / "3f20c000.pwm")
        for name in ("period", "duty_cycle", "enable"):
            (channel / name).write_text("0\n")
    ends = os.openpty()
    (config := folder / "config.toml").write_text(f'[reader]\nport = "{os.ttyname(ends[1])}"\n')
    run = "run", "--config", config, "--state-dir", state_dir
    try:
        with started(folder, "-m", "tools.bench.tower_process", folder / "pwm", *run) as process:
            yield process
    finally:
        for end in ends:
            os.close(end)
