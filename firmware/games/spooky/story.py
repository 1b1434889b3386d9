"""What happened, and what to do with the cardboard, merged so that a long turn stays short."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from core.game import Event
from core.position import Position
from core.spooky.state import PETS, State
from firmware.games.spooky import _, cues, ending, moves, ngettext, race, seats
from firmware.games.spooky.cards import card_name, lesson, rules_of
from firmware.games.spooky.cues import reaction
from firmware.play import (
    N_,
    TOWER,
    VOICE,
    Cue,
    Line,
    Table,
    all_of,
    creature,
    dice_icons,
    seat_name,
)

# An event, and the position after the move that caused it.
Told = tuple[Event, Position[State]]
Steps = Sequence[Position[State]]
Gain = Callable[[Sequence[Event], bool], Line]

MEANINGS = {
    "ghost": N_("Each ghost brings you closer to winning."),
    "pet": N_("A pet counts as a ghost. When none is left, you steal one!"),
    "clue": N_("Clues buy ghosts from the park, when your turn ends."),
    "amulet": N_("Three fragments mend the amulet, and win the game."),
    "clock": N_("A clock moves my hand, and you get what it points to."),
    "reroll": N_("With your token face up, you may roll again."),
    "replay": N_("This card gives you another turn."),
    "grimoire": N_("The Grimoire gives you a surprise card."),
    "take-low": N_("This photo lets you take a small card, up to 8."),
    "take-any": N_("This card lets you take any building."),
    "flip-low": N_("This photo lets you flip a small card, up to 8."),
    "flip-high": N_("This photo lets you flip a big card, from 9 up."),
}
_FLIPS = ("flip", "grimoire")
# These are told in order of play. The rest of a turn's events are added up.
_IN_ORDER = ("roll", "reroll", "stuck", "take", *_FLIPS, "reveal")
_GAINS: Mapping[str, Gain] = {
    "ghost": moves.ghosts,
    "pet": moves.pets,
    "clue": moves.clues,
    "park": moves.park,
    "amulet": moves.fragments,
    "token": moves.token,
    "replay": moves.replays,
}
# The others are explained with what they bring.
_TOLD_AS_SHOWN = ("grimoire", "take-low", "take-any", "flip-low", "flip-high")
_OF_A_TURN = (*_IN_ORDER, *_GAINS, "clock", "steal", "lost")


class Passage(NamedTuple):
    """Events of one player's turn that are told together, each with its move."""

    told: list[Told]

    @property
    def player(self) -> int:
        return self.told[0][0].player

    @property
    def before(self) -> State:
        step = self.told[0][1]
        return (step.previous or step).state

    @property
    def end(self) -> Position[State]:
        return self.told[-1][1]

    def of(self, *kinds: str) -> list[Event]:
        return [event for event, _step in self.told if event.kind in kinds]

    @property
    def leaves_used_cards(self) -> bool:
        """Whether its turn has cards for the chest. Ghosts and clues are kept."""
        return any(
            event.kind == "reveal" and "ghost" not in event.what and "clue" not in event.what
            for step in turn_of(self.end)
            for event in step.events
        )


def turn_of(position: Position[State]) -> list[Position[State]]:
    """The moves, so far, of the turn in which the position's own move was made."""
    earlier = (step for step in position.backwards() if step is not position)
    start = next(filter(_passes_turn, earlier), None)
    return position.since(start.length if start else 0)


def last_turn(position: Position[State]) -> list[Position[State]]:
    """The last turn that was finished, and what has been played since."""
    end = next((step for step in position.backwards() if _passes_turn(step) or step.over), None)
    return turn_of(end) + position.since(end.length) if end else position.since(0)


def _passes_turn(step: Position[State]) -> bool:
    return bool(step.events) and step.events[-1].kind == "turn"


class Story:
    """Tells moves, at a table or, with none, from a record.

    A game built on Spooky Tower words its own events in `aside` and `past`, and may change what a
    ghost or a fragment means in `meaning`, `totals` and `remark`.
    """

    def __init__(self, table: Table[State] | None = None, teaching: bool = True) -> None:
        players = table.position.state.seats if table else range(0)
        self.levels = seats.levels(table.options, players) if table else {}
        self.little_ones = [p for p in players if table and seats.is_little(table, p)]
        self._table = table
        self._has_servo = not table or table.has_hand
        self._teaching = teaching and table and table.preference(VOICE) == "learning"

    def tell(self, steps: Steps) -> list[Line]:
        lines: list[Line] = []
        passage = Passage([])
        for event, step in ((event, s) for s in steps for event in s.events):
            if event.kind in _OF_A_TURN:
                passage.told.append((event, step))
                continue
            lines += self._passage(passage, ends_turn=event.kind == "turn")
            lines += [] if event.kind == "turn" else self.aside(event, step)
            passage = Passage([])
        return lines + self._passage(passage, ends_turn=False)

    def recap(self, steps: Steps) -> list[Line]:
        """The same in the past tense, since an order would be carried out twice."""
        lines = []
        for _player, turn in groupby(steps, key=lambda step: step.events[0].player):
            for line, times in Counter(line for step in turn for line in self._done(step)).items():
                # Translators: {done} is a whole sentence, such as "Owl caught a ghost".
                again = _("{done}, {n} times", done=line.words, n=times)
                lines.append(Line(f"{line.text} ×{times}", again) if times > 1 else line)
        return lines

    def name_move(self, step: Position[State]) -> Line:
        # A turn with no card to take or flip is named for the hand that it moves.
        event = next(event for event in step.events if event.kind != "stuck")
        if line := self.past(event):
            return line
        from firmware.games.spooky.mending.names import name_move

        return name_move(step)

    def past(self, event: Event) -> Line | None:
        """None leaves the event out of a recap."""
        return moves.past(event)

    def reroll(self, event: Event) -> Line:
        return moves.reroll(event.player in self.levels)

    def aside(self, event: Event, step: Position[State]) -> list[Line]:
        """An event that is no ordinary part of a turn."""
        if event.kind == "win":
            return ending.celebration(event, step.state, self.levels)
        from firmware.games.spooky.mending.names import aside

        return [aside(event)]

    def meaning(self, effect: str) -> str:
        return _(MEANINGS[effect])

    def totals(self, passage: Passage) -> Iterator[Line]:
        player, state = passage.player, passage.end.state
        if passage.of(*race.CAPTURES) and not passage.end.over:
            said = ngettext("That makes one ghost.", "That makes {n} ghosts.", state.score(player))
            yield Line.taught(said, lesson("total", player))
        if passage.of("amulet") and not passage.end.over:
            held = state.houses[player - 1].amulets
            said = ngettext("That makes one fragment.", "That makes {n} fragments.", held)
            yield Line.taught(said, lesson("fragments", player))

    def remark(self, passage: Passage) -> Cue | None:
        player = passage.player
        return race.remark(passage.before, passage.end, player, player in self.levels)

    def tip(self, name: str, words: str) -> list[Line]:
        """A rule, which only the learning voice tells, and only once to a table."""
        return [Line.taught(words, lesson(f"rule {name}"))] if self._teaching else []

    def _done(self, step: Position[State]) -> list[Line]:
        lines = [*filter(None, map(self.past, step.events))]
        is_correction = step.events[0].kind in ("fix", "sit out", "come back", "join")
        return [self.name_move(step), *lines] if is_correction else lines

    def _passage(self, passage: Passage, ends_turn: bool) -> list[Line]:
        if not passage.told:
            return []
        # A flip that awaits its report comes last, next to the question.
        awaited = passage.told[-1:] if passage.told[-1][0].kind in _FLIPS else []
        settled = Passage(passage.told[: len(passage.told) - len(awaited)])
        lines = [*self._in_order(settled, bool(awaited))]
        if settled.told:
            lines += [*self._hand(settled), *self._gains(settled), *self._thefts(settled)]
            lines += [*self._setbacks(settled), *self.totals(settled)]
        if ends_turn and passage.leaves_used_cards:
            tidy = _("Put the used cards in the chest.")
            lines.append(Line.taught(tidy, lesson("chest", 0, 2)))
        remarks = race.chain(passage.end) if ends_turn else None, self.remark(passage)
        lines += [Line.cued(cue) for cue in remarks if cue]
        lines += [self._flip(*told) for told in awaited]
        return self._addressed(passage.player, lines)

    def _in_order(self, passage: Passage, acted: bool) -> Iterator[Line]:
        ordered = _flips_joined([told for told in passage.told if told[0].kind in _IN_ORDER])
        runs = [list(run) for _kind, run in groupby(ordered, key=lambda told: told[0].kind)]
        for run, after in zip_longest(runs, runs[1:]):
            event, step = run[0]
            mine = event.player in self.levels
            match event.kind:
                case "roll" if mine:
                    said = _("I have {dice}", dice=all_of(event.numbers))
                    yield Line.spoken(said, all_of(event.numbers)).teaching(lesson("my roll", 0, 2))
                # While a roll awaits its action, the prompt tells of it.
                case "roll" if after or acted:
                    yield Line(dice_icons(event.numbers), all_of(event.numbers))
                case "roll" if event.player not in self.little_ones:
                    how = _(
                        "Choose one die, or add both. Take a card with that number, "
                        "or flip the ones you already have."
                    )
                    yield from self.tip("action", how)
                case "reroll":
                    yield self._taught(self.reroll(event), event)
                case "stuck":
                    yield self._taught(moves.stuck(), event)
                case "take":
                    yield from self._takes(run)
                case "flip" | "grimoire":
                    # Once the table has told of its photos, the card has been flipped.
                    reported = any(report.by_person for _event, report in after or ())
                    if not (reported and self._table):
                        yield self._flip(event, step)
                case "reveal":
                    yield _photos(run)
                    shown = (effect for e, _step in run for effect in e.what.split("+"))
                    yield from self._explained(step, *(e for e in shown if e in _TOLD_AS_SHOWN))

    def _takes(self, run: Sequence[Told]) -> Iterator[Line]:
        event, step = run[0]
        values = [taken.numbers[0] for taken, _step in run]
        yield self._taught(moves.take(values, event.player in self.levels), event)
        box, value = rules_of(step).box, values[-1]
        if event.player not in self.levels:
            flip_later = _(
                "Keep it building side up. Roll that number again to flip it: "
                "ghosts hide on the backs!"
            )
            yield from self.tip("take", flip_later)
            if step.state.houses[event.player - 1].cards[value - 1] > 1:
                yield from self.tip("stack", _("Stack equal cards: one roll flips them all."))
            if any("ghost" in photo for photo in box.decks[value]):
                strip = _(
                    "Look at its strip of little pictures: it shows what the card may hide. "
                    "This one has a ghost, so it is a good card!"
                )
                yield from self.tip("strip", strip)
        if box.bonuses.get(value, "reroll") != "reroll":
            yield from self.tip("bonus", _("That card gives a bonus at once."))

    def _flip(self, event: Event, step: Position[State]) -> Line:
        mine = event.player in self.levels
        if event.kind == "grimoire":
            line = moves.grimoire(mine).performing(cues.GRIMOIRE)
        else:
            value, count = event.numbers
            more_held = step.state.houses[event.player - 1].cards[value - 1] > 0
            line = moves.flip(value, count, more_held, mine)
        return self._taught(line, event)

    def _hand(self, passage: Passage) -> Iterator[Line]:
        if not (notches := passage.of("clock")):
            return
        cue = cues.BELL
        if any(notch.numbers[0] == 0 for notch in notches):
            cue = cues.MIDNIGHT.saying(_("Midnight!"), _("The clock strikes midnight!"))
        line = moves.hand(len(notches), self._has_servo).performing(cue)
        if not self._has_servo:
            yield self._taught(line, notches[0])
        elif passage.of(*_GAINS, "steal"):
            yield line.unseen().only_in_full().teaching(lesson("hand"))
        else:  # nothing else would say why the turn is over
            yield line.teaching(lesson("hand"))
        yield from self._explained(passage.end, "clock")

    def _gains(self, passage: Passage) -> Iterator[Line]:
        level = self.levels.get(passage.player)
        for kind, order in _GAINS.items():
            if events := passage.of(kind):
                line = order(events, bool(level)).performing(_cue(kind, level))
                # When the park takes the clues at once, there is nothing to put away.
                spent = kind == "clue" and passage.of("park")
                yield self._taught(line.unseen() if spent else line, events[0])
                yield from self._explained(passage.end, "reroll" if kind == "token" else kind)

    def _thefts(self, passage: Passage) -> Iterator[Line]:
        level = self.levels.get(passage.player)
        for victim, count in Counter(event.numbers[0] for event in passage.of("steal")).items():
            robbed = self.levels.get(victim)
            from_me = bool(robbed) and len(self.levels) == 1
            yield moves.theft(victim, count, bool(level), from_me).performing(cues.THEFT)
            if who := level or robbed:
                yield Line.cued(reaction(who, "steals" if level else "robbed"))

    def _setbacks(self, passage: Passage) -> Iterator[Line]:
        level = self.levels.get(passage.player)
        if lost := [event.what for event in passage.of("lost")]:
            has_every_pet = passage.end.state.houses[passage.player - 1].pets == PETS
            line = moves.lost(lost, has_every_pet, bool(level))
            # A player who sees a pet expects one. Other losses matter only if they are all.
            if passage.of(*_GAINS, "steal", "clock") and "pet" not in lost:
                line = line.unseen().only_in_full()
            yield line.teaching(lesson("lost"))
        if level and passage.of("lost", "stuck", "reroll") and not passage.of(*race.CAPTURES):
            yield Line.cued(reaction(level, "unlucky"))

    def _explained(self, step: Position[State], *effects: str) -> Iterator[Line]:
        """Each effect, when it first comes up in this kind of game."""
        for effect in dict.fromkeys(effects):
            if effect in MEANINGS and not step.over:
                yield from self.tip(f"{step.rules.header.game} {effect}", self.meaning(effect))

    def _taught(self, line: Line, event: Event) -> Line:
        if event.player in self.levels:
            return line.teaching(lesson(f"my {event.kind}", 0, 2))
        if event.player in self.little_ones:  # a brief order may have no verb
            return line.briefly(line.words)
        return line.teaching(lesson(event.kind + " order", event.player))

    def _addressed(self, player: int, lines: list[Line]) -> list[Line]:
        """The first line that is shown, said or said briefly names the player."""
        mine = player in self.levels
        badge, name = seats.sign(creature(player), mine), seat_name(player)
        # Translators: the tower stands in for a creature: "As Owl, I take a 5."
        call = (_("as {name}", name=name) if mine else name) + ", "
        # "I" is clear enough, unless the tower holds several seats.
        if mine and (len(self.levels) == 1 or creature(player) == TOWER):
            call = ""
        shown = called = False
        result = []
        for line in lines:
            if line.text:
                text = line.text if shown else f"{badge} {line.text}"
                line = line._replace(text=text, runs_on=shown)
                shown = True
            # A whole sentence is about something else, such as the hand.
            is_order = line.say and not line.say.endswith((".", "!"))
            if not called and line.say and is_order and (line.brief != "" or line.text):
                called = line.brief != ""
                line = line._replace(say=call + line.say, brief=line.brief and call + line.brief)
            result.append(line)
        return result


def _flips_joined(told: Sequence[Told]) -> list[Told]:
    """Equal cards that are flipped one by one, with no question between them, get one order."""
    joined: list[Told] = []
    first_flips: dict[int, int] = {}
    for event, step in told:
        if event.kind == "reveal" and step.by_person:
            first_flips.clear()
        if event.kind == "flip":
            value, count = event.numbers
            if (index := first_flips.setdefault(value, len(joined))) < len(joined):
                first = joined[index][0]
                joined[index] = first._replace(numbers=(value, first.numbers[1] + count)), step
                continue
        joined.append((event, step))
    return joined


def _cue(kind: str, level: str | None) -> Cue | None:
    if kind not in ("ghost", "park"):
        return {"pet": cues.PET, "amulet": cues.FRAGMENT}.get(kind)
    if level:
        return reaction(level, "lucky", cues.CAPTURE)
    # Translators: a ghost is caught by taking its photograph.
    return cues.CAPTURE.saying(_("Say cheese!"), _("Caught!"), _("Snap!"), _("Nice photo!"))


def _photos(run: Sequence[Told]) -> Line:
    """Said so that the table can notice a slip, or a wrong deduction."""
    said = _("it shows {cards}", cards=", ".join(card_name(event.what) for event, _step in run))
    return Line.taught(said, lesson("shows"))
