"""The investigators: choosing them, and what can become of one."""

from functools import partial

from core.arkham.asking import unused
from core.arkham.box import BOXES, NOBODY, OTHER
from core.arkham.state import State
from firmware.games.arkham import _, facts, happened
from firmware.games.arkham.names import FATES, kit_of, lesson, sheet_of, who
from firmware.games.arkham.reference import paragraph
from firmware.games.arkham.setup import owned
from firmware.play import Choice, Line, Screen, Table, confirm, marked, seat, seat_name, text_page


def choose(table: Table[State]) -> Screen:
    state = table.position.state
    player = state.choosing
    ids, move = _at_hand(table, state), f"investigator {player}"
    ok = other = _not_listed(move)
    if ids:
        drawn = ids[int(table.luck("investigator").random() * len(ids))]
        ok = Choice(_("Draw one"), _("I draw one for you"), f"{move} {drawn}")
    title = Line(
        _("{player} Who do you play?", player=seat(player)),
        _("{player}, choose an investigator.", player=seat_name(player)),
    )
    if not state.closing:
        return Screen(title, [], [*_parts(table, ids, move, 5), other], ok)
    rest = Choice(_("Other…"), _("not listed, or none left"), opens=partial(_off_the_list, move))
    keys = happened.among(table, [*_parts(table, ids, move, 4), rest])
    return Screen(title, [Line.taught(paragraph("replace"), lesson("replace"))], keys, ok)


def _at_hand(table: Table[State], state: State) -> list[str]:
    kit, have = kit_of(table.position), (BOXES[0], *owned(table))
    return [id for id in unused(kit, state) if kit.investigators[id].box in have]


def _not_listed(move: str) -> Choice:
    return Choice(_("Not listed"), _("one who is not listed"), f"{move} {OTHER}")


def _off_the_list(move: str) -> Screen:
    nobody = Choice(_("None left"), move=f"{move} {NOBODY}")
    detail = _("This seat only draws mythos tokens. With no seat playing, you lose.")
    question = partial(confirm, _("No investigator left?"), detail, nobody)
    choices = [_not_listed(move), Choice(_("None left"), opens=question)]
    return Screen(Line(_("Which investigator?")), choices=choices)


def _parts(table: Table[State], ids: list[str], move: str, keys: int) -> list[Choice | None]:
    """So many keys, each of which opens a part of the list of names."""
    sheets = kit_of(table.position).investigators
    names = [Choice(sheets[id].label, sheets[id].name, f"{move} {id}") for id in ids]
    names.sort(key=lambda name: name.label)
    size = max(6, -(-len(names) // keys))
    parts = [_part(names[at : at + size]) for at in range(0, len(names), size)]
    return [*parts, *[None] * (keys - len(parts))]


def _part(names: list[Choice]) -> Choice:
    if len(names) == 1:
        return names[0]
    ends = {"first": names[0].label, "last": names[-1].label}
    screen = partial(Screen, Line(_("Which investigator?")), choices=names)
    return Choice(f"{names[0].label}…", _("from {first} to {last}", **ends), opens=screen)


def everybody(table: Table[State]) -> Screen:
    players = range(1, len(table.position.state.seats) + 1)
    choices = [Choice(opens=partial(_one, table, p)).named(who(table.position, p)) for p in players]
    return Screen(Line(_("Which investigator?")), choices=choices)


def _one(table: Table[State], player: int) -> Screen:
    state = table.position.state
    known, playing = sheet_of(table.position, player), state.seat(player).playing
    choices: list[Choice | None] = [
        Choice(_(label), move=f"{fate} {player}") if playing and state.round else None
        for fate, label in FATES.items()
    ]
    choices += [
        known
        and Choice(_("Skills"), opens=lambda: text_page(known.name, facts.of_investigator(known))),
        marked(_("Leader"), player == state.leader)._replace(move=f"leader {player}"),
        Choice(_("Change"), _("name another investigator"), opens=partial(_change, table, player)),
    ]
    return Screen(who(table.position, player), choices=choices)


def _change(table: Table[State], player: int) -> Screen:
    state = table.position.state
    # A correction may bring back one who was eliminated by mistake.
    others = [each for p, each in enumerate(state.seats, 1) if each.playing and p != player]
    ids = _at_hand(table, state._replace(seats=tuple(others), used=frozenset()))
    move = f"fix investigator {player}"
    choices = [*_parts(table, ids, move, 5), _not_listed(move)]
    return Screen(Line(_("Which investigator?")), choices=choices)
