"""Spooky Tower's story, kept to what the tower has been told."""

from collections.abc import Iterator
from dataclasses import replace

from core.clock import ANYWHERE, counts_ghosts
from core.game import verb
from core.position import Position
from core.spooky.state import State
from firmware.games.clock import _
from firmware.games.spooky import cues
from firmware.games.spooky.passages import Passage
from firmware.games.spooky.story import Steps, Story
from firmware.play import N_, Cue, Line, seat, seat_name

# For the eye, and for the ear.
_TOLD = {
    "ghost": (N_("{who} caught a {ghost}"), N_("{who} caught a ghost")),
    "pet": (N_("{who} got a {pet}"), N_("{who} got a pet")),
}
# No state holds these, so after a jump they are told from the moves.
_TAKEN_BACK = {
    "pet": (N_("{who} Give the pet back"), N_("{who}, put the pet back where it came from.")),
    "token": (N_("{who} Token as it was"), N_("{who}, turn your reroll token back as it was.")),
}
_GIVEN_AGAIN = {
    "pet": (N_("{who} Take or steal a pet"), N_("{who}, take a pet, or steal one.")),
    "token": (N_("{who} Token face up"), N_("{who}, turn your reroll token face up.")),
}


class ClockStory(Story):
    """Until the table tells of ghosts, it speaks only of the race for fragments."""

    def tell(self, steps: Steps) -> list[Line]:
        """Each move is told by itself: the next may be another player's."""
        return [line for step in steps for line in Story.tell(self, [step])]

    def totals(self, passage: Passage) -> Iterator[Line]:
        """They are never left out: the count is all that the table gets for its press."""
        if _is_known(passage):
            yield from (line._replace(brief=None, lesson=None) for line in super().totals(passage))

    def remark(self, passage: Passage) -> Cue | None:
        return super().remark(passage) if _is_known(passage) else None

    def _gains(self, passage: Passage) -> Iterator[Line]:
        if any(event.what == ANYWHERE for event in passage.of("pet")):
            yield Line(_("Take or steal a pet"), _("take a pet, or steal one"), cue=cues.PET)
        else:
            yield from super()._gains(passage)


def name_move(step: Position[State]) -> Line | None:
    words = _TOLD.get(verb(step.move))
    return _to(step.state.player, *words) if words else None


def put_back(now: Position[State], left: Position[State]) -> list[Line]:
    from firmware.games.spooky.mending.put_back import put_back as between

    fork, counted = now.fork(left).length, counts_ghosts(now.state) or counts_ghosts(left.state)
    lines = [
        _to(event.player, *words[event.kind])
        for end, words in ((left, _TAKEN_BACK), (now, _GIVEN_AGAIN))
        for step in end.since(fork)
        for event in step.events
        if event.kind == "token" or (event.what == ANYWHERE and not counted)
    ]
    return lines + (between(now, left) if counted else between(_no_pets(now), _no_pets(left)))


def _no_pets(position: Position[State]) -> Position[State]:
    """The tower has only guessed where they came from."""
    houses = (h._replace(pets=0, ghosts=h.ghosts - h.pets) for h in position.state.houses)
    return replace(position, state=position.state._replace(houses=tuple(houses)))


def _is_known(passage: Passage) -> bool:
    return counts_ghosts(passage.end.state) or bool(passage.of("amulet"))


def _to(player: int, text: str, said: str) -> Line:
    return Line(_(text, who=seat(player)), _(said, who=seat_name(player)))
