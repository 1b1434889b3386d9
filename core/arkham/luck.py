"""Tests of skill within a game: whose dice they take, and whose luck."""

from core.arkham.box import Kit
from core.arkham.skill import SKILLS, SkillTest
from core.arkham.state import State


def begin_test(kit: Kit, state: State, test: SkillTest) -> State:
    """With the dice of the player's skill, if both are known, and with their luck."""
    if test.player:
        dice = _printed_dice(kit, state, test) or test.dice
        test = test._replace(dice=dice, luck=_luck(kit, state, test.player))
    return state._replace(test=test)


def note_extra_dice(kit: Kit, state: State, test: SkillTest) -> State:
    """The rules only note them: it takes a `dice` move to add them to the next test."""
    if not (test.player and test.skill):
        return state
    extra = list(state.seat(test.player).extra)
    extra[SKILLS.index(test.skill)] = max(test.dice - _printed_dice(kit, state, test), 0)
    return state.with_seat(test.player, extra=tuple(extra))


def end_test(state: State) -> State:
    """Only now does a blessing or a curse end, since a reroll could still have kept it."""
    if (test := state.test) and test.player and test.luck_ends:
        state = state.with_seat(test.player, blessed=False, cursed=False)
    return state._replace(test=None)


def gain(kit: Kit, state: State, player: int, luck: str) -> State:
    """A blessing and a curse cancel each other."""
    seat = state.seat(player)
    opposed = seat.cursed if luck == "blessed" else seat.blessed
    return with_luck(kit, state, player, "normal" if opposed else luck)


def with_luck(kit: Kit, state: State, player: int, luck: str) -> State:
    """For the player's open test, and for those to come."""
    luck = "sixes" if only_sixes(kit, state, player) else luck
    state = state.with_seat(player, blessed=luck == "blessed", cursed=luck == "cursed")
    if state.test and state.test.player == player:
        return state._replace(test=state.test._replace(luck=luck))
    return state


def only_sixes(kit: Kit, state: State, player: int) -> bool:
    sheet = kit.investigators.get(state.seat(player).investigator)
    return bool(sheet and sheet.sixes)


def _printed_dice(kit: Kit, state: State, test: SkillTest) -> int:
    sheet = kit.investigators.get(state.seat(test.player).investigator)
    return max(sheet.skills[test.skill], 1) if sheet and test.skill else 0


def _luck(kit: Kit, state: State, player: int) -> str:
    return "sixes" if only_sixes(kit, state, player) else state.seat(player).luck
