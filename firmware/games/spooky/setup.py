"""From the number of players to the first roll."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, ClassVar

from core.spooky.box import Box
from core.spooky.rules import PLAYERS
from core.spooky.state import GOALS, MOST_PLAYERS
from firmware.games.spooky import _, ngettext, seats
from firmware.games.spooky.cards import choosing
from firmware.games.spooky.party import FAMILY, Member, Party
from firmware.play import ICONS, Choice, Guide, Line, Screen, Table, Then, all_of, pick_players
from firmware.ui.icons import EMBLEMS
from firmware.ui.pickers import marked
from firmware.ui.screen import any_number
from firmware.ui.words import cast_of, creature_name

LEVELS = [holder for holder in seats.HOLDERS if holder != seats.PERSON]


class Setup:
    """How many, which creatures, then one screen for all that is optional, and the guide.

    Each screen is given the party so far, so `back` takes back the last answer. Another game of
    this box changes the three constants, and may add a question of its own in `seated`.
    """

    GAME: ClassVar[str] = "spooky"
    COUNTS: ClassVar[range] = PLAYERS
    # What can be set: who starts, the handicap, and seats for the tower.
    OFFERS: ClassVar[tuple[str, ...]] = ("first", "goals", "tower")

    def __init__(self, guide: Guide[Any], table: Table[Any]) -> None:
        self.guide, self.table = guide, table
        self.family = table.preference(FAMILY)

    def players(self) -> Screen:
        screen = pick_players(self.COUNTS, lambda n: Choice(opens=partial(self._next, Party(), n)))
        choices = list(screen.choices)
        if "tower" in self.OFFERS:
            alone = partial(self._next, Party(), 1)
            choices[0] = Choice("1+" + ICONS["tower"], _("alone, against the tower"), opens=alone)
        return Screen(screen.title._replace(brief=None), choices=choices, ok=self._same_players())

    def seated(self, party: Party) -> Screen:
        """The screen that follows the creatures."""
        return (
            self._tower_joins(party) if len(party.members) < self.COUNTS[0] else self.ready(party)
        )

    def again(self, party: Party) -> Choice:
        """What the key for the same players does."""
        return Choice(does=partial(self.start, party), then=Then.GAME)

    def ready(self, party: Party) -> Screen:
        entries = {
            "first": Choice(_("Who starts"), opens=partial(self._starter, party)),
            "goals": Choice(_("Handicap"), opens=partial(self._handicap, party)),
            "tower": Choice(_("Tower plays"), _("let me play"), opens=partial(self._seats, party)),
        }
        # The owner's file is read once, and only if the guide is opened.
        guide = partial(self._step, party, cache(partial(self.steps, party)), 0)
        choices = [entries[offer] for offer in self.OFFERS]
        choices.append(Choice(_("Set-up"), _("how to set up"), opens=guide))
        ok = self._play(party)
        if not self.family.members:
            ok = Choice(_("Next"), _("go on"), opens=guide)
            choices.append(self._play(party))
        return Screen(Line(_("Ready?")), [self._roster(party)], choices, ok)

    def steps(self, party: Party) -> list[str]:
        header = self.guide.complete(party.header(self.GAME, self.OFFERS), self.table.own_data)
        costs = ", ".join(map(str, Box.of(header).park))
        return [
            _("Sort the buildings by number, and shuffle each pile. Don't look at the photos!"),
            _("Lay the piles in rising order, 1 to 12, in 3 rows of 4. That is the town."),
            _("Stack the park face down. From the top, its cards cost {costs}.", costs=costs),
            _("Shuffle the Grimoire. Put it and the 3 pets beside the town."),
            _("Stand me on the chest's lid, with the dice and the amulet fragments."),
            _("Each player takes a house, and a reroll token, face up."),
        ]

    def start(self, party: Party) -> None:
        self.table.prefer(FAMILY, party)
        self.table.start(party.header(self.GAME, self.OFFERS), party.options)

    def rematch(self, goals: list[int], **keys: str) -> None:
        """For all who are at the table, each with the ghosts that they need."""
        party = Party.at(self.table, goals).passing_the_start()
        self.table.prefer(FAMILY, party)
        header = party.header(self.GAME, self.OFFERS)
        self.table.rematch(header._replace(keys={**header.keys, **keys}))

    def _same_players(self) -> Choice | None:
        tower = "tower" in self.OFFERS
        members = tuple(m for m in self.family.members if tower or m.holder == seats.PERSON)
        if len(members) not in self.COUNTS:
            return None
        return self.again(self.family._replace(members=members).passing_the_start())._replace(
            label=_("Again {players}", players="".join(member.badge for member in members)),
            say=_("the same players: {players}", players=all_of([m.name for m in members])),
        )

    def _free(self, party: Party) -> list[Member]:
        """The family's own creatures first."""
        return [Member(c) for c in cast_of(self.family.creatures) if c not in party.creatures]

    def _next(self, party: Party, players: int) -> Screen:
        if not (left := players - len(party.members)):
            return self.seated(party)
        choices = [
            Choice(
                ICONS[creature],
                creature_name(creature),
                opens=partial(self._next, party.joined_by(Member(creature)), players),
            )
            if creature not in party.creatures
            else None
            for creature in EMBLEMS
        ]
        rest, number = self._free(party)[:left], len(party.members) + 1
        keep = Choice(
            "".join(member.badge for member in rest),
            all_of([member.name for member in rest]),
            opens=partial(self.seated, party._replace(members=(*party.members, *rest))),
        )
        title = Line(_("Player {number}: who are you?", number=number), _("Pick your creature."))
        if number == 1:
            return Screen(title, choices=choices, ok=keep)
        asked = _("{last}! Next player clockwise, pick yours.", last=party.members[-1].name)
        # The creatures keep their keys, and have just been named.
        known = choosing("creatures", 0, times=0)
        return Screen(
            title._replace(say=asked, brief=asked), choices=choices, ok=keep, lesson=known
        )

    def _roster(self, party: Party) -> Line:
        members, first = party.members, party.members[party.first - 1]
        uneven = "goals" in party.header(self.GAME, self.OFFERS).keys
        text = " ".join(m.badge + (f":{m.goal}" if uneven else "") for m in members)
        said = _("Here are {players}.", players=all_of([member.name for member in members]))
        if "first" in self.OFFERS and len(members) > 1:
            text += "  " + _("{player} starts.", player=ICONS[first.creature])
            said += " " + _("{player} starts.", player=first.name)
        return Line(text, said)

    def _to(self, party: Party) -> Choice:
        return Choice(then=Then.BACK, opens=partial(self.ready, party))

    def _starter(self, party: Party) -> Screen:
        choices = [
            self._to(party._replace(first=player))._replace(label=member.badge, say=member.name)
            for player, member in enumerate(party.members, 1)
        ]
        return Screen(
            Line(_("Who starts?"), _("Who saw a ghost last? They start.")), choices=choices
        )

    def _handicap(self, party: Party) -> Screen:
        choices = [
            Choice(
                f"{member.badge} {member.goal}{ICONS['ghost']}",
                f"{member.name}, {_ghosts(member.goal)}",
                then=Then.BACK,
                opens=partial(self._goal, party, player),
            )
            for player, member in enumerate(party.members, 1)
        ]
        said = _("The youngest can win with fewer ghosts. Whose goal shall I change?")
        return Screen(Line(_("Change whose goal?"), said), choices=choices)

    def _goal(self, party: Party, player: int) -> Screen:
        member = party.members[player - 1]
        choices: list[Choice | None] = [None] * (GOALS[0] - 1)
        for goal in GOALS:
            label, say, *_rest = marked(str(goal), goal == member.goal, _ghosts(goal))
            choices.append(
                self._to(party.changed(player, goal=goal))._replace(label=label, say=say)
            )
        title = Line(
            _("{player} Ghosts to win?", player=member.badge),
            _("How many ghosts does {player} need?", player=member.name),
        )
        return Screen(title, choices=choices)

    def _seats(self, party: Party) -> Screen:
        def given(player: int, holder: str) -> Choice:
            return self._to(party.changed(player, holder=holder))

        choices = [
            seats.seat_choice(member.creature, member.holder, partial(given, player))
            for player, member in enumerate(party.members, 1)
        ]
        if len(choices) < MOST_PLAYERS:
            joins = partial(self._tower_joins, party)
            choices.append(Choice(_("Add {tower}"), _("one more seat, for me"), opens=joins))
        choices = [choice._replace(then=Then.BACK) for choice in choices]
        return Screen(Line(_("Who plays each seat?")), choices=choices)

    def _tower_joins(self, party: Party) -> Screen:
        def joined(level: str) -> Choice:
            return self._to(party.joined_by(self._free(party)[0]._replace(holder=level)))

        return seats.pick_holder(Line(_("How shall I play?")), LEVELS, None, joined)

    def _play(self, party: Party) -> Choice:
        start = partial(self.start, party)
        return Choice(_("Play"), _("start the game"), does=start, then=Then.GAME)

    def _step(self, party: Party, steps: Callable[[], Sequence[str]], index: int) -> Screen:
        count = len(steps())
        title = Line(_("Set-up {step}/{steps}", step=index + 1, steps=count), "")
        lines = [Line(steps()[index])]
        if index + 1 == count:
            return Screen(title, lines, ok=self._play(party))
        onward = Choice(_("Next"), _("go on"), opens=partial(self._step, party, steps, index + 1))
        legend = Line(_("1-6: play now"), "" if index else _("To skip all this, press a number."))
        return Screen(title, lines, any_number(self._play(party)), onward, legend)


def _ghosts(count: int) -> str:
    return ngettext("one ghost", "{n} ghosts", count)
