"""Failures that end a command with a message, never a traceback."""


class Failure(Exception):
    """The message names the cause and the remedy."""

    status = 1


class BadInput(Failure):
    """A flag, a file or a setting is wrong."""

    status = 2
