"""Undo and redo: one press for each thing that a person did, with all that followed from it."""

from typing import Any

from core.position import Position
from firmware.play.keeper import Keeper
from firmware.play.moment import Game
from firmware.ui.language import _
from firmware.ui.screen import Lesson, Line
from firmware.ui.words import in_words


def can_undo(table: Keeper) -> bool:
    now = table.now
    return bool(now.game and (now.earlier or now.game.history.mends or _last_by_person(now.game)))


def redos(table: Keeper) -> int:
    """How many presses of undo can be made good."""
    game = table.now.game
    return (
        len(game.history.ahead.get(game.position.length, ())) + bool(table.now.later) if game else 0
    )


def undo(table: Keeper) -> None:
    if undone := _take_back(table):
        table.announce(undone)
        table.add_postscript(
            Line("", _("To redo it, press menu, then 1."), "", lesson=Lesson("redo", 0, 1))
        )
    elif earlier := table.now.earlier:
        # Its last turn has been carried out, and must not be told again.
        told = earlier.history._replace(told=earlier.position.length)
        table.put(earlier._replace(history=told), later=table.game)
        table.announce(Line(_("The last game is back"), _("Here is the last game again.")))
    else:
        table.announce(Line(_("Nothing to undo")))


def redo(table: Keeper, presses: int = 1) -> None:
    game, left = table.game, table.position
    if (later := table.now.later) and not game.history.ahead.get(left.length):
        table.put(later, earlier=game)
        table.announce(Line(_("The rematch is back"), _("Here is the rematch again.")))
        return
    for way in game.history.ahead[left.length][:presses]:
        position = way.taken_from(game.position)
        game = game._replace(
            position=position, history=game.history.redone(game.position, position)
        )
    table.jump(game, left)
    step = _last_by_person(game)
    if presses > 1 or not step or step.fork(left) is not left:
        table.announce(Line(_("Redone"), _("I have redone it.")))
    else:
        shown, said = _named(table, step)
        table.announce(Line(_("Redone: {move}", move=shown), _("Redone: {move}.", move=said)))


def _take_back(table: Keeper) -> Line | None:
    game, left, stay = table.game, table.position, table.mark()
    while True:
        step, history = _last_by_person(game), game.history
        mend = history.mend_to_undo(step.length if step else 0)
        position = mend.taken_from(game.position) if mend else step and step.previous
        if not position:
            stay()
            return None
        game = game._replace(
            position=position, history=history.undone(game.position, position, bool(mend))
        )
        table.jump(game, left)
        if mend or not step:
            return Line(_("Undone: the correction"), _("I have undone the correction."))
        # If the seat has become the tower's since, it would only play on again.
        if not table.guide.prompt(table).thought:
            shown, said = _named(table, step)
            return Line(_("Undone: {move}", move=shown), _("Undone: {move}.", move=said))


def _last_by_person(game: Game) -> Position[Any] | None:
    return next((step for step in game.position.backwards() if step.by_person), None)


def _named(table: Keeper, step: Position[Any]) -> tuple[str, str]:
    name = table.guide.name_move(step)
    return name.text, name.say or in_words(name.text)
