"""The die reader's lines. Only whole known forms count: we never fish for digits."""

import re
from typing import NamedTuple

MAX_LINE = 256
# A reader that cannot see says so, with a reason, and then says when it can again.
TROUBLE, READY = "TROUBLE ", "READY"

_LABEL = r"rolled|roll|dic?e[ _]*value|dice|die|face[ _]*up|result"
_LABELLED = rf"({_LABEL})(?: *([:=])|(?=[ \[(]))"
_NUMBER = r"[+-]?[0-9]+"
_FACES = rf"{_NUMBER}(?:[ ,;]+{_NUMBER})*[ ,;]*"


class Reading(NamedTuple):
    """Faces come as they were sent, even impossible ones: refusing them is the table's job."""

    faces: tuple[int, ...] = ()
    whole: bool = False
    unsure: bool = False


class Form:
    """An owner's picture of their reader's line, such as `*STABLE: {faces} (*`."""

    def __init__(self, text: str) -> None:
        text = text.casefold()
        if "{faces}" not in text:
            raise ValueError('the reader\'s line, with {faces} in it, such as "Number: {faces}, *"')
        # A number is never split, nor taken out of a decimal.
        several = "*" if text.count("{faces}") == 1 else "{0}"
        faces = rf"(?<![0-9])(?<![0-9]\.)({_NUMBER}(?:[ ,;]+{_NUMBER}){several})(?!\.?[0-9])"
        first, *rest = (
            faces.join(map(re.escape, part.split("{faces}"))) for part in text.split("*")
        )
        # Each piece keeps the first place that fits, or many stars would take for ever.
        middle = "".join(f"(?>.*?{part})" for part in rest[:-1])
        self._pattern = re.compile(first + middle + (f".*?{rest[-1]}" if rest else ""))

    def faces(self, line: str) -> tuple[int, ...]:
        found = self._pattern.fullmatch(line.casefold())
        return _numbers(" ".join(found.groups())) if found else ()


def parse_line(text: str, form: Form | None = None) -> Reading | None:
    """None for a line that is no roll. A form takes the place of the home-made readers' ones."""
    if len(text) > MAX_LINE:
        return None
    line = text.replace("\t", " ").strip(" \r\n")
    known = _known_form(line) if line.isascii() else None
    if form is None or (known and (known.whole or known.unsure)):
        return known
    return Reading(faces) if (faces := form.faces(line)) else None


def _known_form(line: str) -> Reading | None:
    if line.upper() == "UNSURE":
        return Reading(unsure=True)
    if line == "ROLL":
        return Reading(whole=True)
    faces, whole = (_json_faces(line.lower()), False) if line[:1] == "{" else _plain_faces(line)
    return Reading(faces, whole) if faces else None


def _plain_faces(line: str) -> tuple[tuple[int, ...], bool]:
    whole = False
    if label := re.match(_LABELLED, line, re.IGNORECASE):
        # "Roll: 4" is a home-made reader's label, and may be one die of two.
        whole = label[1] == "ROLL" or (label[1].lower() == "roll" and not label[2])
        line = line[label.end() :].strip(" ")
    if line[:1] + line[-1:] in ("[]", "()"):
        line = line[1:-1].strip(" ")
    if not re.fullmatch(_FACES, line):
        return (), False
    return _numbers(line), whole


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(_NUMBER, text)))


def _json_faces(line: str) -> tuple[int, ...]:
    import json

    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        return ()
    faces = fields.get("dice")
    # Beside other fields, only a list of dice is sure: {"die": 1, "value": 4} is no 1.
    if len(fields) == 1 and re.fullmatch(_LABEL, label := next(iter(fields))):
        faces = fields[label] if isinstance(fields[label], list) else [fields[label]]
    if isinstance(faces, list) and all(type(face) is int for face in faces):
        return tuple(faces)
    return ()
