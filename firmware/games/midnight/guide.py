"""Midnight's guide: Spooky Tower's, with the night around its turns."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from core.game import Move
from core.header import Header
from core.midnight.nights import NIGHTS
from core.midnight.rules import Midnight, night_of
from core.midnight.state import Night
from core.position import Position
from core.spooky.state import State
from firmware.games.midnight import _, cues, hauntings, lesson, ngettext, trail
from firmware.games.midnight.chiefs import CHIEFS
from firmware.games.midnight.setup import NightSetup, nights_won, pick_night
from firmware.games.midnight.story import (
    NightStory,
    caught,
    chief_of,
    number_of,
    time_left,
)
from firmware.games.spooky import ending
from firmware.games.spooky.guide import SpookyGuide
from firmware.play import (
    ICONS,
    Choice,
    Feat,
    Line,
    Screen,
    StandIn,
    Standing,
    Table,
    Then,
    seat_name,
    text_page,
)


class MidnightGuide(SpookyGuide):
    """The tower draws the hauntings and the answers by itself, so they cost no press."""

    STORY = NightStory
    together = True

    def rules(self, header: Header) -> Midnight:
        return Midnight(header)

    def setup(self, table: Table[State]) -> NightSetup:
        return NightSetup(self, table)

    def own_keys(self, files: Mapping[str, Path]) -> dict[str, str]:
        # It is Spooky Tower's box, so that game's file serves unless it has its own.
        return super().own_keys({"spooky": files["midnight"]} if "midnight" in files else files)

    def data_template(self) -> None:
        return None

    # The tower's luck

    def unasked(self, table: Table[State]) -> Move | None:
        return self.drawn(table, table.position, None) or super().unasked(table)

    def drawn(
        self, table: Table[State], position: Position[State], old: Move | None
    ) -> Move | None:
        if position.ask == "trail":
            # The seed ranks every hideout, and the first that fits the answers is the true one.
            # So it never changes in a game that the tower has answered from the start.
            hunt, luck = night_of(position.state).hunt, table.secret("chief")
            rank = {hideout: luck.random() for hideout in hunt.chief.hideouts()}
            return hunt.told(min(hunt.hideouts, key=rank.__getitem__))
        if position.ask != "haunting":
            return None
        # In a mend the old haunting has moved cardboard, so it stays if it can, or else its kind.
        legal = position.legal
        if old in legal:
            return old
        alike = [move for move in legal if old and move.split()[:2] == old.split()[:2]]
        return table.draw(position, alike)

    def assumed(self, position: Position[State]) -> Move | None:
        return "wait" if "wait" in position.legal else None

    # Screens

    def goal(self, table: Table[State]) -> list[Line]:
        position, night = table.position, night_of(table.position.state)
        task = {"ghosts": night.secrets.goal, "rounds": night.rounds_left}
        if not number_of(position):
            tale = cues.OPENING.saying(
                _("Night falls. If the ghosts are still loose at midnight, they keep the town!"),
                _("Tonight the ghosts have a plan. Only a team can stop them!"),
                _("Hush! I hear the ghosts waking up. Stay together!"),
            )
            said = _(
                "Together, catch {ghosts} ghosts before midnight. You have {rounds} rounds.", **task
            )
            return [Line(_("Catch {ghosts} ghosts together!", **task), said, cue=tale)]
        chief = chief_of(position)
        enters = Line(_(chief.name), _(chief.enters), _(chief.name), cue=chief.cue("chief", 9))
        said = _(
            "Together, catch {ghosts} ghosts, then name the hideout. You have {rounds} rounds.",
            **task,
        )
        how = _("Whenever you flip a card, I tell you if the trail there is hot or cold.")
        lines = [enters, Line.spoken(said, _("{ghosts} ghosts, {rounds} rounds.", **task))]
        return [*lines, *[Line.spoken(how, "")] * (not nights_won(table)), chief.rule]

    def prompt(self, table: Table[State]) -> Screen:
        position = table.position
        if move := self.drawn(table, position, None):
            return Screen(Line(_("The turn is over")), ok=Choice(_("Next"), move=move))
        if position.ask == "sniff":
            return trail.sniff_where(table)
        if position.ask == "name":
            look = Choice(_("The trail"), _("hear the trail again"), opens=partial(_trail, table))
            return trail.name_or_wait(table, look)
        return super().prompt(table)

    def board(self, table: Table[State]) -> list[str]:
        night = night_of(table.position.state)
        score = ICONS["tick"] if night.may_name else f"{night.ghosts}/{night.secrets.goal}"
        rounds = ngettext("{n} round", "{n} rounds", night.rounds_left)
        cells = f"{ICONS['ghost']} {score}", rounds, hauntings.badge(night)
        return ["    ".join(filter(None, cells))]

    def menu(self, table: Table[State]) -> list[Choice]:
        if number_of(table.position):
            own = Choice(_("The trail"), opens=partial(_trail, table))
        else:
            own = Choice(_("The night"), opens=partial(_night_page, table))
        return [own, *super().menu(table)]

    def ending(self, table: Table[State]) -> Screen:
        night, number = night_of(table.position.state), number_of(table.position)
        again = partial(self.rematch, table)
        nights = self._nights if number else self.new_game
        others = Choice(_("Nights"), _("choose a night"), opens=partial(nights, table))
        if not night.winner:
            title = Line(
                _("Got away!") if number else _("Midnight!"), _("The ghosts win this time.")
            )
            choice = others if nights_won(table) or not number else None
            return ending.screen(title, _how_near(night), again, choice)
        title = Line(_("You win!"), _("You have won together!"))
        if number in (0, len(NIGHTS)):
            dawn = Line(
                _("All seven nights are won!"), _("The sun rises: all seven nights are won!")
            )
            return ending.screen(title, [dawn] * bool(number), again, others)
        following = {"night": number + 1, "chief": _(CHIEFS[number + 1].name)}
        awaits = Line(
            _("Next: {chief}", **following), _("Night {night} awaits you: {chief}!", **following)
        )
        screen = ending.screen(title, [awaits], again, others)
        onward = partial(self._play_night, table, number + 1)
        return screen._replace(
            ok=Choice(_("Night {night}", **following), _("play the next night"), does=onward)
        )

    def _nights(self, table: Table[State]) -> Screen:
        return pick_night(
            table, lambda n: Choice(does=partial(self._play_night, table, n), then=Then.GAME)
        )

    def _play_night(self, table: Table[State], night: int) -> None:
        self.rematch(table, night=str(night))

    # What is told

    def narrate(self, table: Table[State], steps: Sequence[Position[State]]) -> list[Line]:
        lines = super().narrate(table, steps)
        if table.position.over:
            return [line.unseen() for line in lines]
        if steps and steps[-1].ask == "action":
            night = night_of(steps[-1].state)
            lines += hauntings.reminders(night)
            if not night.house.reroll and night.lender:
                friend = seat_name(night.lender)
                offer = _("{friend}, you may lend your token for a reroll.", friend=friend)
                lines.append(Line.taught(offer, lesson("lend")))
        return lines

    def recap(self, table: Table[State], steps: Sequence[Position[State]]) -> list[Line]:
        lines, night = super().recap(table, steps), night_of(table.position.state)
        if night.outcome:
            return lines
        lines += (line.unseen() for line in _standing(night))
        if night.secrets.hunt:
            lines += (line.unseen() for line in (chief_of(table.position).rule, *_heard(night)))
        return lines

    def put_back(self, table: Table[State], left: Position[State]) -> list[Line]:
        """No cardboard shows the time, the haunting or the trail, so what has changed is told."""
        lines = super().put_back(table, left)
        old, new = night_of(left.state), night_of(table.position.state)
        if new.outcome:
            return lines
        if new.secrets.hunt:
            lines += trail.news(old.hunt, new.hunt)
        if new.haunting != old.haunting:
            lines.append(hauntings.in_force(new) or Line.spoken(_("Nothing haunts the town now.")))
        if new.rounds_left != old.rounds_left:
            lines.append(Line.spoken(time_left(new)))
        return lines

    def stand_in(self, table: Table[State]) -> StandIn:
        from firmware.games.midnight.stand_in import NightBox

        return NightBox(table).show()

    # For the hall of fame and the list of games

    def is_won(self, position: Position[State]) -> bool:
        return bool(position.state.winner)

    def standings(self, position: Position[State], options: Mapping[str, str]) -> list[Standing]:
        night, number = night_of(position.state), number_of(position)
        # A win between two rounds belongs to the one that is over.
        rounds = night.secrets.round - night.secrets.lull
        feats = {f"night {number}": rounds} if night.winner and number else {}
        return [
            Standing(standing.player, bool(night.winner), feats=feats)
            for standing in super().standings(position, options)
        ]

    def feats(self) -> list[Feat]:
        return [Feat(f"night {n}", partial(_quickest, n), low_is_best=True) for n in NIGHTS]

    def progress(self, position: Position[State]) -> Line:
        night, number = night_of(position.state), number_of(position)
        if not number:
            return Line(f"{night.ghosts}/{night.secrets.goal}", caught(night))
        said = _("night {night}, {chief}", night=number, chief=_(CHIEFS[number].name))
        # Translators: the first letter of "night", and its number.
        return Line(_("N{night}", night=number), said)


def _quickest(night: int, _table: Line, rounds: int) -> Line:
    return Line(
        ngettext("Night {night}: {n} round", "Night {night}: {n} rounds", rounds, night=night),
        ngettext(
            "The quickest night {night}: one round.",
            "The quickest night {night}: {n} rounds.",
            rounds,
            night=night,
        ),
    )


def _how_near(night: Night) -> list[Line]:
    lines = [trail.hideouts(night.hunt.escaped)] if night.secrets.hunt else []
    if night.ghosts + 1 == night.secrets.goal:
        lines.append(Line(_("So close: one ghost short!")))
    elif night.ghosts < night.secrets.goal:
        lines.append(Line(_("You caught {ghosts}.", ghosts=caught(night))))
    return lines


def _standing(night: Night) -> list[Line]:
    score = _("You have {ghosts}.", ghosts=caught(night))
    lines = [Line(_("You have enough ghosts.") if night.may_name else score)]
    if not night.outcome:
        lines += filter(None, (Line(time_left(night)), hauntings.in_force(night)))
    return lines


def _heard(night: Night) -> list[Line]:
    return trail.answers(night.hunt) if night.hunt.trail else []


def _night_page(table: Table[State]) -> Screen:
    lines = _standing(night_of(table.position.state))
    return text_page(_("The night"), [Line(line.words) for line in lines])


def _trail(table: Table[State]) -> Screen:
    """The map and the answers, then the twist and how the night stands."""
    position, helped = table.position, trail.is_helped(table)
    night = night_of(position.state)
    lines = [*trail.shown_again(night.hunt, helped), chief_of(position).rule]
    screen = text_page(_("The trail"), [*lines, *(line.unseen() for line in _standing(night))])
    if not (night.may_name and position.ask == "roll"):
        return screen
    legend = Line(_("1: We know!"), _("Press 1 to name the hideout."))
    return screen._replace(choices=[trail.we_know(table)], legend=legend)


GUIDE = MidnightGuide()
