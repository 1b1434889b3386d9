"""Dice on their way in, from the number keys or the reader."""

from collections.abc import Callable
from functools import partial

from core.dice import FACES
from drivers.reader.readings import Reading
from drivers.voice.sounds import Sound
from firmware.play.table import Table
from firmware.ui.language import _, ngettext
from firmware.ui.screen import Choice, Faces, Line, Throw
from firmware.ui.words import all_of

# Seconds after which a part of a roll from the reader is forgotten.
LAPSE = 10


class DiceEntry:
    def __init__(self, table: Table, clock: Callable[[], float]) -> None:
        self._table = table
        self._clock = clock
        self.lapses_at: float | None = None

    def entered(self, throw: Throw) -> Faces:
        faces = self._table.now.faces
        return faces if len(faces) < throw.dice else ()

    def keys(self, throw: Throw) -> list[Choice]:
        entered = self.entered(throw)
        if len(entered) + 1 == throw.dice:
            return [throw.done((*entered, face))._replace(label=str(face)) for face in FACES]
        return [Choice(str(face), does=partial(self._keep, (*entered, face))) for face in FACES]

    def read(self, reading: Reading, throw: Throw) -> Faces | None:
        """The whole roll, once the reader has given it."""
        faces, entered = reading.faces, self.entered(throw)
        if not reading.whole and len(faces) < throw.dice:
            faces = entered + faces
        if refusal := _refusal(reading, faces, throw.dice):
            self._table.announce(refusal._replace(sound=Sound.ERROR))
        elif len(faces) < throw.dice:
            self._keep(faces, lapses_at=self._clock() + LAPSE)
        else:
            self._keep(())
            return faces
        return None

    def hold(self, faces: Faces) -> None:
        self._table.now = self._table.now._replace(held=faces)
        self._table.announce(Line("", _("I hold {dice} for the next roll.", dice=all_of(faces))))

    def take_back(self) -> None:
        """Clear the last die entered, or else drop the held roll."""
        if faces := self._table.now.faces:
            self._keep(faces[:-1], self.lapses_at)
            self._table.announce(Line("", _("I took back the {face}.", face=faces[-1])))
        elif held := self._table.now.held:
            self._table.now = self._table.now._replace(held=())
            self._table.announce(Line("", _("I dropped the roll of {dice}.", dice=all_of(held))))

    def lapse(self) -> bool:
        if self.lapses_at is None or self._clock() < self.lapses_at:
            return False
        entered = self._table.now.faces
        self._keep(())
        return bool(entered)

    def _keep(self, faces: Faces, lapses_at: float | None = None) -> None:
        self._table.now = self._table.now._replace(faces=faces)
        self.lapses_at = lapses_at if faces else None


def _refusal(reading: Reading, faces: Faces, dice: int) -> Line | None:
    if reading.unsure:
        return Line(
            _("{warning}Unsure: key in the dice"),
            _("I could not read the dice. Enter them with the keys."),
        )
    if any(face not in FACES for face in faces):
        return Line(
            _("{warning}Refused: faces are 1-6"),
            _("I refused that roll: a die shows 1 to 6."),
        )
    if len(faces) > dice or not faces or (reading.whole and len(faces) < dice):
        return Line(
            ngettext("{warning}Refused: throw {n} die", "{warning}Refused: throw {n} dice", dice),
            ngettext(
                "I refused that roll: throw exactly one die.",
                "I refused that roll: throw exactly {n} dice.",
                dice,
            ),
        )
    return None
