"""trial.py COMMAND STATE: see that a tower starts on a copy of the games. Status 1 if not.

It gets no real device, since the tower in use holds them.
"""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

PATIENCE = 300  # seconds without a sign of life
NO_DEVICES = 'display.fitted = false\nhand.fitted = false\nvoice.card = "no card at all"\n'


def starts(command: str, folder: Path) -> bool:
    (folder / "config.toml").write_text(NO_DEVICES)
    with socket.socket(type=socket.SOCK_DGRAM, family=socket.AF_UNIX) as systemd:
        systemd.bind(address := str(folder / "notify"))
        with (folder / "log").open("w") as log:
            tower = subprocess.Popen(
                [command, "run", "--config", folder / "config.toml", "--state-dir", folder],
                env={**os.environ, "NOTIFY_SOCKET": address, "GPIOZERO_PIN_FACTORY": "mock"},
                stdout=log,
                stderr=log,
            )
        try:
            return reaches_its_loop(tower, systemd)
        finally:
            tower.kill()
            tower.wait(PATIENCE)


def reaches_its_loop(tower: subprocess.Popen[bytes], systemd: socket.socket) -> bool:
    systemd.settimeout(0.2)
    deadline = time.monotonic() + PATIENCE
    while tower.poll() is None and time.monotonic() < deadline:
        with suppress(TimeoutError):
            if systemd.recv(4096) == b"WATCHDOG=1":
                return True
            deadline = time.monotonic() + PATIENCE  # a large store is still being migrated
    return False


def main(command: str, state: str) -> str | None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        for file in ("towerkeeper.db", "towerkeeper.db-wal", "calibration.json"):
            with suppress(OSError):
                shutil.copyfile(Path(state, file), folder / file)
        if starts(command, folder):
            return None
        log = (folder / "log").read_text(errors="replace")
        return f"{log}This version does not start, so it has not been put in place."


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
