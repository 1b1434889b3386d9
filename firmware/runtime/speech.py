"""A screen, for the ear."""

from collections.abc import Iterable, Iterator, Sequence

from drivers.voice.engine import PACE
from drivers.voice.sounds import Sound
from firmware.runtime.navigator import NUMBER_KEYS, Shown
from firmware.ui.language import N_, _
from firmware.ui.screen import Choice, Line
from firmware.ui.words import capital, in_words

Speech = list[str | Sound]

WORDS_A_SECOND = 2.5
# A number pad's rows lie the other way up, so its keys always go by number.
# The third row is back, menu and ok, so the second is the middle one.
PLACES = {
    "1": N_("Top left"),
    "2": N_("Top middle"),
    "3": N_("Top right"),
    "4": N_("Middle left"),
    "5": N_("Centre"),
    "6": N_("Middle right"),
    "ok": N_("OK"),
}


def speed_at(level: str, speed: int) -> int:
    """A table that asks for brief speech knows every sentence, and can have it a step quicker."""
    return min(speed + (level == "brief"), len(PACE))


def seconds(speech: Speech) -> float:
    """Roughly how long it takes to say, with a second for each sound."""
    return sum(
        len(part.split()) / WORDS_A_SECOND if isinstance(part, str) else 1 for part in speech
    )


def speak(lines: Iterable[Line], brief: bool = False) -> Speech:
    """Each line's sound, then its words as a sentence."""
    speech: Speech = []
    for line in lines:
        if line.sound:
            speech.append(line.sound)
        if sentence := _sentence(in_words(line.brief_words if brief else line.words)):
            speech.append(sentence)
    return speech


def prompt(shown: Shown, brief: bool) -> Speech:
    return speak(prompt_lines(shown, brief), brief)


def prompt_lines(shown: Shown, brief: bool) -> list[Line]:
    title = shown.screen.title
    if brief and title.brief is not None:
        return [title]
    return [title, *shown.screen.lines, *choices(shown)]


def rest_of_text(shown: Shown, page: int) -> Speech:
    """From the line with which a page begins."""
    first = shown.layout.pages[page][0].line
    return speak([*shown.lines[first:], *choices(shown)])


def choices(shown: Shown) -> Iterator[Line]:
    screen = shown.screen
    if screen.legend:
        yield screen.legend
    listed = ("ok",) if screen.legend or screen.keyed_throw else (*NUMBER_KEYS, "ok")
    for key in listed:
        if (choice := shown.keys.get(key)) and (words := said(choice)):
            yield Line.spoken(_on_key(key, words, shown.by_number))


def _on_key(key: str, words: str, by_number: bool) -> str:
    if not by_number or key == "ok":
        return _("{place}: {choice}", place=_(PLACES[key]), choice=words)
    if words == key:
        return _("Press {key}", key=key)
    return _("Press {key}: {choice}", key=key, choice=words)


def said(choice: Choice) -> str:
    return in_words(choice.label) if choice.say is None else choice.say


def as_text(speech: Sequence[str | Sound]) -> str:
    return " ".join(part for part in speech if isinstance(part, str))


def _sentence(words: str) -> str:
    words = capital(words.strip())
    return f"{words}." if words and words[-1] not in ".?!:" else words
