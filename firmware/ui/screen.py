"""A screen is data: drawn in one place, and spoken in another."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from core.game import Move
from drivers.voice.sounds import Sound
from firmware.ui.cue import Cue

Faces = tuple[int, ...]


class Lesson(NamedTuple):
    """Something that players learn. The learning voice says it in full at first, then briefly."""

    name: str
    # Each seat learns for itself. With 0, the whole table learns together.
    player: int = 0
    times: int = 2
    # On a screen: after so many seconds of hesitation, the long form is offered once.
    patience: float | None = None


class Line(NamedTuple):
    """One thing to tell the players, or a name within it: for the eye, the ear and the brief ear.

    `Line(text)` is shown and said alike. The class methods make the other usual kinds.
    """

    # For the eye. If empty, the line is only spoken.
    text: str
    # For the ear. None speaks the text, with each icon as its word.
    say: str | None = None
    # For tables that know the game. None is the same as `say`; "" is silence.
    brief: str | None = None
    sound: Sound | None = None
    # Whether it may share a row with the line before.
    runs_on: bool = False
    # Performed before the line is said, if it is news: a screen comes up again and again.
    cue: Cue | None = None
    # With none, the learning voice says news in full, and a screen's lines as its lesson has it.
    lesson: Lesson | None = None

    @classmethod
    def spoken(cls, say: str, brief: str | None = None) -> "Line":
        """For the ear alone."""
        return cls("", say, brief)

    @classmethod
    def shown(cls, text: str) -> "Line":
        """For the eye alone."""
        return cls(text, "")

    @classmethod
    def taught(cls, say: str, lesson: Lesson) -> "Line":
        """An explanation, which is spoken until it is known."""
        return cls("", say, "", lesson=lesson)

    @classmethod
    def cued(cls, cue: Cue) -> "Line":
        """A moment of the show, with no words but the cue's own."""
        return cls("", "", cue=cue)

    @classmethod
    def of(cls, word: Callable[..., str], *names: "Line") -> "Line":
        """A sentence about names that differ for the eye and the ear.

        Line.of(lambda who: _("{who} wins!", who=who), who(2)) shows an icon, and says "Cat".
        """
        say, brief = word(*(n.words for n in names)), word(*(n.brief_words for n in names))
        return cls(word(*(n.text for n in names)), say, None if brief == say else brief)

    @property
    def words(self) -> str:
        """What the full voice says."""
        return self.text if self.say is None else self.say

    @property
    def brief_words(self) -> str:
        return self.words if self.brief is None else self.brief

    def translated(self, gettext: Callable[..., str], **values: object) -> "Line":
        """For a line in a table, whose messages are marked with `N_`."""
        text, say, brief = (form and gettext(form, **values) for form in self[:3])
        return self._replace(text=text or "", say=say, brief=brief)

    def unseen(self) -> "Line":
        return self._replace(text="", say=self.words)

    def briefly(self, brief: str) -> "Line":
        return self._replace(brief=brief)

    def only_in_full(self) -> "Line":
        """The brief voice leaves it out."""
        return self._replace(brief="")

    def teaching(self, lesson: Lesson) -> "Line":
        return self._replace(lesson=lesson)

    def performing(self, cue: Cue | None) -> "Line":
        return self._replace(cue=cue)


class Then(Enum):
    """Which screen follows a choice."""

    STAY = auto()
    BACK = auto()
    GAME = auto()


class Choice(NamedTuple):
    """What one key does: any of `move`, `does`, `then` and `opens`, in that order."""

    # None is needed where no key shows one, as for what a throw or a thought comes to.
    label: str = ""
    # Follows the key's name: "Press 3: ...". None speaks the label.
    say: str | None = None
    move: Move | None = None
    does: Callable[[], object] | None = None
    # None goes back to the game after a move, and otherwise stays.
    then: Then | None = None
    opens: "View | None" = None

    def named(self, name: Line) -> "Choice":
        return self._replace(label=name.text, say=name.say)


class Throw(NamedTuple):
    """Dice that a screen awaits, from the number keys or the reader."""

    dice: int
    done: Callable[[Faces], Choice]
    # If False only the reader gives them, and the number keys keep the screen's choices.
    by_keys: bool = True
    # Said after each die but the last, at every level of the voice, in place of "Next die?".
    next_die: str = ""


class Thought(NamedTuple):
    """Slow work, done off the loop. It counts only if its screen is still up."""

    think: Callable[[], Choice]
    # The least time for which the screen stays, so that people can follow.
    pause: float = 0


class Screen(NamedTuple):
    # With a `brief` of its own, the title is all that the brief voice says of the screen.
    title: Line
    lines: Sequence[Line] = ()
    # For keys 1 to 6; None leaves a place empty. More than six are paged, and ok turns the page.
    choices: Sequence[Choice | None] = ()
    ok: Choice | None = None
    # Says in the footer what the number keys do, instead of a grid of their labels.
    legend: Line | None = None
    throw: Throw | None = None
    # Lines that overflow turn their own pages. In a text to be read, ok turns them instead,
    # and does its own job on the last.
    reading: bool = False
    thought: Thought | None = None
    # Keeps the title large, even if the lines then take more pages.
    grand: bool = False
    # For the self-test and calibration, which take over what the tower otherwise sees to.
    back: Choice | None = None
    menu: Choice | None = None
    hand: float | None = None
    frame: bytes | None = None
    # With none, the learning voice says the screen in full every time.
    lesson: Lesson | None = None
    # Only for the eye: the score, two cells to a row, at the foot of a screen with no grid.
    board: Sequence[str] = ()
    # Whether ok is a choice like the six others, and is drawn as large as they are.
    large_ok: bool = False
    # Only its own keys lead out of it: no dice reach the game, and no burst of keys is noticed.
    modal: bool = False

    @property
    def keyed_throw(self) -> Throw | None:
        """The throw for which the number keys are die faces."""
        return self.throw if self.throw and self.throw.by_keys else None


# A view is asked for its screen again after each input.
View = Callable[[], Screen]


def any_number(choice: Choice) -> list[Choice]:
    """The same choice on all six number keys, for a screen with a legend."""
    return [choice] * 6
