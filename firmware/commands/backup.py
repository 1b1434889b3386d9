"""`backup` and `restore`."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from firmware.commands.export import hand_over, tell
from firmware.commands.folders import tower_state
from firmware.host.errors import BadInput, Failure
from firmware.store import backup as backups
from firmware.store.calibration import FILE as CALIBRATION
from firmware.store.database import FILE


def backup(args: Namespace) -> None:
    state_dir, file = tower_state(args), Path(args.file)
    if not any((state_dir / name).exists() for name in (FILE, CALIBRATION)):
        raise BadInput(f"nothing is stored in {state_dir}. Play a game first, or check --state-dir")
    try:
        damage = backups.backup(state_dir, file)
    except OSError as error:
        raise Failure(f"cannot write {file} ({error.strerror}). Choose another place") from error
    hand_over(file)
    tell(f"Backup written to {file}")
    if damage:
        raise damage


def restore(args: Namespace) -> None:
    state_dir, file = tower_state(args, os.W_OK), Path(args.file)
    try:
        with backups.opened(file) as source, _as_owner(state_dir):
            games, known, calibrated = backups.bring_in(source, state_dir)
    except OSError as error:
        raise BadInput(f"cannot read {file} ({error.strerror}). Check its name") from error
    also = " The hand's calibration is the backup's." if calibrated else ""
    tell(f"Games restored: {games}. Already in the tower: {known}.{also}")


@contextmanager
def _as_owner(state_dir: Path) -> Iterator[None]:
    """Under sudo, since the service could not write to a store that root had made."""
    user = os.geteuid()
    os.seteuid(state_dir.stat().st_uid if user == 0 and state_dir.exists() else user)
    try:
        yield
    finally:
        os.seteuid(user)
