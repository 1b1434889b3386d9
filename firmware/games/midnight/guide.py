"""Midnight's guide: Spooky Tower's, with the night around its turns."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from core.game import Move
from core.header import Header
from core.midnight.nights import LEVELS
from core.midnight.rules import Midnight, night_of
from core.midnight.state import Night
from core.position import Position
from core.spooky.state import State
from firmware.games.midnight import _, cues, hauntings, ngettext
from firmware.games.midnight.setup import LEVEL, NightSetup
from firmware.games.midnight.story import NightStory, caught, time_left
from firmware.games.spooky import ending
from firmware.games.spooky.cards import lesson
from firmware.games.spooky.guide import SpookyGuide
from firmware.play import ICONS, Choice, Line, Screen, Table, text_page


class MidnightGuide(SpookyGuide):
    """The tower draws each haunting by itself, so a round costs no press of its own."""

    STORY = NightStory

    def rules(self, header: Header) -> Midnight:
        return Midnight(header)

    def setup(self, table: Table[State]) -> NightSetup:
        return NightSetup(self, table)

    def own_keys(self, files: Mapping[str, Path]) -> dict[str, str]:
        # It is Spooky Tower's box, so that game's file serves unless it has its own.
        return super().own_keys({"spooky": files["midnight"]} if "midnight" in files else files)

    def goal(self, table: Table[State]) -> list[Line]:
        night = night_of(table.position.state)
        task = {"ghosts": night.secrets.goal, "rounds": night.rounds_left}
        tale = cues.OPENING.saying(
            _("Night falls. If the ghosts are still loose at midnight, they keep the town!"),
            _("Tonight the ghosts have a plan. Only a team can stop them!"),
            _("Hush! I hear the ghosts waking up. Stay together!"),
        )
        said = _(
            "Together, catch {ghosts} ghosts before midnight. You have {rounds} rounds.", **task
        )
        secret = _("After each round, the ghosts play a trick. I will tell you which.")
        return [
            Line(_("Catch {ghosts} ghosts together!", **task), said, cue=tale),
            Line("", secret, "", lesson=lesson("hauntings")),
        ]

    def prompt(self, table: Table[State]) -> Screen:
        if table.position.ask == "haunting":
            return Screen(Line(_("The round is over")), ok=Choice(_("Next"), move=table.draw()))
        return super().prompt(table)

    def board(self, table: Table[State]) -> list[str]:
        night = night_of(table.position.state)
        rounds = ngettext("{n} round", "{n} rounds", night.rounds_left)
        return ["    ".join(filter(None, (_score(night), rounds, hauntings.badge(night))))]

    def ending(self, table: Table[State]) -> Screen:
        night, recap = night_of(table.position.state), ending.best_moment(table.position)
        if night.winner:
            title = Line(_("You win!"), _("You have won together!"))
        else:
            title = Line(_("Midnight!"), _("The ghosts win this time."))
            recap.insert(0, _how_near(night))
        screen = ending.screen(title, recap, partial(self.rematch, table))
        if not (other := self._other_level(table, harder=bool(night.winner))):
            return screen
        legend = Line(f"1: {other.label}", _("Press 1: {choice}.", choice=other.say))
        return screen._replace(choices=[other], legend=legend)

    def menu(self, table: Table[State]) -> list[Choice]:
        first, *others = super().menu(table)
        return [first, Choice(_("The night"), opens=partial(_night_page, table)), *others]

    def narrate(self, table: Table[State], steps: Sequence[Position[State]]) -> list[Line]:
        lines = super().narrate(table, steps)
        if steps and steps[-1].ask == "action":
            lines += hauntings.reminders(night_of(steps[-1].state))
        return lines

    def recap(self, table: Table[State], steps: Sequence[Position[State]]) -> list[Line]:
        said = [line._replace(text="") for line in _standing(night_of(table.position.state))]
        return super().recap(table, steps) + ([] if table.position.over else said)

    def put_back(self, table: Table[State], left: Position[State]) -> list[Line]:
        """No cardboard shows the time or the weather, so what has changed of them is told."""
        lines = super().put_back(table, left)
        old, new = night_of(left.state), night_of(table.position.state)
        if new.outcome:
            return lines
        if (haunting := hauntings.in_force(new)) != hauntings.in_force(old):
            lines.append(haunting or Line("", _("Nothing haunts the town now.")))
        if new.rounds_left != old.rounds_left:
            lines.append(Line("", time_left(new)))
        return lines

    def is_won(self, position: Position[State]) -> bool:
        return bool(position.state.winner)

    def unasked(self, table: Table[State]) -> Move | None:
        return table.draw() if table.position.ask == "haunting" else super().unasked(table)

    def _other_level(self, table: Table[State], harder: bool) -> Choice | None:
        rules = table.position.rules
        assert isinstance(rules, Midnight)
        index = list(LEVELS).index(rules.header.keys.get("level", "normal")) + (1 if harder else -1)
        if not (level := dict(enumerate(LEVELS)).get(index)):
            return None
        does = partial(self._rematch_at, table, level)
        if harder:
            return Choice(_("Harder"), _("try a harder night"), does=does)
        return Choice(_("Easier"), _("try an easier night"), does=does)

    def _rematch_at(self, table: Table[State], level: str) -> None:
        table.prefer(LEVEL, level)
        self.rematch(table, level=level)


def _score(night: Night) -> str:
    return f"{ICONS['ghost']} {night.ghosts}/{night.secrets.goal}"


def _how_near(night: Night) -> Line:
    if night.ghosts + 1 == night.secrets.goal:
        return Line(_("So close: only one got away!"))
    return Line(_("You caught {ghosts}.", ghosts=caught(night)))


def _standing(night: Night) -> list[Line]:
    score = _("You have {ghosts}.", ghosts=caught(night))
    lines = [Line(score, score)]
    if not night.outcome:
        lines += filter(None, (Line("", time_left(night)), hauntings.in_force(night)))
    return lines


def _night_page(table: Table[State]) -> Screen:
    lines = _standing(night_of(table.position.state))
    return text_page(_("The night"), [Line(line.say or line.text) for line in lines])


GUIDE = MidnightGuide()
