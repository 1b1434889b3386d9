"""Tower > Set up: finding out, by ear and keys, what is fitted.

Each answer is tried at once, so the owner judges the real part. Nothing is kept before the end.
"""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from drivers.voice.sounds import Sound
from firmware.play.options import LANGUAGE, VOICE
from firmware.runtime.live_settings import LiveSettings
from firmware.runtime.menus.self_test import framed
from firmware.runtime.tower import Tower
from firmware.settings import Values
from firmware.settings.schema import BadSetting
from firmware.store.calibration import load_pulses, save_pulses
from firmware.ui.language import LANGUAGES, _, language_name, use_language
from firmware.ui.screen import Choice, Line, Screen, Then, any_number

log = logging.getLogger(__name__)

# Waveshare's OLED HAT, which is on SPI.
HAT_PINS = {"display.dc": 24, "display.reset": 25}
# Degrees. Less than half a turn, so that its way is plain.
TEST_TURN = 120

Question = Callable[[], Screen]


class _Step(NamedTuple):
    question: Question
    answers: Values


class SetUp:
    """A view. Back returns to the question before, with the settings as they were then."""

    def __init__(self, tower: Tower, settings: LiveSettings, first_power: bool) -> None:
        self._tower, self._settings, self._first_power = tower, settings, first_power
        self._steps: list[_Step] = []
        # In force meanwhile, so that the owner can hear, see and answer, but never kept.
        self._aids: Values = {}
        self._invited_at = -1

    def begin(self) -> None:
        log.info("Set up begins.")
        if self._tower.keeper.preference(VOICE) == "off":
            self._aids = {"voice.level": "full"}
        if self._first_power:
            self._aids = {**self._aids, "keys.fitted": True, "display.fitted": True}
            if not self._try({}) or self._tower.parts.display.fault:
                self._aids = {**self._aids, "display.fitted": False}
        if not self._try({}):
            self._aids = {}
        self._go(self._language, {})

    def __call__(self) -> Screen:
        cancel = Choice(_("Cancel"), does=self._settings.give_up, then=Then.GAME)
        back = Choice(_("Back"), does=self._step_back) if len(self._steps) > 1 else None
        screen = self._steps[-1].question()
        if screen.ok and self._tower.parts.keys.on_pad:
            hint = Line.spoken(_("On the pad, Enter is OK."))
            screen = screen._replace(lines=[*screen.lines, hint])
        # A stray key must not end the first Set up, which has nothing behind it.
        leave = Choice() if self._first_power else cancel
        return screen._replace(back=back or leave, menu=leave, modal=True)

    # Going from question to question

    @property
    def _answers(self) -> Values:
        return self._steps[-1].answers if self._steps else {}

    def _try(self, answers: Values) -> bool:
        """False if they clash with other settings."""
        with suppress(BadSetting):
            self._settings.try_out({**self._aids, **answers}, self, self._invite)
            return True
        return False

    def _go(self, question: Question, found: Values) -> None:
        answers = {**self._answers, **found}
        if not self._try(answers):
            self._tell(_("That part's pins are taken by another."))
            return
        self._steps.append(_Step(question, answers))

    def _to(self, label: str, question: Question, found: Values) -> Choice:
        return Choice(label, does=partial(self._go, question, found))

    def _step_back(self) -> None:
        self._steps.pop()
        self._try(self._answers)

    def _tell(self, trouble: str) -> None:
        self._tower.keeper.announce(Line(trouble, sound=Sound.ERROR))

    # The language

    def _language(self) -> Screen:
        choices = [
            self._to(language_name(language), self._other_keys, {"language": language})
            for language in LANGUAGES
        ]
        said = _("Hello! I have a few questions. First, which language?")
        lines = []
        if self._first_power and not self._tower.parts.keys.on_pad:
            lines.append(Line.spoken(_("If I have no keys yet, plug in a number pad.")))
        return Screen(Line(_("Language"), said), lines, choices)

    def _invite(self) -> None:
        """If the first question goes unanswered, each language offers itself, in its own voice."""
        tower = self._tower
        if len(self._steps) > 1 or tower.parts.voice.speaking or self._invited_at == tower.inputs:
            return
        self._invited_at = tower.inputs
        for key, language in enumerate(LANGUAGES, 1):
            use_language(language)
            # Translators: name your own language here, in place of English.
            invitation = _("For English, press {key}.", key=key)
            tower.parts.voice.say([invitation], language, interrupt=False)
        use_language(tower.keeper.preference(LANGUAGE))

    # The keys. Those with which the owner answers are never switched off.

    def _other_keys(self) -> Screen:
        with_them: Values
        if self._tower.parts.keys.on_pad:
            title = Line(_("Wired keys too?"), _("Are there also keys wired to the Raspberry Pi?"))
            without, with_them = {"keys.fitted": False}, {"keys.fitted": True}
        else:
            title = Line(_("A number pad too?"), _("Is there also a USB number pad?"))
            without = {"keys.fitted": True}
            with_them = {**without, "keypad.device": self._settings.now.keypad.device or "auto"}
        proof = partial(self._press_one, not self._tower.parts.keys.on_pad, without)
        return _yes_or_no(
            title, partial(self._go, proof, with_them), partial(self._go, self._display, without)
        )

    def _press_one(self, on_pad: bool, without: Values) -> Screen:
        def pressed() -> None:
            if self._tower.parts.keys.on_pad == on_pad:
                self._go(self._display, {})
                return
            self._steps.pop()
            self._go(self._display, without)
            self._tell(_("I did not hear those keys, so I leave them out."))

        title = _("Press 1 on the number pad.") if on_pad else _("Press the wired key 1.")
        legend = Line(_("1-6: test"), _("If nothing happens, press 1 on the other keys."))
        return Screen(
            Line.shown(_("Keys")), [Line(title)], any_number(Choice(does=pressed)), None, legend
        )

    # The display

    def _display(self) -> Screen:
        return _yes_or_no(
            Line(_("A display?"), _("Is there a display?")),
            lambda: self._try_panels(self._panels()),
            partial(self._go, self._hand, {"display.fitted": False}),
        )

    def _panels(self) -> list[Values]:
        """Each way to fit one, beginning with the way set. An SSD1309 is driven as an SSD1306."""
        now = self._settings.now.display
        types = [now.type, "ssd1306" if now.type == "sh1106" else "sh1106"]
        own_pins = {"display.dc": now.dc, "display.reset": now.reset}
        wirings: list[Values] = [
            *({"display.wiring": "i2c", "display.address": now.address ^ bit} for bit in (0, 1)),
            {"display.wiring": "spi", **own_pins},
            *([{"display.wiring": "spi", **HAT_PINS}] if own_pins != HAT_PINS else []),
        ]
        wirings.sort(key=lambda wiring: wiring["display.wiring"] != now.wiring)
        return [{"display.fitted": True, "display.type": t, **w} for w in wirings for t in types]

    def _try_panels(self, panels: Sequence[Values]) -> None:
        """Only one that may be there is asked about."""
        for place, panel in enumerate(panels, 1):
            if self._try({**self._answers, **panel}):
                if not (fault := self._tower.parts.display.fault):
                    self._go(partial(self._frame, panels[place:]), panel)
                    return
                log.info("Set up: %s", fault)
        self._go(self._hand, {"display.fitted": False})
        self._tell(
            _(
                "I found no display. Check its wires. "
                "Some large ones answer only once their diode D2 is bridged."
            )
        )

    def _frame(self, others: Sequence[Values]) -> Screen:
        turned = {"display.rotation": 180 - self._settings.now.display.rotation}
        choices = [
            self._to(_("Yes"), self._hand, {}),
            Choice(_("No"), does=partial(self._try_panels, others)),
            # Translators: the picture on the display is upside down.
            self._to(_("Upside down"), partial(self._frame, others), turned),
        ]
        said = _("Look at the display. Is there a frame, with all four sides and no noise?")
        rows = [_("A whole frame?"), *(f"{n}: {c.label}" for n, c in enumerate(choices, 1))]
        return Screen(Line(rows[0], said), choices=choices, frame=framed(rows))

    # The hand

    def _hand(self) -> Screen:
        title = Line(_("A servo?"), _("Is there a servo that moves the clock's hand?"))
        return _yes_or_no(title, self._try_hand, self._without_hand)

    def _try_hand(self) -> None:
        fitted = {"hand.fitted": True}
        if self._try({**self._answers, **fitted}) and not self._tower.parts.hand.fault:
            self._go(self._watch, fitted)
        else:
            log.warning("Set up: %s", self._tower.parts.hand.fault or "the hand's pin is taken")
            self._without_hand()
            self._tell(_("I cannot move the hand. Move it yourselves."))

    def _without_hand(self) -> None:
        self._go(self._summary, {"hand.fitted": False})

    def _watch(self) -> Screen:
        # Translators: makes the clock's hand turn.
        turn = self._to(_("Turn it"), self._which_way, {})
        lines = [Line(_("When the hand is still, watch it and press OK."))]
        return Screen(Line.shown(_("Hand")), lines, ok=turn, hand=0)

    def _which_way(self) -> Screen:
        pulses = self._tower.parts.hand.pulses
        reverse = pulses[-1] < pulses[0]
        choices = [
            self._to(_("Clockwise"), self._summary, {"hand.reverse": reverse}),
            self._to(_("Anticlockwise"), self._summary, {"hand.reverse": not reverse}),
            # Translators: the hand did not move.
            Choice(_("Not at all"), does=self._without_hand),
            # Translators: turn the hand once more.
            Choice(_("Again"), does=self._step_back),
        ]
        title = Line(_("Which way?"), _("Which way did the hand turn?"))
        return Screen(title, choices=choices, hand=TEST_TURN)

    def _mirror_calibration(self) -> None:
        """A calibration outranks `reverse`, so it must run the way that was found."""
        folder = self._settings.files.state_dir
        assert folder
        pulses, reverse = load_pulses(folder), self._answers.get("hand.reverse")
        if pulses and reverse is not None and reverse != (pulses[-1] < pulses[0]):
            self._tower.parts.hand.calibrate(pulses[::-1])
            with suppress(OSError):  # the settings cannot be written either, and that is told
                save_pulses(folder, pulses[::-1])

    # The end

    def _summary(self) -> Screen:
        now = self._settings.now
        lines = [
            Line(_("With a display.") if now.display.fitted else _("No display.")),
            Line(_("I move the hand.") if now.hand.fitted else _("You move the hand.")),
        ]
        keep = Choice(_("Keep"), does=self._keep, then=Then.GAME)
        return Screen(Line(_("Keep these settings?")), lines, ok=keep)

    def _keep(self) -> None:
        self._settings.keep(self._answers)
        self._mirror_calibration()


def _yes_or_no(title: Line, yes: Callable[[], None], no: Callable[[], None]) -> Screen:
    return Screen(title, choices=[Choice(_("Yes"), does=yes), Choice(_("No"), does=no)])
