"""What happened, and what to do with the cardboard, merged so that a long turn stays short."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from core.game import Event
from core.position import Position
from core.spooky.box import GRIMOIRE
from core.spooky.state import State
from drivers.voice.sounds import Sound
from firmware.games.spooky import _, ngettext
from firmware.games.spooky.cards import card_icons, card_name, icons_of
from firmware.games.spooky.gains import gains, hand_moves, win
from firmware.ui.icons import dice_icons
from firmware.ui.language import N_
from firmware.ui.screen import Line
from firmware.ui.words import all_of, seat, seat_name

Steps = Sequence[Position[State]]

# What each correction sets.
FIXES = {
    "player": N_("Turn"),
    "clock": N_("Hand"),
    "town": N_("Town"),
    "park": N_("Park"),
    "grimoire": N_("Grimoire"),
    "ghosts": N_("Ghosts"),
    "pets": N_("Pets"),
    "clues": N_("Clues"),
    "amulets": N_("Amulets"),
    "token": N_("Token"),
    "cards": N_("Cards"),
}
_FLIPS = ("flip", "grimoire")
# These are told in order of play. All the rest is added up.
_IN_ORDER = ("roll", "reroll", "stuck", "take", *_FLIPS, "reveal")


def tell(steps: Steps) -> list[Line]:
    lines: list[Line] = []
    events: list[Event] = []
    for step in steps:
        for event in step.events:
            if event.kind == "fix":
                lines.append(correction(event))
            elif event.kind == "win":
                lines += [*_turn(events), win(event)]
                events = []
            elif event.kind == "turn":
                lines += _turn(events, tidy=_has_used_cards(step))
                events = []
            else:
                events.append(event)
    return lines + _turn(events)


def turn_of(position: Position[State]) -> list[Position[State]]:
    """The moves, so far, of the turn in which the position's own move was made."""
    start = next((s for s in position.backwards() if s is not position and _ends_turn(s)), None)
    return position.since(start.length if start else 0)


def last_turn(position: Position[State]) -> list[Position[State]]:
    """The last turn that was finished, and what has been played since."""
    end = next((step for step in position.backwards() if _ends_turn(step) or step.over), None)
    return turn_of(end) + position.since(end.length) if end else position.since(0)


def correction(event: Event) -> Line:
    *where, number = event.numbers
    name = _(FIXES[event.what])
    shown = said = [name, *map(str, where)]
    if where and event.what != "town":
        shown, said = [seat(where[0]), name, *shown[2:]], [seat_name(where[0]), name, *shown[2:]]
    return Line(
        _("{what}: now {number}", what=" ".join(shown), number=number),
        _("{what}: now {number}", what=", ".join(said), number=number),
    )


def _ends_turn(step: Position[State]) -> bool:
    return bool(step.events) and step.events[-1].kind == "turn"


def _has_used_cards(end: Position[State]) -> bool:
    """Whether the turn leaves cards for the chest. Ghosts and unspent clues are kept."""
    return any(
        event.kind == "park"
        or (event.kind == "reveal" and "ghost" not in event.what and "clue" not in event.what)
        for step in turn_of(end)
        for event in step.events
    )


def _turn(events: list[Event], tidy: bool = False) -> list[Line]:
    if not events:
        return []
    by_kind: dict[str, list[Event]] = defaultdict(list)
    for event in events:
        by_kind[event.kind].append(event)
    # A flip that awaits its report comes last, next to the question.
    awaited = events[-1:] if events[-1].kind in _FLIPS else []
    settled = events[: len(events) - len(awaited)]
    lines = [*_in_order(settled, bool(awaited)), *hand_moves(by_kind["clock"]), *gains(by_kind)]
    lines += map(_flip, awaited)
    if tidy:
        lines.append(Line(_("Used cards: chest"), _("Used cards go in the chest."), ""))
    return _addressed(events[0].player, lines)


def _addressed(player: int, lines: list[Line]) -> list[Line]:
    """The first line on the display names the player, and the others run on from it."""
    first = next((line for line in lines if line.text), None)
    told = [
        line._replace(text=f"{seat(player)} {line.text}")
        if line is first
        else line._replace(runs_on=bool(line.text))
        for line in lines
    ]
    return [Line("", f"{seat_name(player)}:", ""), *told] if told else []


def _in_order(events: list[Event], acted: bool) -> Iterator[Line]:
    ordered = [event for event in events if event.kind in _IN_ORDER]
    runs = [(kind, list(run)) for kind, run in groupby(ordered, key=lambda event: event.kind)]
    for index, (kind, run) in enumerate(runs):
        before = runs[index - 1][0] if index else None
        after = runs[index + 1] if index + 1 < len(runs) else (None, [])
        shown = [event.what for event in after[1]] if after[0] == "reveal" else []
        match kind:
            # While a roll awaits its action, the prompt tells of it.
            case "roll" if after[0] or acted:
                dice = run[0].numbers
                yield Line(dice_icons(dice), all_of(dice), ", ".join(map(str, dice)))
            case "reroll":
                yield Line(_("Spend {reroll}"), _("Turn your reroll token over."), "")
            case "stuck":
                yield Line(_("No card fits"), _("Nothing to take or flip."), _("No card."))
            case "take":
                yield _take([event.numbers[0] for event in run])
            case "flip" | "grimoire":
                yield _with_photos(_flip(run[0]), shown)
            case "reveal":
                yield _photos(run, echo=before not in _FLIPS)


def _take(values: list[int]) -> Line:
    named = all_of([_("the {value}", value=value) for value in values])
    return Line(
        ngettext("Take {values}", "Take {values}", len(values), values=", ".join(map(str, values))),
        ngettext(
            "Take {cards}, and lay it left of your house.",
            "Take {cards}, and lay them left of your house.",
            len(values),
            cards=named,
        ),
        _("Take {cards}.", cards=named),
    )


def _flip(event: Event) -> Line:
    if event.kind == "grimoire":
        return Line(_("Turn up {grimoire}"), _("Turn up a Grimoire card."), _("Grimoire"))
    value, count = event.numbers
    return Line(
        ngettext("Flip {value}", "Flip your {value}s", count, value=value),
        ngettext("Flip your {value}.", "Flip your {n} cards marked {value}.", count, value=value),
        _("Flip the {value}.", value=value),
    )


def _with_photos(line: Line, cards: list[str]) -> Line:
    if not cards:
        return line
    return line._replace(text=_("{what}: {cards}", what=line.text, cards=icons_of(cards)))


def _photos(reveals: list[Event], echo: bool) -> Line:
    """With no flip before them, they were just reported, and are echoed against a slip."""
    cards = [event.what for event in reveals]
    deck = reveals[0].numbers[0]
    source = card_icons("grimoire") if deck == GRIMOIRE else _("Photo {value}", value=deck)
    text = _("{what}: {cards}", what=source, cards=icons_of(cards)) if echo else ""
    said = _("It shows: {cards}.", cards=", ".join(map(card_name, cards)))
    ghost = any("ghost" in card for card in cards)
    return Line(text, said, "", sound=Sound.GHOST if ghost else None)
