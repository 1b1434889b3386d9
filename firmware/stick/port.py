"""The USB port as the service sees it. Root mounts a stick there, and unmounts it when asked."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from firmware.runtime.assembly import WholeTower
from firmware.runtime.loop import Loop

if TYPE_CHECKING:
    from firmware.stick.visit import Visit


class Port(NamedTuple):
    mount: Path = Path("/run/towerkeeper-stick/mount")
    # Root leaves this file for a stick that it cannot mount, and unmounts when it finds the next.
    unreadable: Path = Path("/run/towerkeeper-stick/unreadable")
    request: Path = Path("/run/towerkeeper/eject")
    is_mount: Callable[[Path], bool] = os.path.ismount
    sleep: Callable[[float], object] = time.sleep

    @property
    def mounted(self) -> bool:
        return self.is_mount(self.mount)

    @property
    def occupied(self) -> bool:
        return self.mounted or os.access(self.unreadable, os.F_OK)

    def eject(self) -> None:
        """Waits 10 s at most. All that we wrote is synced, so the stick is safe even then."""
        with suppress(OSError):
            if self.mounted:
                self.request.touch()
                for _ in range(100):
                    if not self.mounted:
                        return
                    self.sleep(0.1)
                # It must not eject the next stick.
                self.request.unlink()


class Watch:
    """Looks for a stick whenever the loop is awake anyway, so it adds no wake-up."""

    def __init__(
        self, loop: Loop, state_dir: Path, doctor: Callable[[], str], port: Port | None = None
    ) -> None:
        self.loop, self.state_dir, self.doctor, self.port = loop, state_dir, doctor, port or Port()
        assert isinstance(loop.tower, WholeTower)
        self.tower = loop.tower
        self.visit: Visit | None = None

    def look(self) -> None:
        if self.visit and not self.visit.go_on():
            self.visit = None
        if not self.visit and self.port.occupied:
            from firmware.stick.visit import Visit

            self.visit = Visit(self)
