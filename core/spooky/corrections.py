"""The table is right: moves that set the tower's count to what lies there."""

from core.errors import IllegalMove
from core.game import Event, Move
from core.notation import require_within
from core.spooky.box import GRIMOIRE, NOTCHES, VALUES, Box
from core.spooky.state import GOALS, State, replaced
from core.spooky.turn import Turn

SHAPES = (
    "fix photo X",
    *(f"fix {what} N" for what in ("take", "flip", "player", "clock", "park", "grimoire")),
    *(f"fix {what} N N" for what in ("town", "ghosts", "pets", "clues", "amulets", "token")),
    "fix goal N N",
    "fix cards N N N",
)
MAX_CLUES = 11


def allowed(box: Box, state: State, what: str, *where: int) -> range:
    """The numbers that `fix WHAT WHERE... NUMBER` accepts. WHERE is a player, a value, or both."""
    if not where:
        return {
            "player": state.seats,
            "clock": NOTCHES,
            "park": range(len(box.park) + 1),
            "grimoire": range(len(box.decks[GRIMOIRE]) + 1),
        }[what]
    if what != "town":
        house = state.houses[require_within("the player", where[0], state.seats) - 1]
    if what in ("town", "cards"):
        return range(len(box.decks[require_within("the value", where[-1], VALUES)]) + 1)
    player = where[0]
    return {
        "ghosts": range(house.pets, max(state.goal(player), house.ghosts) + 1),
        "goal": GOALS,
        "pets": range(house.pets + state.stray_pets + 1),
        "clues": range(max(MAX_CLUES, house.clues) + 1),
        "amulets": range(state.most_amulets(player) + 1),
        "token": range(2),
    }[what]


def any_pile(state: State) -> list[Move]:
    """Each action that the cards would allow, were it not for the dice."""
    piles = {"take": state.town, "flip": state.house.cards} if state.dice else {}
    return [f"fix {how} {v}" for how, counts in piles.items() for v in VALUES if counts[v - 1]]


def correct(turn: Turn, move: Move) -> None:
    _, what, *words = move.split()
    # The win is called again afterwards, if it still stands.
    turn.state = turn.state._replace(winner=None)
    if what == "photo":
        if not turn.state.flipped:
            raise IllegalMove("no card awaits its report")
        turn.reveal(words[0])
    elif what in ("take", "flip"):
        if move not in any_pile(turn.state):
            found = f"there is no {words[0]} to {what}"
            raise IllegalMove(found if turn.state.dice else "no roll awaits its action")
        turn.play(move.removeprefix("fix "))
    else:
        _recount(turn, what, tuple(map(int, words)))


def _recount(turn: Turn, what: str, numbers: tuple[int, ...]) -> None:
    *where, number = numbers
    require_within(what, number, allowed(turn.box, turn.state, what, *where))
    turn.events.append(Event("fix", turn.state.player, numbers, what))
    if what == "player":
        turn.state = turn.state.with_house(number, away=False)
        turn.begin(number)
    else:
        turn.state = _set(turn.state, what, where, number)


def _set(state: State, what: str, where: list[int], number: int) -> State:
    if not where:
        return state._replace(**{what: number})  # type: ignore[arg-type]
    if what == "town":
        return state._replace(town=replaced(state.town, where[0] - 1, number))
    player, house = where[0], state.houses[where[0] - 1]
    match what:
        case "cards":
            return state.with_house(player, cards=replaced(house.cards, where[1] - 1, number))
        case "pets":
            return state.with_house(player, pets=number, ghosts=house.ghosts - house.pets + number)
        case "token":
            return state.with_house(player, reroll=bool(number))
        case _:
            return state.with_house(player, **{what: number})
