"""Where a command keeps its state."""

import os
from argparse import Namespace
from pathlib import Path

from firmware.host.errors import BadInput, Failure

SERVICE_STATE = Path("/var/lib/towerkeeper")


def own_state(args: Namespace) -> Path:
    base = os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state"
    folder: Path = args.state_dir or Path(base, "towerkeeper")
    if any(path.is_file() for path in (folder, *folder.parents) if os.access(path, os.F_OK)):
        raise BadInput(f"{folder} cannot be a folder. Give --state-dir one that is, or a new name")
    return folder


def tower_state(args: Namespace, access: int = os.R_OK) -> Path:
    """The service's folder once it is installed."""
    if args.state_dir or not SERVICE_STATE.is_dir():
        return own_state(args)
    read_only = os.statvfs(SERVICE_STATE).f_flag & os.ST_RDONLY
    if not os.access(SERVICE_STATE, os.X_OK | (os.R_OK if read_only else access)):
        raise Failure(
            f"you may not use {SERVICE_STATE}. Begin the command with sudo -u towerkeeper, "
            "or give it a --state-dir of your own"
        )
    return SERVICE_STATE
