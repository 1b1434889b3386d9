"""The mythos cup."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from core.errors import IllegalMove

KINDS = ("doom", "monster", "clue", "headline", "gate", "reckoning", "blank", "terror")
USUAL = dict(zip(KINDS, (3, 2, 2, 2, 1, 1, 3, 0), strict=True))
MOST_OF_A_KIND = 20

# What each change does to the tokens in the cup, and to those drawn.
CHANGES = {"add": (1, 0), "remove": (-1, 0), "return": (1, -1), "discard": (0, -1)}
# The token that each difficulty takes out, and the one that it puts in.
DIFFICULTIES = {"story": ("doom", "blank"), "standard": None, "challenge": ("blank", "doom")}

Counts = tuple[int, ...]
_NONE = (0,) * len(KINDS)


class Cup(NamedTuple):
    left: Counts
    drawn: Counts = _NONE

    @classmethod
    def of(cls, counts: Mapping[str, int]) -> "Cup":
        return cls(tuple(counts[kind] for kind in KINDS))

    @property
    def empty(self) -> bool:
        return not any(self.left)

    @property
    def mix(self) -> dict[str, int]:
        """The tokens in play, drawn or not."""
        return _by_kind(self.refilled().left)

    @property
    def next_draw(self) -> dict[str, int]:
        """The tokens that the next draw is made from."""
        return _by_kind(self.left) or self.mix

    def count(self, kind: str) -> int:
        return self.left[KINDS.index(kind)]

    def refilled(self) -> "Cup":
        return Cup(tuple(map(sum, zip(self.left, self.drawn, strict=True))))

    def draw(self, kind: str) -> "Cup":
        """Only the draw that finds the cup empty refills it."""
        return (self.refilled() if self.empty else self)._shifted(kind, -1, 1)

    def changed(self, change: str, kind: str) -> "Cup":
        if refusal := self.refusal(change, kind):
            raise IllegalMove(refusal)
        return self._shifted(kind, *CHANGES[change])

    def amended(self, adds: Iterable[str], removes: Iterable[str]) -> "Cup":
        """As far as can be. A token that is not in the cup is taken from those drawn."""
        cup = self
        for change, kind in (*(("add", k) for k in adds), *(("remove", k) for k in removes)):
            possible = cup.possible(change, kind)
            cup = cup.changed(possible, kind) if possible else cup
        return cup

    def possible(self, change: str, kind: str) -> str:
        """The change, or `discard` to remove a token that is drawn; "" if it cannot be made."""
        change = "discard" if change == "remove" and not self.count(kind) else change
        return "" if self.refusal(change, kind) else change

    def at(self, difficulty: str) -> "Cup":
        swap = DIFFICULTIES[difficulty]
        if not swap or not self.count(swap[0]) or self.refusal("add", swap[1]):
            return self
        return self.amended(swap[1:], swap[:1])

    def refusal(self, change: str, kind: str) -> str:
        """Why a change cannot be made, if it cannot."""
        cup = self._shifted(kind, *CHANGES[change])
        if min(cup.left) < 0:
            return f"no {kind} token is in the cup"
        if min(cup.drawn) < 0:
            return f"no {kind} token has been drawn"
        if cup.mix.get(kind, 0) > MOST_OF_A_KIND:
            return f"a game has at most {MOST_OF_A_KIND} {kind} tokens"
        return "" if cup.mix else "the last token must stay"

    def _shifted(self, kind: str, left: int, drawn: int) -> "Cup":
        return Cup(_plus(self.left, kind, left), _plus(self.drawn, kind, drawn))


def _plus(counts: Counts, kind: str, more: int) -> Counts:
    return tuple(n + more * (each == kind) for each, n in zip(KINDS, counts, strict=True))


def _by_kind(counts: Counts) -> dict[str, int]:
    return {kind: n for kind, n in zip(KINDS, counts, strict=True) if n}
