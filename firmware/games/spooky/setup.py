"""Who plays, from the number of players to the first roll. All games of this box share it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any, ClassVar, NamedTuple

from core.header import Header
from core.spooky.box import Box
from core.spooky.rules import PLAYERS
from core.spooky.state import GHOSTS_TO_WIN, GOALS, MOST_PLAYERS, replaced
from firmware.games.spooky import _, ngettext, seats
from firmware.games.spooky.cards import choosing, lesson
from firmware.play import (
    CREATURES,
    EMBLEMS,
    ICONS,
    TOWER,
    Choice,
    Guide,
    Line,
    Option,
    Screen,
    Table,
    Then,
    all_of,
    any_number,
    capital,
    cast_of,
    creature,
    creature_name,
    marked,
    pick_players,
)

LEVELS = [holder for holder in seats.HOLDERS if holder != seats.PERSON]


class Member(NamedTuple):
    """One seat at the table."""

    creature: str
    holder: str = seats.PERSON
    goal: int = GHOSTS_TO_WIN

    @property
    def name(self) -> str:
        return creature_name(self.creature)

    @property
    def badge(self) -> str:
        return seats.sign(self.creature, self.holder != seats.PERSON)


class Party(NamedTuple):
    """The seats, clockwise, and the one that starts."""

    members: tuple[Member, ...] = ()
    first: int = 1
    # What else a game asks in its set-up, as keys of its header. It is not remembered.
    keys: Mapping[str, str] = {}

    @classmethod
    def at(cls, table: Table[Any], goals: list[int]) -> "Party":
        """Those who are at the table now: with latecomers, and without whoever sits out."""
        playing = table.position.state.playing
        members = tuple(
            Member(creature(player), table.option(seats.holder(player)), goals[player - 1])
            for player in playing
        )
        keys = dict(table.asked.keys)
        started = int(keys.pop("first", 1))
        # If whoever started has left, the one before them stands in, so that the start passes on.
        first = sum(player <= started for player in playing) or len(playing)
        return cls(members, first, {k: v for k, v in keys.items() if k not in ("players", "goals")})

    @property
    def creatures(self) -> tuple[str, ...]:
        return tuple(member.creature for member in self.members)

    @property
    def options(self) -> dict[str, str]:
        options = CREATURES.set_to(self.creatures)
        for player, member in enumerate(self.members, 1):
            if member.holder != seats.PERSON:
                options |= seats.holder(player).set_to(member.holder)
        return options

    def header(self, game: str, offers: tuple[str, ...]) -> Header:
        """Keys are left out when they are as usual, or the game has no use for them."""
        keys = {"players": str(len(self.members)), **self.keys}
        goals = [member.goal for member in self.members]
        if "goals" in offers and set(goals) != {GHOSTS_TO_WIN}:
            keys["goals"] = ",".join(map(str, goals))
        if "first" in offers and self.first != 1:
            keys["first"] = str(self.first)
        return Header(game, keys)

    def joined_by(self, member: Member) -> "Party":
        return self._replace(members=(*self.members, member))

    def changed(self, player: int, **changes: Any) -> "Party":
        member = self.members[player - 1]._replace(**changes)
        return self._replace(members=replaced(self.members, player - 1, member))

    def with_own_sign(self) -> "Party":
        """The tower's seat is the tower's, and no creature's. Only a second one borrows a sign."""
        held = [n for n, member in enumerate(self.members, 1) if member.holder != seats.PERSON]
        if not held or TOWER in self.creatures:
            return self
        return self.changed(held[0], creature=TOWER)

    def passing_the_start(self) -> "Party":
        return self._replace(first=self.first % len(self.members) + 1)


def _write(party: Party) -> str:
    return " ".join([str(party.first), *(":".join(map(str, member)) for member in party.members)])


def _read(text: str) -> Party:
    first, *words = text.split()
    members = [Member(name, held, int(goal)) for name, held, goal in (w.split(":") for w in words)]
    known = {m.creature for m in members if m.holder in seats.HOLDERS and m.goal in GOALS}
    if not 1 <= int(first) <= len(members) == len(known & {*EMBLEMS, TOWER}) <= MOST_PLAYERS:
        raise ValueError(text)
    return Party(tuple(members), int(first))


# A preference: those who played last.
FAMILY = Option("family", Party(), _read, _write)


class Setup:
    """How many, which creatures, then one screen for all that is optional, and the guide.

    Each screen is given the party so far, so `back` takes back the last answer. Another game of
    this box changes the three constants, and may add a question of its own in `seated`.
    """

    GAME: ClassVar[str] = "spooky"
    COUNTS: ClassVar[range] = PLAYERS
    # What can be set: who starts, the handicap, little ones, and seats for the tower.
    OFFERS: ClassVar[tuple[str, ...]] = ("first", "goals", "little", "tower")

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
        both = _("a handicap, or help for a little one") if "little" in self.OFFERS else None
        entries = {
            "first": Choice(_("Who starts"), opens=partial(self._starter, party)),
            "goals": Choice(_("Handicap"), both, opens=partial(self._handicap, party)),
            "tower": Choice(_("Tower plays"), _("let me play"), opens=partial(self._seats, party)),
        }
        # The owner's file is read once, and only if the guide is opened.
        guide = partial(self._step, party, cache(partial(self.steps, party)), 0)
        if "goals" not in self.OFFERS:  # else it lies with the handicap
            done = Choice(_("Done"), then=Then.BACK)
            pick = partial(seats.pick_little_ones, self.table, party.creatures, done)
            entries["little"] = Choice(_("Little one"), _("help for a little one"), opens=pick)
        choices = [entries[offer] for offer in self.OFFERS if offer in entries]
        # Translators: laying out the cards on the table.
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
            _("Lay the piles building side up, in rising order, in 3 rows of 4. That is the town."),
            _("Stack the park face down. From the top, its cards cost {costs} clues.", costs=costs),
            _("Shuffle the Grimoire. Put it and the 3 pets beside the town."),
            _("Stand me on the chest's lid, with the dice and the amulet fragments."),
            _("Each player takes a house, and a reroll token, face up."),
        ]

    def start(self, party: Party) -> None:
        self.table.prefer(FAMILY, party)
        self.table.start(party.header(self.GAME, self.OFFERS), party.options)

    def rematch(self, goals: list[int], **keys: str) -> None:
        """For all who are at the table, each with the ghosts that they need."""
        table, party = self.table, Party.at(self.table, goals).passing_the_start()
        table.prefer(FAMILY, party)
        header = party.header(self.GAME, self.OFFERS)
        holders = [seats.holder(player).name for player in range(1, MOST_PLAYERS + 1)]
        options = {name: value for name, value in table.options.items() if name not in holders}
        table.rematch(header._replace(keys={**header.keys, **keys}), options | party.options)
        table.announce(_tidying())

    def _same_players(self) -> Choice | None:
        tower = "tower" in self.OFFERS
        members = tuple(m for m in self.family.members if tower or m.holder == seats.PERSON)
        if len(members) not in self.COUNTS:
            return None
        party = self.family._replace(members=members).with_own_sign().passing_the_start()
        badges, names = (m.badge for m in party.members), [m.name for m in party.members]
        return self.again(party).named(
            Line(
                # Translators: a key: play with the same players, who follow as icons.
                _("Again {players}", players="".join(badges)),
                _("the same players: {players}", players=all_of(names)),
            )
        )

    def _free(self, party: Party) -> list[Member]:
        """The family's own creatures first."""
        taken = (*party.creatures, TOWER)
        return [Member(c) for c in cast_of(self.family.creatures) if c not in taken]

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
        question = _("Player {number}: who are you?", number=number)
        if number == 1:
            return Screen(Line(question, _("Pick your creature.")), choices=choices, ok=keep)
        # Translators: {last} is the creature that has just been picked.
        asked = _("{last}! Next player clockwise, pick yours.", last=party.members[-1].name)
        # The creatures keep their keys, and have just been named.
        known = choosing("creatures", 0, times=0)
        return Screen(Line(question, asked, asked), choices=choices, ok=keep, lesson=known)

    def _roster(self, party: Party) -> Line:
        members, first = party.members, party.members[party.first - 1]
        uneven = "goals" in party.header(self.GAME, self.OFFERS).keys
        text = " ".join(m.badge + (f":{m.goal}" if uneven else "") for m in members)
        said = _("Here are {players}.", players=all_of([member.name for member in members]))
        if "first" in self.OFFERS and len(members) > 1:
            text += "  " + _("{player} starts.", player=ICONS[first.creature])
            said += " " + capital(_("{player} starts.", player=first.name))
        return Line(text, said)

    def _to(self, party: Party) -> Choice:
        return Choice(then=Then.BACK, opens=partial(self.ready, party))

    def _starter(self, party: Party) -> Screen:
        choices = [
            self._to(party._replace(first=player)).named(Line(member.badge, member.name))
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
        if "little" in self.OFFERS:
            said = _("The youngest can have my help, or win with fewer ghosts. Who is it for?")
        return Screen(Line(_("Handicap for whom?"), said), choices=choices)

    def _goal(self, party: Party, player: int) -> Screen:
        member = party.members[player - 1]
        choices: list[Choice | None] = [None] * (GOALS[0] - 1)
        if "little" in self.OFFERS and member.holder == seats.PERSON:
            say = _("a little one, who cannot read yet")
            choices[0] = seats.little_one_key(self.table, member.creature, _("Little one"), say)
        for goal in GOALS:
            name = marked(str(goal), goal == member.goal, _ghosts(goal))
            key = self._to(party.changed(player, goal=goal))
            choices.append(key.named(Line(name.label, name.say)))
        title = Line(
            _("{player} Ghosts to win?", player=member.badge),
            _("How many ghosts does {player} need?", player=member.name),
        )
        return Screen(title, choices=choices, ok=self._to(party).named(Line(_("Done"))))

    def _seats(self, party: Party) -> Screen:
        def given(player: int, holder: str) -> Choice:
            changed = party.changed(player, holder=holder)
            if holder == seats.PERSON and party.creatures[player - 1] == TOWER:
                changed = changed.changed(player, creature=self._free(party)[0].creature)
            return self._to(changed.with_own_sign())

        choices = [
            seats.seat_choice(member.creature, member.holder, partial(given, player))
            for player, member in enumerate(party.members, 1)
        ]
        if len(choices) < MOST_PLAYERS:
            joins = partial(self._tower_joins, party)
            # Translators: a key: one more seat, for the tower.
            choices.append(Choice(_("Add {tower}"), _("one more seat, for me"), opens=joins))
        choices = [choice._replace(then=Then.BACK) for choice in choices]
        return Screen(Line(_("Who plays each seat?")), choices=choices)

    def _tower_joins(self, party: Party) -> Screen:
        def joined(level: str) -> Choice:
            member = Member(self._free(party)[0].creature, level)
            return self._to(party.joined_by(member).with_own_sign())

        return seats.pick_holder(Line(_("How shall I play?")), LEVELS, None, joined)

    def _play(self, party: Party) -> Choice:
        start = partial(self.start, party)
        # Translators: a key that starts the game.
        return Choice(_("Play"), _("start the game"), does=start, then=Then.GAME)

    def _step(self, party: Party, steps: Callable[[], Sequence[str]], index: int) -> Screen:
        count = len(steps())
        title = Line.shown(_("Set-up {step}/{steps}", step=index + 1, steps=count))
        lines = [Line(steps()[index])]
        if index + 1 == count:
            return Screen(title, lines, ok=self._play(party))
        onward = Choice(_("Next"), _("go on"), opens=partial(self._step, party, steps, index + 1))
        legend = Line(_("1-6: play now"), "" if index else _("To skip all this, press a number."))
        return Screen(title, lines, any_number(self._play(party)), onward, legend)


def _ghosts(count: int) -> str:
    return ngettext("one ghost", "{n} ghosts", count)


def _tidying() -> Line:
    said = _(
        "First, empty the chest. Sort all the buildings by number, and shuffle each pile. Put "
        "back the park, the Grimoire, the pets and the fragments, and turn your tokens face up."
    )
    brief = _("Put all the cards back in their piles, and shuffle.")
    return Line(_("Sort the cards again."), said, brief, lesson=lesson("put away"))
