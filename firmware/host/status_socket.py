"""A socket through which another program asks the running tower how it is.

It has no file, and is named after the state folder. So it writes nothing to the card, goes
when the tower does, and its thread sleeps until somebody asks. The tower reads nothing from it.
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
    with socket.socket(socket.AF_UNIX) as server:
        with suppress(OSError):  # only Linux has such sockets, and the tower plays on without
            server.bind(_address(state_dir))
            server.listen()
            threading.Thread(
                target=_serve, args=(server, answer), name="status", daemon=True
            ).start()
        try:
            yield
        finally:
            with suppress(OSError):
                server.shutdown(socket.SHUT_RDWR)


def ask(state_dir: Path) -> Any:
    """The answer, or None if no tower answers there. Raises TimeoutError if it is silent."""
    import json

    with socket.socket(socket.AF_UNIX) as tower:
        tower.settimeout(PATIENCE)
        try:
            tower.connect(_address(state_dir))
        except (ConnectionError, FileNotFoundError):
            return None
        try:
            with tower.makefile("rb") as stream:
                return json.loads(stream.read(MAX_BYTES))
        except (OSError, ValueError) as error:
            raise TimeoutError from error


def _serve(server: socket.socket, answer: Callable[[], object]) -> None:
    with suppress(OSError):  # the socket has been shut
        while True:
            with server.accept()[0] as client:
                client.settimeout(PATIENCE)
                try:
                    import json  # not before anybody asks: it would slow the start

                    report = json.dumps(answer()).encode()
                    with suppress(OSError):  # the client has left
                        client.sendall(report)
                except Exception:
                    log.exception("The tower could not say how it is.")


def _address(state_dir: Path) -> str:
    return f"\0towerkeeper-{zlib.crc32(bytes(state_dir.resolve())):x}"
