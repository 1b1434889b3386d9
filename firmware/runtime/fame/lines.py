"""The hall of fame in words, for the tower and the terminal."""

from firmware.games import GAMES
from firmware.runtime.fame import _, ngettext
from firmware.store.hall import TOWER, Hall, Record, Tally
from firmware.ui import language
from firmware.ui.icons import ICONS
from firmware.ui.screen import Line
from firmware.ui.words import capital, creature_name

# One win is no streak.
STREAK = 2


def _name(who: str) -> str:
    return _("The tower") if who == TOWER else capital(creature_name(who))


def nobody_yet() -> Line:
    return Line(_("Finish a game, and you will be here!"))


def ranking(hall: Hall) -> list[Line]:
    return [_rank(who, tally) for who, tally in hall.ranking.items()]


def records(hall: Hall) -> list[Line]:
    return _streaks(hall) + _feats(hall)


def _feats(hall: Hall) -> list[Line]:
    """Each game's records, under its name."""
    lines, game = [], None
    for record in hall.records:
        if record.game != game and record.game in GAMES:
            title = language._(GAMES[record.game].title)
            lines.append(Line(_("{game}:", game=title), _("In {game}:", game=title)))
        lines.append(_feat(record))
        game = record.game
    return lines


def as_text(hall: Hall) -> list[str]:
    if not hall.games:
        return [nobody_yet().text]
    heads = _("games"), _("wins"), _("streak"), _("best streak")
    rows = [("", *heads), *((_name(who), *tally) for who, tally in hall.ranking.items())]
    width = max(len(name) for name, *_figures in rows)
    table = [
        "  ".join([name.ljust(width), *map(str.rjust, map(str, figures), map(len, heads))])
        for name, *figures in rows
    ]
    told = [line.say or line.text for line in _feats(hall)]
    return [*table, "", *told] if told else table


def _rank(who: str, tally: Tally) -> Line:
    games = ngettext("one game", "{n} games", tally.games)
    name = _name(who)
    if not tally.wins:
        said = _("{name} has played {games}.", name=name, games=games)
    else:
        wins = ngettext("one win", "{n} wins", tally.wins)
        said = _("{name} has {wins} in {games}.", name=name, wins=wins, games=games)
    shown = ngettext("{n} win of {games}", "{n} wins of {games}", tally.wins, games=tally.games)
    return Line(f"{ICONS[who]} {shown}", said)


def _streaks(hall: Hall) -> list[Line]:
    tallies = hall.ranking
    best = max((tally.best_streak for tally in tallies.values()), default=0)
    lines = []
    for who, tally in tallies.items():
        words = {"who": ICONS[who], "name": _name(who), "n": tally.streak, "best": best}
        if tally.streak >= STREAK:
            said = _("{name} has just won {n} games in a row!", **words)
            lines.append(Line(_("{who} {n} in a row now!", **words), said))
        if tally.best_streak == best >= STREAK and tally.streak < best:
            said = _("The longest streak: {name}, with {best} wins in a row.", **words)
            lines.append(Line(_("{who} Best streak: {best}", **words), said))
    return lines


def _feat(record: Record) -> Line:
    who, name, n = ICONS[record.who], _name(record.who), record.figure
    if record.feat == "turns":
        turns = ngettext("{n} turn", "{n} turns", n)
        said = _("The quickest win: {name}, in {turns}.", name=name, turns=turns)
        return Line(_("{who} Won in {turns}", who=who, turns=turns), said)
    ghosts = ngettext("one ghost", "{n} ghosts", n)
    said = _("The biggest catch: {name}, with {ghosts} in one turn.", name=name, ghosts=ghosts)
    return Line(_("{who} {n}{ghost} in one turn", who=who, n=n), said)
