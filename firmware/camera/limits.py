"""A limit on waiting for a camera, whose libraries may never return."""

import threading
from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from typing import TypeVar, cast

from firmware.host.errors import Failure

T = TypeVar("T")
LIMIT = 20.0  # seconds. A Zero is slow to load and start a Pi camera.
CLOSING = 3.0


class Stuck(Failure):
    """The call that hangs still holds the camera, so only a new process can have it."""


def in_time(job: Callable[[], T], seconds: float | None = None) -> T:
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(job())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="camera", daemon=True).start()
    if not wait([outcome], seconds or LIMIT).done:
        raise Stuck("The camera has stopped answering. Plug it in again, or check its ribbon.")
    return outcome.result()


def each_in_time(endless: Generator[T, None, None]) -> Generator[T, None, None]:
    turn = threading.Lock()  # a signal may ask for closing while a picture is on its way

    def in_turn(job: Callable[[], object]) -> object:
        with turn:
            return job()

    try:
        while True:
            yield cast(T, in_time(partial(in_turn, endless.__next__)))
    finally:
        with suppress(Stuck):
            in_time(partial(in_turn, endless.close), min(CLOSING, LIMIT))
