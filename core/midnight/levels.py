"""How many ghosts each table needs, and how long its night is. Records rely on this for ever."""

from typing import NamedTuple


class Task(NamedTuple):
    ghosts: int
    rounds: int


# For 1 to 4 players, tuned with tools/bench/midnight.py.
LEVELS = {
    "easy": (Task(6, 12), Task(5, 14), Task(8, 14), Task(7, 10)),
    "normal": (Task(8, 13), Task(6, 13), Task(9, 13), Task(9, 10)),
    "hard": (Task(9, 12), Task(7, 12), Task(10, 12), Task(11, 10)),
}
USUAL_LEVEL = "normal"
