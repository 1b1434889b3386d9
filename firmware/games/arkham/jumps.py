"""What is said in place of the news after an undo, a redo or a restart."""

from collections.abc import Iterator, Sequence

from core.arkham.state import State
from core.game import verb
from core.position import Position
from firmware.games.arkham import _, cardboard, names, ngettext, sheet
from firmware.games.arkham.names import TOKENS, any_language, kit_of, sentences
from firmware.play import Line, all_of

Step = Position[State]


def recap(position: Step) -> list[Line]:
    state, scenario = position.state, kit_of(position).scenario
    phase = _(names.PHASES[state.phase].said)
    when = _("Round {n}: {what}", n=state.round, what=phase) if state.round else phase
    title = _("We are playing {title}.", title=any_language(scenario.title))
    if state.outcome or not state.round:
        return [Line("", title)]
    shown = f"{any_language(scenario.label)} {sheet.counts(state)}"
    return [Line(shown, sentences(title, when, sheet.said(state))), *_already_drawn(position)]


def put_back(left: Step, now: Step, own_cup: bool) -> list[Line]:
    before, after, fork = left.state, now.state, now.fork(left).length
    cups = cardboard.cup_at(before), cardboard.cup_at(after)
    redone = _tokens(now.since(fork))
    return [
        *(cardboard.in_cup(*cups) if own_cup else cardboard.in_towers_cup(before.cup, after.cup)),
        *_on_the_map(_tokens(left.since(fork)), redone),
        *_headlines(after.headlines - before.headlines),
        *cardboard.on_sheet(before, after),
        *cardboard.anomalies(before, after),
        *cardboard.investigators(left, now),
        *cardboard.activation(left, now),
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
    labels = [_(TOKENS[kind].label) for kind in kinds if kind != "blank"]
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
    test = now.state.test
    if test and test.settled and test.action and test.successes and not left.state.test:
        yield Line("", _("This is the same result: do not apply it twice."))
    elif not test and not told:
        yield from _already_drawn(now)


def _already_drawn(position: Step) -> Iterator[Line]:
    state, before = position.state, position.previous
    # The round may have ended by itself, on its last token.
    ended = before.state.draw if before and position.move == "end mythos" else None
    draw = state.extra or state.draw or (None if position.by_person else ended)
    if draw and draw.kind:
        token = _(TOKENS[draw.kind].label)
        said = _("The last token, {token}, was already drawn.", token=token)
        yield Line(_("Already drawn: {token}", token=token), said)
