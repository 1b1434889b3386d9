"""Text on its way to a terminal. Records and files are shared, so nothing in them is trusted."""

import codecs
import io
import logging
import re
import sys

# Control codes, line breaks, the marks that reverse text, and bytes that were no text.
_UNSAFE = "[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
_PLAIN = {"’": "'", "‘": "'", "«": '"', "»": '"', "“": '"', "”": '"', "œ": "oe", "Œ": "Oe"}


def printable(text: object) -> str:
    """One line, in which whatever a terminal would obey is spelt out, as in \\x1b."""
    line = str(text)
    return line if line.isprintable() else re.sub(_UNSAFE, lambda c: ascii(c[0])[1:-1], line)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def set_up() -> None:
    """Make the log printable, and let no locale refuse a letter."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Printable())
    logging.basicConfig(handlers=[handler], level=logging.INFO)
    codecs.register_error("plain", _in_plain_letters)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="plain")


class _Printable(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return printable_lines(super().format(record))


def _in_plain_letters(error: UnicodeError) -> tuple[bytes, int]:
    from unicodedata import combining, normalize

    assert isinstance(error, UnicodeEncodeError)
    letters = normalize("NFKD", error.object[error.start : error.end])
    plain = "".join(_PLAIN.get(letter, letter) for letter in letters if not combining(letter))
    return plain.encode("ascii", "replace"), error.end
