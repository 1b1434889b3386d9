"""The moves that need not be awaited: what cards order, tests of skill, and corrections."""

from collections.abc import Collection

from core.arkham import codex, flow, luck
from core.arkham.box import NOBODY, OTHER, Kit
from core.arkham.calls import CALLED, COUNTS, TRACKS
from core.arkham.cup import CHANGES, KINDS
from core.arkham.skill import DICE, LUCK, SKILLS, SkillTest
from core.arkham.state import (
    ACTIONS,
    ACTIONS_EACH,
    CONDITIONS,
    FATES,
    PHASES,
    Draw,
    Pause,
    Seat,
    State,
)
from core.dice import FACES
from core.errors import IllegalMove, quoted
from core.game import Move
from core.notation import require_within

DEPTHS = ("brisk", "guided")
ROUNDS = range(1, 1000)
ANOMALIES = range(21)

SHAPES = (
    *("win", "lose", "depth X", "leader N", "sheet X N", "threshold X N"),
    *("cup X X", "cup refill", "draw"),
    *(f"{fate} N" for fate in FATES),
    *("engaged N X", "delayed N X"),
    *("grant N", "test N", "dice N", "luck X", "successes N", "faces"),
    *("fix round N", "fix phase X", "fix headlines N", "fix investigator N X"),
)
SECOND_EDITION = (
    *("skill N X", "blessed N X", "cursed N X", "reckoning N X", "raise N", "reroll all"),
    *("call X", "codex yes", "codex no", "anomaly open", "anomaly close", "outbreak"),
)


def play(kit: Kit, state: State, move: Move) -> State | None:
    """The state after such a move, or None if it is not one. Raises IllegalMove."""
    words = move.split()
    for kind in (_of_game, _of_sheet, _of_player, _of_test):
        if after := kind(kit, state, words):
            return after
    return None


def called(kit: Kit) -> tuple[str, ...]:
    """The tracks that can have a threshold."""
    return CALLED if kit.edition > 1 else TRACKS


def may_grant(kit: Kit, state: State, player: int) -> bool:
    seat = state.seat(player)
    if kit.edition == 1:
        now = state.guided and state.phase == "action"
    else:
        busy = state.test or state.closing or len(state.pauses) == len(ACTIONS)
        now = bool(state.round) and not busy
    return now and seat.playing and seat.actions < len(ACTIONS)


def may_go_instead(state: State) -> list[int]:
    """Who may take a turn over, while its player has not begun it."""
    if not state.player or state.pauses or state.doing or state.test or state.step:
        return []
    seat = state.seat(state.player)
    begun = seat.taken or seat.actions < ACTIONS_EACH
    return [] if begun else [player for player in state.waiting if player != state.player]


def _of_game(kit: Kit, state: State, words: list[str]) -> State | None:
    match words:
        case ["win" | "lose" as end]:
            return state._replace(outcome="won" if end == "win" else "lost")
        case ["depth", depth]:
            return _depth(state, _among(depth, DEPTHS) == "guided")
        case ["cup", "refill"]:
            return state._replace(cup=state.cup.refilled())
        case ["cup", change, kind]:
            cup = state.cup.changed(_among(change, CHANGES), _among(kind, KINDS))
            return state._replace(cup=cup)
        case ["draw"]:
            return state._replace(extra=Draw())
        case ["anomaly", change]:
            count = state.anomalies + (1 if change == "open" else -1)
            return state._replace(anomalies=require_within("the anomalies", count, ANOMALIES))
        case ["fix", *rest]:
            return _fix(kit, state, rest)
    return None


def _of_sheet(kit: Kit, state: State, words: list[str]) -> State | None:
    match words:
        case ["sheet", track, count]:
            return state.with_sheet(_among(track, TRACKS), _number(track, count, COUNTS))
        case ["outbreak"]:
            return state.with_sheet("doom", state.doom + 1)
        case ["threshold", track, count]:
            at = _among(track, called(kit)), _number(track, count, COUNTS)
            return codex.set_threshold(kit.scenario.calls, state, *at)
        case ["call", id]:
            return codex.choose(state, id)
        case ["codex", answer]:
            return codex.answer(kit.scenario.calls, state, answer == "yes")
    return None


def _of_player(kit: Kit, state: State, words: list[str]) -> State | None:
    match words:
        case ["leader", player]:
            return state._replace(leader=_player(state, player))
        case [fate, player] if fate in FATES:
            return _eliminate(state, _playing(state, player), fate)
        case [condition, player, answer] if condition in CONDITIONS:
            holds = _among(answer, ("yes", "no")) == "yes"
            return _befall(kit, state, _playing(state, player), condition, holds)
        case ["turn", player] if int(player) in may_go_instead(state):
            return state._replace(player=int(player))
        case ["grant", player]:
            return _grant(kit, state, _playing(state, player))
    return None


def _of_test(kit: Kit, state: State, words: list[str]) -> State | None:
    match words, state.test:
        case ["skill", player, skill], _:
            new = SkillTest(0, player=_playing(state, player), skill=_among(skill, SKILLS))
            return luck.begin_test(kit, luck.end_test(state), new)
        case ["test", dice], None:
            tester = state.player if kit.edition > 1 else 0
            new = SkillTest(_number("dice", dice, DICE), player=tester)
            return luck.begin_test(kit, state, new)
        case ["end", "test"], SkillTest():
            return luck.end_test(state)
        case ["luck", kind], SkillTest() as test if test.player and kit.edition > 1:
            return luck.with_luck(kit, state, test.player, _among(kind, LUCK))
        case ["reroll", "all"], SkillTest() as test if test.settled:
            return state._replace(test=test._replace(faces=(), counted=None))
        case ["faces"], SkillTest() as test if test.dice:
            return state._replace(test=test._replace(keyed=True))
        case ["dice", value], SkillTest() as test if not (test.faces or test.settled):
            test = _adjust(test, "dice", value)
            return luck.note_extra_dice(kit, state._replace(test=test), test)
        case ["dice" | "luck" | "successes" | "raise" as what, value], SkillTest() as test:
            return state._replace(test=_adjust(test, what, value))
    return None


def _depth(state: State, guided: bool) -> State:
    if not guided:
        while state.pauses:
            state = flow.resume(state)
        state = flow.end_turn(state) if state.player else state._replace(doing="")
    return state._replace(guided=guided)


def _befall(kit: Kit, state: State, player: int, condition: str, holds: bool) -> State:
    if condition not in LUCK:
        return state.with_seat(player, **{condition: holds})
    if holds:
        return luck.gain(kit, state, player, condition)
    held = state.seat(player).luck == condition
    return luck.with_luck(kit, state, player, "normal") if held else state


def _eliminate(state: State, player: int, fate: str) -> State:
    if state.phase == "setup":
        raise IllegalMove("nobody is eliminated during the set-up")
    state = _vacate(state, player).with_sheet("doom", state.doom + (fate != "retired"))
    used = state.used | {state.seat(player).investigator} - {OTHER}
    cleared = dict.fromkeys(CONDITIONS, False)
    return state.with_seat(player, status=fate, **cleared)._replace(used=used)


def _vacate(state: State, player: int) -> State:
    """Drop whatever the player was in the middle of."""
    if state.test and state.test.player == player:
        state = state._replace(test=None)
    if state.player != player:
        return state
    return state._replace(doing="") if state.pauses else flow.end_turn(state)


def _grant(kit: Kit, state: State, player: int) -> State:
    if not may_grant(kit, state, player):
        when = "a guided action phase" if kit.edition == 1 else "outside a test, any phase"
        raise IllegalMove(f"{when} grants actions, up to {len(ACTIONS)} at a time")
    seat = state.seat(player)
    if kit.edition == 1:
        return state.with_seat(player, actions=1 if seat.done else seat.actions + 1, done=False)
    if player == state.player and state.phase == "action" and not state.doing:
        return state.with_seat(player, actions=seat.actions + 1)
    pauses = (*state.pauses, Pause(state.player, state.doing, seat.actions))
    return state.with_seat(player, actions=1)._replace(player=player, doing="", pauses=pauses)


def _adjust(test: SkillTest, what: str, value: str) -> SkillTest:
    if what == "luck":
        return test._replace(luck=_among(value, LUCK))
    if what == "raise":
        if (face := _number("the face", value, FACES[:-1])) not in test.faces:
            raise IllegalMove(f"no die shows {face}")
        return test.without_face(face).with_face(face + 1)
    if what == "dice":
        dice = _number("dice", value, DICE)
        # Dice added to a throw join it. With fewer, nobody can say which one left.
        faces = test.faces if dice >= len(test.faces) else ()
        return test._replace(dice=dice, faces=faces, counted=None)
    # Some cards add successes, so there may be more than dice.
    counted = _number("successes", value, range(DICE[-1] + 1))
    return test._replace(dice=test.dice or max(counted, 1), faces=(), counted=counted)


def _fix(kit: Kit, state: State, words: list[str]) -> State:
    what, value = words[:2]
    if what == "headlines":
        return state._replace(headlines=_number(what, value, COUNTS))
    if what == "investigator":
        return _reseat(kit, state, _player(state, value), words[2])
    if state.phase == "setup":
        raise IllegalMove("end the set-up first")
    if what == "round":
        return state._replace(round=_number(what, value, ROUNDS))
    return flow.begin(state, _among(value, PHASES))


def _reseat(kit: Kit, state: State, player: int, id: str) -> State:
    others = {seat.investigator for seat in state.seats if seat.playing}
    others -= {state.seat(player).investigator}
    _among(id, [*(each for each in kit.investigators if each not in others), OTHER, NOBODY])
    state = state._replace(used=state.used - {id})
    if not state.seat(player).playing or id == NOBODY:
        return flow.seat_investigator(_vacate(state, player), player, id)
    state = state.with_seat(player, investigator=id, extra=Seat().extra)
    return luck.with_luck(kit, state, player, state.seat(player).luck) if kit.edition > 1 else state


def _among(word: str, words: Collection[str]) -> str:
    if word not in words:
        raise IllegalMove(f"{quoted(word)} is not one of {', '.join(words)}")
    return word


def _number(name: str, word: str, allowed: range) -> int:
    return require_within(name, int(word), allowed)


def _player(state: State, word: str) -> int:
    return _number("the player", word, range(1, len(state.seats) + 1))


def _playing(state: State, word: str) -> int:
    if not state.seat(player := _player(state, word)).playing:
        raise IllegalMove(f"player {player} has no investigator")
    return player
