"""Parts that fail, bugs, floods and idleness."""

import logging

import pytest

from drivers.part import MockPart
from firmware.games.spooky.guide import GUIDE
from firmware.runtime.faults import Latecomer, on_arrival
from firmware.runtime.loop import MAX_READINGS


@pytest.fixture
def game(tower):
    return tower("spooky players=2")


@pytest.mark.parametrize("name", ["hand", "display", "reader"])
def test_a_fault_is_shown_and_logged_once_and_play_goes_on(game, name, caplog):
    caplog.set_level(logging.INFO)
    part = getattr(game.tower.parts, name)
    part.fault = "Plug it in."
    game.wait(20)
    assert f"{name.title()}: fault" in game.text
    answer = game.press("1", "2")
    assert answer["moves"] == ["roll 1 2"]
    assert answer["screen"][0].startswith("warning")
    part.fault = None
    assert not game.wait(3)["screen"][0].startswith("warning")
    assert caplog.messages == [f"{name}: Plug it in.", f"{name}: working again"]


def test_a_fault_is_spoken(game):
    game.tower.parts.display.fault = "Unplugged."
    game.wait(2)
    assert game.tower.parts.voice.heard[-1] == "The display does not answer. You can play by ear."


def test_a_missing_speaker_is_only_logged(game, caplog):
    before = game.answer["screen"]
    game.tower.parts.voice.fault = "No card."
    assert game.wait(5)["screen"] == before
    assert caplog.messages == ["voice: No card."]


def cannot_tell_a_take(_guide, _table, steps):
    return [1 / 0 for step in steps if step.move.startswith("take")]


@pytest.mark.plants_a_bug
@pytest.mark.parametrize("where", ["rules", "screen"])
def test_a_bug_changes_nothing_and_is_logged_with_the_record(tower, monkeypatch, caplog, where):
    game = tower("spooky players=2")
    before = game.press("3", "6")["game"]
    with monkeypatch.context() as patch:
        if where == "rules":
            patch.setattr("core.spooky.turn.Turn._move_hand", lambda self: 1 / 0)
        else:
            patch.setattr(type(GUIDE), "narrate", cannot_tell_a_take)
        answer = game.press("3")
    assert (answer["game"], answer["moves"]) == (before, [])
    assert "nothing changed" in game.text
    assert "game spooky players=2\nroll 3 6\n" in caplog.text
    assert tower().answer["game"] == before


@pytest.mark.plants_a_bug
def test_a_game_that_cannot_be_shown_does_not_stop_the_start(tower, monkeypatch):
    tower("spooky players=2").press("3", "6", "3")
    monkeypatch.setattr(type(GUIDE), "recap", cannot_tell_a_take)
    assert "Resume" in tower().answer["screen"]


def test_a_key_waits_behind_only_a_few_lines_of_a_flood(game):
    for _ in range(10_000):
        game.tower.parts.reader.send("ROLL 1 2")
    assert game.loop._queue.qsize() == MAX_READINGS
    assert game.press("menu")["screen"][0] == "Menu"
    assert game.press("menu", "back", "1", "ROLL 3 4")["moves"] == ["roll 3 4"]


def test_in_a_game_the_display_dims_with_the_keys_live(game):
    display = game.tower.parts.display
    game.press("1")
    game.wait(44 * 60)
    assert (display.dimmed, display.blanked) == (True, False)
    assert game.press("2")["moves"] == ["roll 1 2"]
    assert not display.dimmed


@pytest.mark.parametrize(("new", "minutes"), [("clock players=2", 45), (None, 5)])
def test_the_press_that_wakes_the_display_does_nothing_else(tower, new, minutes):
    player = tower(new)
    display, before = player.tower.parts.display, player.answer
    player.wait(minutes * 60 - 1)
    assert not display.blanked
    player.wait(1)
    assert display.blanked
    answer = player.press("1")
    assert not display.blanked
    assert (answer["screen"], answer["game"]) == (before["screen"], before["game"])


def absent():
    part = MockPart()
    part.fault = "absent"
    return part


def test_an_absent_part_is_at_fault_only_once_the_boot_is_over():
    booting = [True]
    part = Latecomer(absent(), lambda: bool(booting))
    assert part.fault is None
    booting.clear()
    assert part.fault == "absent"


def test_a_part_that_has_worked_has_no_such_excuse():
    part = Latecomer(real := MockPart(), lambda: True)
    assert part.fault is None
    real.fault = "pulled out"
    assert part.fault == "pulled out"


def test_only_a_late_arrival_is_greeted_and_only_once():
    late, greeted = absent(), []
    looks = [on_arrival(part, lambda p=part: greeted.append(p)) for part in (late, MockPart())]
    counts = []
    for late.fault in ("absent", None, "pulled out", None):
        for look in looks:
            look()
        counts.append(len(greeted))
    assert (counts, greeted) == ([0, 1, 1, 1], [late])
