"""What is awaited, and the moves that answer it."""

from core.arkham.box import NOBODY, OTHER, Kit
from core.arkham.skill import DICE, SkillTest
from core.arkham.state import MONSTER_STEPS, SETUP_STEPS, State
from core.dice import FACES
from core.game import OVER, Move


def ask(state: State) -> str:
    """A threshold, a test, an extra draw and a granted action interrupt, in that order."""
    if state.outcome:
        return OVER
    if state.reached:
        return "codex"
    if test := state.test:
        return "result" if test.settled else "die" if test.dice else "dice"
    if state.extra:
        return "resolve" if state.extra.kind else "token"
    if state.choosing:
        return "investigator"
    if state.doing:
        return "resolve"
    if state.pauses:
        return "action"
    if state.draws_left:
        return "token"
    if state.guided and state.phase in ("action", "encounter"):
        if state.player:
            return "action" if state.phase == "action" else "step"
        return "turn" if state.waiting else "phase"
    return "step" if _steps_left(state) else "phase"


def legal(kit: Kit, state: State) -> list[Move]:
    match ask(state):
        case "codex" | "resolve":
            return ["next"]
        case "step":
            return _steps(state)
        case "phase":
            return [f"end {state.phase}", *_endings(state)]
        case "turn":
            return [f"turn {player}" for player in sorted(state.waiting)]
        case "action":
            return [*(f"act {action}" for action in state.seat(state.player).choices), "end turn"]
        case "investigator":
            last = (OTHER, NOBODY) if state.closing else (OTHER,)
            return [f"investigator {state.choosing} {id}" for id in (*unused(kit, state), *last)]
        case "dice":
            return [f"dice {dice}" for dice in DICE]
        case "result" if state.test:
            return _results(state.test)
        case _:
            return list(chances(state))


def chances(state: State) -> dict[Move, int]:
    match ask(state):
        case "token":
            return {f"token {kind}": count for kind, count in state.cup.next_draw.items()}
        case "die":
            return {f"die {face}": 1 for face in FACES}
        case _:
            return {}


def unused(kit: Kit, state: State) -> list[str]:
    """The investigators who may still join the game."""
    taken = state.used | {seat.investigator for seat in state.seats}
    return [id for id in kit.investigators if id not in taken]


def _steps_left(state: State) -> bool:
    if state.phase == "setup":
        return state.step + 1 < SETUP_STEPS
    return state.guided and state.phase == "monster" and state.step + 1 < len(MONSTER_STEPS)


def _steps(state: State) -> list[Move]:
    if state.phase == "setup":
        return ["next", "end setup"]
    # An encounter's two steps are to resolve its card, and to put it away.
    return ["end turn" if state.player and state.step else "next"]


def _endings(state: State) -> list[Move]:
    """The codex may end the game at any time. It is asked for once a round, given a cause."""
    if state.phase != "mythos":
        return []
    return [move for move, cause in (("win", state.clues), ("lose", state.doom)) if cause]


def _results(test: SkillTest) -> list[Move]:
    moves = ["end test", *(f"reroll {face}" for face in dict.fromkeys(test.failures))]
    if test.action in ("attack", "evade") and test.successes:
        moves.append("free")
    if test.action in ("research", ""):
        moves += (f"place {clues}" for clues in range(1, test.successes + 1))
    return moves
