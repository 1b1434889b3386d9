"""The hunt for the chief: the tower's answers, their map, and the questions that follow."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile
from operator import eq

from core.game import Event
from core.midnight.chief import (
    BURNING,
    COLD,
    EMPTY,
    HERE,
    HOT,
    ROWS,
    Dragon,
    Hunt,
    Liar,
    Runner,
    Sleeper,
    Trail,
)
from core.midnight.rules import night_of
from core.midnight.state import Night
from core.spooky.box import VALUES
from core.spooky.state import State
from firmware.games.midnight import _, cues, lesson, ngettext
from firmware.games.spooky import seats
from firmware.play import (
    ICONS,
    N_,
    Choice,
    Line,
    Screen,
    Table,
    add_icon,
    all_of,
    one_of,
    seat_name,
)

# Translators: "hot" and "cold" as in the children's game of searching for a hidden thing.
FLAME = add_icon(
    "hot", "...#... ..##... ..###.# .###### ####### ###.### ##...## .##.##.", lambda: _("hot")
)
SNOW = add_icon(
    "cold", "....... ...#... .#.#.#. ..#.#.. ##.#.## ..#.#.. .#.#.#. ...#...", lambda: _("cold")
)
CROSS = add_icon(
    "crossed",
    "........... ........... ...#...#... ....#.#.... .....#..... ....#.#.... ...#...#...",
    lambda: _("ruled out"),
)
# Blanks as wide as a digit and as a mark, which keep the map's columns straight.
NO_DIGIT, NO_MARK = add_icon("no_digit", "." * 5, str), add_icon("no_mark", "." * 7, str)

MARKS = {HOT: FLAME, COLD: SNOW, BURNING: FLAME * 2, HERE: ICONS["tick"], EMPTY: CROSS}
# For the eye, for the ear, and in a list.
_ANSWERS = {
    HOT: (N_("{value}: {hot} hot!"), N_("At the {value}, the trail is hot!"), N_("{value}, hot")),
    COLD: (
        N_("{value}: {cold} cold"),
        N_("At the {value}, the trail is cold."),
        N_("{value}, cold"),
    ),
    BURNING: (
        N_("{value}: {hot}{hot} burning!"),
        N_("At the {value}, the trail is burning!"),
        N_("{value}, burning"),
    ),
    HERE: (
        N_("{value}: found!"),
        N_("The door of the {value} opens. Found!"),
        N_("{value}, found"),
    ),
    EMPTY: (
        N_("{value}: nobody there"),
        N_("The door of the {value} opens. Nobody there!"),
        N_("{value}, nobody"),
    ),
}
# With so few suspects left, a table that is helped hears which they are.
FEW_SUSPECTS = 4
KEYS = 6
# Seconds of hesitation, after which a question is explained again.
PATIENCE = 15


def is_helped(table: Table[State]) -> bool:
    """Whether the tower crosses out buildings: on the first night, and for a little one."""
    night = night_of(table.position.state)
    hunt, little = night.secrets.hunt, (seats.is_little(table, player) for player in night.playing)
    return hunt is not None and (isinstance(hunt.chief, Sleeper) or any(little))


def answer(event: Event, before: Night, night: Night, helped: bool) -> Iterator[Line]:
    """For the event `trail`."""
    (building,), hunt = event.numbers, night.hunt
    line = heard(building, event.what)
    if event.what in (HERE, EMPTY):
        yield line.briefly(line.words).performing(cues.KNOCK)
        if event.what == EMPTY and hunt.guesses_left:
            yield Line(_("He sleeps on: one more guess!"))
        elif event.what == HERE and not hunt.found:
            yield Line(_("One is caught, and leaves no more trail. Now for the other!"))
        return
    near = _near(hunt, building, event.what)
    cue = cues.COLD if event.what == COLD else cues.HOT
    yield line.performing(cue.starring(" ".join(map(str, (building, *near)))))
    if isinstance(hunt.chief, Liar) and len(hunt.trail) <= Liar.DOUBTFUL:
        last = len(hunt.trail) == Liar.DOUBTFUL
        after = _("One of those four answers was the fib. From now on, they are true.")
        yield Line.spoken(after) if last else Line.spoken(_("Unless that is the fib!"), "")
        return
    # The first answer of the first night explains the game.
    if first := isinstance(hunt.chief, Sleeper) and len(hunt.trail) == 1:
        rule = _("Hot means that the chief is in this building, or next door.")
        if event.what == COLD:
            rule = _("Cold means that the chief is neither in this building, nor next door.")
        yield Line.spoken(rule, "")
    if helped and len(hunt.suspects) <= FEW_SUSPECTS:
        if hunt.suspects != before.hunt.suspects:
            yield suspects(hunt)
    elif not first:
        meaning = _("So nobody is hiding in the {values}.", values=one_of(near))
        if event.what != COLD:
            meaning = _("So somebody is hiding in the {values}.", values=one_of(near))
        yield Line.taught(meaning, lesson(f"{type(hunt.chief).__name__} {event.what}", times=2))


def _near(hunt: Hunt, building: int, answer: str) -> list[int]:
    """The buildings of which an answer speaks."""
    near = set(hunt.chief.reach(building))
    if answer == HOT and isinstance(hunt.chief, Dragon):
        near.remove(building)
    return [building] if answer == BURNING else sorted(near)


def suspects(hunt: Hunt) -> Line:
    left = hunt.suspects
    if len(left) == 1:
        return Line(_("Only the {value} is left!", value=left[0]))
    said = _(
        "That leaves {buildings}.", buildings=one_of([_("the {value}", value=v) for v in left])
    )
    return Line(_("Left: {values}", values=one_of(left)), said)


def heard(building: int, answer: str) -> Line:
    return Line(*_ANSWERS[answer]).translated(_, value=building)


def past(building: int, answer: str) -> Line:
    line = heard(building, answer)
    return Line(line.text, _("I answered: {answer}", answer=line.brief))


def moved() -> Line:
    said = _("Nearly found! Zigzag runs to a building next door to his own, and stays there.")
    return Line(_("Zigzag runs next door!"), said, cue=cues.MOVED)


def hideouts(places: tuple[int, ...]) -> Line:
    return Line(
        ngettext(
            "The hideout was the {values}.",
            "The hideouts were the {values}.",
            len(places),
            values=all_of(places),
        )
    )


# The map


def marks(hunt: Hunt) -> dict[int, str]:
    """The last answer at each building, since the chief moved."""
    return dict(hunt.trail[hunt.chief.moves_after(hunt.trail) :])


def not_crossed(hunt: Hunt, helped: bool) -> set[int]:
    found = (building for building, answer in hunt.trail if answer == HERE)
    return {*hunt.suspects, *found} if helped else set(VALUES)


def town_map(hunt: Hunt, helped: bool) -> list[Line]:
    last, left = marks(hunt), not_crossed(hunt, helped)

    def cell(building: int) -> str:
        number = str(building).rjust(2, NO_DIGIT) if building in left else CROSS
        return number + MARKS.get(last.get(building, ""), "").replace(CROSS, "").ljust(2, NO_MARK)

    return [Line.shown(" ".join(map(cell, row))) for row in ROWS]


def answers(hunt: Hunt) -> list[Line]:
    """All of them again. Where their order matters, they are also shown in it."""
    if not hunt.trail:
        return [Line.spoken(_("Flip a card, and I will tell you if its trail is hot or cold."))]
    if not isinstance(hunt.chief, Runner | Liar):
        by_answer = sorted(dict(hunt.trail).items(), key=lambda pair: (pair[1] == COLD, pair[0]))
        return [_listed(tuple(by_answer)).unseen()]
    if not (count := hunt.chief.moves_after(hunt.trail)):
        return [_listed(hunt.trail)]
    since = hunt.trail[count:]
    return [_listed(hunt.trail[:count]), Line(_("Then he moved.")), *[_listed(since)] * bool(since)]


def _listed(trail: Trail) -> Line:
    shown = " ".join(f"{building}{MARKS[answer]}" for building, answer in trail)
    return Line(shown, ". ".join(heard(*pair).brief_words for pair in trail))


def shown_again(hunt: Hunt, helped: bool) -> list[Line]:
    lines = [*town_map(hunt, helped), *answers(hunt)]
    if helped and 0 < len(hunt.suspects) <= FEW_SUSPECTS:
        lines.append(suspects(hunt).unseen())
    return lines


def news(old: Hunt, new: Hunt) -> list[Line]:
    """After undo, redo or a mend: the answers that no longer count, then the new ones."""
    same = sum(takewhile(bool, map(eq, old.trail, new.trail)))
    lines = [heard(*pair) for pair in new.trail[same:]]
    was, now = (hunt.chief.moves_after(hunt.trail) for hunt in (old, new))
    if now and now > same:
        lines.insert(now - same, moved().performing(None))
    elif was and not now:
        lines.append(Line(_("Zigzag has not moved yet.")))
    if gone := sorted({pair[0] for pair in old.trail[same:] if pair not in new.trail[same:]}):
        forget = ngettext(
            "Forget the answer at the {values}.",
            "Forget the answers at the {values}.",
            len(gone),
            values=all_of(gone),
        )
        lines.insert(0, Line.spoken(forget))
    return lines


# The questions


def sniff_where(table: Table[State]) -> Screen:
    night = night_of(table.position.state)
    why = _("No pet is left to take, so yours go sniffing.")
    said, brief = _which_building(table), _("Where shall the pets sniff?")
    if seats.is_little(table, night.player):
        # A key of the first page, whose answer splits the hideouts most evenly.
        value = min(VALUES[:KEYS], key=lambda value: max(night.hunt.answers_at(value).values()))
        order = {"who": seat_name(night.player), "value": value}
        said = brief = _("{who}, send the pets to the {value}: press {value}.", **order)
    return Screen(
        Line(_("{pet} Sniff where?"), f"{why} {said}", brief),
        choices=_buildings(table, lambda value: Choice(move=f"sniff {value}")),
        lesson=lesson("sniff", times=2)._replace(patience=PATIENCE),
    )


def name_or_wait(table: Table[State], look: Choice) -> Screen:
    night = night_of(table.position.state)
    keys, ok = [we_know(table), look], None
    if night.rounds_left:
        ok, said = Choice(_("Play on"), _("keep looking"), "wait"), _("Do you know the hideout?")
        brief = _("Name the hideout on 1, or play on with OK.") if table.by_number else said
        title = Line(_("Where is the hideout?"), said, brief)
    else:
        title = Line(_("Last chance!"), _("Midnight is about to strike! Name the hideout now."))
    if little := seats.is_little(table, night.player):
        said = _("{who}, let us keep looking: press OK.", who=seat_name(night.player))
        if night.hunt.is_solved or not ok:
            ((value, _odds),) = night.hunt.odds.most_common(1)
            keys.append(Choice(_("Open {value}", value=value), "", f"name {value}"))
            order = {"who": seat_name(night.player), "value": value}
            said = _("{who}, open the door of the {value}: press 3.", **order)
        title = title._replace(say=said, brief=said)
    known = lesson("name", times=0 if little else 1)._replace(patience=PATIENCE)
    return Screen(title, choices=keys, ok=ok, lesson=known)


def we_know(table: Table[State]) -> Choice:
    return Choice(_("We know!"), _("name the hideout"), opens=partial(_name, table))


def _name(table: Table[State]) -> Screen:
    unnamed = night_of(table.position.state).hunt.unnamed
    keys = _buildings(table, lambda value: Choice(opens=partial(_confirm, table, value)))
    return Screen(
        Line(_("Which building?"), _which_building(table)),
        choices=[key if value in unnamed else None for value, key in enumerate(keys, 1)],
    )


def _confirm(table: Table[State], value: int) -> Screen:
    """Undo could take back a wrong key, but not what the table has heard."""
    hunt = night_of(table.position.state).hunt
    if value not in not_crossed(hunt, is_helped(table)):
        risk = _("Careful: the answers rule it out!")
    elif hunt.guesses_left > 1:
        risk = _("If you are wrong, you have one more guess.")
    else:
        risk = _("If you are wrong, the night is lost.")
    yes = Choice(_("Open"), _("open the door"), f"name {value}")
    return Screen(Line(_("The {value}?", value=value)), [Line(risk)], ok=yes)


def _which_building(table: Table[State]) -> str:
    if table.by_number:
        return _("Which building? Press its number. For 7 to 12, press OK first.")
    return _("Which building?")


def _buildings(table: Table[State], choose: Callable[[int], Choice]) -> list[Choice]:
    """Two pages of keys. A building that lies on its own number needs no saying."""
    hunt = night_of(table.position.state).hunt
    last, left = marks(hunt), not_crossed(hunt, is_helped(table))
    return [
        choose(value)._replace(
            label=f"{value}{MARKS.get(last.get(value, ''), '') if value in left else CROSS}",
            say="" if table.by_number and value <= KEYS else _("the {value}", value=value),
        )
        for value in VALUES
    ]
