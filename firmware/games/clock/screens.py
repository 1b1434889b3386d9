"""Clock keeper's keys, and its entries under `menu`."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from core.clock import Holders, counts_ghosts, pet_doubts
from core.game import Move
from core.position import Position
from core.spooky.state import State
from firmware.games.clock import _, ngettext
from firmware.games.spooky import menus
from firmware.games.spooky.cards import choosing, lesson, rules_of
from firmware.games.spooky.mending import keys
from firmware.games.spooky.moves import choice_of
from firmware.play import (
    ICONS,
    Choice,
    Line,
    Screen,
    Table,
    Then,
    all_of,
    seat,
    seat_name,
    text_page,
)

# The keys in a row.
ROW = 3


def prompt(table: Table[State]) -> Screen:
    """A seat's own key moves the hand, and the key below it is its ghost, if there is room."""
    position = table.position
    state = position.state
    if doubts := pet_doubts(state):
        return _whose_pets(doubts)
    if position.ask == "steal":
        return _theft(position)
    title, choices = _("Hand or ghost?"), _for_each(state, partial(_hand_key, state))
    if len(choices) <= ROW:
        choices += [None] * (ROW - len(choices)) + _for_each(state, partial(_ghost_key, table))
    else:
        ghost = partial(_who, state, _("Whose ghost?"), partial(_ghost, table))
        choices.append(Choice(ICONS["ghost"], _("a ghost"), opens=ghost))
        if counts_ghosts(state):
            title = " ".join(f"{seat(p)}{ICONS['ghost']}{state.score(p)}" for p in state.playing)
    pet = partial(_who, state, _("Whose pet?"), lambda player: Choice(move=f"pet {player}"))
    return Screen(
        Line(title, _("Tell me what happens."), ""),
        choices=choices,
        ok=Choice(_("{pet} Pet"), _("a pet from a card"), opens=pet),
        lesson=lesson("clock keeper keys"),
    )


def menu(table: Table[State]) -> list[Choice]:
    position = table.position
    entries = [
        Choice(_("Scores"), opens=partial(text_page, _("Scores"), scores(position.state))),
        Choice(_("Effects"), opens=partial(menus.effects, rules_of(position).box.dial)),
        Choice(_("Correct"), _("correct the tower"), opens=partial(_corrections, table)),
    ]
    if position.over:
        return entries
    winner = partial(_who, position.state, _("Who has won?"), partial(_win, position.state))
    return [
        *entries,
        Choice(_("Winner"), _("somebody has won with ghosts"), opens=winner),
        keys.who_plays(table),
    ]


def placing(holders: Holders) -> Move:
    return f"pets {' '.join(map(str, holders))}"


def pets_held(holders: Holders) -> Line:
    counts = Counter(holders).items()
    said = [ngettext("{who} has one", "{who} has {n}", n, who=seat_name(p)) for p, n in counts]
    return Line(" ".join(f"{seat(player)}{n}" for player, n in counts), all_of(said))


def _whose_pets(doubts: list[Holders], then: Callable[[], None] | None = None) -> Screen:
    question = _("A pet was stolen. Who has the pets now?")
    choices = [Choice(move=placing(way), does=then).named(pets_held(way)) for way in doubts]
    return Screen(Line(_("Who has the {pet}?"), question), choices=choices)


def _theft(position: Position[State]) -> Screen:
    state = position.state
    title = Line(
        _("{who} Steal whose pet?", who=seat(state.player)),
        _("{who}, steal whose pet?", who=seat_name(state.player)),
    )
    moves = [f"steal {player}" for player in state.seats]
    return Screen(title, choices=[choice_of(m) if m in position.legal else None for m in moves])


def _for_each(state: State, key: Callable[[int], Choice]) -> list[Choice | None]:
    return [key(player) if player in state.playing else None for player in state.seats]


def _hand_key(state: State, player: int) -> Choice:
    fragments = ICONS["amulet"] * state.houses[player - 1].amulets
    said = _("{who} moves the hand", who=seat_name(player))
    return Choice(f"{seat(player)}{ICONS['clock']}{fragments}", said, f"clock {player}")


def _ghost_key(table: Table[State], player: int) -> Choice:
    label = f"{seat(player)}{ICONS['ghost']}{_race(table.position.state, player)}"
    return _ghost(table, player).named(Line(label, _("a ghost for {who}", who=seat_name(player))))


def _ghost(table: Table[State], player: int) -> Choice:
    """No win is called on a pet that may have been stolen: that is asked first."""
    move = f"ghost {player}"
    after = table.position.play(move)
    if after.over and (doubts := pet_doubts(after.state)):
        then = partial(table.play, move, by_person=False)
        return Choice(opens=partial(_whose_pets, doubts, then))
    return Choice(move=move)


def _race(state: State, player: int) -> str:
    return f"{state.score(player)}/{state.goal(player)}" if counts_ghosts(state) else ""


def _who(state: State, question: str, choose: Callable[[int], Choice]) -> Screen:
    def key(player: int) -> Choice:
        name = Line(f"{seat(player)} {_race(state, player)}", seat_name(player))
        return choose(player).named(name)

    title = Line(question, question, question)
    return Screen(title, choices=_for_each(state, key), lesson=choosing("whose", 0))


def _win(state: State, player: int) -> Choice:
    return Choice(move=f"fix ghosts {player} {state.goal(player)}")


def scores(state: State) -> list[Line]:
    lines = []
    for player, house in enumerate(state.houses, 1):
        held = [ngettext("{n} ghost", "{n} ghosts", house.ghosts)] * counts_ghosts(state)
        held.append(ngettext("{n} fragment", "{n} fragments", house.amulets))
        score = ", ".join(held)
        lines.append(Line(f"{seat(player)} {score}", f"{seat_name(player)}, {score}"))
    return lines


def _corrections(table: Table[State]) -> Screen:
    from firmware.games.spooky.mending.check import count_key, notches

    def house(player: int) -> Screen:
        title = Line(f"{seat(player)} {_('Correct what?')}", _("Correct what?"))
        counts = [count_key(table, what, player) for what in ("ghosts", "pets", "amulets")]
        return Screen(title, choices=counts, ok=Choice(_("Close"), then=Then.GAME))

    state, dial = table.position.state, rules_of(table.position).box.dial
    choices = [Choice(seat(p), seat_name(p), opens=partial(house, p)) for p in state.seats]
    choices.append(Choice(_("Hand"), _("the hand"), opens=partial(notches, dial, state.clock)))
    return Screen(Line(_("Correct what?")), choices=choices)
