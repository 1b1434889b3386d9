"""The one thing that the tower remembers aloud at the end of a game."""

from typing import Any

from firmware.play.table import Table
from firmware.ui.screen import Line


def remark(table: Table[Any]) -> list[Line]:
    return []
