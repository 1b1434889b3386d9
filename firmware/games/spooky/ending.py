"""The end of a game: who won, a moment to remember, and the way to the next."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from core.game import Event
from core.position import Position
from core.spooky.state import GHOSTS_TO_WIN, GOALS, State
from firmware.games.spooky import _, cues, race, seats
from firmware.play import (
    ICONS,
    N_,
    Choice,
    Line,
    Screen,
    Table,
    creature,
    seat,
    seat_name,
    streak,
    who,
)

# A turn with so many ghosts, or so many photos, is rare enough to be recalled.
RARE_HAUL, RARE_CHAIN = 4, 6
# So many wins or losses in a row bring the offer of another handicap.
STREAK = 3

_CHEERS = {
    # Translators: a cheer for the winning creature, with its own cry.
    "owl": (N_("Hoo hoo! Nothing escapes those big eyes!"), N_("Hoo hoo! What a wise bird!")),
    "cat": (N_("Miaow! What a hunter!"), N_("Miaow! Ghosts are just big mice!")),
    "moon": (N_("The whole night is shining!"), N_("No ghost can hide from the moonlight!")),
    "pumpkin": (N_("Light all the lanterns!"), N_("Just look at that big grin!")),
    "bat": (N_("Flap flap! Faster than any ghost!"), N_("Flap flap! What sharp ears!")),
    "spider": (N_("All caught in the web!"), N_("Eight legs, and not one false step!")),
}


def celebration(win: Event, state: State, levels: Mapping[int, str]) -> list[Line]:
    """`levels` are those of the tower's seats."""
    cue, name = cues.AMULET_WIN if win.what == "amulets" else cues.WIN, seat_name(win.player)
    if level := levels.get(win.player):
        return [Line.cued(cues.reaction(level, "wins", cue))]
    if win.what == "amulets":
        said = _("{name} has mended the amulet!", name=name)
    else:
        said = _("{name} has caught {ghosts} ghosts!", name=name, ghosts=state.score(win.player))
    cheer = cue.starring(seat(win.player)).saying(*map(_, _CHEERS.get(creature(win.player), ())))
    lines = [Line.spoken(said).performing(cheer)]
    if level := next(iter(levels.values()), None):
        lines.append(Line.cued(cues.reaction(level, "loses")))
    return lines


def won(winner: int, mine: bool = False) -> Line:
    text = _("{player} wins!", player=seats.sign(creature(winner), mine))
    said = _("I have won!") if mine else _("{player} has won!", player=seat_name(winner))
    return Line(text, said)


def screen(
    title: Line, recap: Sequence[Line], rematch: Callable[[], object], other: Choice | None = None
) -> Screen:
    """`other` is another way to play again, on key 1."""
    ok = Choice(_("Rematch"), _("play again"), does=rematch)
    if not other:
        return Screen(title, recap, ok=ok, grand=True)
    legend = Line(_("1: {choice}", choice=other.label), _("Press 1: {choice}.", choice=other.say))
    return Screen(title, recap, [other], ok, legend, grand=True)


def hand_to_start(table: Table[State]) -> list[Line]:
    """For the opening of a game. With no servo, the players turn the box's own hand."""
    return [] if table.has_hand else [Line(_("Turn the hand to midnight."))]


def handicap_offer(table: Table[State], rematch: Callable[[list[int]], object]) -> Choice | None:
    """A rematch with one goal moved. It never says that anybody keeps losing."""
    goals = [house.goal for house in table.position.state.houses]
    # First take a handicap back, then help whoever loses, and only then hinder whoever wins.
    changes = sorted(
        _fairer_goals(table, goals),
        key=lambda change: (
            abs(change[1] - GHOSTS_TO_WIN) > abs(goals[change[0] - 1] - GHOSTS_TO_WIN),
            change[1] > GHOSTS_TO_WIN,
        ),
    )
    if not changes:
        return None
    player, goal = changes[0]
    goals[player - 1] = goal
    said = _("play again, and {name} needs {n} ghosts", name=seat_name(player), n=goal)
    return Choice(f"{seat(player)} {goal}{ICONS['ghost']}", said, does=partial(rematch, goals))


def _fairer_goals(table: Table[State], goals: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each person whose wins or losses in a row have just come to three more, with a new goal."""
    game = table.position.rules.header.game
    results = [result for result in table.past() if result.header.game == game]
    for player in table.position.state.playing:
        run = streak(results, creature(player))
        goal = goals[player - 1] + (1 if run > 0 else -1)
        if run and run % STREAK == 0 and goal in GOALS and not seats.level(table, player):
            yield player, goal


def best_moment(position: Position[State]) -> list[Line]:
    return best_of(race.turns(position))


def best_of(turns: Iterable[race.Turn]) -> list[Line]:
    """The greatest haul, or else the longest chain, if it is rare."""
    best = max(turns, key=_greatness, default=None)
    if best and best.haul >= RARE_HAUL:
        words = N_("Best moment: {who} caught {n} ghosts in one turn!"), best.haul
    elif best and best.count("reveal") >= RARE_CHAIN:
        words = N_("Best moment: {who} flipped {n} cards in one turn!"), best.count("reveal")
    else:
        return []
    return [Line.of(lambda name: _(words[0], who=name, n=words[1]), who(best.player))]


def _greatness(turn: race.Turn) -> tuple[int, int]:
    return turn.haul if turn.haul >= RARE_HAUL else 0, turn.count("reveal")
