"""The games that the tower knows. Each is loaded only when it is played."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from core.errors import BadHeader, quoted
from core.game import Rules
from core.header import Header
from firmware.ui.language import N_

if TYPE_CHECKING:
    from firmware.play.guide import Guide


class Registration(NamedTuple):
    title: str
    # The module that holds the game's GUIDE.
    module: str


# In the order of their keys. A new game comes last, so that the others stay where hands know them.
GAMES = {
    "spooky": Registration(N_("Spooky Tower"), "firmware.games.spooky.guide"),
    "arkham": Registration(N_("Arkham Horror"), "firmware.games.arkham.guide"),
    "clock": Registration(N_("Clock keeper"), "firmware.games.clock.guide"),
    "midnight": Registration(N_("Midnight"), "firmware.games.midnight.guide"),
}


@cache
def guide_for(game: str) -> "Guide[Any]":
    if game not in GAMES:
        raise BadHeader(f"there is no game {quoted(game)}: use {', '.join(GAMES)}")
    return cast("Guide[Any]", import_module(GAMES[game].module).GUIDE)


def rules_for(header: Header) -> Rules[Any]:
    return guide_for(header.game).rules(header)


def check_own_data(files: Mapping[str, Path]) -> None:
    """Raise BadInput unless each of the owner's data files can be played with."""
    for game in files:
        guide_for(game).own_keys(files)
