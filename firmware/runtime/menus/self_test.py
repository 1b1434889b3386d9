"""A test of each part that a person can judge: keys, display, hand and dice."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from drivers.hand.dial import SWEEP
from drivers.keys import KEYS
from drivers.reader import Reader
from drivers.reader.cures import Cure, cure_for
from drivers.reader.hearing import Taken
from drivers.voice.sounds import Sound
from firmware.picture.bitmap import HEIGHT, WIDTH, frame_of
from firmware.picture.canvas import Canvas
from firmware.picture.font import NORMAL
from firmware.runtime.parts import Parts
from firmware.runtime.speech import PLACES
from firmware.settings import Settings
from firmware.ui.icons import ICONS, dice_icons
from firmware.ui.language import N_, _
from firmware.ui.screen import Choice, Faces, Line, Screen, Then, Throw, View, any_number
from firmware.ui.words import all_of, in_words

_KEY_ICONS = {"back": ICONS["back"], "menu": ICONS["menu"], "ok": ICONS["tick"]}
_TAKEN = {
    Taken.DICE: N_("Taken as dice."),
    Taken.UNSURE: N_("It could not read the dice."),
    Taken.REPEAT: N_("The same throw again."),
    Taken.BOOT: N_("Ignored: it is starting."),
    Taken.EMPTY: N_("The tray is empty."),
    Taken.STATE: N_("News of the reader itself."),
    Taken.UNKNOWN: N_("Ignored: no known form."),
    Taken.GARBLED: N_("Ignored: garbled."),
    Taken.UNENDED: N_("The line has not ended."),
}
_CURES = {
    Cure.BAUD: N_("Change baud in the settings: try 9600 or 115200."),
    Cure.TOTAL: N_("A total will not do: I need each die."),
    Cure.FORM: N_("Describe this line with form in the settings."),
    Cure.ENDING: N_("The reader must end its lines."),
}


class SelfTest(NamedTuple):
    """A screen for each part that is fitted."""

    parts: Parts
    settings: Settings

    def keys(self, pressed: tuple[str, ...] = ()) -> Screen:
        """Every key is under test, so the way out is to press one twice."""

        def press(key: str) -> Choice:
            done = pressed[-1:] == (key,) or {*pressed, key} == set(KEYS)
            others = (k for k in pressed if k != key)
            view = self._display if done else partial(self.keys, (*others, key))
            return _go(_KEY_ICONS.get(key, key), view)._replace(say="")

        left = [_KEY_ICONS.get(key, key) for key in KEYS if key not in pressed]
        said = _("Still to press: {keys}.", keys=all_of(list(map(in_words, left))))
        lines = [Line(" ".join(left), said), Line(_("The same key twice skips this."))]
        title = Line(_("Press each key"), self._name_of(pressed[-1]) if pressed else None)
        keys = {key: press(key) for key in KEYS}
        back, menu, ok = (keys.pop(key)._replace(label=_("Test")) for key in _KEY_ICONS)
        legend = Line.shown(_("1-6: test"))
        numbers = list(keys.values())
        return Screen(title, lines, numbers, ok, legend, back=back, menu=menu, modal=True)

    def _name_of(self, key: str) -> str:
        if key in PLACES and not self.parts.keys.on_pad:
            return _(PLACES[key])
        return in_words(_KEY_ICONS.get(key, key))

    def _display(self) -> Screen:
        if not self.settings.display.fitted:
            return self._hand()
        said = _(
            "The display shows a frame. If you see noise, or a side is missing, "
            "choose Set up in the tower's menu."
        )
        lines = [Line.shown(text) for text in pattern_text()[:-1]]
        onward = _go(_("Next"), self._hand)
        return Screen(Line(_("Display"), said), lines, ok=onward, frame=framed(pattern_text()))

    def _hand(self, degrees: int = 0) -> Screen:
        if not self.settings.hand.fitted:
            return _dice(self.parts.reader, ())
        where = _("It should be on the last notch.") if degrees else _("It should be at midnight.")
        return Screen(
            Line(_("Hand")),
            [Line(where, sound=Sound.BELL)],
            any_number(_go(_("Sweep"), partial(self._hand, SWEEP - degrees))),
            _go(_("Next"), partial(_dice, self.parts.reader, ())),
            Line(_("1-6: sweep"), _("Any number key sweeps the hand.")),
            hand=degrees,
        )


def _go(label: str, view: View) -> Choice:
    return Choice(label, then=Then.BACK, opens=view)


def pattern_text() -> list[str]:
    return [
        _("Whole frame: right type"),
        _("Noise or a side missing:"),
        "SSD1306 <-> SH1106",
        _("ok: next"),
    ]


def framed(rows: Sequence[str]) -> bytes:
    """An SH1106 has 132 columns and no linear addressing, so the wrong type breaks the frame."""
    canvas = Canvas()
    for x, y, width, height in (
        (0, 0, WIDTH, 1),
        (0, HEIGHT - 1, WIDTH, 1),
        (0, 0, 1, HEIGHT),
        (WIDTH - 1, 0, 1, HEIGHT),
    ):
        canvas.fill(x, y, width, height)
    for row, text in enumerate(rows):
        canvas.write(text, NORMAL, 1, 7 + row * 13, WIDTH - 2, align=0.5)
    return frame_of(canvas.bits)


def _last_heard(reader: Reader | None) -> list[Line]:
    """What the reader last sent, how that was taken, and what to change."""
    if not (heard := reader.heard if reader else ()):
        return []
    lines = [Line.shown(f"> {heard[-1].line}"), Line(_(_TAKEN[heard[-1].taken]))]
    return [*lines, Line(_(_CURES[cure]))] if (cure := cure_for(heard)) else lines


def _dice(reader: Reader | None, faces: Faces) -> Screen:
    lines = [*_last_heard(reader), Line(_("Throw two dice, or key them in."))]
    if faces:
        read = _("Read: {dice}", dice=dice_icons(faces))
        lines.insert(0, Line(read, _("Read: {dice}", dice=all_of(faces))))
    throw = Throw(2, lambda faces: _go(_("Dice"), partial(_dice, reader, faces)))
    return Screen(Line(_("Dice")), lines, ok=Choice(_("Finish"), then=Then.BACK), throw=throw)
