"""The mythos phase: each draw, and what its token does."""

from functools import partial
from typing import NamedTuple

from core.arkham.cup import KINDS
from core.arkham.state import DRAWS_EACH, Draw, State
from core.game import Move, verb
from core.position import Position
from firmware.games.arkham import _, cup, facts, ngettext
from firmware.games.arkham.names import TOKENS, Name, local, named, rules_of, who
from firmware.games.arkham.reference import how, paragraph
from firmware.games.arkham.steps import in_round, step, with_spare
from firmware.play.table import Table
from firmware.ui.language import N_
from firmware.ui.screen import Choice, Line, Screen


class Procedure(NamedTuple):
    # Three rows; two, to go above the keys of the players' own cup; and for the brief voice.
    summary: str
    short: str
    brief: str


_PROCEDURES = {
    "doom": Procedure(
        N_("Discard the {bottom}BOTTOM event. 1{doom} in the space of each doom icon."),
        N_("Discard {bottom}BOTTOM event: 1{doom} at each doom icon."),
        N_("Doom: bottom event."),
    ),
    "monster": Procedure(
        N_("Place the {bottom}BOTTOM monster card where its ready side says."),
        N_("Place the {bottom}BOTTOM monster as it says."),
        N_("Monster: bottom card."),
    ),
    "clue": Procedure(
        N_("{top}TOP event: 1{clue} in its neighbourhood. Shuffle it with that deck's top 2."),
        N_("{top}TOP event: 1{clue}. Shuffle it with its deck's top 2."),
        N_("Clue: top event."),
    ),
    "gate": Procedure(
        N_("{top}TOP event: 1{doom} in its 3 spaces. Discard. Shuffle discards {bottom}UNDER."),
        N_("{top}TOP event: 1{doom} × 3. Mix the discards {bottom}UNDER."),
        N_("Gate burst: top event, then the discards go under."),
    ),
}


def prompt(table: Table[State]) -> Screen:
    position = table.position
    state = position.state
    draw = state.extra or state.draw
    if position.ask == "token" and not cup.tower_draws(table):
        return _own_cup(table, state, None if state.guided or state.extra else draw)
    ok = _onward(table, state)
    if not (draw and draw.kind):
        lines = [Line(_("2 tokens each, leader first. Resolve each in turn."), paragraph("mythos"))]
        brief = _("Mythos. {player} is next to draw.", player=_drawer(position).said)
        return step(table, Line(in_round(table, _("Mythos")), "", brief), lines, ok, cup.key(table))
    name, lines = named(TOKENS[draw.kind]), procedure(position, draw)
    lines += _too_much_doom(position, draw) if state.guided else []
    title = Line(_progress(state) + name.label, name.said, lines[0].brief)
    # Only these two are likely to call for a test.
    third = None if draw.kind in ("headline", "reckoning") else cup.key(table)
    return step(table, title, lines, ok, third)


def unasked(table: Table[State]) -> Move | None:
    position = table.position
    state = position.state
    if cup.tower_draws(table):
        if state.extra:
            return table.draw() if position.ask == "token" else None
        # The screen that offers the next draw has room for this token's procedure.
        return "next" if position.ask == "resolve" and state.draw else None
    # Eight kinds on seven keys can cost a press, which the end of the round gives back.
    crowded = len(state.cup.mix) == len(KINDS) and not state.guided
    last = verb(position.move) == "token" and position.ask == "phase"
    if crowded and last and all(seat.playing for seat in state.seats):
        return "end mythos"
    return None


def procedure(position: Position[State], draw: Draw, short: bool = False) -> list[Line]:
    """The first line's brief form stands for them all."""
    if known := _PROCEDURES.get(draw.kind):
        return [
            Line(_(known.short if short else known.summary), paragraph(draw.kind), _(known.brief))
        ]
    if draw.kind == "headline":
        return _headline(position, draw, short)
    if draw.kind == "reckoning":
        return _reckoning(position, short)
    return [Line(paragraph(draw.kind), brief=_(TOKENS[draw.kind].said))]


def _too_much_doom(position: Position[State], draw: Draw) -> list[Line]:
    rule = rules_of(position).scenario.doom
    return [Line("", paragraph(rule))] if rule and draw.kind in ("doom", "gate") else []


def _headline(position: Position[State], draw: Draw, short: bool) -> list[Line]:
    state = position.state
    if draw.doom:
        said = _("No headline is left. Put 1 doom on the sheet, which makes {n}.", n=state.doom)
        return [
            Line(_("None left: 1{doom} on the sheet, which makes {n}.", n=state.doom), said, said)
        ]
    reader = who(position, draw.player) if draw.player else Name("", "")
    text = _("{player} {top}TOP headline. Discard unless a rumour.", player=reader.label).strip()
    brief = ", ".join(filter(None, [_("Headline"), reader.said]))
    left = ngettext("{n} headline left.", "{n} headlines left.", state.headlines)
    return [Line(text, paragraph("headline"), brief), Line("" if short else left, left, "")]


def _reckoning(position: Position[State], short: bool) -> list[Line]:
    scenario = rules_of(position).scenario
    if not (effect := local(scenario.reckoning)):
        text = _("Do each one on the sheet, codex and cards.")
        return [Line(text, paragraph("reckoning"), _("Reckoning"))]
    said = facts.reckoning(scenario)[0].text
    return [
        Line(effect, said, said),
        Line("" if short else _("Also codex and cards."), paragraph("reckoning"), ""),
    ]


def _progress(state: State) -> str:
    return "" if state.extra else f"{state.step}/{DRAWS_EACH * len(state.seats)} "


def _drawer(position: Position[State]) -> Name:
    return who(position, position.state.drawer or position.state.leader)


def _onward(table: Table[State], state: State) -> Choice:
    if table.position.ask == "resolve":
        return Choice(_("Done"), move="next")
    if table.position.ask == "phase":
        return Choice(_("End the round"), _("end the round"), "end mythos")
    label, said = _drawer(table.position)
    spoken = _("draw a token for {player}", player=said)
    return Choice(_("{player} draws", player=label), spoken, table.draw())


def _own_cup(table: Table[State], state: State, last: Draw | None) -> Screen:
    """In brisk play the last token's procedure stays up while the next is drawn."""
    call, drawer = _call(table.position), _drawer(table.position).label
    if last:
        name, lines = named(TOKENS[last.kind]), procedure(table.position, last, short=True)
        text = f"{name.label} → " + (_("refill!") if state.cup.empty else drawer)
        title = Line(text, name.said, f"{(lines[0].brief or '').rstrip('.')}. {call.brief}")
        lines.append(call._replace(text=""))
    else:
        text = _("Extra draw") if state.extra else _("{player} draws", player=drawer)
        title = Line(text, "", call.brief)
        lines = [call] if state.step or state.extra else [Line("", paragraph("mythos")), call]
    *choices, ok = _token_keys(table)
    return Screen(title, lines, with_spare(choices, how(table)), ok)


def _call(position: Position[State]) -> Line:
    """The call to draw from the players' own cup."""
    player = _drawer(position).said
    said = _("{player}, draw a token. Which is it?", player=player)
    brief = _("{player}, draw a token.", player=player)
    if position.state.extra:
        said = brief = _("Which token?")
    if position.state.cup.empty:
        refill = _("The cup is empty: put all the tokens back in.")
        return Line(refill, f"{refill} {said}", f"{refill} {brief}")
    return Line(_("Draw a token, and press its key."), said, brief)


def _token_keys(table: Table[State]) -> list[Choice | None]:
    """Seven kinds each have a key, the blank on ok. Terror takes a free one, or shares one."""
    *keys, terror = (_token_key(table, kind) for kind in KINDS)
    if terror and all(keys):
        other = Choice(_("Other…"), _("reckoning or terror"), opens=partial(_rarest, table))
        keys[KINDS.index("reckoning")] = other
    elif terror:
        keys[max(place for place, key in enumerate(keys) if not key)] = terror
    return keys


def _token_key(table: Table[State], kind: str) -> Choice | None:
    choice = Choice(_(TOKENS[kind].label), move=f"token {kind}")
    return choice if kind in table.position.state.cup.next_draw else None


def _rarest(table: Table[State]) -> Screen:
    choices = [_token_key(table, kind) for kind in ("reckoning", "terror")]
    return Screen(Line(_("Which token?")), choices=choices)
