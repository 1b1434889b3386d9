"""A test of skill, and its odds."""

from math import comb
from typing import NamedTuple

from core.dice import FACES

DICE = range(1, 19)
SKILLS = ("lore", "influence", "observation", "strength", "will")
# The actions that are tests.
SKILL_OF = {"ward": "lore", "research": "observation", "attack": "strength", "evade": "observation"}
# The lowest face that succeeds. "sixes" is an investigator's own trait, which is never lost.
LUCK = {"normal": 5, "blessed": 4, "cursed": 6, "sixes": 6}


class SkillTest(NamedTuple):
    """A test under way."""

    # 0 until the players say how many.
    dice: int
    luck: str = "normal"
    # In rising order.
    faces: tuple[int, ...] = ()
    # The successes, from players who count their own.
    counted: int | None = None
    # The action that opened the test, who takes it, and with which skill, where those are known.
    action: str = ""
    player: int = 0
    skill: str = ""
    # Whether the players have turned to its faces, to key them in or to change them.
    keyed: bool = False

    @property
    def missing(self) -> int:
        """The dice still to be thrown."""
        return self.dice - len(self.faces) if self.counted is None else 0

    @property
    def settled(self) -> bool:
        return bool(self.dice) and not self.missing

    @property
    def failures(self) -> list[int]:
        return [face for face in self.faces if face < LUCK[self.luck]]

    @property
    def successes(self) -> int:
        return len(self.faces) - len(self.failures) if self.counted is None else self.counted

    @property
    def luck_ends(self) -> bool:
        """A blessing ends with a failed test, and a curse with a passed one."""
        return self.settled and self.luck == ("cursed" if self.successes else "blessed")

    def with_face(self, face: int) -> "SkillTest":
        return self._replace(faces=tuple(sorted((*self.faces, face))))

    def without_face(self, face: int) -> "SkillTest":
        at = self.faces.index(face)
        return self._replace(faces=self.faces[:at] + self.faces[at + 1 :])


def odds(dice: int, luck: str, at_least: int) -> tuple[int, int]:
    """The throws with that many successes or more, and all throws."""
    bad = LUCK[luck] - 1
    good = len(FACES) - bad
    ways = sum(comb(dice, n) * good**n * bad ** (dice - n) for n in range(at_least, dice + 1))
    return ways, len(FACES) ** dice
