"""Choices that outlast a game. Flags override the menu, which overrides the settings."""

from firmware.play.table import Table
from firmware.settings import Settings

LEVELS = ("off", "brief", "full")
STEPS = ("1", "2", "3", "4", "5")


class Preferences:
    def __init__(self, table: Table, settings: Settings, language: str | None = None) -> None:
        self._table = table
        self._flags = {"language": language} if language else {}
        self._defaults = {
            "language": settings.language,
            "voice": settings.voice.level,
            "volume": str(settings.voice.volume),
            "speed": str(settings.voice.speed),
        }

    def __getitem__(self, name: str) -> str:
        chosen = self._table.now.preferences.get(name)
        return self._flags.get(name) or chosen or self._defaults[name]

    def step(self, name: str) -> int:
        return int(self[name] if self[name] in STEPS else self._defaults[name])

    def choose(self, name: str, value: str) -> None:
        # A flag outranks what was chosen before the start, not the person at the keys.
        self._flags.pop(name, None)
        self._table.prefer(name, value)
