"""What the tower says in answer to an input, at the voice's level."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

from core.position import Position
from firmware.play.keeper import Arrival, Keeper
from firmware.play.options import SHOW, VOICE
from firmware.runtime import speech
from firmware.runtime.dice_entry import DiceEntry
from firmware.runtime.lessons import teach
from firmware.runtime.navigator import Navigator, Place
from firmware.runtime.speech import Speech
from firmware.ui.cue import Cue
from firmware.ui.language import _
from firmware.ui.screen import Faces, Line


class Before(NamedTuple):
    """What an answer is told against."""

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


class Narrator:
    def __init__(self, table: Keeper, navigator: Navigator, dice: DiceEntry) -> None:
        self._table, self._navigator, self._dice = table, navigator, dice
        # For each cue, which of its remarks came last.
        self._remarks: Mapping[str, int] = {}

    def mark(self) -> Callable[[], None]:
        return partial(setattr, self, "_remarks", self._remarks)

    def before(self) -> Before:
        table = self._table
        game = table.now.game and table.game.identity
        return Before(table.arrival, game, table.held, self._dice.faces, self._navigator.place)

    def repeat(self) -> Answer:
        """Everything, in full: with this any game can be played with no display."""
        shown = self._navigator.shown
        entered = self._dice.entered(shown.screen.throw) if shown.screen.throw else ()
        recap = [*self._table.notices, *shown.news, *_entered(entered)]
        return Answer(speech.speak(recap) + speech.prompt(shown, brief=False))

    def answer(self, before: Before, steps: Sequence[Position[Any]]) -> Answer:
        table, shown, place = self._table, self._navigator.shown, self._navigator.place
        lines = [*table.notices, *self._news(before, steps), *table.postscript]
        cues = [line.cue for line in lines if line.cue and table.preference(SHOW)]
        said = self._say(lines)
        faces = self._dice.faces
        if len(faces) > len(before.faces) and place.views == before.place.views:
            entered = speech.speak(_entered(faces[len(before.faces) :]), self._brief_dice())
            return Answer(said + entered, cues)
        if shown.screen.thought and said:
            return Answer(said, cues)
        turned = place.views == before.place.views and place.page != before.place.page
        if turned and shown.screen.reading:
            return Answer(said + speech.rest_of_text(shown, place.page), cues)
        if place.choice_page > before.place.choice_page:
            return Answer(said + speech.speak(speech.choices(shown)), cues)
        prompt, patience = self._prompt()
        return Answer(said + prompt or speech.prompt(shown, brief=False), cues, patience)

    @property
    def _level(self) -> str:
        return self._table.preference(VOICE)

    def _news(self, before: Before, steps: Sequence[Position[Any]]) -> list[Line]:
        table, now = self._table, self.before()
        if not table.now.game:
            return []
        held = table.guide.tell_held(table) if now.held and now.held != before.held else []
        arrived = now.arrival is not before.arrival or now.game is not before.game
        if arrived and now.arrival is not Arrival.PLAYED:
            return table.news() + held
        return (table.guide.narrate(table, steps) if steps else []) + held

    def _prompt(self) -> tuple[Speech, float | None]:
        shown, level = self._navigator.shown, self._level
        lesson = shown.screen.lesson if level == "learning" else None
        brief = level == "brief" or bool(lesson and not teach(self._table, lesson))
        lines = speech.prompt_lines(shown, brief)
        if level == "learning":
            # A line with a lesson of its own is not lost with the rest of a screen that is known.
            lines = [
                line for line in shown.screen.lines if line.lesson and line not in lines
            ] + lines
        return self._say(lines, brief), lesson.patience if lesson and brief else None

    def _brief_dice(self) -> bool:
        lesson = self._navigator.shown.screen.lesson
        if self._level == "learning" and lesson:
            return not teach(self._table, lesson._replace(name="next die", times=1))
        return self._level == "brief"

    def _say(self, lines: Iterable[Line], brief: bool = False) -> Speech:
        said: Speech = []
        level = self._level
        for line in lines:
            if line.cue and self._table.preference(SHOW):
                said += self._perform(line.cue)
            if level == "learning" and line.lesson:
                said += speech.speak([line], not teach(self._table, line.lesson))
            else:
                said += speech.speak([line], brief or level == "brief")
        return said

    def _perform(self, cue: Cue) -> Speech:
        words = self._remark(cue) if cue.words and self._level != "brief" else ""
        return speech.speak([Line("", words, sound=cue.sound)])

    def _remark(self, cue: Cue) -> str:
        game = self._table.now.game
        luck = Random(f"{game.seed} {game.position.length} {cue.name}" if game else cue.name)
        fresh = [n for n in range(len(cue.words)) if n != self._remarks.get(cue.name)] or [0]
        chosen = fresh[int(luck.random() * len(fresh))]
        self._remarks = {**self._remarks, cue.name: chosen}
        return cue.words[chosen]


def _entered(faces: Faces) -> list[Line]:
    if not faces:
        return []
    shown = ", ".join(map(str, faces))
    return [Line("", _("{face}. Next die?", face=shown), shown)]
