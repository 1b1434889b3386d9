"""Midnight at the table."""

from firmware.play import Lesson, catalogue

_, ngettext, pgettext = catalogue("midnight")


def lesson(name: str, times: int = 1) -> Lesson:
    """The whole table learns together."""
    return Lesson(f"midnight {name}", times=times)
