"""Something happened: one key, in one place, and three presses at most."""

from collections.abc import Callable, Sequence
from functools import partial

from core.arkham.anytime import ANOMALIES, may_grant
from core.arkham.luck import only_sixes
from core.arkham.skill import LUCK
from core.arkham.state import CONDITIONS, State
from firmware.games.arkham import _, names, reference, sheet
from firmware.games.arkham.names import kit_of, lesson, who
from firmware.play import ICONS, N_, Choice, Line, Screen, Table, marked

Keys = Sequence[Choice | None]

_QUESTIONS = {
    "engaged": N_("Who is engaged?"),
    "delayed": N_("Who is delayed?"),
    "blessed": N_("Who is blessed?"),
    "cursed": N_("Who is cursed?"),
    "reckoning": N_("Who holds one?"),
}


def among(table: Table[State], others: Keys) -> list[Choice | None]:
    """A step's keys: this one is always the second."""
    key = Choice(_("Happened"), _("something happened"), opens=partial(_first, table))
    return [*others[:1], key, *others[1:]]


def defeat_key(table: Table[State]) -> Choice | None:
    def defeat(player: int) -> Choice:
        return Choice(move=f"defeated {player}").named(who(table.position, player))

    question = partial(_whom, table, _("Who is defeated?"), defeat)
    choice = Choice(_("Defeated"), _("an investigator is defeated"), opens=question)
    return choice if table.position.state.round else None


def grant_key(table: Table[State]) -> Choice | None:
    position = table.position

    def grant(player: int) -> Choice | None:
        allowed = may_grant(kit_of(position), position.state, player)
        return Choice(move=f"grant {player}").named(who(position, player)) if allowed else None

    question = partial(_whom, table, _("Who gets an action?"), grant)
    choice = Choice(_("+1 action"), _("an effect grants an action"), opens=question)
    return choice if any(map(grant, position.state.order)) else None


def _first(table: Table[State]) -> Screen:
    state = table.position.state
    conditions = [_condition_key(table, name) for name in CONDITIONS if name != "reckoning"]
    choices = [sheet.change(state, "doom", 1), *conditions, defeat_key(table)]
    label, said = _("Clue, anomaly…"), _("a clue, an anomaly, or something else")
    if kit_of(table.position).scenario.doom in ("outbreaks", "terror"):
        label, said = _("Clue, outbreak…"), _("a clue, an outbreak, or something else")
    rest = Choice(label, said, opens=partial(_rest, table))
    return Screen(
        _title(state, _("What happened?")),
        choices=choices,
        ok=rest,
        lesson=lesson("happened", 2, True),
    )


def _rest(table: Table[State]) -> Screen:
    state = table.position.state
    choices = [
        *(sheet.change(state, "clues", 1), *_too_much_doom(table)),
        *(sheet.key(table), grant_key(table)),
        _luck_key(table, "sixes") or _condition_key(table, "reckoning"),
    ]
    title = _title(state, _("What else?"))
    return Screen(title, choices=choices, ok=sheet.close(), lesson=lesson("else", 2, True))


def _title(state: State, question: str) -> Line:
    return Line(_("What? {counts}", counts=sheet.counts(state)), question, question)


def _too_much_doom(table: Table[State]) -> tuple[Choice | None, Choice | None]:
    kit, count = kit_of(table.position), table.position.state.anomalies
    rule = kit.scenario.doom or "anomalies"
    label = _("Anom\xadaly") if rule == "anomalies" else _("Out\xadbreak")
    if kit.edition == 1:
        return Choice(label, opens=partial(reference.topic, table, rule)), None
    if rule != "anomalies":
        return Choice(label, _("too much doom breaks out"), "outbreak"), None
    opens = Choice(label, _("an anomaly opens"), "anomaly open")
    closes = Choice(_("Anom\xadaly closes"), _("an anomaly closes"), "anomaly close")
    return opens if count + 1 in ANOMALIES else None, closes if count else None


def _condition_key(table: Table[State], name: str) -> Choice | None:
    if name in LUCK and (of_test := _luck_key(table, name)):
        return of_test
    if name in (*LUCK, "reckoning") and kit_of(table.position).edition == 1:
        return None
    question = partial(_whom, table, _(_QUESTIONS[name]), partial(_toggle, table, name))
    said = _("somebody holds a card with a reckoning") if name == "reckoning" else None
    return Choice(_(names.CONDITIONS[name]), said, opens=question)


def _luck_key(table: Table[State], luck: str) -> Choice | None:
    """For a test whose luck the tower cannot know: it holds for that test alone."""
    position = table.position
    kit, test = kit_of(position), position.state.test
    if not test or (
        test.player and (kit.edition > 1 or only_sixes(kit, position.state, test.player))
    ):
        return None
    holds = test.luck == luck
    name = names.LUCK[luck].translated(_)
    return marked(name.text, holds, name.words)._replace(move=f"luck {'normal' if holds else luck}")


def _toggle(table: Table[State], name: str, player: int) -> Choice:
    holder = who(table.position, player)
    if getattr(table.position.state.seat(player), name):
        said = _("{player}, no longer", player=holder.words)
        return Choice(ICONS["tick"] + holder.text, said, f"{name} {player} no")
    return Choice(move=f"{name} {player} yes").named(holder)


def _whom(table: Table[State], question: str, key: Callable[[int], Choice | None]) -> Screen:
    seats = enumerate(table.position.state.seats, 1)
    choices = [key(player) if seat.playing else None for player, seat in seats]
    title = Line(question, brief=question)
    return Screen(title, choices=choices, ok=sheet.close(), lesson=lesson("whom", 2, True))
