"""The hall of fame in words, for the tower and the terminal."""

import logging

from firmware.games import title_of
from firmware.play.results import TABLE, TOWER
from firmware.runtime.fame import _, ngettext
from firmware.runtime.fame.hall import Hall, Record, Tally
from firmware.ui.icons import ICONS
from firmware.ui.screen import Line
from firmware.ui.words import capital, creature_name

log = logging.getLogger(__name__)

# One win is no streak.
STREAK = 2


def holder(who: str) -> Line:
    if who == TABLE:
        # Translators: all the players, in the games that they win or lose together.
        return Line(_("Team"), _("The team"))
    return Line(ICONS[who], _("The tower") if who == TOWER else capital(creature_name(who)))


def nobody_yet() -> Line:
    return Line(_("Finish a game, and you will be here!"))


def ranking(hall: Hall) -> list[Line]:
    return [_rank(who, tally) for who, tally in _tallies(hall).items()]


def records(hall: Hall) -> list[Line]:
    return _streaks(hall.ranking) + _streaks(hall.together) + _feats(hall)


def in_words(record: Record) -> list[Line]:
    try:
        return [record.feat.words(holder(record.who), record.figure)]
    except Exception as error:  # a plug-in may raise anything
        log.error("A record of %s is left out (%r). Please report this.", record.game, error)
        return []


def as_text(hall: Hall) -> list[str]:
    if not hall.games:
        return [nobody_yet().text]
    heads = _("games"), _("wins"), _("streak"), _("best streak")
    rows = [("", *heads), *((holder(who).words, *tally) for who, tally in _tallies(hall).items())]
    width = max(len(name) for name, *_figures in rows)
    table = [
        "  ".join([name.ljust(width), *map(str.rjust, map(str, figures), map(len, heads))])
        for name, *figures in rows
    ]
    told = [line.words for line in _feats(hall)]
    return [*table, "", *told] if told else table


def _tallies(hall: Hall) -> dict[str, Tally]:
    return hall.ranking | hall.together


def _feats(hall: Hall) -> list[Line]:
    """Each game's records, under its name."""
    lines, game = [], None
    for record in hall.records:
        if record.game != game:
            game, title = record.game, title_of(record.game)
            lines.append(Line(_("{game}:", game=title), _("In {game}:", game=title)))
        lines += in_words(record)
    return lines


def _rank(who: str, tally: Tally) -> Line:
    games, name = ngettext("one game", "{n} games", tally.games), holder(who)
    if not tally.wins:
        said = _("{name} has played {games}.", name=name.words, games=games)
    else:
        wins = ngettext("one win", "{n} wins", tally.wins)
        said = _("{name} has {wins} in {games}.", name=name.words, wins=wins, games=games)
    shown = ngettext("{n} win of {games}", "{n} wins of {games}", tally.wins, games=tally.games)
    return Line(f"{name.text} {shown}", said)


def _streaks(tallies: dict[str, Tally]) -> list[Line]:
    best = max((tally.best_streak for tally in tallies.values()), default=0)
    lines = []
    for who, tally in tallies.items():
        name = holder(who)
        words = {"who": name.text, "name": name.words, "n": tally.streak, "best": best}
        if tally.streak >= STREAK:
            said = _("{name} has just won {n} games in a row!", **words)
            lines.append(Line(_("{who} {n} in a row now!", **words), said))
        if tally.best_streak == best >= STREAK and tally.streak < best:
            said = _("The longest streak: {name}, with {best} wins in a row.", **words)
            lines.append(Line(_("{who} Best streak: {best}", **words), said))
    return lines
