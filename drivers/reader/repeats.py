"""Many readers repeat themselves for as long as the dice lie there. That is one throw."""

from drivers.reader.readings import Reading

SAME_THROW = 1.0  # seconds since the last copy
LAPSE = 10  # seconds after which a part of a roll is forgotten


class Repeats:
    """A roll is one line of several dice, or as many lines of one die as are awaited."""

    def __init__(self) -> None:
        self._roll: list[Reading] = []  # the lines of the last whole roll
        self._copy: list[Reading] = []  # lines since, held back while they begin it again
        self._part: list[Reading] = []  # lines of a roll that is not yet whole
        self._last = float("-inf")

    def sift(self, reading: Reading, awaited: int, now: float) -> list[Reading]:
        """What is new: nothing, or this reading, after any that only seemed to be a copy."""
        pause, self._last = now - self._last, now
        if pause > SAME_THROW:
            self._roll, self._copy = [], []
        if pause > LAPSE:
            self._part = []
        lines = [*self._copy, reading]
        if self._roll and _alike(reading, self._roll[len(self._copy)]):
            self._copy = lines if len(lines) < len(self._roll) else []
            return []
        self._roll, self._copy = [], []
        if reading.whole or len(reading.faces) != 1:
            self._roll, self._part = [reading], []
            return [reading]
        self._part = self._part + lines if awaited else []
        if len(self._part) >= awaited:
            self._roll, self._part = self._part, []
        return lines


def _alike(one: Reading, other: Reading) -> bool:
    return (sorted(one.faces), one.unsure) == (sorted(other.faces), other.unsure)
