"""From version 1 to version 2. tests/releases has what must open whole."""

import os
import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from firmware import games
from firmware.store import database, migration
from firmware.store.archive import health
from firmware.store.database import FILE
from firmware.store.saving import Store
from tests.commands import ROOT
from tests.stores import files, full_disk, sql, statuses, stored
from tools.bench import stores

RELEASES = ["1.0.0", "1.1.0"]


def old_store(state_dir, release="1.1.0"):
    shutil.rmtree(state_dir, ignore_errors=True)
    state_dir.mkdir()
    shutil.copy(ROOT / "tests/releases" / release / FILE, state_dir)
    return (state_dir / FILE).read_bytes()


def uids(state_dir):
    return [uid for (uid,) in sql(state_dir, "SELECT uid FROM games ORDER BY id")]


def start(state_dir):
    with closing(Store(state_dir)) as store:
        return store.load()


@pytest.mark.parametrize("release", RELEASES)
def test_the_old_file_is_kept_and_reading_alone_changes_nothing(tower, release):
    old = old_store(tower.state_dir, release)
    records = stored(tower.state_dir)
    assert files(tower.state_dir) == {FILE: old}
    assert "set aside" not in tower().text
    tower.off()
    assert files(tower.state_dir).keys() == {FILE, f"{FILE}.v1"}
    assert files(tower.state_dir)[f"{FILE}.v1"] == old
    assert sql(tower.state_dir, "PRAGMA user_version") == [(2,)]
    assert not sql(tower.state_dir, "SELECT 1 FROM sqlite_master WHERE type = 'trigger'")
    assert stored(tower.state_dir) == records


def test_ids_are_the_same_each_time_even_if_the_old_release_has_played_on(tmp_path):
    old_store(state := tmp_path / "state")
    start(state)
    first = uids(state)
    shutil.copy(state / f"{FILE}.v1", state / FILE)
    sql(state, "DELETE FROM moves WHERE game = 5 AND number > 3")
    start(state)
    assert uids(state) == first
    assert (state / f"{FILE}.v1-2").exists()
    old_store(state, "1.0.0")
    start(state)
    assert len({*first, *uids(state)}) == 11


def test_a_rematch_of_the_first_releases_games_reads_the_owners_data_anew(tmp_path):
    old_store(state := tmp_path / "state", "1.0.0")
    start(state)
    assert sql(state, "SELECT asked FROM games WHERE id IN (2, 5)") == [
        ("game spooky players=2",),
        ("game arkham players=3 scenario=fog depth=guided setup=yes",),
    ]


def test_a_rematch_can_still_be_undone(tmp_path):
    old_store(state := tmp_path / "state")
    sql(state, "INSERT INTO rematch VALUES (5, 1, NULL)")
    assert start(state).earlier.position.rules.header.keys["goals"] == "3,5,5"


def test_what_a_power_cut_left_in_the_log_is_in_both_files(tmp_path):
    old_store(state := tmp_path / "state")
    with closing(sqlite3.connect(state / FILE)) as db:
        db.executescript("PRAGMA journal_mode = WAL; INSERT INTO preferences VALUES ('a', 'b')")
        cut = files(state)
    for name, content in cut.items():
        (state / name).write_bytes(content)
    assert start(state).preferences["a"] == "b"
    assert files(state).keys() == {FILE, f"{FILE}.v1"}
    (state / f"{FILE}.v1").replace(state / FILE)
    assert sql(state, "SELECT value FROM preferences WHERE name = 'a'") == [("b",)]


class PowerCut(BaseException):
    pass


def test_a_power_cut_at_each_step_loses_nothing(tmp_path, monkeypatch):
    state = tmp_path / "state"
    old = old_store(state)
    records, write_bytes = stored(state), Path.write_bytes
    for last in count():
        old_store(state)
        steps = count()

        def cutting(real, steps=steps, last=last):
            def step(*args, **how):
                if next(steps) >= last:
                    if real is write_bytes:
                        real(args[0], args[1][:5000])
                    raise PowerCut
                return real(*args, **how)

            return step

        with monkeypatch.context() as patch:
            for name in ("write_bytes", "rename", "unlink"):
                patch.setattr(Path, name, cutting(getattr(Path, name)))
            patch.setattr(os, "fsync", cutting(os.fsync))
            try:
                (store := Store(state)).load()
                finished = True
            except PowerCut:
                finished = False
            store._file.close()
        assert start(state).game.position.length == 20, last
        assert stored(state) == records, last
        assert files(state).keys() == {FILE, f"{FILE}.v1"}, last
        assert files(state)[f"{FILE}.v1"] == old, last
        if finished:
            break
    assert last > 6


def test_on_a_full_disk_play_goes_on_and_it_is_migrated_once(tower, monkeypatch):
    old, runs, copy = old_store(tower.state_dir), [], migration.copy
    monkeypatch.setattr(migration, "copy", lambda *a, **k: runs.append(1) or copy(*a, **k))
    with full_disk(20_000):
        player = tower()
        player.press("2", "6")
        player.wait(6)
        assert "Not saved" in player.text
        assert len(player.tower.store.finished()) == 3
        assert files(tower.state_dir) == {FILE: old}
    player.wait(2)
    assert "Not saved" not in player.text
    assert tower().keeper.position.move == "roll 2 6"
    assert health(tower.state_dir).startswith("5 games")
    assert runs == [1]


def test_with_too_little_room_nothing_is_written(tmp_path, monkeypatch):
    old = old_store(state := tmp_path / "state")
    monkeypatch.setattr(database, "_room", lambda path: 8192)
    assert start(state).game.position.length == 20
    assert files(state) == {FILE: old}


def test_it_gives_a_sign_of_life_for_each_game(tmp_path):
    told = []
    with closing(Store(stores.fill_as_1_0_0(tmp_path, 12))) as store:
        store.load(progress=lambda *figures: told.append(figures))
        assert len(store.finished()) == 12
    assert told[0] == (0, 0)
    assert told[-12:] == [(done, 12) for done in range(12)]


@pytest.mark.parametrize(("mended", "status"), [(False, "unfinished"), (True, "damaged")])
def test_a_game_once_marked_only_for_being_unknown_comes_back(tmp_path, mended, status):
    old_store(state := tmp_path / "state")
    sql(state, "UPDATE games SET status = 'damaged' WHERE id = 5")
    if mended:
        (state / f"{FILE}.damaged-1").touch()
    assert statuses(state)[4] == status


def test_old_games_that_are_unknown_stay_as_they_are_and_changed_ones_are_damaged(tmp_path):
    old_store(state := tmp_path / "state")
    sql(
        state,
        "UPDATE games SET header = 'game chess players=2' WHERE id = 1",
        "UPDATE results SET seal = NULL WHERE game IN (1, 2)",
        "UPDATE moves SET move = 'take 99' WHERE game = 2 AND number = 4",
        "UPDATE moves SET move = 'clock 2' WHERE game = 3 AND move = 'clock 1'",
    )
    assert statuses(state) == ["over", "damaged", "damaged", "unfinished", "unfinished"]


def test_a_win_that_was_unknown_at_the_migration_counts_once_it_is_known(tmp_path, monkeypatch):
    old_store(state := tmp_path / "state")
    monkeypatch.setattr(games, "GAMES", {n: g for n, g in games.GAMES.items() if n != "clock"})
    games.guide_for.cache_clear()
    start(state)
    monkeypatch.undo()
    with closing(Store(state)) as store:
        assert store.finished()[-1].result.outcomes == {"owl": False, "cat": True}


def test_the_game_on_the_table_counts_as_the_last_played(tmp_path):
    old_store(state := tmp_path / "state")
    sql(state, "UPDATE desk SET game = 4")
    with closing(Store(state)) as store:
        assert [game.id for game in store.last_played("unfinished")] == [4, 5]
