"""Failures that end a command with a message, never a traceback."""

from firmware.host.terminal import printable


class Failure(Exception):
    """The message names the cause and the remedy."""

    status = 1

    def __str__(self) -> str:
        return printable(super().__str__())


class BadInput(Failure):
    """A flag, a file or a setting is wrong."""

    status = 2
