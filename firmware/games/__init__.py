"""The games that the tower knows: ours, and plug-ins. Each is loaded only when it is needed."""

import logging
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from core.errors import BadHeader, quoted
from core.game import Rules
from core.header import Header
from firmware.ui.language import FOLDERS, N_, Catalogue, is_translated

if TYPE_CHECKING:
    from firmware.play.guide import Guide

log = logging.getLogger(__name__)

ENTRY_POINTS = "towerkeeper.games"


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


class _AllGames(Mapping[str, Registration]):
    """Ours, then the plug-ins. Those are slow to find, and a look for one of ours spares that."""

    def __getitem__(self, game: str) -> Registration:
        return GAMES.get(game) or plug_ins().games[game]

    def __iter__(self) -> Iterator[str]:
        return iter(GAMES | plug_ins().games)

    def __len__(self) -> int:
        return len(GAMES | plug_ins().games)


ALL = _AllGames()


class PlugIns(NamedTuple):
    games: dict[str, Registration]
    # For each that is left out: its name, and why.
    troubles: list[tuple[str, str]]


@cache
def plug_ins() -> PlugIns:
    from importlib.metadata import entry_points

    found = PlugIns({}, [])
    try:
        entries = sorted(entry_points(group=ENTRY_POINTS), key=lambda e: (e.name, e.value))
    except Exception as error:  # any installed package can have a broken list of them
        return PlugIns({}, [("any", f"the list of plug-ins cannot be read: {error!r}")])
    for entry in entries:
        try:
            if entry.name in GAMES or entry.name in found.games:
                raise ValueError("another game has that name")
            found.games[entry.name] = _checked(entry.name, entry.value)
        except (Exception, SystemExit) as error:
            why = f"{entry.value} is left out: {error!r}. Update or uninstall its package"
            log.warning("The game %s in %s.", quoted(entry.name), why)
            found.troubles.append((entry.name, why))
    return found


def _checked(game: str, module: str) -> Registration:
    from firmware.play.guide import Guide

    if Header.read(f"game {game}").game != game or "#" in game:
        raise ValueError("a game's name is one word, in lower case")
    guide = import_module(module).GUIDE
    if not isinstance(guide, Guide):
        raise TypeError("its GUIDE is no instance of Guide")
    title = guide.title or game.capitalize()
    Catalogue(game).gettext(title)  # the list of games must never fail on it
    return Registration(title, module)


def troubles() -> list[tuple[str, str]]:
    return plug_ins().troubles


@cache
def guide_for(game: str) -> "Guide[Any]":
    if game not in ALL:
        why = dict(troubles()).get(game) or f"use {', '.join(ALL)}"
        raise BadHeader(f"there is no game {quoted(game)}: {why}")
    guide: Guide[Any] = import_module(ALL[game].module).GUIDE
    return guide


def rules_for(header: Header) -> Rules[Any]:
    return guide_for(header.game).rules(header)


def title_of(game: str) -> str:
    if game not in ALL:
        return game
    return Catalogue("tower" if game in GAMES else game).gettext(ALL[game].title)


def language_for(game: str, wanted: str) -> str:
    """A game that lacks a language is played wholly in English."""
    guide_for(game)  # it names its catalogue as it loads
    shares_the_towers = game in GAMES and game not in FOLDERS
    return wanted if shares_the_towers or is_translated(game, wanted) else "en"


def check_own_data(files: Mapping[str, Path]) -> None:
    """Raise BadInput unless each of the owner's data files can be played with."""
    for game in files:
        guide_for(game).own_keys(files)
