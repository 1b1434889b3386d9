"""Modules that release 1.0.0 offered under another name, which games of that time still import."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "drivers.sounds": "firmware.games.old_sounds",
    "firmware.calibration": "firmware.store.calibration",
    "firmware.guide": "firmware.play.guide",
    "firmware.icons": "firmware.ui.icons",
    "firmware.language": "firmware.ui.language",
    "firmware.menus": "firmware.ui",
    "firmware.menus.pickers": "firmware.ui.pickers",
    "firmware.screen": "firmware.ui.screen",
    "firmware.table": "firmware.play.table",
    "firmware.words": "firmware.ui.words",
}


class OldNames:
    """A finder and a loader. An old name is the very same module, and costs nothing unused."""

    def find_spec(self, name: str, *_where: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])
