"""The mythos cup: asking for each draw, what each token does, and the cup under `menu`."""

from functools import partial
from itertools import takewhile

from core.arkham.cup import KINDS, Cup
from core.arkham.state import DRAWS_EACH, Draw, State
from core.game import Move, verb
from core.position import Position
from firmware.games.arkham import _, cardboard, cues, facts, happened, ngettext, sheet
from firmware.games.arkham.names import (
    TOKENS,
    everyone,
    few_letters,
    in_round,
    kit_of,
    lesson,
    local,
    percent,
    sentences,
    who,
)
from firmware.games.arkham.reference import paragraph, whole
from firmware.games.arkham.turns import done, step
from firmware.play import (
    N_,
    Choice,
    Cue,
    Line,
    Screen,
    Table,
    Then,
    any_number,
    choice,
    confirm,
    one_of,
    pick_setting,
)

# With the players' own cup these have a key each, the blank has ok, and the rare ones share a key.
_COMMON = ("doom", "monster", "clue", "headline")
_RARE = ("gate", "reckoning", "terror")
Step = Position[State]


_PROCEDURES = {
    "doom": Line(
        N_("Discard the {bottom}BOTTOM event. 1{doom} in the space of each doom icon."),
        brief=N_("Doom: bottom event."),
    ),
    "monster": Line(
        N_("Place the {bottom}BOTTOM monster where its card says. It engages."),
        brief=N_("Monster: bottom card. It engages."),
    ),
    "clue": Line(
        N_("{top}TOP event: 1{clue} in its neighbourhood. Shuffle it with that deck's top 2."),
        brief=N_("Clue: top event."),
    ),
    "gate": Line(
        N_("{top}TOP event: 1{doom} in its 3 spaces. Discard. Shuffle discards {bottom}UNDER."),
        brief=N_("Gate burst: top event, then the discards go under."),
    ),
    "terror": Line(
        N_("Terror card and marker: in the unstable space's neighbourhood."),
        brief=N_("Terror, at the unstable space."),
    ),
}
# In two rows, to go above the keys of the players' own cup.
_SHORT_PROCEDURES = {
    "doom": N_("Discard {bottom}BOTTOM event: 1{doom} at each doom icon."),
    "monster": N_("Place {bottom}BOTTOM monster. It engages anyone there."),
    "clue": N_("{top}TOP event: 1{clue}. Shuffle it with its deck's top 2."),
    "gate": N_("{top}TOP event: 1{doom} × 3. Mix the discards {bottom}UNDER."),
    "terror": N_("Terror card and marker: at the unstable space."),
}
# The option `cup` says who draws.
HOLDERS = {"tower": N_("The tower"), "table": N_("We do")}
CUP = choice("cup", HOLDERS, "tower")
_QUESTIONS = {
    "add": N_("Add which token?"),
    "remove": N_("Remove which token?"),
    "return": N_("Put back which?"),
}


def prompt(table: Table[State]) -> Screen:
    position = table.position
    state = position.state
    draw = state.extra or state.draw
    if position.ask == "token" and not tower_draws(table):
        return _own_cup(table, state, None if state.extra else draw)
    ok = _onward(table)
    if not (draw and draw.kind):
        lines = [Line(_("2 tokens each, leader first."), paragraph("mythos"))]
        brief = _("{player} draws.", player=_drawer(position).words)
        return step(table, "mythos", Line(in_round(table, _("Mythos")), "", brief), lines, ok)
    progress = "" if state.extra else f"{state.step}/{DRAWS_EACH * len(state.seats)} "
    brief = _("That was the last token.") if position.ask == "phase" else ""
    return step(table, "token", Line(progress + _(TOKENS[draw.kind].text), "", brief), [], ok)


def unasked(table: Table[State]) -> Move | None:
    position = table.position
    state = position.state
    # The screen that offers the next draw has room for this token's procedure.
    if position.ask == "resolve" and state.draw and not (state.extra or state.pauses):
        return "next"
    if tower_draws(table):
        return table.draw() if state.extra and position.ask == "token" else None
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


def _drawer(position: Position[State]) -> Line:
    return who(position, position.state.drawer or position.state.leader)


def _onward(table: Table[State]) -> Choice:
    if table.position.ask == "resolve":
        return done()
    if table.position.ask == "phase":
        return Choice(_("End the round"), _("end the round"), "end mythos")
    label, said = _drawer(table.position)[:2]
    spoken = _("draw a token for {player}", player=said)
    return Choice(_("{player} draws", player=label), spoken, table.draw())


def _own_cup(table: Table[State], state: State, last: Draw | None) -> Screen:
    """The last token's procedure stays up while the next is drawn."""
    label, said = _drawer(table.position)[:2]
    text = _("{player} draws", player=label)
    call = _("{player}, draw a token. Which is it?", player=said)
    brief = _("{player} draws.", player=said)
    if state.extra:
        text, call, brief = _("Extra draw"), _("Which token?"), _("Which token?")
    elif last:
        text = f"{_(TOKENS[last.kind].text)} → " + (_("refill!") if state.cup.empty else label)
    lines = [] if state.step or state.extra else [Line.spoken(paragraph("mythos"))]
    hint = _("Refill the cup first.") if state.cup.empty else _("Press the token's key.")
    lines.append(Line.spoken(call) if last else Line(hint, call))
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
    return Choice(_(TOKENS[kind].text), move=f"token {kind}") if awaited else None


def _rarest(table: Table[State]) -> Screen:
    keys = happened.among(table, [_token_key(table, kind) for kind in _RARE])
    title = Line(_("Which token?"), brief=_("Which token?"))
    return Screen(title, choices=keys, lesson=lesson("rare token", 2, True))


def tell(step: Step, draw: Draw, short: bool) -> list[Line]:
    token, scenario = _(TOKENS[draw.kind].words), kit_of(step).scenario
    drawn = _("Extra draw: {token}.", token=token)
    if draw.player:
        drawn = _("{player} has drawn: {token}.", player=who(step, draw.player).words, token=token)
    rule = _procedure(step, draw, short)
    said = sentences(drawn, rule.words)
    lines = [Line(rule.text, said, rule.brief_words, cue=_cue(draw.kind), lesson=lesson(draw.kind))]
    if draw.kind == "reckoning":
        lines += _held_reckonings(step)
    if draw.kind in ("doom", "gate") or (draw.kind == "reckoning" and scenario.reckoning_spreads):
        lines += doom_rule(step, draw.kind)
    return lines


def doom_rule(position: Step, occasion: str) -> list[Line]:
    """Taught whole on each occasion that places doom on the map, and recalled from then on."""
    rule = kit_of(position).scenario.doom
    brief = _("Watch for an anomaly.") if rule == "anomalies" else _("Watch for an outbreak.")
    if position.state.anomalies:
        brief = _("Under an anomaly, doom goes on the sheet.")
    return (
        [Line.spoken(whole(rule), brief).teaching(lesson(f"too much {occasion}"))] if rule else []
    )


def _procedure(step: Step, draw: Draw, short: bool) -> Line:
    if known := _PROCEDURES.get(draw.kind):
        shown = _SHORT_PROCEDURES[draw.kind] if short else known.text
        topic = "spread" if draw.kind == "terror" else draw.kind
        return Line(_(shown), paragraph(topic), _(known.brief_words))
    if draw.kind == "headline":
        return _headline(step, draw, short)
    if draw.kind == "reckoning":
        return _reckoning(step, short)
    return Line(paragraph(draw.kind), brief=_(TOKENS[draw.kind].words))


def _headline(step: Step, draw: Draw, short: bool) -> Line:
    if draw.doom:
        shown = _("None left: 1{doom} on the sheet, which makes {n}.", n=step.state.doom)
        return Line(shown, _("No headline is left."))
    reader = who(step, draw.player) if draw.player else Line("")
    shown = _("{player} reads the {top}TOP one. Keep a rumour.", player=reader.text).strip()
    left = ngettext("{n} headline left.", "{n} headlines left.", step.state.headlines)
    brief = ", ".join(filter(None, [_("Headline"), reader.words]))
    said = sentences(paragraph("headline"), left)
    return Line(shown if short else f"{shown} {left}", said, brief)


def _reckoning(step: Step, short: bool) -> Line:
    scenario = kit_of(step).scenario
    if not (effect := local(scenario.reckoning)):
        shown = _("Do each one on the sheet, codex and cards.")
        return Line(shown, paragraph("reckoning"), _("Reckoning"))
    here, also = facts.reckoning(scenario)[0].text, _("Also codex and cards.")
    crowded = short or len(effect) > 40 or step.state.having("reckoning")
    said = sentences(effect, _("Then resolve those of the codex, and of your cards."))
    return Line(effect if crowded else sentences(effect, also), said, sentences(here, also))


def _held_reckonings(step: Step) -> list[Line]:
    if holders := step.state.having("reckoning"):
        shown = _("Cards: {players}", players=few_letters(step, holders))
        return [
            Line(shown, _("Reckoning cards: {players}.", players=everyone(step, holders).words))
        ]
    offer = _("Tell me of any reckoning card that you hold, under Happened.")
    return [Line.taught(offer, lesson("held reckoning"))] if kit_of(step).edition > 1 else []


def _cue(kind: str) -> Cue | None:
    if kind == "gate":
        return cues.GATE.saying(
            _("The air tears open."),
            _("Something pushes from the other side."),
            _("A cold wind blows from nowhere."),
            _("The streets bend the wrong way."),
        )
    if kind == "reckoning":
        return cues.RECKONING.saying(
            _("The hour has come."),
            _("Old debts fall due."),
            _("Something turns in its sleep."),
            _("The night has not forgotten you."),
        )
    return None


def tower_draws(table: Table[State]) -> bool:
    return table.option(CUP) == "tower"


def key(table: Table[State]) -> Choice:
    return Choice(_("Cup"), _("the cup"), opens=partial(_contents, table))


def holder_key(table: Table[State]) -> Choice:
    return Choice(_("Who draws"), opens=partial(_holder, table))


def tokens_left(cup: Cup) -> str:
    if cup.empty:
        return _("The cup is empty: the next draw refills it.")
    return ngettext("{n} token is in the cup.", "{n} tokens are in the cup.", sum(cup.left))


def odds(cup: Cup) -> list[Line]:
    """Of the next draw, for each kind of token."""
    total, lines = sum(cup.next_draw.values()), []
    for kind, count in cup.next_draw.items():
        name, chance = _(TOKENS[kind].text), percent(count, total)
        said = _("{token}: {n}, or {chance}.", token=name, n=count, chance=chance.words)
        lines.append(Line(f"{count} {name} {chance.text}", said, runs_on=True))
    return lines


def _contents(table: Table[State]) -> Screen:
    cup = table.position.state.cup
    total = sum(cup.next_draw.values())
    text = _("Refill: {n} tokens", n=total) if cup.empty else _("Cup: {n} left", n=total)
    screen = Screen(Line(text, tokens_left(cup)), odds(cup), ok=sheet.close(), reading=True)
    if table.position.over:
        return screen
    change = Choice(_("Change"), opens=partial(_changes, table))
    legend = Line(_("1-6: change"), _("Any number key: change the cup."))
    return screen._replace(choices=any_number(change), legend=legend)


def _changes(table: Table[State]) -> Screen:
    any_drawn = any(table.position.state.cup.drawn)
    refill = Choice(_("Refill"), move="cup refill")
    question = partial(confirm, _("Refill the cup?"), _("Only if a card says so."), refill)
    choices = [
        Choice(_("Add"), _("add a token"), opens=partial(_which, table, "add")),
        Choice(_("Remove"), _("remove a token"), opens=partial(_which, table, "remove")),
        Choice(_("Extra draw"), _("an extra draw, for a card"), "draw"),
        Choice(_("Put back"), _("put a drawn token back"), opens=partial(_which, table, "return"))
        if any_drawn
        else None,
        Choice(_("Refill"), _("put all tokens back"), opens=question) if any_drawn else None,
    ]
    return Screen(Line(_("Change the cup")), choices=choices, ok=sheet.close())


def _which(table: Table[State], change: str) -> Screen:
    choices = [_change(table.position.state.cup, change, kind) for kind in KINDS]
    while choices and not choices[-1]:
        choices.pop()
    return Screen(Line(_(_QUESTIONS[change])), choices=choices)


def _change(cup: Cup, change: str, kind: str) -> Choice | None:
    if not (change := cup.possible(change, kind)):
        return None
    # Cards often change several tokens at once.
    return Choice(_(TOKENS[kind].text), move=f"cup {change} {kind}", then=Then.BACK)


def _holder(table: Table[State]) -> Screen:
    labels = {holder: _(label) for holder, label in HOLDERS.items()}
    hand_over = partial(_hand_over, table)
    return pick_setting(_("Who draws tokens?"), labels, table.option(CUP), hand_over, Then.GAME)


def _hand_over(table: Table[State], holder: str) -> None:
    if holder == "table" and tower_draws(table):
        cup = cardboard.cup_at(table.position.state)
        for line in cardboard.in_cup(Cup((0,) * len(KINDS)), cup):
            table.announce(line.unseen())
    table.set_option(CUP, holder)
