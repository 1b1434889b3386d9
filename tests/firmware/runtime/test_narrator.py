"""Lessons, hesitation and the show's remarks."""

import re
from itertools import pairwise

from firmware.play.keeper import Keeper
from firmware.play.options import CREATURES, SHOW, VOICE
from firmware.ui.cue import Cue
from firmware.ui.screen import Choice, Lesson, Line, Screen
from tools.autoplay import finish


def asking(player, seat=1, news=None):
    """Each press of 1 asks again."""
    title = Line("Pick", "Pick a card.", "Card?")
    key = Choice("One", does=lambda: news and player.keeper.announce(news))
    lesson = Lesson("pick", seat, patience=10)
    player.tower.navigator.open(lambda: Screen(title, choices=[key], lesson=lesson))
    player.press("ok")
    return lambda: player.press("1")["said"]


LONG = "Pick a card. Top left: One."


def test_a_lesson_is_given_twice_to_each_creature_and_remembered(tower):
    ask = asking(tower("spooky players=2"))
    assert [ask(), ask(), ask()] == [LONG, LONG, "Card?"]
    player = tower("spooky players=3")
    assert asking(player)() == "Card?"
    assert player.press("ok")["said"] == LONG
    assert asking(player, seat=2)() == LONG
    player.keeper.set_option(CREATURES, ("bat", "moon", "owl"))
    assert (asking(player, seat=3)(), asking(player, seat=1)()) == ("Card?", LONG)


def test_a_newcomer_is_taught_again_and_the_others_are_not(tower):
    player = tower("spooky players=2")
    for seat in (1, 1, 2, 2):
        asking(player, seat)()
    player.press("menu")
    player.choose("Settings", "Voice", "New player", "Cat")
    assert (asking(player, 1)(), asking(player, 2)()) == ("Card?", LONG)


def test_only_the_learning_voice_learns(tower):
    player = tower("spooky players=2")
    player.keeper.prefer(VOICE, "full")
    ask = asking(player)
    assert {ask() for _ in range(4)} == {LONG}
    assert "owl pick" not in player.keeper.now.learnt


def test_hesitation_brings_the_long_form_once(tower):
    player = tower("spooky players=2")
    ask, heard = asking(player), player.tower.parts.voice.heard
    for _ in range(3):
        ask()
    heard.clear()
    player.wait(9)
    assert not heard
    player.wait(60)
    assert " ".join(heard) == LONG


def test_remarks_vary_by_the_seed_and_none_comes_twice_running(tower):
    def remarks(seed):
        player = tower("spooky players=2", seed=seed)
        ask = asking(player, news=Line("", "", cue=Cue("boo").saying("A.", "B.", "C.")))
        return [ask()[0] for _ in range(8)]

    assert all(one != other for one, other in pairwise(remarks(1)))
    assert remarks(1) == remarks(1)
    assert len({remarks(seed)[0] for seed in range(8)}) > 1


def test_with_the_show_off_a_line_keeps_its_words_and_loses_its_cue(tower):
    player = tower("spooky players=2")
    player.keeper.prefer(SHOW, False)
    ask = asking(player, news=Line("Take it", cue=Cue("boo").saying("Boo!")))
    assert ask().startswith("Take it. Pick")


def explaining(player, *names):
    """Each press of 1 brings all these explanations."""
    lines = [Line.taught(f"This is the rule {name}.", Lesson(name, times=1)) for name in names]
    key = Choice("One", does=lambda: [*map(player.keeper.announce, lines)])
    player.tower.navigator.open(lambda: Screen(Line("Pick"), choices=[key]))
    player.press("ok")
    return lambda: re.findall(r"rule (\w)", player.press("1")["said"])


def test_explanations_come_one_at_a_time(tower):
    tell = explaining(tower("spooky players=2"), "a", "b")
    assert [tell(), tell(), tell()] == [["a"], ["b"], []]


def test_a_lesson_that_a_key_cuts_short_comes_again_three_times_at_most(tower):
    player = tower("spooky players=2")
    tell = explaining(player, "a")
    player.tower.parts.voice.speaking = True
    assert [tell() for _ in range(5)] == [["a"], ["a"], ["a"], [], []]


def test_a_lesson_is_not_cut_short_by_a_key_that_comes_during_the_prompt(tower):
    player = tower("spooky players=2")
    tell = explaining(player, "a")
    assert tell() == ["a"]
    player.tower.parts.voice.speaking = True
    player.wait(3)
    assert tell() == []


def test_a_newcomer_also_hears_what_was_told_to_the_whole_table(tower):
    player = tower("spooky players=2")
    explaining(player, "a")()
    player.choose("Menu", "Settings", "Voice", "New player", "Cat")
    assert explaining(player, "a")() == ["a"]


def test_on_a_number_pad_no_key_is_named_by_its_place(tower, monkeypatch):
    monkeypatch.setattr(Keeper, "on_pad", True)
    player = tower("spooky players=2")
    said = player.answer["said"] + " ".join(answer["said"] for answer in finish(player))
    assert re.search(r"Press (\d): take the \1", said)
    assert not re.search("top |middle |centre:| row", said, re.I)
