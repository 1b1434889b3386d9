"""Opening the store's file, and putting a new one in its place."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from firmware.host.disk import set_aside, sync
from firmware.host.errors import Failure
from firmware.store.schema import APPLICATION, VERSION, new_store, stand_in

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


class Damaged(sqlite3.DatabaseError):
    """Damage that SQLite itself does not notice."""


class TooNew(Failure):
    """The store is a later release's."""

    def __init__(self, path: Path, version: int) -> None:
        super().__init__(
            f"{path} is from a newer Towerkeeper (store version {version}; this one reads "
            f"{VERSION}), and is left untouched. Update Towerkeeper, or use another --state-dir"
        )


def is_damage(error: Exception) -> bool:
    """As opposed to a disk that is full, read-only or busy."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in _DAMAGE or isinstance(error, Damaged | UnicodeDecodeError)


def open_to_write(path: Path) -> sqlite3.Connection:
    # On a read-only disk SQLite would open it all the same, and fail only at the first move.
    _require_header(path, "r+b")
    with _kept_if_sound(connect(path, "mode=rw"), path) as db:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        # The log must leave room for its pages to move into the file.
        disk = os.statvfs(path)
        pages = min(max(disk.f_bavail * disk.f_frsize // PAGE // 8, 1), 1000)
        db.execute(f"PRAGMA wal_autocheckpoint = {pages}")
    return db


def open_to_read(path: Path) -> sqlite3.Connection:
    """It sees one moment of the store, and needs no room on the disk nor leave to write."""
    _require_header(path, "rb")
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
    """Unchecked. The only way in for a process that has the store open already: a file's locks
    are lost as soon as any handle on it is closed."""
    address = f"{path.absolute().as_uri()}?{mode}" if path else ":memory:"
    db = sqlite3.connect(address, uri=True, timeout=0.25)
    db.text_factory = lambda raw: raw.decode(errors="replace")
    return db


def create(path: Path) -> None:
    """Where there is no store. A power cut may have left a mended one just short of its name."""
    if (mended := _draft(path, "mended")).exists():
        _swap(mended, path)
    else:
        with closing(new_store()) as db:
            replace(path, db.serialize())


def replace(path: Path, content: bytes) -> Path | None:
    """Return where the old store went, if there was one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Made whole under another name, so that an empty store is always a damaged one.
    draft = _draft(path, "mended" if path.exists() else "new")
    draft.unlink(missing_ok=True)
    try:
        draft.write_bytes(content)
        sync(draft)
    except OSError:
        draft.unlink(missing_ok=True)
        raise
    return _swap(draft, path)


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
        stand_in(db)
        if not db.in_transaction:
            db.execute("BEGIN")
    return db


@contextmanager
def _kept_if_sound(db: sqlite3.Connection, path: Path) -> Iterator[sqlite3.Connection]:
    try:
        _require_version(path, db.execute("PRAGMA user_version").fetchone()[0])
        yield db
    except Exception:
        db.close()
        raise


def _require_header(path: Path, mode: str) -> None:
    """SQLite may write to a file as it opens or closes it, so the header is looked at first."""
    with path.open(mode) as file:
        header = file.read(100)
        size = os.fstat(file.fileno()).st_size
    if not header.startswith(_MAGIC) or header[68:72] != APPLICATION:
        raise Damaged("it is no store of Towerkeeper's")
    _require_version(path, int.from_bytes(header[60:64]))
    # SQLite takes an unknown format for a file that is read-only, and a cut page for zeros.
    if header[18:20] not in (b"\1\1", b"\2\2"):
        raise Damaged("its format is unknown")
    if size % PAGE and not Path(f"{path}-wal").exists():
        raise Damaged("it is cut short")


def _require_version(path: Path, version: int) -> None:
    if VERSION < version <= _LAST_VERSION:
        raise TooNew(path, version)
    if version != VERSION:
        raise Damaged("it has no version")
