"""The keys for undo and redo, and what the tower says of them. The history does the rest."""

from functools import partial
from typing import Any

from core.position import Position
from firmware.play.history import REMATCH, Step
from firmware.play.keeper import Keeper
from firmware.ui.language import _
from firmware.ui.screen import Choice, Lesson, Line, Screen, Then
from firmware.ui.words import in_words

# The most keys that undone lines take on the menu's first page.
IN_MENU = 3
# Restore all is offered from this many steps on.
MANY = 3


def undo_key(keeper: Keeper) -> Choice | None:
    return Choice(_("Undo"), does=partial(_undo, keeper)) if keeper.step_back else None


def redo_keys(keeper: Keeper) -> list[Choice]:
    """The menu's first entries: one for each line that was undone here, the last undone first."""
    if not (steps := keeper.steps_ahead):
        return []
    if len(steps) == 1:
        once = Choice(_("Redo"), _("redo what was undone"), then=Then.GAME)
        keys = [once._replace(does=partial(_redo, keeper, steps))]
    elif len(steps) <= IN_MENU:
        keys = [_redo_key(keeper, step) for step in steps]
    else:
        keys = [_redo_key(keeper, step) for step in steps[: IN_MENU - 1]]
        # Translators: it opens the list of all that was undone at this point of the game.
        keys.append(Choice(_("Redo other"), _("redo another"), opens=partial(_which, keeper)))
    if len(line := _last_undone(keeper)) >= MANY:
        keys.append(Choice(_("Restore all"), does=partial(_redo, keeper, line), then=Then.GAME))
    return keys


def _which(keeper: Keeper) -> Screen:
    keys = [_redo_key(keeper, step) for step in keeper.steps_ahead]
    return Screen(Line(_("Redo which?")), choices=keys)


def _redo_key(keeper: Keeper, step: Step) -> Choice:
    label = Line.of(lambda move: _("Redo: {move}", move=move), _name_ahead(keeper, step))
    return Choice(does=partial(_redo, keeper, [step]), then=Then.GAME).named(label)


def _last_undone(keeper: Keeper) -> list[Step]:
    """It leads on into a rematch, if the undoing began there."""
    line, later = keeper.game.history.last_undone(keeper.position), keeper.now.later
    if REMATCH not in line:
        return line
    line = line[: line.index(REMATCH)]
    return [*line, REMATCH, *later.history.last_undone(later.position)] if later else line


def _undo(keeper: Keeper) -> None:
    left, back = keeper.position, keeper.step_back
    keeper.undo()
    if back is REMATCH:
        keeper.announce(Line(_("The last game is back"), _("Here is the last game again.")))
        return
    while back and not back.moves and _is_now_the_towers(keeper, left):
        if (back := keeper.step_back) in (None, REMATCH):
            break
        keeper.undo()
    if back and back.moves:
        keeper.announce(Line(_("Undone: the correction"), _("I have undone the correction.")))
    else:
        name = _name(keeper, keeper.position, left)
        keeper.announce(
            Line(_("Undone: {move}", move=name.text), _("Undone: {move}.", move=name.say))
        )
    keeper.add_postscript(Line.taught(_("To redo it, press menu, then 1."), Lesson("redo", 0, 1)))


def _is_now_the_towers(keeper: Keeper, left: Position[Any]) -> bool:
    """Whether the tower would at once make the choice that was undone, having taken the seat.

    A change of seats is missing from the history if it is old, or was stored by an earlier release.
    """
    undone = [step for step in left.since(keeper.position.length) if step.by_person]
    chosen = bool(undone) and undone[0].move in keeper.position.legal
    return chosen and bool(keeper.guide.prompt(keeper).thought)


def _redo(keeper: Keeper, steps: list[Step]) -> None:
    name = _name_ahead(keeper, steps[0])
    keeper.redo(steps)
    if steps == [REMATCH]:
        keeper.announce(Line(_("The rematch is back"), _("Here is the rematch again.")))
    elif len(steps) > 1:
        keeper.announce(Line(_("Redone"), _("I have redone it.")))
    else:
        keeper.announce(
            Line(_("Redone: {move}", move=name.text), _("Redone: {move}.", move=name.say))
        )


def _name_ahead(keeper: Keeper, step: Step) -> Line:
    if step == REMATCH:
        return Line(_("the rematch"))
    return _name(keeper, keeper.position, step.taken_from(keeper.position))


def _name(keeper: Keeper, start: Position[Any], end: Position[Any]) -> Line:
    """A step goes by the first move that a person made in it."""
    moves = end.since(Step.between(start, end).fork)
    if move := next((move for move in moves if move.by_person), None):
        name = keeper.guide.name_move(move)
        return Line(name.text, name.say or in_words(name.text))
    # Translators: what was undone or redone, when it was no move: a seat given to the tower, say.
    return Line(_("the change"), _("the change"))
