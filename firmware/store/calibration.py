"""The hand's calibration, kept in the state folder."""

import logging
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from drivers.hand.dial import NOTCHES
from firmware.host.disk import set_aside, sync

log = logging.getLogger(__name__)

FILE = "calibration.json"
VERSION = 1
_MAX_BYTES = 4096


def load_pulses(state_dir: Path) -> tuple[int, ...] | None:
    """None without a usable calibration: a damaged one is set aside, and stops nothing."""
    path = state_dir / FILE
    try:
        return read_pulses(state_dir)
    except OSError as error:
        log.warning("%s cannot be read (%s): using the settings.", path, error.strerror)
    except ValueError:
        log.warning("%s is damaged, and set aside. Calibrate the hand again.", path)
        with suppress(OSError):
            set_aside(path)
    return None


def read_pulses(state_dir: Path) -> tuple[int, ...] | None:
    """Changes nothing. Raises ValueError for a damaged file, and OSError."""
    try:
        with (state_dir / FILE).open("rb") as file:
            return parse(file.read(_MAX_BYTES))
    except (FileNotFoundError, NotADirectoryError):
        return None


def save_pulses(state_dir: Path, pulses: Sequence[int]) -> None:
    """A power cut leaves the old calibration or the new. Raises OSError."""
    state_dir.mkdir(parents=True, exist_ok=True)
    draft = state_dir / f"{FILE}.new"
    draft.unlink(missing_ok=True)  # another user's may have been left
    with draft.open("w", encoding="ascii") as file:
        print(as_text(pulses), file=file, flush=True)
        os.fsync(file.fileno())
    draft.replace(state_dir / FILE)
    sync(state_dir)


def as_text(pulses: Sequence[int]) -> str:
    import json

    return json.dumps({"version": VERSION, "pulses": list(pulses)})


def parse(raw: bytes) -> tuple[int, ...] | None:
    import json

    try:
        stored = json.loads(raw)
    except RecursionError:
        raise ValueError("nested too deeply") from None
    match stored:
        case {"version": int(version)} if version > VERSION:
            log.warning("The calibration is from a newer Towerkeeper, and is left as it is.")
            return None
        case {"version": 1, "pulses": list(pulses)} if len(pulses) == NOTCHES and all(
            type(pulse) is int and 0 < pulse < 20_000 for pulse in pulses
        ):
            return tuple(pulses)
    raise ValueError("not a calibration")
