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
from core.midnight.state import Night
from core.spooky.box import VALUES
from firmware.games.midnight import _, cues, lesson, ngettext
from firmware.play import ICONS, N_, Choice, Line, Screen, add_icon, all_of, one_of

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


# The questions. `little` is the name of a little one who has the turn.


def sniff_where(night: Night, helped: bool, little: str | None) -> Screen:
    hunt = night.hunt
    why = _("No pet is left to take, so yours go sniffing.")
    title = Line(_("{pet} Sniff where?"), f"{why} {_which_key()}", _("Where shall the pets sniff?"))
    if little:
        # A key of the first page, whose answer splits the hideouts most evenly.
        value = min(VALUES[:KEYS], key=lambda value: max(hunt.answers_at(value).values()))
        said = _("{who}, send the pets to the {value}: press {value}.", who=little, value=value)
        title = title._replace(say=f"{why} {said}", brief=said)
    return Screen(
        title,
        choices=_buildings(hunt, helped, lambda value: Choice(move=f"sniff {value}")),
        lesson=lesson("sniff", times=2)._replace(patience=PATIENCE),
    )


def name_or_wait(night: Night, helped: bool, little: str | None, look: Choice) -> Screen:
    hunt, keys = night.hunt, [we_know(night, helped), look]
    title = Line(
        _("Where is the hideout?"),
        _("Do you know the hideout?"),
        _("Name the hideout on 1, or play on with OK."),
    )
    ok = Choice(_("Play on"), _("keep looking"), "wait") if night.rounds_left else None
    if not ok:
        title = Line(_("Last chance!"), _("Midnight is about to strike! Name the hideout now."))
    if little and (hunt.is_solved or not ok):
        ((value, _odds),) = hunt.odds.most_common(1)
        keys.append(Choice(_("Open {value}", value=value), "", f"name {value}"))
        said = _("{who}, open the door of the {value}: press 3.", who=little, value=value)
        title = title._replace(say=said, brief=said)
    elif little:
        said = _("{who}, let us keep looking: press OK.", who=little)
        title = title._replace(say=said, brief=said)
    known = lesson("name", times=0 if little else 1)._replace(patience=PATIENCE)
    return Screen(title, choices=keys, ok=ok, lesson=known)


def we_know(night: Night, helped: bool) -> Choice:
    return Choice(_("We know!"), _("name the hideout"), opens=partial(_which, night, helped))


def _which_key() -> str:
    return _("Which building? Press its number. For 7 to 12, press OK first.")


def _which(night: Night, helped: bool) -> Screen:
    hunt = night.hunt

    def sure(value: int) -> Screen:
        risk = _("If you are wrong, the night is lost.")
        if hunt.guesses_left > 1:
            risk = _("If you are wrong, you have one more guess.")
        if value not in not_crossed(hunt, helped):
            risk = _("Careful: the answers rule it out!")
        yes = Choice(_("Open"), _("open the door"), f"name {value}")
        return Screen(Line(_("The {value}?", value=value)), [Line(risk)], ok=yes)

    keys = _buildings(hunt, helped, lambda value: Choice(opens=partial(sure, value)))
    return Screen(
        Line(_("Which building?"), _which_key()),
        choices=[key if v in hunt.unnamed else None for v, key in zip(VALUES, keys, strict=True)],
    )


def _buildings(hunt: Hunt, helped: bool, choose: Callable[[int], Choice]) -> list[Choice]:
    """Two pages of keys. Those of the first are their own numbers, and need no saying."""
    last, left = marks(hunt), not_crossed(hunt, helped)
    return [
        choose(value)._replace(
            label=f"{value}{MARKS.get(last.get(value, ''), '') if value in left else CROSS}",
            say=_("the {value}", value=value) if value > KEYS else "",
        )
        for value in VALUES
    ]
