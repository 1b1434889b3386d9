"""A driver's thread neither dies unseen, nor holds up the end of the program."""

import logging
import threading

from drivers.part import Fault

log = logging.getLogger(__name__)

JOIN_SECONDS = 2.0


def explain(error: Exception, part: str, known: str | None) -> str:
    """Any error as a fault. A bug's traceback is logged, unless it is the fault `known` already."""
    if isinstance(error, Fault):
        return str(error)
    fault = f"{part} met an error of its own ({error!r:.80}). Please report it, with the log."
    if fault != known:
        log.error("%s", fault, exc_info=error)
    return fault


def join(thread: threading.Thread) -> None:
    thread.join(JOIN_SECONDS)
    if thread.is_alive():
        log.warning("The %s hangs, and is left as it is.", thread.name)
