"""All that can be read of a damaged store, as a sound one in memory. The file is not touched."""

import errno
import os
import sqlite3
import struct
from contextlib import closing, suppress
from pathlib import Path

from firmware.store.database import PAGE, Progress, in_memory, unwatched
from firmware.store.migration import UNREADABLE, VERSION_1, copy
from firmware.store.schema import TABLES, has, new_store

_LOG_HEADER, _FRAME_HEADER = 32, 24


def salvage(path: Path, progress: Progress = unwatched) -> sqlite3.Connection:
    progress(0, 0)
    with closing(_opened(content_of(path))) as old:
        return copy(old, progress)


def content_of(path: Path) -> bytearray:
    """The file as SQLite sees it: with the pages of each commit that is still in the log."""
    content, log = _readable(path), _readable(Path(f"{path}-wal"))
    content += bytes(-len(content) % PAGE)
    most, pending = (len(content) + len(log)) // PAGE + 1, {}
    for start in range(_LOG_HEADER, len(log) - _FRAME_HEADER - PAGE + 1, _FRAME_HEADER + PAGE):
        page, commits, salt = struct.unpack_from(">II8s", log, start)
        if salt != log[16:24]:
            break
        if 0 < page <= most:
            pending[page] = log[start + _FRAME_HEADER : start + _FRAME_HEADER + PAGE]
        while commits and pending:
            page, data = pending.popitem()
            content += bytes(max(page * PAGE - len(content), 0))
            content[(page - 1) * PAGE : page * PAGE] = data
    return content


def _readable(path: Path) -> bytearray:
    """With zeros for the card's bad sectors."""
    content = bytearray()
    with suppress(FileNotFoundError), path.open("rb") as file:
        for start in range(0, os.fstat(file.fileno()).st_size, PAGE):
            try:
                content += os.pread(file.fileno(), PAGE, start)
            except OSError as error:
                if error.errno != errno.EIO:
                    raise
                content += bytes(PAGE)
    return content


def _opened(content: bytearray) -> sqlite3.Connection:
    """Under a sound header. If need be under a borrowed first page too, which lists the tables."""
    with closing(new_store()) as model:
        first = bytearray(model.serialize()[:PAGE])
    first[28:32] = max(len(content) // PAGE, 1).to_bytes(4)
    db = _lenient(first[:100] + content[100:])
    with suppress(*UNREADABLE):
        if has(db, TABLES.values()) or has(db, VERSION_1):
            return db
    db.close()
    return _lenient(first + content[PAGE:])


def _lenient(content: bytearray) -> sqlite3.Connection:
    db = in_memory(content)
    # This lets SQLite read on where a table begins beyond the end of the file.
    db.execute("PRAGMA writable_schema = ON")
    return db
