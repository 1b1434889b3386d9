"""What happened, and what it asks of the cardboard.

Whatever is to be done once is told here and not on a screen, which undo or a restart brings back.
"""

from collections.abc import Sequence

from core.arkham.box import NOBODY
from core.arkham.state import State
from core.game import Event, verb
from core.position import Position
from firmware.games.arkham import _, cardboard, cues, cup, facts, names, sheet, skill, turns
from firmware.games.arkham.names import kit_of, labelled, lesson, local, sentences, sheet_of, who
from firmware.games.arkham.reference import paragraph, whole
from firmware.play import N_, Line, all_of, seat_name

Step = Position[State]

_PHASE_CUES = {
    "action": cues.ACTION,
    "monster": cues.MONSTER,
    "encounter": cues.ENCOUNTER,
    "mythos": cues.MYTHOS,
}
# These are confirmed aloud. For the others, what they change or the next screen says it all.
_CONFIRMED = ("depth", "leader", "grant", "threshold", "investigator", "fix", "raise")

_CUP_CHANGES = {
    "add": N_("Added: {token}"),
    "remove": N_("Removed: {token}"),
    "discard": N_("Removed: {token}"),
    "return": N_("Put back: {token}"),
}
_PLAIN = {
    "next": N_("Next step"),
    "end test": N_("End of the test"),
    "end mythos": N_("End of the round"),
    "faces": N_("Entry of the dice"),
    "free": N_("Free of monsters"),
    "draw": N_("Extra draw"),
    "cup refill": N_("Cup refilled"),
    "reroll all": N_("Reroll of all dice"),
    "anomaly open": N_("A new anomaly"),
    "anomaly close": N_("End of an anomaly"),
    "outbreak": N_("An outbreak"),
    "codex yes": N_("Yes to the codex"),
    "codex no": N_("No to the codex"),
    "win": N_("We won"),
    "lose": N_("We lost"),
}
_FIXES = {"round": N_("Round"), "headlines": N_("Headlines")}


def opening(position: Step) -> list[Line]:
    cue = cues.OPENING.saying(
        _("Night falls on Arkham."),
        _("In Arkham, the dogs will not stop howling."),
        _("The fog is rising from the river."),
    )
    goal = _("You win or lose together. Gather clues before doom piles up: the codex tells how.")
    lines = [Line.taught(goal, lesson("goal")).performing(cue)]
    if kit_of(position).edition == 1 or not position.state.round:
        return lines
    # With no set-up, nothing has asked about the opening calls.
    check = _("Check your codex cards. If they give other numbers, set them under Sheet, Calls.")
    return [*lines, *map(Line.unseen, sheet.armed(position)), Line.spoken(check)]


def tell(steps: Sequence[Step], own_cup: bool = False) -> list[Line]:
    lines: list[Line] = []
    for step in steps:
        before = step.previous or step
        lines += _of_move(before, step, own_cup)
        lines += _on_the_table(before, step)
        lines += _in_the_cup(before, step, own_cup)
        lines += (
            _of_event(step, event) for event in step.events if event.kind in ("phase", "outcome")
        )
        if step.move == "end monster" and step.state.guided:
            lines += map(Line.unseen, turns.skipped(step))
        if step.state.reached and not before.state.reached and not step.state.outcome:
            lines.append(_codex_stirs())
    return lines


def _of_move(before: Step, step: Step, own_cup: bool) -> list[Line]:
    state = step.state
    match step.move.split():
        case ["token", _kind] if draw := state.extra or state.draw:
            refilled = before.state.cup.empty and not own_cup
            told = cup.tell(step, draw, short=own_cup and not state.extra)
            return [Line.spoken(_("The cup has been refilled.")), *told] if refilled else told
        case ["act", action]:
            return turns.tell(step, action)
        case ["investigator", player, _id] if state.seat(int(player)).playing:
            return _joins(step, int(player), replaces=before.state.closing)
        case ["anomaly", "open"] | ["outbreak"]:
            return [_too_much_doom(step)]
        case ["blessed" | "cursed", player, "yes"] if state == before.state:
            return [Line(_("No change for {name}.", name=who(step, int(player)).words))]
    return _of_test(before, step) or ([_aloud(step)] if verb(step.move) in _CONFIRMED else [])


def _of_test(before: Step, step: Step) -> list[Line]:
    test, last = step.state.test, before.state.test
    match step.move.split():
        case ["die", _face] if test and test.settled:
            return [Line.spoken(all_of(test.faces), "").teaching(lesson("faces", 99))]
        case ["reroll", face] if face != "all":
            return [Line.taught(_("Spend a focus token or a clue."), lesson("reroll"))]
        case ["end", "test"] if last and last.settled and not step.by_person:
            return skill.tell_result(last)
        case ["free"] if last and last.action == "evade":
            return [Line.spoken(_("You take one more action."))]
    return []


def _on_the_table(before: Step, step: Step) -> list[Line]:
    """Orders that come in every round are only spoken, so that the step keeps the display."""
    move, was, now = step.move, before.state, step.state
    people = list(cardboard.investigators(before, step))
    if now.round > was.round and move != "end setup" and kit_of(step).edition == 1:
        people = []  # it only forgets who was engaged or delayed
    turned = list(cardboard.activation(before, step))
    # What follows by itself from an action comes on top of that action's own rows.
    crowded = move == "end action" or (move in ("end test", "end turn") and not step.by_person)
    return [
        *(map(Line.unseen, people) if verb(move) in ("act", "free") or crowded else people),
        *_on_the_sheet(before, step),
        *(cardboard.anomalies(was, now) if move == "anomaly close" else ()),
        *(map(Line.unseen, turned) if crowded else turned),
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
    return [*map(Line.unseen, orders)] if verb(move) in ("token", "place") else orders


def _in_the_cup(before: Step, step: Step, own_cup: bool) -> list[Line]:
    was, now = cardboard.cup_at(before.state), cardboard.cup_at(step.state)
    if not own_cup:
        if verb(step.move) == "codex" and was != now:
            return [Line.spoken(_("I have changed the cup."))]
        return [_aloud(step)] if verb(step.move) == "cup" else []
    if verb(step.move) == "token":
        was = was.draw(step.move.split()[1])
    orders = cardboard.in_cup(was, now)
    return list(orders) if verb(step.move) in ("cup", "codex") else [*map(Line.unseen, orders)]


def _joins(step: Step, player: int, replaces: bool) -> list[Line]:
    lines = []
    if known := sheet_of(step, player):
        said = _("{player} plays {name}.", player=seat_name(player), name=known.name)
        lines.append(Line(who(step, player).text if step.state.choosing else "", said))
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
    return name_move(step).unseen()


def _of_event(step: Step, event: Event) -> Line:
    if event.kind == "phase":
        return _phase_begins(step.state, event.what)
    if event.what == "won":
        return Line.cued(cues.WON.saying(*_last_words(won=True)))
    lost = cues.LOST.saying(*_last_words(won=False))
    if any(seat.playing for seat in step.state.seats):
        return Line.cued(lost)
    return Line(_("No investigator is left."), cue=lost)


def _phase_begins(state: State, phase: str) -> Line:
    said, cue = _(names.PHASES[phase].words), _PHASE_CUES[phase]
    brief = said if state.guided or phase == "mythos" else ""
    if state.guided and phase == "action":
        # Guided play goes straight to the turns, with no screen for the phase itself.
        brief = _("Round {n}.", n=state.round)
        said = sentences(brief, said, paragraph("action"))
    return Line.spoken(said, brief).performing(cue).teaching(lesson(f"{phase} phase", 2))


def _codex_stirs() -> Line:
    cue = cues.CODEX.saying(
        _("A page turns by itself."),
        _("The ink is moving."),
        _("You were not meant to read this."),
        _("The story takes a darker turn."),
    )
    return Line.cued(cue)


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


def name_move(step: Step) -> Line:
    before = step.previous or step
    match step.move.split():
        case _ if step.move in _PLAIN:
            return Line(_(_PLAIN[step.move]))
        case ["end", "turn"]:
            return _by_player(step, before.state.player, _("End turn"))
        case ["end", phase]:
            return Line.of(
                lambda name: _("{name} ended", name=name), names.PHASES[phase].translated(_)
            )
        case ["token", kind]:
            return Line(_("{token} token", token=_(names.TOKENS[kind].text)))
        case ["turn", player]:
            return Line.of(lambda name: _("Turn: {name}", name=name), who(step, int(player)))
        case ["act", action]:
            return names.ACTIONS[action].translated(_)
        case ["investigator", player, id] | ["fix", "investigator", player, id]:
            if known := sheet_of(step, int(player)):
                return Line(known.name)
            return Line(_("None left") if id == NOBODY else _("Not listed"))
        case [fate, player] if fate in names.FATES:
            return _by_player(step, int(player), _(names.FATES[fate]))
        case [condition, player, answer] if condition in names.CONDITIONS:
            return _by_player(step, int(player), names.condition_name(condition, answer == "yes"))
        case ["skill", player, name]:
            return _by_player(step, int(player), _(names.SKILLS[name]))
        case ["grant", player]:
            return _by_player(step, int(player), _("One more action"))
        case ["leader", player]:
            return _by_player(step, int(player), _("Leader"))
        case words:
            return Line(_name(words))


def _name(words: list[str]) -> str:
    match words:
        case ["sheet", track, count]:
            return _("{what}: {n}", what=_(names.TRACKS[track]), n=count)
        case ["threshold", _track, "0"]:
            return _("No threshold")
        case ["threshold", track, count]:
            return _("Threshold: {amount}", amount=sheet.amount(track, int(count)))
        case ["cup", change, kind]:
            return _(_CUP_CHANGES[change], token=_(names.TOKENS[kind].text))
        case ["depth", depth]:
            return _(names.DEPTHS[depth].text)
        case ["test" | "dice", count]:
            return skill.dice(int(count))
        case ["luck", luck]:
            return _(names.LUCK[luck].text)
        case ["successes", count]:
            return skill.successes(int(count))
        case ["reroll", face]:
            return _("Reroll of the {face}", face=face)
        case ["raise", face]:
            return _("The {face} becomes a {more}", face=face, more=int(face) + 1)
        case ["call", _id]:
            return _("Choice of a card")
        case ["place", count]:
            return _("Research of {clues}", clues=sheet.amount("clues", int(count)))
        case ["fix", "phase", phase]:
            return _(names.PHASES[phase].words)
        case ["fix", what, count]:
            return _("{what}: {n}", what=_(_FIXES[what]), n=count)
    return _("The roll")


def _by_player(step: Step, player: int, what: str) -> Line:
    return labelled(who(step, player), what)
