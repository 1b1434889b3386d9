"""What must move on the table for it to go from one state of the game to another.

A move's consequences and an undo's are both worked out here, so they cannot disagree.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from core.arkham.calls import TRACKS
from core.arkham.cup import KINDS, Cup
from core.arkham.state import CONDITIONS, FATES, State
from core.game import verb
from core.position import Position
from firmware.games.arkham import _, names, ngettext, sheet
from firmware.games.arkham.names import (
    TOKENS,
    any_language,
    condition_name,
    everyone,
    kit_of,
    labelled,
    lesson,
    sentences,
    some_tokens,
    who,
)
from firmware.play import N_, Line, all_of

Step = Position[State]

# For each condition: when it is lost, and when it is gained.
_CONDITIONS = {
    "engaged": (N_("{name} is no longer engaged."), N_("{name} is engaged.")),
    "delayed": (N_("{name} is no longer delayed."), N_("{name} is delayed.")),
    "blessed": (N_("{name} is no longer blessed."), N_("{name} is blessed.")),
    "cursed": (N_("{name} is no longer cursed."), N_("{name} is cursed.")),
    "reckoning": (
        N_("{name} no longer holds a card with a reckoning."),
        N_("{name} holds a card with a reckoning."),
    ),
}
_MEANINGS = {
    "delayed": N_("Lay the figure down: standing up will cost 1 action."),
    "blessed": N_("A 4 succeeds too, until a test fails."),
    "cursed": N_("Only a 6 succeeds, until a test is passed."),
    "reckoning": N_("I will recall it at each reckoning."),
}
_FATES = {
    "defeated": N_("{name} is defeated."),
    "devoured": N_("{name} is devoured."),
    "retired": N_("{name} retires."),
}
# By the places that tokens come from and go to. Those drawn lie on the table.
_CUP_ORDERS = {
    ("table", "cup"): N_("Put {tokens} back in the cup."),
    ("cup", "table"): N_("Take {tokens} out of the cup."),
    ("box", "cup"): N_("Add {tokens} to the cup."),
    ("cup", "box"): N_("From the cup, return {tokens} to the box."),
    ("table", "box"): N_("From those drawn, return {tokens} to the box."),
    ("box", "table"): N_("From the box, lay {tokens} with those drawn."),
}


def recap(position: Step) -> list[Line]:
    state, scenario = position.state, kit_of(position).scenario
    title = _("We were playing {title}.", title=any_language(scenario.title))
    if state.outcome or not state.round:
        return [Line.spoken(title)]
    phase = _(names.PHASES[state.phase].words)
    when = _("We had got to round {n}: {phase}.", n=state.round, phase=phase)
    both = {track: sheet.amount(track, state.on_sheet(track)) for track in TRACKS}
    said = sentences(title, when, _("The sheet had {doom} and {clues}.", **both))
    lines = [Line(f"{any_language(scenario.label)} {sheet.counts(state)}", said)]
    return [*lines, *(_same_result(state) if state.test else _already_drawn(position))]


def put_back(left: Step, now: Step, own_cup: bool) -> list[Line]:
    before, after, fork = left.state, now.state, now.fork(left).length
    cups = cup_at(before), cup_at(after)
    redone = _tokens(now.since(fork))
    return [
        *(in_cup(*cups) if own_cup else in_towers_cup(before.cup, after.cup)),
        *_on_the_map(_tokens(left.since(fork)), redone),
        *_headlines(after.headlines - before.headlines),
        *on_sheet(before, after),
        *anomalies(before, after),
        *investigators(left, now),
        *activation(left, now),
        *_not_twice(left, now, told=bool(redone)),
    ]


def _tokens(steps: Sequence[Step]) -> list[str]:
    return [step.move.split()[1] for step in steps if verb(step.move) == "token"]


def _on_the_map(undone: list[str], redone: list[str]) -> Iterator[Line]:
    if kinds := _with_effect(undone):
        yield Line(
            _("Map: undo {tokens}", tokens=kinds),
            _("On the map and your cards, take back the effect of: {tokens}.", tokens=kinds),
        )
    if kinds := _with_effect(redone):
        yield Line(
            _("Map: redo {tokens}", tokens=kinds),
            _("On the map and your cards, restore the effect of: {tokens}.", tokens=kinds),
        )


def _with_effect(kinds: list[str]) -> str:
    labels = [_(TOKENS[kind].text) for kind in kinds if kind != "blank"]
    return all_of(labels) if labels else ""


def _headlines(more: int) -> Iterator[Line]:
    if more > 0:
        yield Line(
            ngettext(
                "{n} headline goes back on its deck.", "{n} headlines go back on their deck.", more
            )
        )


def _not_twice(left: Step, now: Step, told: bool) -> Iterator[Line]:
    """The screen that is back shows something that has been done."""
    if now.state.test and not left.state.test:
        yield from _same_result(now.state)
    elif not now.state.test and not told:
        yield from _already_drawn(now)


def _same_result(state: State) -> Iterator[Line]:
    if (test := state.test) and test.settled and test.action and test.successes:
        yield Line.spoken(_("This is the same result: do not apply it twice."))


def _already_drawn(position: Step) -> Iterator[Line]:
    state, before = position.state, position.previous
    # The round may have ended by itself, on its last token.
    ended = before.state.draw if before and position.move == "end mythos" else None
    draw = state.extra or state.draw or (None if position.by_person else ended)
    if draw and draw.kind:
        token = _(TOKENS[draw.kind].text)
        said = _("The last token, {token}, was already drawn.", token=token)
        yield Line(_("Already drawn: {token}", token=token), said)


def on_sheet(before: State, after: State) -> Iterator[Line]:
    for track in TRACKS:
        count = after.on_sheet(track)
        if more := count - before.on_sheet(track):
            values = {"amount": sheet.amount(track, abs(more)), "n": count}
            put = _("Put {amount} on the sheet, which makes {n}.", **values)
            take = _("Take {amount} off the sheet, which leaves {n}.", **values)
            change = f"{more:+}{sheet.SIGNS[track]}"
            shown = _("Sheet: {change} → {n}", change=change, n=count)
            yield Line(shown, put if more > 0 else take)


def cup_at(state: State) -> Cup:
    """The players' own cup. They refill it before a draw, and the rules only with it."""
    awaited = state.draws_left or (state.extra and not state.extra.kind)
    return state.cup.refilled() if awaited and state.cup.empty else state.cup


def in_cup(before: Cup, after: Cup) -> Iterator[Line]:
    if sum(before.drawn) > 2 and not any(after.drawn) and before.mix == after.mix:
        yield Line(_("Refill the cup"), _("Put all the drawn tokens back in the cup."))
        return
    if sum(before.left) > 2 * sum(after.left) + 2:
        yield Line(_("Empty the cup."))
        before = Cup((0,) * len(KINDS), before.refilled().left)
    for (source, place), kinds in _moved(before, after).items():
        yield Line(_(_CUP_ORDERS[source, place], tokens=some_tokens(kinds)))


def in_towers_cup(before: Cup, after: Cup) -> Iterator[Line]:
    """Nothing moves on the table, but the players want to know."""
    if before.mix == after.mix and (kinds := _moved(before, after).get(("table", "cup"))):
        yield Line.spoken(_("I have {tokens} back in my cup.", tokens=some_tokens(kinds)))


def activation(before: Step, after: Step) -> Iterator[Line]:
    playing = [p for p, seat in enumerate(after.state.seats, 1) if seat.playing]
    for inactive in (True, False):
        turning = [p for p in playing if _turns(before.state, after.state, p) is inactive]
        if turning:
            all_ = Line(_("All"), _("Everyone"))
            name = all_ if turning == playing and playing[1:] else everyone(after, turning)
            yield _turn_over(name, inactive)


def investigators(before: Step, after: Step) -> Iterator[Line]:
    for player in sorted(after.state.order):
        was, now = before.state.seat(player), after.state.seat(player)
        if was == now:
            continue
        name = who(after, player)
        if was.playing and now.status in FATES:
            yield _fate(name, now.status)
        elif was.status in FATES and now.playing and _came_back(before.state, after.state, player):
            yield Line.of(
                lambda name: _("{name} is back, with all cards and tokens.", name=name), name
            )
        for condition in CONDITIONS:
            if now.playing and (holds := getattr(now, condition)) != getattr(was, condition):
                yield _condition(name, condition, holds)


def anomalies(before: State, after: State) -> Iterator[Line]:
    more = after.anomalies - before.anomalies
    if more > 0:
        yield Line(ngettext("Lay {n} anomaly token.", "Lay {n} anomaly tokens.", more))
    elif more:
        yield Line(ngettext("Remove {n} anomaly token.", "Remove {n} anomaly tokens.", -more))


def _moved(before: Cup, after: Cup) -> dict[tuple[str, str], list[str]]:
    moved: dict[tuple[str, str], list[str]] = {}
    for index, kind in enumerate(KINDS):
        had, has = (
            Counter(cup=cup.left[index], table=cup.drawn[index], box=-cup.mix.get(kind, 0))
            for cup in (before, after)
        )
        for way in zip((had - has).elements(), (has - had).elements(), strict=True):
            moved.setdefault(way, []).append(kind)
    return moved


def _inactive(state: State, player: int) -> bool:
    return state.phase in ("monster", "encounter") or (
        state.phase == "action" and state.seat(player).done
    )


def _turns(before: State, after: State, player: int) -> bool | None:
    """Whether a token turns inactive, or active; None if it stays. A new one starts active."""
    now = _inactive(after, player)
    if before.seat(player).playing:
        return now if now != _inactive(before, player) else None
    return now if now or _came_back(before, after, player) else None


def _came_back(before: State, after: State, player: int) -> bool:
    was = before.seat(player)
    same = was.status in FATES and was.investigator == after.seat(player).investigator
    return same and after.round <= before.round and not after.closing


def _turn_over(name: Line, inactive: bool) -> Line:
    short = N_("{name}: token inactive") if inactive else N_("{name}: token active")
    whole = N_("{name}, turn your token to its inactive side.")
    whole = whole if inactive else N_("{name}, turn your token to its active side.")
    shown, brief = (_(short, name=form) for form in (name.text, name.words))
    return Line(shown, _(whole, name=name.words), brief, lesson=lesson(f"token {inactive}", 2))


def _fate(name: Line, fate: str) -> Line:
    shown, brief = (_(_FATES[fate], name=form) for form in (name.text, name.words))
    rule = _("Discard cards and tokens. Disengage and exhaust their monsters.")
    return Line(sentences(shown, rule), sentences(brief, rule), brief, lesson=lesson("fate", 2))


def _condition(name: Line, condition: str, holds: bool) -> Line:
    """It is shown in one row, since it often comes on top of a step's own."""
    shown = labelled(name, condition_name(condition, holds)).text
    brief = _(_CONDITIONS[condition][holds], name=name.words)
    if not holds or condition not in _MEANINGS:
        return Line(shown, brief)
    return Line(shown, sentences(brief, _(_MEANINGS[condition])), brief, lesson=lesson(condition))
