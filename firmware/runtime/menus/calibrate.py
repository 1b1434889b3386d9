"""Nudging the hand onto each notch."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from drivers.hand import Hand
from firmware.store.calibration import save_pulses
from firmware.ui.language import _
from firmware.ui.screen import Choice, Line, Screen, Then

# Microseconds of pulse, for the three columns of keys. Five are about one degree of the hand.
NUDGES = (5, 20, 80)


class Calibration:
    """Nothing is stored before the last notch, and leaving puts the old pulses back."""

    def __init__(self, hand: Hand, state_dir: Path, announce: Callable[[Line], None]) -> None:
        self._hand = hand
        self._state_dir = state_dir
        self._announce = announce
        self._old = hand.pulses
        self._notch = 0
        self.saved = False

    def __call__(self) -> Screen:
        notch, last = self._notch, len(self._old) - 1
        leave = Choice(_("Cancel"), does=partial(self._hand.calibrate, self._old), then=Then.BACK)
        title = _("Notch {notch}: {degrees}°", notch=notch, degrees=notch * 60)
        said = _("Nudge the hand onto notch {notch}.", notch=notch) if notch else None
        return Screen(
            Line(title, said or _("Nudge the hand onto midnight.")),
            [Line.shown(_("Nudge the hand onto it"))],
            self._nudges(),
            ok=Choice(_("Next"), does=partial(self._go, 1))
            if notch < last
            else Choice(_("Save"), does=self._save, then=Then.BACK),
            back=Choice(_("Back"), does=partial(self._go, -1)) if notch else leave,
            menu=leave,
            hand=notch * 60,
            modal=True,
        )

    def _nudges(self) -> list[Choice]:
        onward = _("a little clockwise"), _("clockwise"), _("far clockwise")
        backward = _("a little back"), _("back again"), _("far back")
        return [
            Choice(sign * (size + 1), words[size], does=partial(self._nudge, way * pulse))
            for sign, way, words in (("+", 1, onward), ("−", -1, backward))
            for size, pulse in enumerate(NUDGES)
        ]

    def _go(self, notches: int) -> None:
        self._notch += notches

    def _nudge(self, clockwise: int) -> None:
        pulses = list(self._hand.pulses)
        pulses[self._notch] += clockwise if self._old[-1] > self._old[0] else -clockwise
        before = self._hand.pulses
        self._hand.calibrate(pulses)
        if self._hand.pulses == before:
            self._announce(Line(_("{warning}The servo's limit")))

    def _save(self) -> None:
        try:
            save_pulses(self._state_dir, self._hand.pulses)
        except OSError:
            self._announce(Line(_("{warning}Not saved")))
        else:
            self.saved = True
            self._announce(Line(_("Calibration saved")))
