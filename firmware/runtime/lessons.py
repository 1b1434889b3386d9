"""What each seat has been taught, so that the learning voice can stop explaining it."""

from firmware.play.keeper import Keeper
from firmware.ui.screen import Lesson
from firmware.ui.words import creature

EVERYBODY = "table"


def teach(table: Keeper, lesson: Lesson) -> bool:
    """Whether the lesson is still to be given. If so, it counts as given now."""
    # A player keeps their creature from game to game, wherever they sit.
    key = f"{creature(lesson.player) if lesson.player else EVERYBODY} {lesson.name}"
    given = table.now.learnt.get(key, 0)
    if given < lesson.times:
        table.remember({**table.now.learnt, key: given + 1})
    return given < lesson.times


def forget(table: Keeper, newcomer: str | None = None) -> None:
    """For one creature, and with it all that was told to the whole table; or for all of them."""
    learnt = table.now.learnt if newcomer else {}
    table.remember({k: n for k, n in learnt.items() if k.split()[0] not in (newcomer, EVERYBODY)})
