"""Screens that keep small fingers from the game: after a burst of keys, and the lock."""

from collections.abc import Callable
from functools import partial

from firmware.ui.language import _
from firmware.ui.pickers import confirm
from firmware.ui.screen import Choice, Line, Screen, Then

# The corners of the number keys, on the tower and on a pad alike.
COMBINATION = (1, 3, 6, 4)


def after_burst(put_back: Callable[[], None] | None) -> Screen:
    """Most keys are harmless here, since the child may not have finished."""
    title = Line(_("So many keys!"), _("Ooh, that tickles! So many keys!"))
    if not put_back:
        onward = Choice(_("Go on"), _("go on"), then=Then.GAME)
        lines = [Line(_("Nothing has changed."))]
        return Screen(title, lines, ok=onward, back=onward, menu=onward, modal=True)
    undo = Choice(_("Put back"), _("put everything back"), does=put_back, then=Then.GAME)
    keep = Choice(_("Keep"), _("keep what they did"), opens=_keep)
    lines = [Line.shown(_("Put everything back as it was?"))]
    return Screen(title, lines, [keep], ok=undo, modal=True)


def _keep() -> Screen:
    keep = Choice(_("Keep"), then=Then.GAME)
    screen = confirm(_("Keep it all?"), _("The game goes on from where those keys led."), keep)
    return screen._replace(back=Choice(_("Back"), then=Then.BACK), modal=True)


def locked(right: int = 0) -> Screen:
    def press(key: int | None) -> Choice:
        count = right + 1 if key == COMBINATION[right] else int(key == COMBINATION[0])
        onward = partial(locked, count) if count < len(COMBINATION) else None
        return Choice(say="", then=Then.GAME, opens=onward)

    code = ", ".join(map(str, COMBINATION))
    title = Line(_("Locked") + " " + "*" * right, "" if right else _("The keys are locked."))
    legend = Line(_("To open: {keys}", keys=code), _("Go on.") if right else None)
    choices = [press(key) for key in range(1, 7)]
    return Screen(title, [], choices, legend=legend, back=press(None), menu=press(None), modal=True)
