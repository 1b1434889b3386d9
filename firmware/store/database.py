"""Opening the store's file, and putting a new one in its place."""

import errno
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from firmware.host.disk import set_aside, sync
from firmware.host.errors import Failure
from firmware.store.schema import APPLICATION, VERSION, Damaged, new_store, version_of

FILE = "towerkeeper.db"
SIDECARS = ("-wal", "-shm")
PAGE = 4096
# All that SQLite raises on a bad file or disk. Its message may quote bytes that are no text.
TROUBLE = (OSError, sqlite3.Error, UnicodeDecodeError)
_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_MISMATCH,
    sqlite3.SQLITE_TOOBIG,
)
_MAGIC = b"SQLite format 3\0"
# A higher number is a flipped bit, and no release.
_LAST_VERSION = 0xFFFF

# The stores that this process is writing. Only SQLite may open those again, because a process
# loses its locks on a file as soon as it closes any handle on it.
IN_USE: set[Path] = set()

# Told how many games of how many are done, during work that can take minutes.
Progress = Callable[[int, int], None]


def unwatched(done: int, total: int) -> None:
    """The Progress of work that nobody watches."""


class TooNew(Failure):
    """The store is a later release's."""

    def __init__(self, path: Path, version: int) -> None:
        other = ", or use another --state-dir" if path.name == FILE else ""
        super().__init__(
            f"{path} is from a newer Towerkeeper (store version {version}; this one reads "
            f"{VERSION}), and is left untouched. Update Towerkeeper{other}"
        )


def is_damage(error: Exception) -> bool:
    """As opposed to a disk that is full, read-only or busy."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in _DAMAGE or isinstance(error, Damaged | UnicodeDecodeError)


def open_to_write(path: Path) -> sqlite3.Connection:
    # On a read-only disk SQLite would open it all the same, and fail only at the first move.
    _file_version(path, "r+b")
    db = connect(path, "mode=rw")
    with _kept_if_sound(db, path):
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        # The log must leave room for its pages to move into the file.
        pages = min(max(_room(path) // PAGE // 8, 1), 1000)
        db.execute(f"PRAGMA wal_autocheckpoint = {pages}")
    return db


def open_to_read(path: Path) -> sqlite3.Connection:
    """It sees one moment of the store, and needs no room on the disk nor leave to write."""
    if path.absolute() in IN_USE:
        return _reader(path, "mode=ro")
    _file_version(path)
    log, index = (Path(f"{path}{suffix}") for suffix in SIDECARS)
    # Even a reader makes the sidecars, and another user's would lock the service out.
    if not (log.exists() and log.stat().st_size):
        return _reader(path, "immutable=1")
    if index.exists():
        with suppress(sqlite3.OperationalError):
            return _reader(path, "mode=ro")
    # No tower is using the log's index, so SQLite may build its own, in memory.
    return _reader(path, "mode=ro&vfs=unix-none", locking="EXCLUSIVE")


def connect(path: Path | None, mode: str = "") -> sqlite3.Connection:
    """With no checks. With no path, it is in memory."""
    address = f"{path.absolute().as_uri()}?{mode}" if path else ":memory:"
    db = sqlite3.connect(address, uri=True, timeout=0.25)
    db.text_factory = lambda raw: raw.decode(errors="replace")
    return db


def in_memory(content: bytes | bytearray) -> sqlite3.Connection:
    """A store from the bytes of its file."""
    content = bytearray(content)
    content[18:20] = b"\1\1"  # WAL mode needs a file
    db = connect(None)
    db.deserialize(content)
    return db


def is_old(path: Path) -> bool:
    return _file_version(path) < VERSION


def create(path: Path) -> None:
    """Where there is no store. A power cut may have left a whole one just short of its name."""
    if (mended := _draft(path, "mended")).exists():
        _swap(mended, path)
    else:
        with closing(new_store()) as db:
            replace(path, db)


def replace(path: Path, new: sqlite3.Connection, migrated: bool = False) -> Path | None:
    """Return where the old store went, if there was one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Made whole under another name, so that an empty store is always a damaged one.
    draft = _draft(path, "mended" if path.exists() else "new")
    draft.unlink(missing_ok=True)
    # This is tried again and again on a full disk, so it must fail quickly.
    if _room(path.parent) < PAGE * new.execute("PRAGMA page_count").fetchone()[0]:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    try:
        draft.write_bytes(new.serialize())
        sync(draft)
        sync(path.parent)
        old = _keep_old_version(path) if migrated and path.exists() else None
    except TROUBLE:
        draft.unlink(missing_ok=True)
        raise
    return _swap(draft, path) or old


def check_header(header: bytes, path: Path) -> int:
    """The version in a store's first 100 bytes. Raises Damaged or TooNew."""
    if not header.startswith(_MAGIC) or header[68:72] != APPLICATION:
        raise Damaged("it is no store of Towerkeeper's")
    _require_version(path, version := int.from_bytes(header[60:64]))
    # SQLite takes an unknown format for a file that is read-only.
    if header[18:20] not in (b"\1\1", b"\2\2"):
        raise Damaged("its format is unknown")
    return version


def _keep_old_version(path: Path) -> Path:
    """As one file, so that a single rename moves it all."""
    version = _file_version(path)
    if Path(f"{path}-wal").exists():
        with closing(connect(path, "mode=rw")) as db:
            if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise OSError(errno.EBUSY, "another program is reading it")
    for suffix in SIDECARS:
        Path(f"{path}{suffix}").unlink(missing_ok=True)
    names = (_draft(path, f"v{version}-{n}".removesuffix("-1")) for n in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def _room(path: Path) -> int:
    disk = os.statvfs(path)
    return disk.f_bavail * disk.f_frsize


def _draft(path: Path, kind: str) -> Path:
    return path.with_name(f"{path.name}.{kind}")


def _swap(draft: Path, path: Path) -> Path | None:
    aside = set_aside(path, SIDECARS)
    draft.rename(path)
    sync(path.parent)
    return aside


def _reader(path: Path, mode: str, locking: str = "NORMAL") -> sqlite3.Connection:
    db = connect(path, mode)
    db.execute(f"PRAGMA locking_mode = {locking}")
    with _kept_if_sound(db, path):
        db.execute("BEGIN")
    return db


@contextmanager
def _kept_if_sound(db: sqlite3.Connection, path: Path) -> Iterator[None]:
    try:
        _require_version(path, version_of(db))
        yield
    except Exception:
        db.close()
        raise


def _file_version(path: Path, mode: str = "rb") -> int:
    """SQLite may write to a file as it opens or closes it, so the header is looked at first."""
    with path.open(mode) as file:
        version = check_header(file.read(100), path)
        size = os.fstat(file.fileno()).st_size
    # SQLite takes a cut page for zeros.
    if size % PAGE and not Path(f"{path}-wal").exists():
        raise Damaged("it is cut short")
    return version


def _require_version(path: Path, version: int) -> None:
    if VERSION < version <= _LAST_VERSION:
        raise TooNew(path, version)
    if not 0 < version <= VERSION:
        raise Damaged("it has no version")
