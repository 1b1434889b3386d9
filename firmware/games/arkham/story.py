"""What happened. It is mostly spoken, so that each step's summary keeps the display."""

from collections.abc import Sequence

from core.arkham.state import State
from core.game import Event, verb
from core.position import Position
from drivers.voice.sounds import Sound
from firmware.games.arkham import _, mythos, names, sheet
from firmware.games.arkham.moves import name_move
from firmware.games.arkham.names import sheet_of, who
from firmware.games.arkham.reference import paragraph
from firmware.ui.screen import Line
from firmware.ui.words import all_of, seat_name

Step = Position[State]

# These are confirmed aloud. For the others, the screen that follows says it all.
_CONFIRMED = (
    *("cup", "depth", "leader", "grant", "threshold", "free", "investigator", "fix"),
    *names.FATES,
    *names.CONDITIONS,
)


def tell(steps: Sequence[Step]) -> list[Line]:
    lines: list[Line] = []
    for step in steps:
        lines += _of_move(step)
        lines += (_of_event(step, event) for event in step.events)
        if step.state.reached and step.previous and not step.previous.state.reached:
            lines.append(Line("", "", sound=Sound.BELL))
    return lines


def _of_move(step: Step) -> list[Line]:
    state, before = step.state, step.previous or step
    test = before.state.test
    match step.move.split():
        case ["end", "turn"] if state.phase == "action":
            label, said = who(step, before.state.player)
            told = _("{player}, turn your token to its inactive side.", player=said)
            return [Line(_("{player}: token inactive", player=label), told, "")]
        case ["end", "mythos"] if not step.by_person and (draw := before.state.draw):
            name = Line(_(names.TOKENS[draw.kind].said), brief="")
            return [name, *mythos.procedure(before, draw, short=True)]
        case ["investigator", player, _id] if known := sheet_of(step, int(player)):
            said = _("{player} plays {name}.", player=seat_name(int(player)), name=known.name)
            return [Line(who(step, int(player)).label if state.choosing else "", said)]
        case ["die", _face] if state.test and state.test.settled:
            return [Line("", all_of(state.test.faces), "")]
        case ["reroll", _face]:
            return [Line("", _("Spend a focus token or a clue."), "")]
        case ["free"] if test and test.action == "evade":
            said = _("You are free of monsters, and take one more action.")
            return [Line("", said, _("One more action"))]
        case ["place" | "defeated" | "devoured", _number]:
            return [_aloud(step), Line("", sheet.said(state))]
        case ["sheet", *_count] | ["fix", "round" | "headlines", *_count]:
            return [_aloud(step)._replace(brief="")]
    return [_aloud(step)] if verb(step.move) in _CONFIRMED else []


def _aloud(step: Step) -> Line:
    name = name_move(step)
    return Line("", name.say or name.text)


def _of_event(step: Step, event: Event) -> Line:
    match event.kind:
        case "phase":
            return _phase_begins(step.state)
        case "refill":
            return Line("", _("The cup has been refilled."))
        case "token" if event.player:
            return Line("", _("{player} has drawn:", player=who(step, event.player).said), "")
        case "outcome" if event.what == "won":
            return Line("", "", sound=Sound.WIN)
        case "outcome" if step.move != "lose":
            return Line(_("No investigator is left."))
    return Line("", "")


def _phase_begins(state: State) -> Line:
    said, brief = _(names.PHASES[state.phase].said), ""
    if state.guided and state.phase == "action":
        # Guided play goes straight to the turns, with no screen for the phase itself.
        brief = _("Round {n}.", n=state.round)
        said = f"{brief} {said}. " + paragraph("action")
    return Line("", said, brief, Sound(state.phase))
