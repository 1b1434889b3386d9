"""Where a command keeps its state."""

import os
from argparse import Namespace
from pathlib import Path

from drivers.part import denied
from firmware.host.errors import BadInput, Failure

SERVICE_STATE = Path("/var/lib/towerkeeper")
SERVICE_GROUP = "towerkeeper"


def own_state(args: Namespace) -> Path:
    base = os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state"
    folder: Path = args.state_dir or Path(base, "towerkeeper")
    if any(path.is_file() for path in (folder, *folder.parents) if os.access(path, os.F_OK)):
        raise BadInput(f"{folder} cannot be a folder. Give --state-dir one that is, or a new name")
    return folder


def tower_folder(args: Namespace) -> Path:
    """The service's folder once it is installed."""
    return own_state(args) if args.state_dir or not SERVICE_STATE.is_dir() else SERVICE_STATE


def tower_state(args: Namespace, access: int = os.R_OK) -> Path:
    """The same, for a command that cannot do without that access to it."""
    folder = tower_folder(args)
    if folder is SERVICE_STATE:
        read_only = os.statvfs(folder).f_flag & os.ST_RDONLY
        if not os.access(folder, os.X_OK | (os.R_OK if read_only else access)):
            raise Failure(out_of_reach(folder))
    return folder


def out_of_reach(folder: Path) -> str:
    return (
        f"{denied(folder, SERVICE_GROUP)} Meanwhile, begin the command with sudo, "
        "or give it a --state-dir of your own"
    )
