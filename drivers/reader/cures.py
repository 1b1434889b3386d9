"""What to change when a reader talks, and the tower gets no roll from it."""

import re
from collections.abc import Sequence
from enum import Enum

from drivers.reader.hearing import Heard, Taken

_TOTAL = r"\D*(total|sum)\D*\d+\D*"
_FACES = r"(?<![\w.])[1-6]([ ,;]+[1-6])*(?!\.?\w)"


class Cure(Enum):
    BAUD = (
        "The baud rate is probably wrong. Set baud under [reader] to the reader's own: "
        "many use 9600, and most others 115200."
    )
    TOTAL = "A reader that gives only a total cannot serve: the tower needs each die's face."
    FORM = "If that line holds the dice, describe it under [reader]:"
    ENDING = "The reader must end each line, as Serial.println does."


def cure_for(heard: Sequence[Heard]) -> Cure | None:
    """None if a roll came through, or if nothing so far tells what is wrong."""
    taken = {each.taken for each in heard}
    rolls = [
        each.faces for each in heard if each.faces and each.taken in (Taken.DICE, Taken.REPEAT)
    ]
    if any(len(faces) == 1 and 7 <= faces[0] <= 12 for faces in rolls):
        return Cure.TOTAL
    if rolls or Taken.UNSURE in taken:
        return None
    if any(re.fullmatch(_TOTAL, line.lower()) for line in _unknown(heard)):
        return Cure.TOTAL
    if form_for(heard):
        return Cure.FORM
    # Only the last line tells: some boards boot at another rate, and then talk plainly.
    last = heard[-1].taken if heard else None
    return Cure.BAUD if last is Taken.GARBLED else Cure.ENDING if last is Taken.UNENDED else None


def form_for(heard: Sequence[Heard]) -> str:
    """A first guess at the form: what stands before the newest faces, then anything."""
    for line in _unknown(heard):
        if found := re.search(_FACES, line):
            label = re.sub(r"[0-9]+", "*", line[: found.start()])
            return label + "{faces}" + ("*" if line[found.end() :] else "")
    return ""


def report(heard: Sequence[Heard]) -> list[str]:
    """Each line and how it was taken, for the builder's terminal."""
    return [
        " ".join([f'"{line}": {taken.value}', *map(str, faces if taken is Taken.DICE else ())])
        for line, taken, faces in heard
    ]


def advice(heard: Sequence[Heard]) -> str | None:
    """The cure in full."""
    import json

    cure = cure_for(heard)
    if cure is Cure.FORM:
        return f"{cure.value} form = {json.dumps(form_for(heard), ensure_ascii=False)}"
    return cure.value if cure else None


def _unknown(heard: Sequence[Heard]) -> list[str]:
    return [each.line for each in reversed(heard) if each.taken is Taken.UNKNOWN]
