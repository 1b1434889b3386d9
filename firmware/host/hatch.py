"""A hatch through which another program asks the running tower how it is.

It is a socket with no file, named after the state folder. So it writes nothing to the card, goes
when the tower does, and its thread sleeps until somebody knocks. The tower reads nothing from it.
"""

import logging
import socket
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

log = logging.getLogger(__name__)

PATIENCE = 15  # seconds
MAX_BYTES = 1 << 16


@contextmanager
def answering(state_dir: Path, answer: Callable[[], object]) -> Iterator[None]:
    """`answer` is called on a thread of its own, and so may only look."""
    with socket.socket(socket.AF_UNIX) as hatch:
        with suppress(OSError):  # only Linux has such sockets, and the tower plays on without
            hatch.bind(_address(state_dir))
            hatch.listen()
            threading.Thread(target=_serve, args=(hatch, answer), name="hatch", daemon=True).start()
        try:
            yield
        finally:
            with suppress(OSError):
                hatch.shutdown(socket.SHUT_RDWR)


def ask(state_dir: Path) -> Any:
    """The answer, or None if no tower has a hatch. Raises TimeoutError if it is silent."""
    import json

    with socket.socket(socket.AF_UNIX) as hatch:
        hatch.settimeout(PATIENCE)
        try:
            hatch.connect(_address(state_dir))
        except (ConnectionError, FileNotFoundError):
            return None
        try:
            with hatch.makefile("rb") as stream:
                return json.loads(stream.read(MAX_BYTES))
        except (OSError, ValueError) as error:
            raise TimeoutError from error


def _serve(hatch: socket.socket, answer: Callable[[], object]) -> None:
    with suppress(OSError):  # the hatch has been shut
        while True:
            with hatch.accept()[0] as visitor:
                visitor.settimeout(PATIENCE)
                try:
                    import json  # not before anybody knocks: it would slow the start

                    report = json.dumps(answer()).encode()
                    with suppress(OSError):  # the visitor has left
                        visitor.sendall(report)
                except Exception:
                    log.exception("The tower could not say how it is.")


def _address(state_dir: Path) -> str:
    return f"\0towerkeeper-{zlib.crc32(bytes(state_dir.resolve())):x}"
