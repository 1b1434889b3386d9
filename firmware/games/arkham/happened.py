"""Something happened: one key, in one place, and three presses at most."""

from collections.abc import Callable, Sequence
from functools import partial

from core.arkham.anytime import ANOMALIES, may_grant
from core.arkham.luck import only_sixes
from core.arkham.skill import LUCK
from core.arkham.state import CONDITIONS, State
from firmware.games.arkham import _, names, reference, sheet
from firmware.games.arkham.names import kit_of, lesson, who
from firmware.play import ICONS, N_, Choice, Line, Screen, Table
from firmware.ui.pickers import marked

Keys = Sequence[Choice | None]

_QUESTIONS = {
    "engaged": N_("Who is engaged?"),
    "delayed": N_("Who is delayed?"),
    "blessed": N_("Who is blessed?"),
    "cursed": N_("Who is cursed?"),
}


def among(table: Table[State], others: Keys) -> list[Choice | None]:
    """A step's keys: this one is always the second."""
    key = Choice(_("Happened"), _("something happened"), opens=partial(_first, table))
    return [*others[:1], key, *others[1:]]


def defeat_key(table: Table[State]) -> Choice | None:
    def defeat(player: int) -> Choice:
        return Choice(*who(table.position, player), f"defeated {player}")

    question = partial(_whom, table, _("Who is defeated?"), defeat)
    choice = Choice(_("Defeated"), _("an investigator is defeated"), opens=question)
    return choice if table.position.state.round else None


def grant_key(table: Table[State]) -> Choice | None:
    position = table.position

    def grant(player: int) -> Choice | None:
        allowed = may_grant(kit_of(position), position.state, player)
        return Choice(*who(position, player), f"grant {player}") if allowed else None

    question = partial(_whom, table, _("Who gets an action?"), grant)
    choice = Choice(_("+1 action"), _("an effect grants an action"), opens=question)
    return choice if any(map(grant, position.state.order)) else None


def _first(table: Table[State]) -> Screen:
    state = table.position.state
    conditions = [_condition_key(table, name) for name in CONDITIONS]
    choices = [sheet.change(state, "doom", 1), *conditions, defeat_key(table)]
    label, said = _("Clue, anomaly…"), _("a clue, an anomaly, or something else")
    if kit_of(table.position).scenario.doom in ("outbreaks", "terror"):
        label, said = _("Clue, outbreak…"), _("a clue, an outbreak, or something else")
    rest = Choice(label, said, opens=partial(_rest, table))
    return Screen(_title(state), choices=choices, ok=rest, lesson=lesson("happened", 2, True))


def _rest(table: Table[State]) -> Screen:
    state = table.position.state
    choices = [
        *(sheet.change(state, "clues", 1), *_too_much_doom(table)),
        *(sheet.key(table), grant_key(table), _luck_key(table, "sixes")),
    ]
    title = _title(state)._replace(say=_("What else?"), brief=_("What else?"))
    return Screen(title, choices=choices, ok=sheet.close(), lesson=lesson("else", 2, True))


def _title(state: State) -> Line:
    question = _("What happened?")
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
    if name in LUCK and kit_of(table.position).edition == 1:
        return None
    question = partial(_whom, table, _(_QUESTIONS[name]), partial(_toggle, table, name))
    return Choice(_(names.CONDITIONS[name]), opens=question)


def _luck_key(table: Table[State], luck: str) -> Choice | None:
    """For a test whose luck the tower cannot know: it holds for that test alone."""
    position = table.position
    kit, test = kit_of(position), position.state.test
    if not test or (
        test.player and (kit.edition > 1 or only_sixes(kit, position.state, test.player))
    ):
        return None
    holds = test.luck == luck
    label, said = names.named(names.LUCK[luck])
    return marked(label, holds, said)._replace(move=f"luck {'normal' if holds else luck}")


def _toggle(table: Table[State], name: str, player: int) -> Choice:
    label, said = who(table.position, player)
    if getattr(table.position.state.seat(player), name):
        said = _("{player}, no longer", player=said)
        return Choice(ICONS["tick"] + label, said, f"{name} {player} no")
    return Choice(label, said, f"{name} {player} yes")


def _whom(table: Table[State], question: str, key: Callable[[int], Choice | None]) -> Screen:
    seats = enumerate(table.position.state.seats, 1)
    choices = [key(player) if seat.playing else None for player, seat in seats]
    title = Line(question, brief=question)
    return Screen(title, choices=choices, ok=sheet.close(), lesson=lesson("whom", 2, True))
