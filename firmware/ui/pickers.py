"""Small screens that many menus share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from core.game import Move
from firmware.ui.icons import ICONS
from firmware.ui.language import _, ngettext
from firmware.ui.screen import Choice, Line, Screen, Then
from firmware.ui.words import in_words, one_of, seat, seat_name

T = TypeVar("T")


def text_page(title: str, lines: Sequence[Line]) -> Screen:
    return Screen(Line(title), lines, ok=Choice(_("Close"), then=Then.GAME), reading=True)


def confirm(question: str, detail: str, yes: Choice) -> Screen:
    return Screen(Line(question), [Line(detail)], ok=yes)


def marked(label: str, chosen: bool, say: str | None = None) -> Choice:
    """A choice among settings. The one in force has a tick."""
    say = in_words(label) if say is None else say
    if chosen:
        return Choice(ICONS["tick"] + label, _("{choice}, as now", choice=say))
    return Choice(label, say)


def pick_setting(
    title: str,
    labels: Mapping[T, str],
    current: T,
    choose: Callable[[T], object],
    then: Then = Then.BACK,
) -> Screen:
    choices = [
        marked(label, value == current)._replace(does=partial(choose, value), then=then)
        for value, label in labels.items()
    ]
    return Screen(Line(title), choices=choices)


def pick_players(counts: range, choose: Callable[[int], Choice]) -> Screen:
    """Each number of players lies on its own key. `choose` says what it does."""
    choices = [
        choose(n)._replace(label=str(n), say=ngettext("{n} player", "{n} players", n))
        if n in counts
        else None
        for n in range(1, counts[-1] + 1)
    ]
    question = _("How many players? Press {numbers}.", numbers=one_of(counts))
    return Screen(Line(_("Players?"), _("How many players?"), question), choices=choices)


def pick_seat(title: str, players: int, view: Callable[[int], Screen]) -> Screen:
    choices = [
        Choice(seat(player), seat_name(player), opens=partial(view, player))
        for player in range(1, players + 1)
    ]
    return Screen(Line(title), choices=choices)


def pick_number(
    title: Line, numbers: Iterable[int], current: int, move: Callable[[int], Move]
) -> Screen:
    """Each number lies on its own key where it can, so 0 comes last."""
    numbers = list(numbers)
    choices: list[Choice | None] = [
        marked(str(n), n == current)._replace(move=move(n)) if n in numbers else None
        for n in range(1, max(numbers) + 1)
    ]
    if 0 in numbers:
        choices += [None] * (5 - len(choices))
        choices.append(marked("0", current == 0)._replace(move=move(0)))
    return Screen(title, choices=choices)
