"""What each seat has been taught, so that the learning voice can stop explaining it."""

from firmware.play.keeper import Keeper
from firmware.ui.screen import Lesson, Line
from firmware.ui.words import creature

EVERYBODY = "table"
# A table that cuts a lesson short this often does not want it.
MOST_TRIES = 3


def is_explanation(line: Line) -> bool:
    """Whether a line is there only to teach, so that it can wait for another occasion."""
    return bool(line.lesson and line.words) and not line.text and line.brief == ""


def teach(keeper: Keeper, lesson: Lesson) -> str | None:
    """If the lesson is still due, count it as given, and return the key that it is counted by."""
    # A player keeps their creature from game to game, wherever they sit.
    key = f"{creature(lesson.player) if lesson.player else EVERYBODY} {lesson.name}"
    learnt = keeper.now.learnt
    given, cut = learnt.get(key, 0), learnt.get(_cuts(key), 0)
    if given >= lesson.times or given + cut >= max(lesson.times, MOST_TRIES):
        return None
    keeper.remember({**learnt, key: given + 1})
    return key


def count_as_cut(keeper: Keeper, key: str) -> None:
    """A key press cut the lesson short, so it is due again."""
    learnt = keeper.now.learnt
    if given := learnt.get(key, 0):
        keeper.remember({**learnt, key: given - 1, _cuts(key): learnt.get(_cuts(key), 0) + 1})


def forget(keeper: Keeper, newcomer: str | None = None) -> None:
    """For one creature, and with it all that was told to the whole table; or for all of them."""
    learnt = keeper.now.learnt if newcomer else {}
    keeper.remember({k: n for k, n in learnt.items() if k.split()[0] not in (newcomer, EVERYBODY)})


def _cuts(key: str) -> str:
    return f"{key} (cut short)"
