"""What the page shows beside the tower: the game's stand-in box, or the instruction in full."""

from typing import Any

from core.game import Move
from firmware.play import Piece, StandIn
from firmware.runtime.navigator import Navigator
from firmware.runtime.tower import Tower
from firmware.sim.way_to_move import leads_to
from firmware.sim.web import _
from firmware.ui.words import capital, in_words


def stand_in(tower: Tower) -> StandIn | None:
    """None at the list of games."""
    keeper = tower.keeper
    if keeper.now.game:
        return keeper.guide.stand_in(keeper)
    return StandIn() if tower.navigator.views else None


def for_the_page(box: StandIn, navigator: Navigator) -> dict[str, Any]:
    def view(piece: Piece) -> dict[str, Any]:
        move = piece.move if piece.move and can_play(navigator, piece.move) else None
        return piece._asdict() | {"move": move, "parts": list(map(view, piece.parts))}

    sections = [_instruction(navigator), *box.sections] if box.instructs else box.sections
    return {"sections": list(map(view, sections)), "tray": list(map(view, box.tray))}


def can_play(navigator: Navigator, move: Move) -> bool:
    """Not from under the menu, where a key that leads to a move may mean something else."""
    menu = navigator.shown.keys.get("menu")
    return bool(menu and menu.opens) and leads_to(navigator.shown.screen, move)


def _instruction(navigator: Navigator) -> Piece:
    """The display has room for less than is said, and the voice for less than is shown."""
    shown = navigator.shown
    lines = [max(line.text, line.words, key=len) for line in (shown.screen.title, *shown.lines)]
    parts = [Piece("line", capital(in_words(text))) for text in lines if text]
    return Piece.section(_("What to do now"), *parts)._replace(look="section instruction")
