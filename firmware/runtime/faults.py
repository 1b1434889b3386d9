"""Parts that fail and come back. Each change is logged once, and told to the players."""

import logging
from collections.abc import Mapping

from drivers.part import Part
from drivers.voice.sounds import Sound
from firmware.ui.language import N_, _
from firmware.ui.screen import Line

log = logging.getLogger(__name__)

NAMES = {
    "keys": N_("Keys"),
    "hand": N_("Hand"),
    "display": N_("Display"),
    "reader": N_("Reader"),
    "voice": N_("Speaker"),
    "store": N_("Saving"),
}
_FAILED = {
    "keys": N_("The keys do not answer."),
    "hand": N_("I cannot move the hand. Move it yourselves."),
    "display": N_("The display does not answer. You can play by ear."),
    "reader": N_("The die reader does not answer. Enter the dice with the keys."),
    "store": N_("I cannot save the game. Play on, but leave the power on."),
}


class Faults:
    def __init__(self, parts: Mapping[str, Part]) -> None:
        self._parts = parts
        self.current: dict[str, str] = {}

    @property
    def names(self) -> list[str]:
        return list(self._parts)

    @property
    def alarm(self) -> bool:
        # Many towers have no speaker, so a missing one is no cause for alarm.
        return any(name in _FAILED for name in self.current)

    def warnings(self) -> list[Line]:
        """What stays on the display for as long as it holds."""
        return [Line(_("{warning}Not saved"), "")] if "store" in self.current else []

    def check(self) -> None:
        for part in self._parts.values():
            part.check()

    def changes(self) -> list[Line]:
        before = self.current
        self.current = {name: fault for name, part in self._parts.items() if (fault := part.fault)}
        lines = []
        for name in self._parts:
            if name in self.current and name not in before:
                log.warning("%s: %s", name, self.current[name])
                lines += _failed(name)
            elif name in before and name not in self.current:
                log.info("%s: working again", name)
                lines += _mended(name)
        return lines


def _failed(name: str) -> list[Line]:
    if name not in _FAILED:
        return []
    text = "" if name == "store" else _("{warning}{part}: fault", part=_(NAMES[name]))
    return [Line(text, _(_FAILED[name]), sound=Sound.ERROR)]


def _mended(name: str) -> list[Line]:
    return [Line(_("{part}: works again", part=_(NAMES[name])))] if name in _FAILED else []
