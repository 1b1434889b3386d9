"""Parts that fail and come back. Each change is logged once, and told to the players."""

import logging
from collections.abc import Callable, Mapping

from drivers.part import Part
from drivers.voice.sounds import Sound
from firmware.host.errors import BadInput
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
    "keys": N_("The keys do not answer. The game waits for them."),
    "hand": N_("I cannot move the hand. Move it yourselves."),
    "display": N_("The display does not answer. You can play by ear."),
    "reader": N_("The die reader does not answer. Enter the dice with the keys."),
    "store": N_("I cannot save the game. Play on, but leave the power on."),
}


class Faults:
    """Knows which parts are at fault, and what has changed since it was last asked."""

    def __init__(
        self, parts: Mapping[str, Part], fitted: Callable[[str], bool] = lambda name: True
    ) -> None:
        self._parts, self._fitted = parts, fitted
        self.current: dict[str, str] = {}
        self._fitted_at_fault: set[str] = set()
        self._bugs: dict[str, str] = {}

    @property
    def names(self) -> list[str]:
        return [name for name in self._parts if self._fitted(name) or name in self.current]

    @property
    def alarm(self) -> bool:
        # Many towers have no speaker, so a missing one is no cause for alarm.
        return any(name in _FAILED for name in self.current)

    def warnings(self) -> list[Line]:
        """What stays on the display for as long as it holds."""
        return [Line.shown(_("{warning}Not saved"))] if "store" in self.current else []

    def check(self) -> None:
        for name, part in self._parts.items():
            try:
                part.check()
            except Exception as error:
                if name not in self._bugs:
                    log.exception("%s: its check failed. Please report this.", name)
                self._bugs[name] = f"its check failed ({error!r}). Please report this."
            else:
                self._bugs.pop(name, None)

    def changes(self) -> list[Line]:
        before = self.current
        self.current = {name: fault for name, part in self._parts.items() if (fault := part.fault)}
        self.current |= self._bugs
        lines = []
        for name in self._parts:
            if name in self.current and name not in before:
                log.warning("%s: %s", name, self.current[name])
                lines += _failed(name)
                if self._fitted(name):
                    self._fitted_at_fault.add(name)
            elif name in before and name not in self.current:
                left_out = name in self._fitted_at_fault and not self._fitted(name)
                log.info("%s: %s", name, "left out" if left_out else "working again")
                # An empty line says nothing, but has the warning taken off the display.
                lines += [Line("")] if left_out else _mended(name)
                self._fitted_at_fault.discard(name)
        return lines


class Latecomer:
    """The tower starts early in the boot. Until that is over, an absent part may only be late."""

    def __init__(self, part: Part, early: Callable[[], bool]) -> None:
        self._part, self._early = part, early
        self._arrived = False

    @property
    def fault(self) -> str | None:
        fault = self._part.fault
        self._arrived |= not fault
        return fault if self._arrived or not self._early() else None

    def check(self) -> None:
        self._part.check()

    def close(self) -> None:
        self._part.close()


def on_arrival(part: Part, act: Callable[[], None]) -> Callable[[], None]:
    """Something to call again and again, which acts once: when a part that was absent works."""
    absent = bool(part.fault)

    def look() -> None:
        nonlocal absent
        if absent and not part.fault:
            absent = False
            act()

    return look


def _failed(name: str) -> list[Line]:
    if name not in _FAILED:
        return []
    text = "" if name == "store" else _("{warning}{part}: fault", part=_(NAMES[name]))
    return [Line(text, _(_FAILED[name]), sound=Sound.ERROR)]


def _mended(name: str) -> list[Line]:
    return [Line(_("{part}: works again", part=_(NAMES[name])))] if name in _FAILED else []


def bug(error: Exception) -> Line:
    if isinstance(error, TimeoutError):
        said = _("I have been thinking for too long. Press OK, and I will try again.")
        return Line(_("{warning}Thinking took too long"), said, sound=Sound.ERROR)
    said = _("Something went wrong. Nothing has changed.")
    return Line(_("{warning}Error: nothing changed"), said, sound=Sound.ERROR)


def bad_file(error: BadInput) -> Line:
    """An owner's file that was sound at the start. The cause is in English, as in the log."""
    path, _colon, cause = str(error).partition(": ")
    name = path.rpartition("/")[2]
    said = _("There is a mistake in the file {file}. Mend it, then try again.", file=name)
    return Line(
        _("{warning}{file}: {cause}", file=name, cause=cause[:140]), said, sound=Sound.ERROR
    )
