"""Care for files on a Pi whose plug gets pulled."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

MOUNTS = Path("/proc/self/mounts")


def sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def set_aside(path: Path, suffixes: Sequence[str] = ()) -> Path | None:
    """Rename a damaged file and its companions, never over another. None if there was none."""
    found = [suffix for suffix in ("", *suffixes) if Path(f"{path}{suffix}").exists()]
    names = (f"{path}.damaged-{number}" for number in count(1))
    free = next(n for n in names if not any(Path(n + s).exists() for s in ("", *suffixes)))
    for suffix in found:
        Path(f"{path}{suffix}").rename(free + suffix)
    return Path(free) if found else None


def has_room(folder: Path, size: int) -> bool:
    """By trying, since quotas and read-only disks do not show in the free space."""
    trial = folder / ".room"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        trial.write_bytes(bytes(size))
    except OSError:
        return False
    finally:
        with suppress(OSError):
            trial.unlink()
    return True


def in_memory(folder: Path) -> bool:
    """Whether what is written there is lost with the power, though every write succeeds."""
    kind, options = _mount_of(folder)
    if kind == "overlay" and (upper := re.search("upperdir=([^,]+)", options)):
        # Older versions of Raspberry Pi OS's read-only option hide their tmpfs, at /upper.
        kind = "tmpfs" if upper[1].startswith("/upper/") else _mount_of(Path(upper[1]))[0]
    return kind in ("tmpfs", "ramfs")


def _mount_of(folder: Path) -> tuple[str, str]:
    """The file system's type and options. Both are empty where the system does not tell."""
    found, longest, inside = ("", ""), 0, f"{os.path.realpath(folder)}/"
    with suppress(OSError):
        for line in os.fsdecode(MOUNTS.read_bytes()).split("\n")[:-1]:
            _source, point, kind, options, *_rest = line.split(" ")
            point = point.replace("\\040", " ").rstrip("/") + "/"
            # Of two mounts on one folder, the later hides the earlier.
            if inside.startswith(point) and len(point) >= longest:
                found, longest = (kind, options), len(point)
    return found
