"""The investigators: choosing them, and all that can befall one."""

from functools import partial

from core.arkham.anytime import may_grant
from core.arkham.asking import unused
from core.arkham.box import NOBODY, OTHER
from core.arkham.state import State
from firmware.games.arkham import _, facts, sheet
from firmware.games.arkham.names import CONDITIONS, FATES, about, rules_of, sheet_of, who
from firmware.games.arkham.reference import how, paragraph
from firmware.play.table import Table
from firmware.ui.icons import ICONS
from firmware.ui.language import N_
from firmware.ui.pickers import confirm, marked, text_page
from firmware.ui.screen import Choice, Line, Screen, Then
from firmware.ui.words import seat, seat_name

# Keys on the prompt that each open a part of the list of names.
_PARTS = 3


def choose(table: Table[State]) -> Screen:
    state = table.position.state
    player = state.choosing
    ids, move = unused(rules_of(table.position).box, state), f"investigator {player}"
    other = Choice(_("Not listed"), _("one who is not listed"), f"{move} {OTHER}")
    choices = [*_parts(table, ids, move), other]
    if state.closing:
        nobody = Choice(_("None left"), move=f"{move} {NOBODY}")
        detail = _("This seat only draws mythos tokens. With no seat playing, you lose.")
        question = partial(confirm, _("No investigator left?"), detail, nobody)
        choices += [Choice(_("None left"), opens=question), how(table)]
    ok = other
    if ids:
        drawn = ids[int(table.luck("investigator").random() * len(ids))]
        ok = Choice(_("Draw one"), _("I draw one for you"), f"{move} {drawn}")
    title = Line(
        _("{player} Who do you play?", player=seat(player)),
        _("{player}, choose an investigator.", player=seat_name(player)),
    )
    return Screen(title, [Line("", paragraph("replace"), "")] if state.closing else [], choices, ok)


def _parts(table: Table[State], ids: list[str], move: str) -> list[Choice | None]:
    sheets = rules_of(table.position).box.investigators
    names = [Choice(sheets[id].label, sheets[id].name, f"{move} {id}") for id in ids]
    names.sort(key=lambda name: name.label)
    size = max(6, -(-len(names) // _PARTS))
    parts = [_part(names[at : at + size]) for at in range(0, len(names), size)]
    return [*parts, *[None] * (_PARTS - len(parts))]


def _part(names: list[Choice]) -> Choice:
    if len(names) == 1:
        return names[0]
    ends = {"first": names[0].label, "last": names[-1].label}
    screen = partial(Screen, Line(_("Which investigator?")), choices=names)
    return Choice(_("{first} to {last}", **ends), _("from {first} to {last}", **ends), opens=screen)


def everybody(table: Table[State]) -> Screen:
    players = range(1, len(table.position.state.seats) + 1)
    choices = [Choice(*who(table.position, p), opens=partial(_one, table, p)) for p in players]
    return Screen(Line(_("Which investigator?")), choices=choices)


def engaged_key(table: Table[State]) -> Choice:
    return Choice(_("Engaged"), _("who is engaged"), opens=partial(_who_is_engaged, table))


def condition(state: State, player: int, name: str) -> Choice:
    """The key that sets or clears `engaged` or `delayed`."""
    holds = getattr(state.seat(player), name)
    sets = _("you are engaged") if name == "engaged" else _("you are delayed")
    clears = _("you are no longer engaged") if name == "engaged" else _("you are no longer delayed")
    choice = marked(_(CONDITIONS[name]), holds)
    return Choice(
        choice.label, clears if holds else sets, f"{name} {player} {'no' if holds else 'yes'}"
    )


def grant(state: State, player: int) -> Choice | None:
    choice = Choice(_("+1 action"), _("an effect grants an action"), f"grant {player}")
    return choice if may_grant(state, player) else None


def grant_key(table: Table[State]) -> Choice:
    return Choice(
        _("+1 action"), _("an effect grants an action"), opens=partial(_grant_whom, table)
    )


def _grant_whom(table: Table[State]) -> Screen:
    state = table.position.state
    choices = [
        Choice(*who(table.position, player), f"grant {player}")
        if may_grant(state, player)
        else None
        for player in sorted(state.order)
    ]
    return Screen(Line(_("Who gets an action?")), choices=choices)


def _who_is_engaged(table: Table[State]) -> Screen:
    state = table.position.state
    choices: list[Choice | None] = []
    for player, each in enumerate(state.seats, 1):
        label, said = who(table.position, player)
        if each.engaged:
            label = ICONS["tick"] + (said if sheet_of(table.position, player) else label)
            said = _("{player}, engaged", player=said)
        toggle = condition(state, player, "engaged")
        choice = Choice(label, said, toggle.move, then=Then.STAY)
        choices.append(choice if each.playing else None)
    return Screen(Line(_("Who is engaged?")), choices=choices, ok=sheet.close())


def _one(table: Table[State], player: int) -> Screen:
    state = table.position.state
    known, playing = sheet_of(table.position, player), state.seat(player).playing
    choices: list[Choice | None] = [
        Choice(_(label), opens=partial(_eliminate, table, player, fate))
        if playing and state.round
        else None
        for fate, label in FATES.items()
    ]
    choices += [
        known
        and Choice(_("Skills"), opens=lambda: text_page(known.name, facts.of_investigator(known))),
        marked(_("Leader"), player == state.leader)._replace(move=f"leader {player}"),
        Choice(_("Change"), _("name another investigator"), opens=partial(_change, table, player)),
    ]
    if playing and state.guided and state.round:
        choices += [*(condition(state, player, name) for name in CONDITIONS), grant(state, player)]
    return Screen(Line(*who(table.position, player)), choices=choices)


def _eliminate(table: Table[State], player: int, fate: str) -> Screen:
    title = about(who(table.position, player), N_("{name}: {fate}?"), fate=_(FATES[fate]))
    lines = [Line(_("Discard cards and tokens. Disengage and exhaust their monsters."))]
    if fate != "retired":
        lines.append(Line(_("1{doom} on the sheet."), _("One doom goes on the scenario sheet.")))
    return Screen(title, lines, ok=Choice(_("Confirm"), move=f"{fate} {player}"))


def _change(table: Table[State], player: int) -> Screen:
    state = table.position.state
    # A correction may bring back one who was eliminated by mistake.
    others = [each for p, each in enumerate(state.seats, 1) if each.playing and p != player]
    ids = unused(
        rules_of(table.position).box, state._replace(seats=tuple(others), used=frozenset())
    )
    move = f"fix investigator {player}"
    other = Choice(_("Not listed"), _("one who is not listed"), f"{move} {OTHER}")
    return Screen(Line(_("Which investigator?")), choices=[*_parts(table, ids, move), other])
