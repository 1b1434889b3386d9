from contextlib import closing
from random import Random

import pytest

from core.record import record_of
from firmware.host.errors import Failure
from firmware.play.moment import Moment
from firmware.play.options import LANGUAGE, VOLUME
from firmware.store import database, schema
from firmware.store.archive import health
from firmware.store.database import FILE, TooNew
from firmware.testing.player import playing
from tests.stores import sql, statuses, stored
from tools.autoplay import random_input

WIN = [f"clock {player}" for player in "221" * 3]


def test_the_store_is_durable(tower):
    db = tower("clock players=2").tower.store._file._db
    assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    assert db.execute("PRAGMA synchronous").fetchone() == (2,)


def test_an_input_is_stored_before_it_is_shown(tower):
    player = tower("clock players=2")
    seen = []
    player.tower.parts.display.show = lambda frame: seen.extend(stored(tower.state_dir))
    player.press("1")
    assert seen == ["game clock players=2\nclock 1\n"]


def test_whatever_is_pressed_a_restart_finds_the_same_game(tower):
    random, player = Random(2), tower()
    for _ in range(40):
        player.press(*(random_input(random) for _ in range(40)))
        before = player.keeper.now
        player = tower()
        now = player.keeper.now
        assert (now.held, now.preferences) == (before.held, before.preferences)
        assert now.learnt.keys() >= before.learnt.keys()
        for name in ("game", "earlier", "later"):
            assert contents(getattr(now, name)) == contents(getattr(before, name))


def contents(game):
    return game and (record_of(game.position), game.seed, game.options, game.history, game.asked)


def test_a_new_game_leaves_the_unfinished_one_stored(tower):
    tower("clock players=2").press("1")
    tower("spooky players=2")
    assert stored(tower.state_dir) == ["game clock players=2\nclock 1\n", "game spooky players=2\n"]


def test_a_newer_store_is_left_untouched(tower):
    tower("clock players=2")
    tower.off()
    sql(tower.state_dir, f"PRAGMA user_version = {schema.VERSION + 1}")
    before = {path: path.read_bytes() for path in tower.state_dir.iterdir()}
    for use in (tower, lambda: health(tower.state_dir)):
        with pytest.raises(TooNew, match="newer Towerkeeper"):
            use()
    assert {path: path.read_bytes() for path in tower.state_dir.iterdir()} == before


def test_a_second_tower_is_refused_but_reading_works(tower):
    tower("clock players=2").press("1")
    with pytest.raises(Failure, match="already running"), playing(tower.state_dir):
        pass
    assert health(tower.state_dir).startswith("1 game ")


def test_undoing_a_win_makes_the_game_unfinished_again(tower):
    player = tower("clock players=2")
    player.choose(*WIN)
    assert statuses(tower.state_dir) == ["over"]
    player.press("back")
    assert statuses(tower.state_dir) == ["unfinished"]


def test_redo_works_after_a_restart(tower):
    tower("clock players=2").press("1", "2", "1", "back", "back")
    for record in ("clock 1\nclock 2\n", "clock 1\nclock 2\nclock 1\n"):
        player = tower()
        player.press("menu")
        player.choose("Redo")
        assert stored(tower.state_dir) == [f"game clock players=2\n{record}"]


def test_a_rematch_is_undone_and_redone_across_restarts(tower):
    player = tower("clock players=2")
    player.choose(*WIN)
    player.keeper.rematch()
    player.tower.store.save(player.keeper.now)
    assert tower().press("back")["game"]["ask"] == "over"
    player = tower()
    player.press("menu")
    player.choose("Redo")
    assert (player.keeper.position.length, player.keeper.asked.keys["players"]) == (0, "2")
    assert statuses(tower.state_dir) == ["over", "unfinished"]


def test_lessons_and_preferences_are_kept_apart_and_can_be_taken_back(tower):
    player = tower()
    table, store = player.keeper, player.tower.store
    table.prefer(VOLUME, 5)
    table.remember({"owl roll": 2})
    before = table.now
    table.prefer(LANGUAGE, "fr")
    table.remember({"owl roll": 3, "cat roll": 1})
    store.save(table.now)
    store.save(before)
    tower.off()
    assert sql(tower.state_dir, "SELECT * FROM preferences") == [("volume", "5")]
    assert tower().keeper.now.learnt["owl roll"] == 2
    assert "cat roll" not in tower().keeper.now.learnt


def test_an_older_value_of_a_resumed_game_is_stored_whole(tower):
    player = tower("clock players=2")
    player.press("1", "1")
    before, store = player.keeper.now, player.tower.store
    player.keeper.put(store.game(1))
    player.press("menu", "menu", "back", "2", "2")
    store.save(before)
    assert stored(tower.state_dir) == ["game clock players=2\nclock 1\nclock 1\n"]


def test_a_new_store_is_synced_before_it_takes_its_name_and_the_folder_after(tmp_path, monkeypatch):
    path, synced = tmp_path / FILE, []
    path.write_bytes(b"old")
    monkeypatch.setattr(database, "sync", lambda each: synced.append((each, path.read_bytes()[:3])))
    with closing(schema.new_store()) as new:
        database.replace(path, new)
    assert synced == [(tmp_path / f"{FILE}.mended", b"old"), (tmp_path, b"old"), (tmp_path, b"SQL")]


def test_a_game_put_back_off_the_table_does_not_undo_its_later_moves(tower):
    player = tower("clock players=2")
    player.press("1")
    store, first = player.tower.store, player.keeper.game
    player.press("2")
    store.save(Moment(others=(first,)))
    assert stored(tower.state_dir) == ["game clock players=2\nclock 1\n"]
    again = store.game(1)
    store.save(Moment(again._replace(position=again.position.play("clock 1")), others=(first,)))
    store.save(Moment(others=(first,)))
    assert stored(tower.state_dir) == ["game clock players=2\nclock 1\nclock 1\n"]
