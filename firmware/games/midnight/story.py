"""Spooky Tower's story, told to a table that wins or loses as one."""

from collections.abc import Iterator

from core.game import Event
from core.midnight.rules import Midnight, night_of
from core.midnight.state import Night
from core.position import Position
from core.spooky.box import NOTCHES
from core.spooky.state import State
from firmware.games.midnight import _, cues, hauntings, ngettext, trail
from firmware.games.midnight.chiefs import CHIEFS, Character
from firmware.games.spooky import cues as spooky_cues
from firmware.games.spooky import moves
from firmware.games.spooky.race import CAPTURES
from firmware.games.spooky.story import Passage, Steps, Story
from firmware.play import N_, Cue, Line, Table, seat, seat_name, who

MEANINGS = {
    "ghost": N_("Each ghost counts for the whole team."),
    "pet": N_("A pet counts as a ghost, and nobody steals it."),
    "amulet": N_("Each fragment holds midnight back by one round."),
}
# From so many rounds on, even the brief voice counts them down, and the hand ticks them.
FEW_ROUNDS = 3


def number_of(position: Position[State]) -> int:
    """Which of the seven nights, or 0 at a level."""
    assert isinstance(position.rules, Midnight)
    return position.rules.number


def chief_of(position: Position[State]) -> Character:
    return CHIEFS[number_of(position)]


class NightStory(Story):
    """It adds the hauntings and the trail, and counts ghosts and rounds for the whole table."""

    def __init__(self, table: Table[State] | None = None, teaching: bool = True) -> None:
        super().__init__(table, teaching)
        self._helped = table is not None and trail.is_helped(table)

    def tell(self, steps: Steps) -> list[Line]:
        """Midnight is the end of this game, so the hand passes it with a plain bell."""
        return [
            line.performing(spooky_cues.BELL)
            if line.cue and line.cue.name == spooky_cues.MIDNIGHT.name
            else line
            for line in super().tell(steps)
        ]

    def aside(self, event: Event, step: Position[State]) -> list[Line]:
        night, before = night_of(step.state), night_of((step.previous or step).state)
        match event:
            case Event("win"):
                return [*_won(step)]
            case Event("haunt", what="midnight"):
                strikes = Line.spoken(_("Midnight strikes, and the ghosts fly off."))
                return [strikes.performing(None if night.secrets.hunt else cues.LOST)]
            case Event("haunt", what="jump") if not self._has_servo:
                move_it = moves.hand((night.clock - before.clock) % len(NOTCHES), has_servo=False)
                return [*hauntings.tell(event, before), move_it, _countdown(night)]
            case Event("haunt" | "omen"):
                return [*hauntings.tell(event, before), _countdown(night)]
            case Event("glow"):
                return [Line.spoken(_("It was glowing!"), "")]
            case Event("trap"):
                return [Line(_("Snap! The trap costs a round."), cue=cues.HAUNTING)]
            case Event("trail"):
                first, *rest = trail.answer(event, before, night, self._helped)
                follows = step.previous is not None and step.previous.move.startswith("trail")
                return [first._replace(runs_on=follows), *rest]
            case Event("moved"):
                return [trail.moved()]
            case Event("escape"):
                chief = chief_of(step)
                flees = cues.LOST._replace(film=chief.film)
                return [Line.spoken(_(chief.escapes)).performing(flees)]
            case Event("sniff"):
                return [Line.spoken(_("Sniff, sniff!"), "")]
            case Event("name" | "wait"):
                return []
        return super().aside(event, step)

    def past(self, event: Event) -> Line | None:
        match event:
            case Event("haunt" | "omen"):
                return hauntings.past(event)
            case Event("trail", numbers=(value,), what=answer):
                return trail.past(value, answer)
            case Event("sniff", numbers=(value,)):
                return Line(_("the pets sniffed the {value}", value=value))
            case Event("name", numbers=(value,)):
                return Line(_("you named the {value}", value=value))
            case Event("wait"):
                return Line(_("you chose to play on"))
            case Event("trap"):
                return Line(_("the trap cost a round"))
            case Event("moved"):
                return Line(_("Zigzag ran next door"))
            case Event("escape"):
                return Line(_("the night was lost"))
            case Event("reroll", player, (lender,)):
                return Line.of(
                    lambda friend, who: _("{friend} lent {who} a reroll", friend=friend, who=who),
                    who(lender),
                    who(player),
                )
        return super().past(event)

    def reroll(self, event: Event) -> Line:
        if not event.numbers:
            return super().reroll(event)
        (lender,) = event.numbers
        said = _("you borrow a reroll. {friend}, turn your token over", friend=seat_name(lender))
        return Line(_("{friend} lends a {reroll}: turn it over", friend=seat(lender)), said)

    def meaning(self, effect: str) -> str:
        return _(MEANINGS[effect]) if effect in MEANINGS else super().meaning(effect)

    def totals(self, passage: Passage) -> Iterator[Line]:
        if passage.end.over:
            return
        night, before = night_of(passage.end.state), night_of(passage.before)
        if night.may_name and not before.may_name:
            said = _("You have enough ghosts! Now find the hideout.")
            yield Line(_("Enough ghosts!"), said, cue=spooky_cues.MATCH_POINT)
        elif passage.of(*CAPTURES) and not night.may_name:
            brief = _("{n} of {goal}.", n=night.ghosts, goal=night.secrets.goal)
            yield Line.spoken(_("That makes {ghosts}.", ghosts=caught(night)), brief)
        if fragments := len(passage.of("amulet")):
            gained = ngettext("One extra round!", "{n} extra rounds!", fragments)
            yield Line(gained, runs_on=True, cue=cues.TIME_GAINED)

    def remark(self, passage: Passage) -> Cue | None:
        night, before = night_of(passage.end.state), night_of(passage.before)
        goal = night.secrets.goal
        if not passage.of(*CAPTURES) or passage.end.over or night.may_name:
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
    left = max(night.rounds_left, 1)
    return ngettext("This is the last round!", "{n} rounds until midnight.", left)


def _countdown(night: Night) -> Line:
    if night.rounds_left == 1:
        return Line(time_left(night), cue=cues.LAST_ROUND)
    if night.rounds_left <= FEW_ROUNDS:
        return Line.spoken(time_left(night)).performing(cues.ticks(night.rounds_left))
    return Line.spoken(time_left(night), "")


def _won(step: Position[State]) -> Iterator[Line]:
    night = night_of(step.state)
    cheers = _("Hooray!"), _("The town is saved!"), _("What a team!")
    if night.rounds_left <= 1:
        cheers = _("Just in time!"), _("That was close!"), _("In the very last round!")
    cheer = spooky_cues.WIN.saying(*cheers)
    if number_of(step):
        chief = chief_of(step)
        yield Line.spoken(_(chief.caught)).performing(chief.cue("caught", 1))
        yield Line.cued(cheer)
    else:
        said = _("You have caught {n} ghosts before midnight!", n=night.ghosts)
        yield Line.spoken(said).performing(cheer)
