"""Undo, redo and the way back from a rematch, in every game."""

from random import Random

import pytest

from core.record import record_of
from firmware.games import GAMES
from firmware.play.history import History
from firmware.settings import Settings
from tests.core.test_every_game import HEADERS
from tools.autoplay import decision, finish


def record(player):
    return record_of(player.table.position)


def play(player, decisions, seed=0):
    random = Random(seed)
    for _ in range(decisions):
        if not player.table.position.over:
            for line in decision(player, random):
                player.press(line)
    return record(player)


def redo(player, label="Redo"):
    keys = player.press("menu")["keys"]
    return player.press(next(key for key in keys if keys[key]["label"] == label))


def offers_redo(player):
    labels = [key["label"] for key in player.press("menu")["keys"].values()]
    player.press("menu")
    return "Redo" in labels


@pytest.mark.parametrize("game", GAMES)
def test_all_that_is_undone_can_be_redone_after_a_restart(tower, game):
    player = tower(f"{game} {HEADERS[game][0]}")
    play(player, 12)
    assert not offers_redo(player)
    records = []
    while len(records) < 10 and "back" in player.answer["keys"]:
        before = record(player)
        player.press("back")
        records += [before] * (record(player) != before)
    player = tower()
    assert len(records) > 2
    for expected in reversed(records):
        assert redo(player)["moves"]
        assert record(player) == expected
    assert not offers_redo(player)


def test_one_key_restores_it_all(tower):
    player = tower("spooky players=3")
    played = play(player, 14)
    player.press(*["back"] * 10)
    redo(player, "Restore all")
    assert record(player) == played


@pytest.mark.parametrize("undos", [1, 5])
def test_a_stray_move_does_not_lose_the_undone_line(tower, undos):
    player = tower("spooky players=3")
    player.press("ROLL 1 2", "1", "ROLL 2 3", "1", "ROLL 1 4", "1", "ROLL 5 6")
    played = record(player)
    player.press(*["back"] * undos, "ROLL 3 3")
    assert not offers_redo(player)
    player = tower()
    player.press("back")
    for _ in range(undos):
        redo(player)
    assert record(player) == played


def test_old_instructions_do_not_come_back_as_news(tower):
    player = tower("spooky players=3")
    player.press("ROLL 2 6", "3", "ROLL 3 6", "back")
    assert "8" not in player.text
    assert "8" not in tower().text


def test_a_mend_is_undone_and_redone_like_a_move(tower):
    player = tower("spooky players=2")
    player.press("ROLL 1 2", "1", "ROLL 2 3")
    slipped = record(player)
    start = player.table.position.since(0)[0]
    player.table.leap(start.play("take 2").play("roll 2 3"))
    player.press("menu", "menu", "1")
    mended = record(player)
    player = tower()
    player.press("back", "back")
    assert record(player) == slipped
    player.press("back")
    for _ in range(3):
        redo(player)
    assert record(player) == mended
    player.press("back", "back")
    assert record(player) == slipped


def test_back_leads_from_a_rematch_to_the_finished_game_and_redo_returns(tower):
    player = tower("spooky players=2")
    finish(player)
    won = record(player)
    player.press("ok", "ROLL 1 2")
    rematch = record(player)
    player.press("back", "back")
    assert record(player) == won
    assert not player.tower.navigator.shown.news
    assert player.press("back")["game"]["ask"] != "over"
    for _ in range(3):
        redo(player)
    assert record(player) == rematch


def test_a_rematch_takes_the_box_file_as_it_is_now(tower, tmp_path):
    (box := tmp_path / "box.toml").write_text("park = [1, 1, 1, 1, 1]\n")
    player = tower("spooky players=2", settings=Settings(data={"spooky": box}))
    finish(player)
    assert "park=1,1,1,1,1" in record(player)
    box.write_text("park = [1,\n")
    assert player.press("ok")["game"]["ask"] == "over"
    assert "box.toml" in player.text and "box.toml" in player.answer["said"]
    box.write_text('dial = ["pet", "pet", "pet", "pet", "pet", "amulet"]\n')
    player.press("ok")
    assert "dial=" in record(player) and "park=" not in record(player)


@pytest.mark.parametrize("text", ["{", "[1]", "[[[1, 2]], [], 0]", "[[], [], 1e999]", "null"])
def test_a_damaged_history_is_an_empty_one(text):
    assert History.read(text) == History()
