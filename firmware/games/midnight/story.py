"""Spooky Tower's story, told to a table that wins or loses as one."""

from collections.abc import Iterator

from core.game import Event
from core.midnight.rules import night_of
from core.midnight.state import Night
from core.position import Position
from core.spooky.state import State
from firmware.games.midnight import _, cues, hauntings, ngettext
from firmware.games.spooky import cues as spooky_cues
from firmware.games.spooky.passages import Passage
from firmware.games.spooky.race import CAPTURES
from firmware.games.spooky.story import Steps, Story
from firmware.play import N_, Cue, Line, seat, seat_name

MEANINGS = {
    "ghost": N_("Each ghost counts for the whole team."),
    "pet": N_("A pet counts as a ghost. Mind that it doesn't run off!"),
    "amulet": N_("Each fragment holds midnight back by one round."),
}
# From so many rounds on, even the brief voice counts them down.
FEW_ROUNDS = 3


class NightStory(Story):
    """It adds the hauntings, and counts ghosts and rounds for the whole table."""

    def tell(self, steps: Steps) -> list[Line]:
        """Midnight is the end of this game, so the hand passes it with a plain bell."""
        return [
            line._replace(cue=spooky_cues.BELL)
            if line.cue and line.cue.name == spooky_cues.MIDNIGHT.name
            else line
            for line in super().tell(steps)
        ]

    def aside(self, event: Event, step: Position[State]) -> list[Line]:
        night = night_of(step.state)
        match event:
            case Event("win"):
                return [_won(night)]
            case Event("haunt", what="midnight"):
                return [Line("", _("Midnight strikes, and the ghosts fly off."), cue=cues.LOST)]
            case Event("haunt" | "omen"):
                before = night_of((step.previous or step).state)
                return [hauntings.tell(event, before), _countdown(night)]
            case Event("glow"):
                passage = Passage([(event, step)])
                return [_glow(event), *self.totals(passage), Line("", "", cue=self.remark(passage))]
        return super().aside(event, step)

    def meaning(self, effect: str) -> str:
        return _(MEANINGS[effect]) if effect in MEANINGS else super().meaning(effect)

    def totals(self, passage: Passage) -> Iterator[Line]:
        if passage.end.over:
            return
        if passage.of(*CAPTURES):
            night = night_of(passage.end.state)
            brief = _("{n} of {goal}.", n=night.ghosts, goal=night.secrets.goal)
            yield Line("", _("That makes {ghosts}.", ghosts=caught(night)), brief)
        if fragments := len(passage.of("amulet")):
            gained = ngettext("One extra round!", "{n} extra rounds!", fragments)
            yield Line(gained, runs_on=True, cue=cues.TIME_GAINED)

    def remark(self, passage: Passage) -> Cue | None:
        night, before = night_of(passage.end.state), night_of(passage.before)
        goal = night.secrets.goal
        if not passage.of(*CAPTURES) or passage.end.over:
            return None
        if before.ghosts < night.ghosts == goal - 1:
            return spooky_cues.MATCH_POINT.saying(
                _("Only one more!"), _("One last ghost!"), _("You are nearly there!")
            )
        if 2 * before.ghosts < goal <= 2 * night.ghosts:
            return spooky_cues.COMEBACK.saying(
                _("Halfway there!"), _("What a team!"), _("The ghosts are getting worried!")
            )
        return None


def caught(night: Night) -> str:
    return ngettext(
        "{n} ghost of {goal}", "{n} ghosts of {goal}", night.ghosts, goal=night.secrets.goal
    )


def time_left(night: Night) -> str:
    left = night.rounds_left
    return ngettext("This is the last round!", "{n} rounds until midnight.", left)


def _countdown(night: Night) -> Line:
    if night.rounds_left == 1:
        return Line(time_left(night), cue=cues.LAST_ROUND)
    return Line("", time_left(night), None if night.rounds_left <= FEW_ROUNDS else "")


def _glow(event: Event) -> Line:
    return Line(
        _("{who} Take a park ghost", who=seat(event.player)),
        _("It was glowing! {who}, take a ghost from the park.", who=seat_name(event.player)),
        _("{who}, take a park ghost.", who=seat_name(event.player)),
        cue=spooky_cues.CAPTURE,
    )


def _won(night: Night) -> Line:
    cheers = _("Hooray!"), _("The town is saved!"), _("What a team!")
    if night.rounds_left == 1:
        cheers = _("Just in time!"), _("That was close!"), _("In the very last round!")
    said = _("You have caught {n} ghosts before midnight!", n=night.ghosts)
    return Line("", said, cue=spooky_cues.WIN.saying(*cheers))
