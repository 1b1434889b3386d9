"""The scenario sheet: its doom and clues, and the thresholds that the codex sets."""

from functools import partial

from core.arkham.anytime import called
from core.arkham.calls import COUNTS, TRACKS
from core.arkham.state import State
from core.position import Position
from firmware.games.arkham import _, names, ngettext
from firmware.games.arkham.names import kit_of
from firmware.play import ICONS, Choice, Line, Screen, Table, Then, marked

SIGNS = {"doom": ICONS["doom"], "clues": ICONS["clue"], "total": f"{ICONS['doom']}+{ICONS['clue']}"}


def counts(state: State) -> str:
    return " ".join(f"{SIGNS[track]}{state.on_sheet(track)}" for track in TRACKS)


def amount(track: str, n: int) -> str:
    if track == "doom":
        return ngettext("{n} doom", "{n} doom", n)
    if track == "total":
        return ngettext("{n} token in all", "{n} tokens in all", n)
    return ngettext("{n} clue", "{n} clues", n)


def said(state: State) -> str:
    both = {track: amount(track, state.on_sheet(track)) for track in TRACKS}
    return _("The sheet has {doom} and {clues}.", **both)


def line(state: State) -> Line:
    return Line(_("Sheet {counts}", counts=counts(state)), said(state))


def key(table: Table[State]) -> Choice:
    return Choice(_("Sheet"), _("the scenario sheet"), opens=partial(_screen, table))


def close() -> Choice:
    return Choice(_("Close"), then=Then.GAME)


def change(state: State, track: str, by: int, stay: bool = False) -> Choice | None:
    count = state.on_sheet(track) + by
    if count not in COUNTS:
        return None
    one = amount(track, 1)
    say = _("add {one} to the sheet", one=one) if by > 0 else _("remove {one}", one=one)
    # A threshold is called at once.
    then = Then.STAY if stay and not state.with_sheet(track, count).reached else Then.GAME
    return Choice(f"{by:+}{SIGNS[track]}", say, f"sheet {track} {count}", then=then)


def armed(position: Position[State]) -> list[Line]:
    """The calls that are set, each with its card if that is known."""
    state, calls = position.state, kit_of(position).scenario.calls
    return [
        call_line(track, count, call.card if (call := calls.get(state.call(track))) else 0)
        for track in called(kit_of(position))
        if (count := state.threshold(track))
    ]


def call_line(track: str, count: int, card: int) -> Line:
    shown, said = f"{count}{SIGNS[track]}", amount(track, count)
    if not card:
        return Line(_("Call at {amount}", amount=shown), _("I call at {amount}.", amount=said))
    text = _("Card {card}: {amount}", card=card, amount=shown)
    return Line(text, _("Card {card} calls at {amount}.", card=card, amount=said))


def call_keys(table: Table[State]) -> list[Choice]:
    return [_call_key(table, track) for track in called(kit_of(table.position))]


def pick_threshold(table: Table[State], track: str) -> Screen:
    """Each page starts after a multiple of six, so that a number always has the same key."""
    state = table.position.state
    count, at = state.on_sheet(track), state.threshold(track)
    first = count - count % 6 + 1
    choices = [
        marked(str(n), n == at, "" if n <= 6 and n != at else None)._replace(
            move=f"threshold {track} {n}", then=Then.BACK
        )
        if count < n <= COUNTS[-1]
        else None
        for n in range(first, first + 23)
    ]
    choices.append(Choice(_("Never"), move=f"threshold {track} 0", then=Then.BACK))
    title = _("Call at how many {icon}?", icon=SIGNS[track])
    question = _("{track}: which number does the codex card give?", track=_(names.TRACKS[track]))
    own_keys = [Line.spoken(_("Press the number, up to {n}.", n=6))] if first == 1 else []
    return Screen(Line(title, question), own_keys, choices)


def _screen(table: Table[State]) -> Screen:
    state = table.position.state
    title = line(state).briefly(said(state))
    doom, clues = ([change(state, track, by, stay=True) for by in (1, -1)] for track in TRACKS)
    calls = Choice(_("Calls"), _("the codex's calls"), opens=partial(_calls, table))
    choices = [doom[0], clues[0], calls, doom[1], clues[1]]
    return Screen(title, choices=choices, ok=close(), lesson=names.lesson("sheet", 2, True))


def _calls(table: Table[State]) -> Screen:
    return Screen(Line(_("The codex's calls")), armed(table.position), call_keys(table), close())


def _call_key(table: Table[State], track: str) -> Choice:
    at = table.position.state.threshold(track)
    say = _("{track}: set the number", track=_(names.TRACKS[track]))
    return Choice(f"{SIGNS[track]} {at or '…'}", say, opens=partial(pick_threshold, table, track))
