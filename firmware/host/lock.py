"""One tower to a state folder, or a press would act twice."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from firmware.host.errors import Failure


@contextmanager
def locked(state_dir: Path) -> Iterator[None]:
    """The folder itself is locked, which works on a full or read-only disk too."""
    with suppress(OSError):
        state_dir.mkdir(parents=True, exist_ok=True)
    with _opened(state_dir) as folder:
        # `is_held` takes the lock for an instant, so one refusal proves nothing.
        if folder is not None and not any(_lock(folder, pause) for pause in (0, 0.05, 0.1)):
            raise Failure(
                f"another Towerkeeper is already running on {state_dir}. Stop it first "
                "(sudo systemctl stop towerkeeper), or give this one its own --state-dir"
            )
        yield


def is_held(state_dir: Path) -> bool:
    with _opened(state_dir) as folder:
        return folder is not None and not _lock(folder)


@contextmanager
def _opened(state_dir: Path) -> Iterator[int | None]:
    try:
        folder = os.open(state_dir, os.O_RDONLY)
    except OSError:
        folder = None
    try:
        yield folder
    finally:
        if folder is not None:
            os.close(folder)


def _lock(folder: int, pause: float = 0) -> bool:
    if pause:
        time.sleep(pause)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
