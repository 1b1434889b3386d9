"""Dice on their way in, from the number keys or the reader."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from core.dice import FACES
from drivers.reader.readings import Reading
from drivers.voice.sounds import Sound
from firmware.play.keeper import Keeper
from firmware.ui.language import _, ngettext
from firmware.ui.screen import Choice, Faces, Line, Throw

# Seconds after which a part of a roll from the reader is forgotten.
LAPSE = 10


class Pending(NamedTuple):
    # The dice of a screen that is open over the game and has a throw of its own; else None.
    aside: Faces | None = None
    lapses_at: float | None = None


class DiceEntry:
    """Gathers faces until a throw is whole. Only those for the game's own prompt are stored."""

    def __init__(self, keeper: Keeper, clock: Callable[[], float]) -> None:
        self._keeper = keeper
        self._clock = clock
        self._pending = Pending()

    def mark(self) -> Callable[[], None]:
        return partial(setattr, self, "_pending", self._pending)

    @property
    def faces(self) -> Faces:
        return self._keeper.faces if self._pending.aside is None else self._pending.aside

    @property
    def lapses_at(self) -> float | None:
        return self._pending.lapses_at

    def set_aside(self, aside: bool) -> None:
        """Whether the dice to come are for a screen of their own. That starts with none."""
        if aside or self._pending.aside is not None:
            self._pending = Pending(() if aside else None)

    def entered(self, throw: Throw) -> Faces:
        return self.faces if len(self.faces) < throw.dice else ()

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
            self._keeper.announce(refusal._replace(sound=Sound.ERROR))
        elif len(faces) < throw.dice:
            self._keep(faces, lapses_at=self._clock() + LAPSE)
        else:
            self._keep(())
            return faces
        return None

    def take_back(self) -> None:
        """Clear the last die entered, or else drop the held roll."""
        if faces := self.faces:
            self._keep(faces[:-1], self.lapses_at)
            self._keeper.announce(Line.spoken(_("I took back the {face}.", face=faces[-1])))
        else:
            self._keeper.hold(())

    def lapse(self) -> bool:
        if self.lapses_at is None or self._clock() < self.lapses_at:
            return False
        entered = self.faces
        self._keep(())
        return bool(entered)

    def _keep(self, faces: Faces, lapses_at: float | None = None) -> None:
        for_game = self._pending.aside is None
        if for_game:
            self._keeper.enter(faces)
        self._pending = Pending(None if for_game else faces, lapses_at if faces else None)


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
