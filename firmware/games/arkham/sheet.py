"""The scenario sheet: its doom and clues, and the thresholds that the codex sets."""

from functools import partial

from core.arkham.state import COUNTS, State
from firmware.games.arkham import _, ngettext
from firmware.games.arkham.names import TRACKS
from firmware.play.table import Table
from firmware.ui.icons import ICONS
from firmware.ui.pickers import marked
from firmware.ui.screen import Choice, Line, Screen, Then

_ICONS = {"doom": ICONS["doom"], "clues": ICONS["clue"]}


def counts(state: State) -> str:
    return " ".join(f"{icon}{state.on_sheet(track)}" for track, icon in _ICONS.items())


def amount(track: str, n: int) -> str:
    if track == "doom":
        return ngettext("{n} doom", "{n} doom", n)
    return ngettext("{n} clue", "{n} clues", n)


def said(state: State) -> str:
    both = {track: amount(track, state.on_sheet(track)) for track in TRACKS}
    return _("The sheet has {doom} and {clues}.", **both)


def key(table: Table[State]) -> Choice:
    label = counts(table.position.state)
    return Choice(label, _("the scenario sheet"), opens=partial(screen, table))


def screen(table: Table[State]) -> Screen:
    state = table.position.state
    title = Line(_("Sheet {counts}", counts=counts(state)), said(state), said(state))
    if state.outcome:
        return Screen(title, ok=close())
    choices = [
        *(_change(state, "doom", 1), _change(state, "clues", 1), _threshold(table, "doom")),
        *(_change(state, "doom", -1), _change(state, "clues", -1), _threshold(table, "clues")),
    ]
    return Screen(title, choices=choices, ok=close())


def close() -> Choice:
    return Choice(_("Close"), then=Then.GAME)


def _change(state: State, track: str, by: int) -> Choice | None:
    count = state.on_sheet(track) + by
    if count not in COUNTS:
        return None
    one = amount(track, 1)
    say = _("add {one}", one=one) if by > 0 else _("remove {one}", one=one)
    # A threshold is called at once.
    then = Then.GAME if state.with_sheet(track, count).reached else Then.STAY
    return Choice(f"{by:+}{_ICONS[track]}", say, f"sheet {track} {count}", then=then)


def _threshold(table: Table[State], track: str) -> Choice:
    at = table.position.state.threshold(track)
    label = _("Call at {icon}{n}", icon=_ICONS[track], n=at or "…")
    unset = _("set a doom threshold") if track == "doom" else _("set a clue threshold")
    say = _("the threshold of {amount}", amount=amount(track, at)) if at else unset
    return Choice(label, say, opens=partial(_pick_threshold, table, track))


def _pick_threshold(table: Table[State], track: str) -> Screen:
    """Each page starts after a multiple of six, so that a number always has the same key."""
    state = table.position.state
    count, at = state.on_sheet(track), state.threshold(track)
    first = count - count % 6 + 1
    choices = [
        marked(str(n), n == at)._replace(move=f"threshold {track} {n}", then=Then.BACK)
        if count < n <= COUNTS[-1]
        else None
        for n in range(first, first + 23)
    ]
    choices.append(Choice(_("Never"), move=f"threshold {track} 0", then=Then.BACK))
    title = _("Call at how many {icon}?", icon=_ICONS[track])
    question = _("{track}: which number does the codex card give?", track=_(TRACKS[track]))
    return Screen(Line(title, question), choices=choices)
