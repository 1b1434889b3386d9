"""The die reader's lines. Only whole known forms count: we never fish for digits."""

import re
from typing import NamedTuple

MAX_LINE = 256

_LABEL = r"rolled|roll|dice|die[ _]*value|die|result"
_LABELLED = rf"({_LABEL})(?: *([:=])|(?=[ \[(]))"
_FACES = r"[+-]?[0-9]+(?:[ ,;]+[+-]?[0-9]+)*[ ,;]*"


class Reading(NamedTuple):
    """Faces come as they were sent, even impossible ones: refusing them is the table's job."""

    faces: tuple[int, ...] = ()
    whole: bool = False
    unsure: bool = False


def parse_line(text: str) -> Reading | None:
    """None for a line that is no roll."""
    if len(text) > MAX_LINE or not text.isascii():
        return None
    line = text.replace("\t", " ").strip(" \r\n")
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
    return tuple(map(int, line.replace(",", " ").replace(";", " ").split())), whole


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
