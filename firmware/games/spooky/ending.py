"""The end of a game: who won, its best moment, and how to put the cards back."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from core.game import Event
from core.position import Position
from core.spooky.state import State
from firmware.games.spooky import _, cues, race
from firmware.games.spooky.cards import lesson
from firmware.games.spooky.character import reaction
from firmware.play import Choice, Line, Screen, seat, seat_name


def celebration(win: Event, state: State, levels: Mapping[int, str]) -> list[Line]:
    """`levels` are those of the tower's seats."""
    level, name = levels.get(win.player), seat_name(win.player)
    if win.what == "amulets":
        cue, said = cues.AMULET_WIN, _("{name} has mended the amulet!", name=name)
    else:
        ghosts = state.score(win.player)
        cue, said = cues.WIN, _("{name} has caught {ghosts} ghosts!", name=name, ghosts=ghosts)
    cheer = cue.saying(_("Hooray!"), _("Ring the bells!"), _("The town is saved!"))
    lines = [Line("", _("I win!") if level else said, cue=cheer)]
    if who := level or next(iter(levels.values()), None):
        lines.append(Line("", "", cue=reaction(who, "wins" if level else "loses")))
    return lines


def won(winner: int) -> Line:
    return Line(
        _("{player} wins!", player=seat(winner)), _("{player} has won!", player=seat_name(winner))
    )


def screen(title: Line, recap: Sequence[Line], rematch: Callable[[], object]) -> Screen:
    tidy = Line(
        _("Sort the cards again."),
        _(
            "For the next game, empty the chest. Sort all the buildings by number, and shuffle "
            "each pile. Put back the park, the Grimoire, the pets and the fragments, "
            "and turn your tokens face up."
        ),
        _("Put all the cards back in their piles, and shuffle."),
        lesson=lesson("put away", 0, 2),
    )
    ok = Choice(_("Rematch"), _("play again"), does=rematch)
    return Screen(title, [*recap, tidy], ok=ok, grand=True)


def best_moment(position: Position[State]) -> list[Line]:
    return best_of(race.turns(position))


def best_of(latest_first: Iterable[race.Turn]) -> list[Line]:
    """The greatest haul, or failing one the longest chain, a theft, or the last capture."""
    turns = [turn for turn in latest_first if turn.haul or turn.count("amulet")]
    if not turns:
        return []
    best = max(turns, key=lambda turn: (turn.haul, turn.count("reveal"), turn.count("steal")))
    return [Line(_moment(best, seat(best.player)), _moment(best, seat_name(best.player)))]


def _moment(turn: race.Turn, who: str) -> str:
    if turn.haul > 1:
        return _("Best moment: {who} caught {n} ghosts in one turn!", who=who, n=turn.haul)
    if (cards := turn.count("reveal")) > 1:
        return _("Best moment: {who} flipped {n} cards in one turn!", who=who, n=cards)
    if turn.count("steal"):
        return _("Best moment: {who} made off with a pet!", who=who)
    if turn.haul:
        return _("Best moment: a fine ghost for {who}!", who=who)
    return _("Best moment: {who} found a fragment!", who=who)
