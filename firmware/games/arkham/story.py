"""What happened, and what it asks of the cardboard.

Whatever is to be done once is told here and not on a screen, which undo or a restart brings back.
"""

from collections.abc import Sequence

from core.arkham.state import State
from core.game import Event, verb
from core.position import Position
from firmware.games.arkham import _, cardboard, cues, facts, names, sheet, tokens, turns
from firmware.games.arkham.moves import name_move
from firmware.games.arkham.names import kit_of, lesson, local, sentences, sheet_of, unseen, who
from firmware.games.arkham.reference import paragraph, whole
from firmware.play import Line, all_of, seat_name

Step = Position[State]

_PHASE_CUES = {
    "action": cues.ACTION,
    "monster": cues.MONSTER,
    "encounter": cues.ENCOUNTER,
    "mythos": cues.MYTHOS,
}
# These are confirmed aloud. For the others, what they change or the next screen says it all.
_CONFIRMED = ("depth", "leader", "grant", "threshold", "investigator", "fix", "raise")


def opening(position: Step) -> list[Line]:
    cue = cues.OPENING.saying(
        _("Night falls on Arkham."),
        _("In Arkham, the dogs will not stop howling."),
        _("The fog is rising from the river."),
    )
    goal = _("You win or lose together. Gather clues before doom piles up: the codex tells how.")
    lines = [Line("", goal, "", cue=cue, lesson=lesson("goal"))]
    if kit_of(position).edition == 1 or not position.state.round:
        return lines
    # With no set-up, nothing has asked about the opening calls.
    check = _("Check your codex cards. If they give other numbers, set them under Sheet, Calls.")
    return [*lines, *unseen(sheet.armed(position)), Line("", check)]


def tell(steps: Sequence[Step], own_cup: bool = False) -> list[Line]:
    lines: list[Line] = []
    for step in steps:
        before = step.previous or step
        lines += _of_move(before, step, own_cup)
        lines += _on_the_table(before, step)
        lines += _in_the_cup(before, step, own_cup)
        lines += (_of_event(step, event) for event in step.events if event.kind != "refill")
        if step.state.reached and not before.state.reached and not step.state.outcome:
            lines.append(_codex_stirs())
    return lines


def _of_move(before: Step, step: Step, own_cup: bool) -> list[Line]:
    state = step.state
    match step.move.split():
        case ["token", _kind] if draw := state.extra or state.draw:
            refilled = before.state.cup.empty and not own_cup
            told = tokens.tell(step, draw, short=own_cup and not (state.guided or state.extra))
            return [Line("", _("The cup has been refilled.")), *told] if refilled else told
        case ["act", action]:
            return turns.tell(step, action)
        case ["investigator", player, _id] if state.seat(int(player)).playing:
            return _joins(step, int(player), replaces=before.state.closing)
        case ["anomaly", "open"] | ["outbreak"]:
            return [_too_much_doom(step)]
        case ["blessed" | "cursed", player, "yes"] if state == before.state:
            return [Line(_("No change for {name}.", name=who(step, int(player)).said))]
    return _of_test(before, step) or ([_aloud(step)] if verb(step.move) in _CONFIRMED else [])


def _of_test(before: Step, step: Step) -> list[Line]:
    test, last = step.state.test, before.state.test
    match step.move.split():
        case ["die", _face] if test and test.settled:
            return [Line("", all_of(test.faces), "", lesson=lesson("faces", 99))]
        case ["reroll", face] if face != "all":
            return [Line("", _("Spend a focus token or a clue."), "", lesson=lesson("reroll"))]
        case ["free"] if last and last.action == "evade":
            return [Line("", _("You take one more action."))]
    return []


def _on_the_table(before: Step, step: Step) -> list[Line]:
    """Orders that come in every round are only spoken, so that the step keeps the display."""
    move, was, now = step.move, before.state, step.state
    people = list(cardboard.investigators(before, step))
    if now.round > was.round and move != "end setup" and kit_of(step).edition == 1:
        people = []  # it only forgets who was engaged or delayed
    turned = list(cardboard.activation(before, step))
    return [
        *(unseen(people) if verb(move) in ("act", "free") or move == "end action" else people),
        *_on_the_sheet(before, step),
        *(cardboard.anomalies(was, now) if move == "anomaly close" else ()),
        *(unseen(turned) if move == "end action" else turned),
    ]


def _on_the_sheet(before: Step, step: Step) -> list[Line]:
    orders = list(cardboard.on_sheet(before.state, step.state))
    move, state = step.move, step.state
    # These have been placed already, or their rule has just said so.
    reckoned = move == "token reckoning" and local(kit_of(step).scenario.reckoning)
    if verb(move) in ("sheet", "outbreak") or (orders and reckoned):
        track = "clues" if move.startswith("sheet clues") else "doom"
        now = _("The sheet now has {amount}.", amount=sheet.amount(track, state.on_sheet(track)))
        orders = [Line(sheet.line(state).text, now)]
    return unseen(orders) if verb(move) in ("token", "place") else orders


def _in_the_cup(before: Step, step: Step, own_cup: bool) -> list[Line]:
    was, now = cardboard.cup_at(before.state), cardboard.cup_at(step.state)
    if not own_cup:
        if verb(step.move) == "codex" and was != now:
            return [Line("", _("I have changed the cup."))]
        return [_aloud(step)] if verb(step.move) == "cup" else []
    if verb(step.move) == "token":
        was = was.draw(step.move.split()[1])
    orders = cardboard.in_cup(was, now)
    return list(orders) if verb(step.move) in ("cup", "codex") else unseen(orders)


def _joins(step: Step, player: int, replaces: bool) -> list[Line]:
    lines = []
    if known := sheet_of(step, player):
        said = _("{player} plays {name}.", player=seat_name(player), name=known.name)
        lines.append(Line(who(step, player).label if step.state.choosing else "", said))
    return [*lines, facts.where_to_stand(kit_of(step).scenario)] if replaces else lines


def _too_much_doom(step: Step) -> Line:
    rule = "anomalies" if step.move == "anomaly open" else kit_of(step).scenario.doom
    if rule == "anomalies":
        shown = _("Anomaly: its {doom} goes on the sheet, until none is left there.")
        lay = _("Lay an anomaly token there.")
        said = sentences(lay, paragraph(rule, 1), paragraph(rule, 2))
        return Line(shown, said, lay, lesson=lesson("anomaly", 2))
    if rule == "terror":
        shown = _("Empty 1 space of {doom}, and spread terror there.")
        return Line(shown, whole(rule), shown, lesson=lesson("outbreak", 2))
    shown = _("Remove 3{doom}. 1{doom} in each other space there.")
    return Line(shown, whole("outbreaks"), shown, lesson=lesson("outbreak", 2))


def _aloud(step: Step) -> Line:
    name = name_move(step)
    return Line("", name.say or name.text)


def _of_event(step: Step, event: Event) -> Line:
    match event.kind, event.what:
        case "phase", phase:
            return _phase_begins(step.state, phase)
        case "outcome", "won":
            return Line("", "", cue=cues.WON.saying(*_last_words(won=True)))
        case "outcome", _lost:
            nobody = not any(seat.playing for seat in step.state.seats)
            text = _("No investigator is left.") if nobody else ""
            return Line(text, cue=cues.LOST.saying(*_last_words(won=False)))
    return Line("", "")


def _phase_begins(state: State, phase: str) -> Line:
    said, cue = _(names.PHASES[phase].said), _PHASE_CUES[phase]
    brief = said if state.guided or phase == "mythos" else ""
    if state.guided and phase == "action":
        # Guided play goes straight to the turns, with no screen for the phase itself.
        brief = _("Round {n}.", n=state.round)
        said = sentences(brief, said, paragraph("action"))
    return Line("", said, brief, cue=cue, lesson=lesson(f"{phase} phase", 2))


def _codex_stirs() -> Line:
    cue = cues.CODEX.saying(
        _("A page turns by itself."),
        _("The ink is moving."),
        _("You were not meant to read this."),
        _("The story takes a darker turn."),
    )
    return Line("", "", cue=cue)


def _last_words(won: bool) -> list[str]:
    if won:
        return [
            _("Dawn breaks over Arkham. Nobody will ever know what you did."),
            _("The dark draws back, for now."),
            _("The town sleeps on. You never quite will."),
        ]
    return [
        _("The last lamp in Arkham goes out."),
        _("The stars are right, and there is nobody left to see them."),
        _("Morning will not come."),
    ]
