"""The mythos phase: asking for each draw."""

from functools import partial
from itertools import takewhile

from core.arkham.state import DRAWS_EACH, Draw, State
from core.game import Move, verb
from core.position import Position
from firmware.games.arkham import _, cup, happened
from firmware.games.arkham.names import TOKENS, Name, lesson, who
from firmware.games.arkham.reference import paragraph
from firmware.games.arkham.steps import done, in_round, step
from firmware.play import Choice, Line, Screen, Table, one_of

# With the players' own cup these have a key each, the blank has ok, and the rare ones share a key.
_COMMON = ("doom", "monster", "clue", "headline")
_RARE = ("gate", "reckoning", "terror")


def prompt(table: Table[State]) -> Screen:
    position = table.position
    state = position.state
    draw = state.extra or state.draw
    if position.ask == "token" and not cup.tower_draws(table):
        return _own_cup(table, state, None if state.guided or state.extra else draw)
    ok = _onward(table)
    if not (draw and draw.kind):
        lines = [Line(_("2 tokens each, leader first."), paragraph("mythos"))]
        brief = _("{player} draws.", player=_drawer(position).said)
        return step(table, "mythos", Line(in_round(table, _("Mythos")), "", brief), lines, ok)
    progress = "" if state.extra else f"{state.step}/{DRAWS_EACH * len(state.seats)} "
    brief = _("That was the last token.") if position.ask == "phase" else ""
    return step(table, "token", Line(progress + _(TOKENS[draw.kind].label), "", brief), [], ok)


def unasked(table: Table[State]) -> Move | None:
    position = table.position
    state = position.state
    if cup.tower_draws(table):
        if state.extra:
            return table.draw() if position.ask == "token" else None
        # The screen that offers the next draw has room for this token's procedure.
        return "next" if position.ask == "resolve" and state.draw and not state.pauses else None
    # The shared key costs a press, which the end of the round gives back.
    last = verb(position.move) == "token" and position.ask == "phase" and not state.guided
    if last and all(seat.playing for seat in state.seats) and _shared_a_key(position):
        return "end mythos"
    return None


def _shared_a_key(position: Position[State]) -> bool:
    return any(
        verb(step.move) == "token"
        and step.move.split()[1] in (rare := _rare(step.previous or step))
        and len(rare) > 1
        for step in takewhile(lambda step: step.state.draw, position.backwards())
    )


def _drawer(position: Position[State]) -> Name:
    return who(position, position.state.drawer or position.state.leader)


def _onward(table: Table[State]) -> Choice:
    if table.position.ask == "resolve":
        return done()
    if table.position.ask == "phase":
        return Choice(_("End the round"), _("end the round"), "end mythos")
    label, said = _drawer(table.position)
    spoken = _("draw a token for {player}", player=said)
    return Choice(_("{player} draws", player=label), spoken, table.draw())


def _own_cup(table: Table[State], state: State, last: Draw | None) -> Screen:
    """In brisk play the last token's procedure stays up while the next is drawn."""
    label, said = _drawer(table.position)
    text = _("{player} draws", player=label)
    call = _("{player}, draw a token. Which is it?", player=said)
    brief = _("{player} draws.", player=said)
    if state.extra:
        text, call, brief = _("Extra draw"), _("Which token?"), _("Which token?")
    elif last:
        text = f"{_(TOKENS[last.kind].label)} → " + (_("refill!") if state.cup.empty else label)
    lines = [] if state.step or state.extra else [Line("", paragraph("mythos"))]
    hint = _("Refill the cup first.") if state.cup.empty else _("Press the token's key.")
    lines.append(Line("" if last else hint, call))
    keys = happened.among(table, _token_keys(table))
    taught = lesson("own cup", 2, True)
    return Screen(Line(text, "", brief), lines, keys, _token_key(table, "blank"), lesson=taught)


def _token_keys(table: Table[State]) -> list[Choice | None]:
    """No token's way ever changes. A key whose own tokens are all out is a short cut meanwhile."""
    keys = [_token_key(table, kind) for kind in _COMMON]
    rare = [_token_key(table, kind) for kind in _rare(table.position)]
    if len(rare) < 2:
        return [*keys, *rare]
    said = one_of([key.label for key in rare if key])
    shared = Choice(_("Other…"), said, opens=partial(_rarest, table))
    short_cuts = iter(rare)
    return [*(key or next(short_cuts, None) for key in keys), shared]


def _rare(position: Position[State]) -> list[str]:
    return [kind for kind in _RARE if kind in position.state.cup.next_draw]


def _token_key(table: Table[State], kind: str) -> Choice | None:
    awaited = f"token {kind}" in table.position.legal
    return Choice(_(TOKENS[kind].label), move=f"token {kind}") if awaited else None


def _rarest(table: Table[State]) -> Screen:
    keys = happened.among(table, [_token_key(table, kind) for kind in _RARE])
    return Screen(Line(_("Which token?")), choices=keys)
