"""Care for files on a Pi whose plug gets pulled."""

import os
from collections.abc import Sequence
from itertools import count
from pathlib import Path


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
