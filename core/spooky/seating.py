"""Who plays, and for how many ghosts: at the start, and as people come and go."""

from core.errors import BadHeader, IllegalMove, quoted
from core.game import Event, Move
from core.header import Header
from core.notation import require_within
from core.spooky.state import GHOSTS_TO_WIN, GOALS, MOST_PLAYERS, House, State
from core.spooky.turn import Turn

SHAPES = ("sit out N", "come back N", "join N")
VERBS = tuple(shape.split()[0] for shape in SHAPES)


def read_goals(header: Header, players: int) -> tuple[int, ...]:
    if "goals" not in header.keys:
        return (GHOSTS_TO_WIN,) * players
    goals = header.keys["goals"].split(",")
    if len(goals) != players or not set(goals) <= set(map(str, GOALS)):
        raise BadHeader(
            f"the header has goals as {quoted(header.keys['goals'])}: give each of the {players} "
            f"seats {GOALS[0]} to {GOALS[-1]} ghosts, as in goals={','.join('5454'[:players])}"
        )
    return tuple(map(int, goals))


def seat_moves(state: State) -> list[Move]:
    """They answer no question, so like corrections they are not among the legal moves."""
    moves = [f"come back {player}" for player in state.seats if player not in state.playing]
    if len(state.playing) > 1:
        moves += [f"sit out {player}" for player in state.playing]
    if len(state.houses) < MOST_PLAYERS:
        moves.append(f"join {len(state.houses) + 1}")
    return moves


def reseat(turn: Turn, move: Move) -> None:
    state = turn.state
    kind, _, number = move.rpartition(" ")
    player = int(number)
    if move not in seat_moves(state):
        raise IllegalMove(_why_not(state, kind, player))
    turn.events.append(Event(kind, player))
    if kind == "join":
        turn.state = state._replace(houses=(*state.houses, House()))
        return
    turn.state = state.with_house(player, away=kind == "sit out")
    # Once a card has moved, the table finishes the turn for whoever has left.
    if turn.state.house.away and not state.acted:
        turn.pass_turn()


def _why_not(state: State, kind: str, player: int) -> str:
    if kind == "join":
        full = len(state.houses) == MOST_PLAYERS
        return "every seat is taken" if full else f"the free seat is {len(state.houses) + 1}"
    if require_within("the player", player, state.seats) not in state.playing:
        return f"player {player} is sitting out already"
    return f"player {player} is {'the last one' if kind == 'sit out' else 'already'} playing"
