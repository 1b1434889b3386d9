"""What the tower says in answer to an input, at the voice's level."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

from core.position import Position
from firmware.play.keeper import Arrival, Keeper
from firmware.play.options import SHOW, VOICE
from firmware.runtime import lessons, speech
from firmware.runtime.dice_entry import DiceEntry
from firmware.runtime.navigator import Navigator, Place
from firmware.runtime.speech import Speech
from firmware.ui.cue import Cue
from firmware.ui.language import _
from firmware.ui.screen import Faces, Lesson, Line


class Before(NamedTuple):
    """How things stood before an input. The answer tells only what has changed."""

    arrival: object
    game: object
    held: Faces
    faces: Faces
    place: Place


class Answer(NamedTuple):
    speech: Speech
    cues: Sequence[Cue] = ()
    # Seconds after which the players, told only the short form, are offered the long one.
    patience: float | None = None


class Memory(NamedTuple):
    # For each cue, which of its remarks came last.
    remarks: Mapping[str, int] = {}
    # The explanation in the last news, if there was one.
    explained: Lesson | None = None
    # The lessons of the last answer, each with the time by which it will have been heard.
    taught: Mapping[str, float] = {}


class Narrator:
    def __init__(
        self,
        keeper: Keeper,
        navigator: Navigator,
        dice: DiceEntry,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._keeper, self._navigator, self._dice, self._clock = keeper, navigator, dice, clock
        self._memory = Memory()

    def mark(self) -> Callable[[], None]:
        return partial(setattr, self, "_memory", self._memory)

    def before(self) -> Before:
        keeper = self._keeper
        game = keeper.now.game and keeper.game.identity
        return Before(keeper.arrival, game, keeper.held, self._dice.faces, self._navigator.place)

    def cut_short(self) -> None:
        """An input has come while the last answer was being spoken."""
        for key, heard_at in self._memory.taught.items():
            if self._clock() < heard_at:
                lessons.count_as_cut(self._keeper, key)
        self._remember(taught={})

    def repeat(self) -> Answer:
        """The news and the prompt, in full: with this any game can be played with no display."""
        keeper, shown = self._keeper, self._navigator.shown
        news = [line for line in shown.news if not self._waits(line)]
        entered = self._dice.entered(shown.screen.throw) if shown.screen.throw else ()
        said = speech.speak([*keeper.notices, *news, *self._entered(entered)])
        return Answer(said + speech.prompt(shown, brief=False))

    def answer(self, before: Before, steps: Sequence[Position[Any]]) -> Answer:
        keeper, shown, place = self._keeper, self._navigator.shown, self._navigator.place
        self._remember(explained=None, taught={})
        lines = [*keeper.notices, *self._news(before, steps), *keeper.postscript]
        cues = [line.cue for line in lines if line.cue and keeper.preference(SHOW)]
        said = self._tell(lines)
        faces = self._dice.faces
        if len(faces) > len(before.faces) and place.views == before.place.views:
            entered = self._entered(faces[len(before.faces) :])
            return Answer(said + speech.speak(entered, self._brief_dice()), cues)
        if shown.screen.thought and said:
            return Answer(said, cues)
        turned = place.views == before.place.views and place.page != before.place.page
        if turned and shown.screen.reading:
            return Answer(said + speech.rest_of_text(shown, place.page), cues)
        if place.choice_page > before.place.choice_page:
            return Answer(said + speech.speak(speech.choices(shown)), cues)
        said, patience = self._prompt(said, self._from_the_hall_of_fame(steps))
        return Answer(said or speech.prompt(shown, brief=False), cues, patience)

    @property
    def _level(self) -> str:
        return self._keeper.preference(VOICE)

    def _remember(self, **fields: Any) -> None:
        self._memory = self._memory._replace(**fields)

    def _news(self, before: Before, steps: Sequence[Position[Any]]) -> list[Line]:
        keeper, now = self._keeper, self.before()
        if not keeper.now.game:
            return []
        held = keeper.guide.tell_held(keeper) if now.held and now.held != before.held else []
        arrived = now.arrival is not before.arrival or now.game is not before.game
        if arrived and now.arrival is not Arrival.PLAYED:
            return keeper.news() + held
        return (keeper.guide.narrate(keeper, steps) if steps else []) + held

    def _from_the_hall_of_fame(self, steps: Sequence[Position[Any]]) -> list[Line]:
        """A first win, a record or the like, when these steps have ended a game."""
        if not (steps and steps[-1].over and self._keeper.arrival is Arrival.PLAYED):
            return []
        if steps[0].previous and steps[0].previous.over:
            return []
        from firmware.runtime.fame.remarks import remark

        return remark(self._keeper)

    def _waits(self, line: Line) -> bool:
        """The learning voice gives one explanation at a time."""
        learning = self._level == "learning" and lessons.is_explanation(line)
        return learning and line.lesson != self._memory.explained

    def _tell(self, news: Iterable[Line]) -> Speech:
        said: Speech = []
        for line in news:
            if self._memory.explained and self._waits(line):
                line = Line("", "", sound=line.sound, cue=line.cue)
            taught = self._memory.taught
            said = self._add(said, line, self._level == "brief")
            if self._memory.taught is not taught and lessons.is_explanation(line):
                self._remember(explained=line.lesson)
        return said

    def _prompt(self, said: Speech, after_title: Sequence[Line]) -> tuple[Speech, float | None]:
        shown, level = self._navigator.shown, self._level
        lesson = shown.screen.lesson if level == "learning" else None
        key = lessons.teach(self._keeper, lesson) if lesson else None
        brief = level == "brief" or bool(lesson and not key)
        lines = speech.prompt_lines(shown, brief)
        lines[1:1] = after_title
        if level == "learning":
            # A line with a lesson of its own is not lost with the rest of a screen that is known.
            lines[:0] = [line for line in shown.screen.lines if line.lesson and line not in lines]
        for line in lines:
            said = self._add(said, line, brief)
        self._note(key, said)
        return said, lesson.patience if lesson and brief else None

    def _add(self, said: Speech, line: Line, brief: bool) -> Speech:
        """What has been said so far, and then a line with its cue."""
        if line.cue and self._keeper.preference(SHOW):
            said = said + self._perform(line.cue)
        key = None
        if self._level == "learning" and line.lesson:
            brief = not (key := lessons.teach(self._keeper, line.lesson))
        said = said + speech.speak([line], brief)
        self._note(key, said)
        return said

    def _note(self, lesson_key: str | None, said: Speech) -> None:
        if lesson_key:
            heard_at = self._clock() + speech.seconds(said)
            self._remember(taught={**self._memory.taught, lesson_key: heard_at})

    def _entered(self, faces: Faces) -> list[Line]:
        if not faces:
            return []
        throw, shown = self._navigator.shown.screen.throw, ", ".join(map(str, faces))
        if throw and throw.next_die:
            return [Line.spoken(shown), Line.spoken(throw.next_die)]
        return [Line.spoken(_("{face}. Next die?", face=shown), shown)]

    def _brief_dice(self) -> bool:
        lesson = self._navigator.shown.screen.lesson
        if self._level == "learning" and lesson:
            return not lessons.teach(self._keeper, Lesson("next die", lesson.player, times=1))
        return self._level == "brief"

    def _perform(self, cue: Cue) -> Speech:
        words = self._remark(cue) if cue.words and self._level != "brief" else ""
        return speech.speak([Line("", words, sound=cue.sound)])

    def _remark(self, cue: Cue) -> str:
        game, last = self._keeper.now.game, self._memory.remarks
        luck = Random(f"{game.seed} {game.position.length} {cue.name}" if game else cue.name)
        fresh = [n for n in range(len(cue.words)) if n != last.get(cue.name)] or [0]
        chosen = fresh[int(luck.random() * len(fresh))]
        self._remember(remarks={**last, cue.name: chosen})
        return cue.words[chosen]
