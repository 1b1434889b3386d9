"""What the tower does with the reader's lines."""

import pytest


@pytest.fixture
def game(tower):
    return tower("spooky players=2")


@pytest.mark.parametrize(
    "lines",
    [
        ["ROLL 5 3"],
        ["Die value: 3", "Rolling...", "Die value: 5"],
        ["6", "3, 5"],
        ["Rolled 6", "ROLL 3 5"],
        ["Rolled 3", "5"],
    ],
)
def test_a_roll_comes_whole_or_a_die_at_a_time(game, lines):
    assert game.press(*lines)["moves"] == ["roll 3 5"]


@pytest.mark.parametrize("line", ["ROLL 3", "ROLL", "ROLL 1 2 3", "1 2 3", "ROLL 0 4", "Rolled 7"])
def test_a_bad_roll_is_refused_with_its_reason_and_changes_nothing(game, line):
    answer = game.press("2", line)
    assert answer["moves"] == []
    assert "Refused" in game.text
    assert answer["said"].startswith("I refused that roll:")
    assert game.press("4")["moves"] == ["roll 2 4"]


def test_unsure_asks_for_the_keys(game):
    assert "with the keys" in game.press("UNSURE")["said"]
    assert game.press("1", "2")["moves"] == ["roll 1 2"]


def test_the_readers_part_of_a_roll_lapses_and_a_keyed_die_does_not(game):
    game.press("Rolled 6")
    game.wait(11)
    assert game.press("1")["moves"] == []
    game.wait(11)
    assert game.press("2")["moves"] == ["roll 1 2"]


def test_an_early_roll_is_held_for_the_reroll_or_the_next_turn(game):
    assert game.press("ROLL 1 2", "ROLL 4 4", "ROLL 5 6")["moves"] == []
    assert "5 6 A reroll? Press OK" in game.text
    assert game.press("ok")["moves"] == ["reroll", "roll 5 6"]
    assert game.press("ROLL 2 2", "1")["moves"] == ["take 5", "roll 2 2"]


def test_back_drops_a_held_roll_and_nothing_else(game):
    before = game.press("ROLL 1 2")["game"]
    assert game.press("ROLL 4 4", "back")["game"] == before
    assert game.press("1")["moves"] == ["take 1"]


def test_a_held_roll_and_a_keyed_die_survive_a_restart(tower):
    tower("spooky players=2").press("1")
    tower().press("2", "ROLL 4 4")
    assert tower().press("1")["moves"] == ["take 1", "roll 4 4"]


def test_an_awaited_roll_closes_the_menu(game):
    assert game.press("menu", "2", "ROLL 1 2")["keys"]["1"]["move"] == "take 1"


def test_with_no_game_a_roll_plays_nothing(tower):
    answer = tower().press("ROLL 1 2")
    assert (answer["game"], answer["moves"]) == (None, [])
