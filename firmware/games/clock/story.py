"""Spooky Tower's story, kept to what the tower has been told."""

from collections.abc import Iterator
from dataclasses import replace

from core.clock import ANYWHERE, counts_ghosts, pet_doubts
from core.game import Event, verb
from core.position import Position
from core.spooky.state import State
from firmware.games.clock import _, screens
from firmware.games.spooky import cues
from firmware.games.spooky.moves import past
from firmware.games.spooky.story import Passage, Steps, Story
from firmware.play import N_, Cue, Line, seat, seat_name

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
        lines = []
        for step in steps:
            if verb(step.move) == "pets" and not step.over:
                lines += [line.unseen() for line in screens.scores(step.state)]
            lines += super().tell([step])
        return lines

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
    kind, *numbers = step.move.split()
    if kind == "pets":
        held = screens.pets_held(tuple(map(int, numbers)))
        return Line.of(lambda held: _("Pets: {held}", held=held), held)
    return _told(step)


def _told(step: Position[State]) -> Line | None:
    kind = verb(step.move)
    return past(Event(kind, step.state.player)) if kind in ("clock", "ghost", "pet") else None


def recap(position: Position[State]) -> list[Line]:
    """What was last told, in the past tense: an order would be carried out twice."""
    told = (_told(step) for step in position.backwards())
    if position.over or not (last := next(filter(None, told), None)):
        return []
    scores = [] if pet_doubts(position.state) else screens.scores(position.state)
    return [Line.spoken(_("Here is where we were.")), *map(Line.unseen, (last, *scores))]


def put_back(now: Position[State], left: Position[State], has_hand: bool) -> list[Line]:
    from firmware.games.spooky.mending.put_back import put_back as between

    ends, fork = (now.state, left.state), now.fork(left).length
    counted = any(map(counts_ghosts, ends))
    steps = *now.since(fork), *left.since(fork)
    # An answer about who has the pets moves none of them.
    if not any(event.kind in ("pet", "steal") for step in steps for event in step.events):
        counted &= all(verb(step.move) != "pets" for step in steps)
    lines = [
        _to(event.player, *words[event.kind])
        for end, words in ((left, _TAKEN_BACK), (now, _GIVEN_AGAIN))
        for step in end.since(fork)
        for event in step.events
        if event.kind == "token" or (event.what == ANYWHERE and not counted)
    ]
    if not counted:
        now, left = _no_pets(now), _no_pets(left)
    return lines + between(now, left, has_hand)


def _no_pets(position: Position[State]) -> Position[State]:
    """The tower has only guessed where they came from."""
    houses = (h._replace(pets=0, ghosts=h.ghosts - h.pets) for h in position.state.houses)
    return replace(position, state=position.state._replace(houses=tuple(houses)))


def _is_known(passage: Passage) -> bool:
    state = passage.end.state
    return (counts_ghosts(state) and not pet_doubts(state)) or bool(passage.of("amulet"))


def _to(player: int, text: str, said: str) -> Line:
    return Line(_(text, who=seat(player)), _(said, who=seat_name(player)))
