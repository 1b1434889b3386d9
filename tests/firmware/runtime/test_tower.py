"""One input, whole."""

import pytest

from core.header import Header
from firmware.play.options import LANGUAGE, VOICE
from firmware.runtime import speech
from firmware.runtime.lessons import teach
from firmware.settings import Settings, TableSettings
from firmware.ui.screen import Choice, Lesson, Line, Screen


@pytest.mark.plants_a_bug
def test_all_that_an_input_changed_is_put_back(tower):
    player = tower("spooky players=2", language="fr")
    table, navigator = player.keeper, player.tower.navigator

    def meddle():
        table.prefer(LANGUAGE, "en")
        table.prefer(VOICE, "off")
        teach(table, Lesson("anything"))
        table.play("roll 1 2")
        navigator.open()
        raise ZeroDivisionError

    navigator.open(lambda: Screen(Line("Trap"), choices=[Choice("Go", does=meddle)]))
    player.press("ok", "Rolled 4")
    before = table.now, navigator.place, player.tower.dice.lapses_at
    answer = player.press("1")
    assert (table.now, navigator.place, player.tower.dice.lapses_at) == before
    assert "Rien n'a changé" in answer["said"]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_voice_is_given_the_language(tower, language):
    player, given = tower(language=language), []
    player.tower.parts.voice.say = lambda parts, language, interrupt: given.append(language)
    player.press("menu")
    assert given == [language]


def test_each_key_is_named_by_its_own_place_or_number(tower):
    def said(keys):
        player = tower(settings=Settings(table=TableSettings(keys=keys)))
        player.tower.navigator.open(lambda: Screen(Line("Pick"), choices=[*map(Choice, "abcdef")]))
        return player.press("ok")["said"]

    assert said("places") == (
        "Pick. Top left: a. Top middle: b. Top right: c. "
        "Middle left: d. Centre: e. Middle right: f."
    )
    assert said("numbers").startswith("Pick. Press 1: a. Press 2: b. Press 3: c.")
    assert set(speech.PLACES) == {*"123456", "ok"}


def test_a_first_game_from_the_menu_goes_by_number_and_the_menu_overrides_the_settings(tower):
    player = tower("spooky players=2")
    assert not player.keeper.by_number
    player.keeper.start(Header.read("game spooky players=2"))
    assert player.keeper.by_number
    player = tower(settings=Settings(table=TableSettings(keys="places")))
    assert not player.keeper.by_number
    player.press("menu")
    player.choose("Settings", "Keys", "By number")
    assert player.keeper.by_number


def test_the_self_tests_dice_stay_out_of_the_game(tower):
    player = tower("spooky players=2")
    player.press("6", "menu")
    player.choose("Tower", "Self-test")
    player.press("1", "1", "ok", "ok", "3", "5")
    assert "3 5" in player.text
    player.press("2", "ok", "menu")
    assert player.press("1")["moves"] == ["roll 1 6"]


def test_an_owners_name_is_spoken_and_stays_text(tower):
    player = tower("spooky players=2", settings=Settings(names={"owl": "{Léa} %s"}))
    assert "{Léa} %s" in player.answer["said"]


def test_a_die_entered_before_a_jump_is_no_part_of_the_roll_after_it(tower):
    player = tower("spooky players=2")
    player.press("ROLL 1 2", "1", "ROLL 1 2", "1", "back", "back", "4", "menu")
    player.choose("Redo")
    assert player.keeper.faces == ()


def test_each_game_has_luck_of_its_own(tower):
    table, seeds = tower().keeper, set()
    for _game in range(3):
        table.start(Header.read("game spooky players=2"))
        seeds.add(table.game.seed)
    assert len(seeds) == 3


def test_a_key_cuts_the_voice_short_and_a_thought_does_not(tower):
    player, cuts = tower("spooky players=2"), []
    player.tower.parts.voice.say = lambda parts, language, interrupt: cuts.append(interrupt)
    player.press("1")
    player.tower.conclude(Choice)
    assert cuts == [True, False]


@pytest.mark.parametrize(("line", "kept"), [("4", (4,)), ("Rolled 4", ())])
def test_half_a_roll_outlasts_a_restart_only_if_it_was_keyed_in(tower, line, kept):
    player = tower("spooky players=2")
    player.press(line)
    assert player.keeper.faces == (4,)
    assert tower().keeper.faces == kept


def test_a_part_is_never_shown_as_both_faulty_and_working(tower):
    player = tower("spooky players=2")
    for fault in ("unplugged", None):
        player.tower.parts.keys.fault = fault
        player.wait(3)
    assert "Keys: works again" in player.text and "fault" not in player.text
    player.tower.prefer(LANGUAGE, "fr")
    assert "works again" not in player.text
