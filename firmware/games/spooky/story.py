"""What happened, and what to do with the cardboard, merged so that a long turn stays short."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby, zip_longest

from core.game import Event
from core.position import Position
from core.spooky.state import State
from firmware.games.spooky import _, cues, ending, ngettext, orders, race, seats
from firmware.games.spooky.cards import card_name, lesson, rules_of
from firmware.games.spooky.character import reaction
from firmware.games.spooky.passages import Passage, Told
from firmware.play import ICONS, N_, Cue, Line, Table, all_of, seat, seat_name
from firmware.play.options import VOICE
from firmware.ui.icons import dice_icons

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
    "ghost": orders.ghosts,
    "pet": orders.pets,
    "clue": orders.clues,
    "park": orders.park,
    "amulet": orders.fragments,
    "token": orders.token,
    "replay": orders.replays,
}
# The others are explained with what they bring.
_TOLD_AS_SHOWN = ("grimoire", "take-low", "take-any", "flip-low", "flip-high")
_OF_A_TURN = (*_IN_ORDER, *_GAINS, "clock", "steal", "lost")


class Story:
    """Tells moves, at a table or, with none, from a record.

    A game built on Spooky Tower words its own events in `aside`, and may change what a ghost or
    a fragment means in `meaning`, `totals` and `remark`.
    """

    def __init__(self, table: Table[State] | None = None, teaching: bool = True) -> None:
        self.levels = seats.levels(table.options, table.position.state.seats) if table else {}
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
            yield Line("", said, "", lesson=lesson("total", player))
        if passage.of("amulet") and not passage.end.over:
            held = state.houses[player - 1].amulets
            said = ngettext("That makes one fragment.", "That makes {n} fragments.", held)
            yield Line("", said, "", lesson=lesson("fragments", player))

    def remark(self, passage: Passage) -> Cue | None:
        player = passage.player
        return race.remark(passage.before, passage.end, player, player in self.levels)

    def tip(self, name: str, words: str) -> list[Line]:
        """A rule, which only the learning voice tells, and only once to a table."""
        return [Line("", words, "", lesson=lesson(f"rule {name}"))] if self._teaching else []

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
            lines.append(Line("", tidy, "", lesson=lesson("chest", 0, 2)))
        remarks = race.chain(passage.end) if ends_turn else None, self.remark(passage)
        lines += [Line("", "", cue=cue) for cue in remarks if cue]
        lines += [self._flip(*told) for told in awaited]
        return self._addressed(passage.player, lines)

    def _in_order(self, passage: Passage, acted: bool) -> Iterator[Line]:
        ordered = [told for told in passage.told if told[0].kind in _IN_ORDER]
        runs = [list(run) for _kind, run in groupby(ordered, key=lambda told: told[0].kind)]
        for run, after in zip_longest(runs, runs[1:]):
            event, step = run[0]
            mine = event.player in self.levels
            match event.kind:
                case "roll" if mine:
                    said = _("I have {dice}", dice=all_of(event.numbers))
                    yield Line("", said, all_of(event.numbers), lesson=lesson("my roll", 0, 2))
                # While a roll awaits its action, the prompt tells of it.
                case "roll" if after or acted:
                    yield Line(dice_icons(event.numbers), all_of(event.numbers))
                case "reroll":
                    yield self._taught(orders.reroll(mine), event)
                case "stuck":
                    yield self._taught(orders.stuck(), event)
                case "take":
                    yield from self._takes(run)
                case "flip" | "grimoire":
                    line = self._flip(event, step)
                    # Once its photos have been asked about, it is an old order.
                    asked = any(report.by_person for _event, report in after or ())
                    yield line._replace(text="") if asked else line
                case "reveal":
                    yield _photos(run)
                    shown = (effect for e, _step in run for effect in e.what.split("+"))
                    yield from self._explained(step, *(e for e in shown if e in _TOLD_AS_SHOWN))

    def _takes(self, run: Sequence[Told]) -> Iterator[Line]:
        event, step = run[0]
        values = [taken.numbers[0] for taken, _step in run]
        yield self._taught(orders.take(values, event.player in self.levels), event)
        if event.player not in self.levels:
            yield from self.tip("take", _("Roll that number again, and you can flip the card."))
        if rules_of(step).box.bonuses.get(values[-1], "reroll") != "reroll":
            yield from self.tip("bonus", _("That card gives a bonus at once."))

    def _flip(self, event: Event, step: Position[State]) -> Line:
        mine = event.player in self.levels
        if event.kind == "grimoire":
            line = orders.grimoire(mine)._replace(cue=cues.GRIMOIRE)
        else:
            value, count = event.numbers
            more_held = step.state.houses[event.player - 1].cards[value - 1] > 0
            line = orders.flip(value, count, more_held, mine)
        return self._taught(line, event)

    def _hand(self, passage: Passage) -> Iterator[Line]:
        if not (notches := passage.of("clock")):
            return
        said = ngettext("My hand moves on.", "My hand moves {n} notches.", len(notches))
        cue = cues.BELL
        if any(notch.numbers[0] == 0 for notch in notches):
            cue = cues.MIDNIGHT.saying(_("Midnight!"), _("The clock strikes midnight!"))
        # With nothing to take, the display would not say why the turn is over.
        text = "" if passage.of(*_GAINS, "steal") else _("My hand moves on")
        brief = _("Tick tock.") if text else ""
        yield Line(text, said, brief, cue=cue, lesson=lesson("hand", 0, 2))
        yield from self._explained(passage.end, "clock")

    def _gains(self, passage: Passage) -> Iterator[Line]:
        level = self.levels.get(passage.player)
        for kind, order in _GAINS.items():
            if events := passage.of(kind):
                line = order(events, bool(level))._replace(cue=_cue(kind, level))
                # When the park takes the clues at once, there is nothing to put away.
                spent = kind == "clue" and passage.of("park")
                yield self._taught(line._replace(text="") if spent else line, events[0])
                yield from self._explained(passage.end, "reroll" if kind == "token" else kind)

    def _thefts(self, passage: Passage) -> Iterator[Line]:
        level = self.levels.get(passage.player)
        for victim, count in Counter(event.numbers[0] for event in passage.of("steal")).items():
            robbed = self.levels.get(victim)
            from_me = bool(robbed) and len(self.levels) == 1
            yield orders.theft(victim, count, bool(level), from_me)._replace(cue=cues.THEFT)
            if who := level or robbed:
                yield Line("", "", cue=reaction(who, "steals" if level else "robbed"))

    def _setbacks(self, passage: Passage) -> Iterator[Line]:
        if lost := passage.of("lost"):
            line = orders.lost([event.what for event in lost])
            if not passage.of(*_GAINS, "steal", "clock"):
                line = line._replace(text=_("No luck"), brief=_("no luck"))
            yield line._replace(lesson=lesson("lost", 0, 2))
        level = self.levels.get(passage.player)
        if level and passage.of("lost", "stuck", "reroll") and not passage.of(*race.CAPTURES):
            yield Line("", "", cue=reaction(level, "unlucky"))

    def _explained(self, step: Position[State], *effects: str) -> Iterator[Line]:
        """Each effect, when it first comes up in this kind of game."""
        for effect in dict.fromkeys(effects):
            if effect in MEANINGS:
                yield from self.tip(f"{step.rules.header.game} {effect}", self.meaning(effect))

    def _taught(self, line: Line, event: Event) -> Line:
        if event.player in self.levels:
            return line._replace(lesson=lesson(f"my {event.kind}", 0, 2))
        return line._replace(lesson=lesson(event.kind + " order", event.player))

    def _addressed(self, player: int, lines: list[Line]) -> list[Line]:
        """The first line that is shown, said or said briefly names the player."""
        mine = player in self.levels
        badge, name = seat(player) + ICONS["tower"] * mine, seat_name(player)
        # "I" is clear enough, unless the tower holds several seats.
        call = _("as {name}", name=name) if mine else name
        call = "" if mine and len(self.levels) == 1 else f"{call}, "
        shown = called = False
        result = []
        for line in lines:
            if line.text:
                text = line.text if shown else f"{badge} {line.text}"
                line = line._replace(text=text, runs_on=shown)
                shown = True
            if not called and line.say and (line.brief != "" or line.text):
                called = line.brief != ""
                line = line._replace(say=call + line.say, brief=line.brief and call + line.brief)
            result.append(line)
        return result


def _cue(kind: str, level: str | None) -> Cue | None:
    if kind not in ("ghost", "park"):
        return {"pet": cues.PET, "amulet": cues.FRAGMENT}.get(kind)
    if level:
        return reaction(level, "lucky", cues.CAPTURE)
    return cues.CAPTURE.saying(_("Say cheese!"), _("Caught!"), _("Snap!"), _("Nice photo!"))


def _photos(run: Sequence[Told]) -> Line:
    """Said against a slip, or a wrong deduction."""
    said = _("it shows {cards}", cards=", ".join(card_name(event.what) for event, _step in run))
    return Line("", said, "", lesson=lesson("shows", 0, 2))
