"""Finding the move to mend: a turn, then one of its moves."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from core.spooky.state import State
from firmware.games.spooky.mending import _, check
from firmware.games.spooky.mending.mend import Mend, Step, Turn, before, plain, turns_of
from firmware.games.spooky.mending.names import name_move, photo_label
from firmware.games.spooky.mending.questions import label_of, other_photo, question
from firmware.play import Choice, Line, Screen, Table, seat

# Turns on the first screen, and in all: two rounds of four players, even if each played twice.
LATEST, REACH = 4, 16


def latest_turns(table: Table[State]) -> Screen:
    turns = turns_to_mend(table.position)
    keys: list[Choice | None] = [_turn_key(table, turn) for turn in turns[:LATEST]]
    keys += [None] * (LATEST - len(keys))
    older = Choice(_("Earlier"), _("an earlier turn"), opens=partial(_older, table, turns[LATEST:]))
    walk = Choice(_("Check the table"), _("check the table"), opens=partial(check.walk, table))
    title = Line(_("Correct which turn?"), _("Which turn went wrong? The latest comes first."))
    return Screen(
        title if turns else Line(_("Correct what?")),
        choices=[*keys, older if turns[LATEST:] else None, walk],
        ok=Choice(_("Whose turn"), _("say whose turn it is"), opens=partial(check.turn, table)),
    )


def challenged(table: Table[State], deduced: Sequence[Step]) -> Screen:
    steps = _slips_in(tuple(reversed(deduced)))
    if len(steps) == 1:
        return _other_photo(table, steps[0])
    keys = [_step_key(step)._replace(opens=partial(_other_photo, table, step)) for step in steps]
    return Screen(Line(_("Which photo is wrong?")), choices=keys)


def _other_photo(table: Table[State], step: Step) -> Screen:
    return other_photo(table, Mend.of(step, table.position))


def turns_to_mend(position: Step) -> list[Turn]:
    """The latest first, each with only the moves that could have been otherwise."""
    turns = map(_slips_in, reversed(turns_of(position.since(0))))
    return list(islice(filter(None, turns), REACH))


def _slips_in(turn: Turn) -> Turn:
    """Of photos that are alike, the last stands for all."""
    alike = {step.events[0] if _is_photo(step) else step: step for step in turn if _can_slip(step)}
    return tuple(alike.values())


def _is_photo(step: Step) -> bool:
    return step.events[0].kind == "reveal"


def _can_slip(step: Step) -> bool:
    kind = step.events[0].kind
    if kind in ("take", "flip", "steal") and before(step).ask == "effect":
        return len(before(step).legal) > 1
    return kind in ("roll", "reroll", "stuck", "take", "flip", "reveal")


def _older(table: Table[State], turns: list[Turn]) -> Screen:
    return Screen(Line(_("Correct which turn?")), choices=[_turn_key(table, t) for t in turns])


def _turn_key(table: Table[State], turn: Turn) -> Choice:
    """A turn is known by what its player did with the dice."""
    actions = [step for step in turn if before(step).ask == "action"]
    step = (actions or turn)[-1]
    label = f"{seat(step.events[0].player)} {_step_key(step).label}"
    return Choice(label, name_move(step).say, opens=partial(_moves, table, turn))


def _moves(table: Table[State], turn: Turn) -> Screen:
    keys = [
        _step_key(step)._replace(opens=partial(question, table, Mend.of(step, table.position)))
        for step in turn
    ]
    title = _("{who} What went wrong?", who=seat(turn[0].events[0].player))
    return Screen(Line(title, _("Which move went wrong?")), choices=keys)


def _step_key(step: Step) -> Choice:
    event = step.events[0]
    if _is_photo(step):
        return Choice(photo_label(event.numbers[0], event.what), name_move(step).say)
    return Choice(label_of(plain(step.move)), name_move(step).say)
