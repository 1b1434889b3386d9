"""Backups: taken from one tower, and brought into another."""

import gzip
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from random import Random

import pytest

from firmware.cli import main
from firmware.host.errors import BadInput, Failure
from firmware.play.options import LANGUAGE, VOLUME
from firmware.store import backup as backups
from firmware.store import rows, schema
from firmware.store.archive import health
from firmware.store.backup import backup, restore
from firmware.store.calibration import load_pulses, save_pulses
from firmware.store.database import FILE, TooNew
from firmware.store.saving import Store
from tests.commands import ROOT
from tests.stores import files, full_disk, sql, statuses, stored

WIN = [f"clock {player}" for player in "221" * 3]


@pytest.fixture
def family(tmp_path):
    """The state folder of a tower that has been played on."""
    folder = shutil.copytree(ROOT / "tests/releases/1.1.0", tmp_path / "family")
    with closing(Store(folder)) as store:
        store.load()
    return folder


@pytest.fixture
def file(family, tmp_path):
    backup(family, path := tmp_path / backups.NAME)
    return path


def altered(file, *statements):
    (plain := file.with_name("plain")).write_bytes(gzip.decompress(file.read_bytes()))
    with closing(sqlite3.connect(plain)) as db, db:
        for statement in statements:
            db.execute(statement)
    file.write_bytes(gzip.compress(plain.read_bytes()))


def order(state_dir):
    return [uid for (uid,) in sql(state_dir, "SELECT uid FROM games ORDER BY played, id")]


def test_a_fresh_card_gets_all_that_the_tower_kept(family, tmp_path, capsys):
    fresh, file = tmp_path / "fresh", tmp_path / "my backup"
    assert main(["backup", str(file), "--state-dir", str(family)]) == 0
    for told in ("restored: 5. Already in the tower: 0", "restored: 0. Already in the tower: 5"):
        assert main(["restore", str(file), "--state-dir", str(fresh)]) == 0
        assert told in capsys.readouterr().err
    columns = "id, header, seed, status, started, uid, checksum, result, asked, history"
    for table in (f"{columns} FROM games", *(f"* FROM {t}" for t in schema.TABLES)):
        if table not in ("* FROM games", "* FROM last_played", "* FROM on_table"):
            assert sql(fresh, f"SELECT {table}") == sql(family, f"SELECT {table}") != []
    assert order(fresh) == order(family)
    assert load_pulses(fresh) == (700, 1010, 1320, 1650, 1950, 2260)


def test_the_running_tower_keeps_its_game_and_knows_the_family_at_once(tower, file):
    player = tower("clock players=2")
    player.keeper.prefer(VOLUME, 5)
    player.keeper.remember({"bat spooky photo": 1, "pumpkin spooky photo": 9, "moon roll": 2})
    player.choose(*WIN)
    assert len(player.tower.store.past(player.keeper.now)) == 1
    results = []
    worker = threading.Thread(target=lambda: results.append(restore(tower.state_dir, file)))
    worker.start()
    worker.join()
    player.tower.store.take_in(player.keeper)
    assert results == [(5, 0, True)]
    assert [result.header.game for result in player.tower.store.past(player.keeper.now)] == [
        *("spooky", "midnight", "clock", "clock")
    ]
    player.press("back")
    now = tower().keeper.now
    assert (now.preferences["volume"], now.preferences["midnight level"]) == ("5", "normal")
    assert (now.learnt["bat spooky photo"], now.learnt["moon roll"]) == (2, 2)
    assert now.learnt["pumpkin spooky photo"] == 9
    assert (now.game.position.length, len(stored(tower.state_dir))) == (8, 6)


def test_a_backup_inside_the_tower_leaves_it_its_lock(tower, tmp_path):
    tower("clock players=2").press("1")
    backup(tower.state_dir, tmp_path / "b")
    # Without the tower's lock, the last to close the store removes the log that it is writing.
    look = f"import sqlite3; d = sqlite3.connect({str(tower.state_dir / FILE)!r})"
    subprocess.run([sys.executable, "-c", f"{look}; d.execute('PRAGMA user_version'); d.close()"])
    assert (tower.state_dir / f"{FILE}-wal").exists()
    restore(tmp_path / "other", tmp_path / "b")
    assert stored(tmp_path / "other") == ["game clock players=2\nclock 1\n"]


def test_games_in_the_tower_stay_as_they_are_and_later_ones_fall_into_place(tower, tmp_path):
    player = tower("clock players=2")
    player.press("1")
    backup(tower.state_dir, first := tmp_path / "first")
    player.keeper.prefer(rows.put_away(order(tower.state_dir)[0]), True)
    player.press("2")
    player = tower("clock players=3")
    player.keeper.prefer(rows.put_away(order(tower.state_dir)[1]), True)
    player.press("3")
    backup(tower.state_dir, second := tmp_path / "second")
    other = tmp_path / "other"
    assert [restore(other, each)[:2] for each in (first, second)] == [*((1, 0), (1, 1))]
    assert stored(other) == ["game clock players=2\nclock 1\n", "game clock players=3\nclock 3\n"]
    assert order(other) == order(tower.state_dir)
    away = rows.ids_put_away(dict(sql(other, "SELECT * FROM preferences")))
    assert away == {order(other)[1]}


def test_a_damaged_game_comes_back_whole_and_only_once(family, file):
    whole = stored(family)[0]
    sql(family, "DELETE FROM moves WHERE game = 1 AND number > 9")
    assert [restore(family, file).games for _twice in range(2)] == [1, 0]
    assert (statuses(family)[0], stored(family)[5]) == ("damaged", whole)


def test_an_old_store_is_migrated_and_doubles_none_of_its_own_games(family, tmp_path):
    assert restore(family, ROOT / "tests/releases/1.1.0" / FILE) == (0, 5, False)
    restore(tmp_path / "fresh", ROOT / "tests/releases/1.1.0" / FILE)
    family = tmp_path / "fresh"
    own = order(family)
    assert restore(family, ROOT / "tests/releases/1.0.0" / FILE) == (6, 0, False)
    assert order(family)[6:] == own
    assert health(family).startswith("11 games in")


def test_a_file_damaged_anywhere_is_refused_or_gives_the_same(family, file, tmp_path):
    sound, random, refused = file.read_bytes(), Random(1), 0
    for trial in range(40):
        harmed = bytearray(sound[: random.randrange(len(sound))] if trial % 2 else sound)
        harmed[random.randrange(len(harmed))] ^= 1 << random.randrange(8)
        file.write_bytes(harmed)
        try:
            restore(fresh := tmp_path / str(trial), file)
            assert stored(fresh) == stored(family)
        except BadInput:
            refused += 1
            assert not fresh.exists()
    assert refused > 35


@pytest.mark.parametrize(
    "statements",
    [
        ["UPDATE moves SET move = 'clock 2'"],
        ["UPDATE games SET played = 'soon'"],
        ["UPDATE calibration SET text = '[]'"],
        ["DROP TABLE lessons", "CREATE VIEW lessons AS SELECT 'a' AS name, 1 AS value"],
        ["PRAGMA application_id = 7"],
    ],
)
def test_a_file_that_was_edited_is_refused(file, tmp_path, statements):
    altered(file, *statements)
    with pytest.raises(BadInput, match="is damaged, or is no backup"):
        restore(tmp_path / "fresh", file)
    assert not (tmp_path / "fresh").exists()


def test_only_rows_that_make_sense_reach_the_tower(tower, file):
    nonsense = schema.pack([["dragon"], [[1, True, False, {}]], False])
    altered(
        file,
        "CREATE TRIGGER t AFTER INSERT ON games BEGIN DELETE FROM moves; END",
        f"UPDATE games SET result = '{nonsense}', seed = 'x', history = '[[', asked = 7",
        "INSERT INTO lessons VALUES ('', 1), ('owl roll', 'often')",
        "INSERT INTO preferences VALUES ('language', 'klingon')",
    )
    restore(tower.state_dir, file)
    player = tower()
    assert [each.result.creatures[0] for each in player.tower.store.finished()] == [
        *("bat", "bat", "owl")
    ]
    assert player.keeper.preference(LANGUAGE) == "en"
    assert not {"", "owl roll"} & player.keeper.now.learnt.keys()
    assert not sql(tower.state_dir, "SELECT 1 FROM sqlite_master WHERE type = 'trigger'")


def test_what_is_past_a_limit_is_refused(file, tmp_path, monkeypatch):
    fresh = tmp_path / "fresh"
    for limit, most in (("MAX_GAMES", 4), ("MAX_LINES", 20), ("MAX_BYTES", 20_000)):
        with monkeypatch.context() as patch, pytest.raises(BadInput, match=r"holds (more|over)"):
            patch.setattr(backups, limit, most)
            restore(fresh, file)
    os.truncate(file, 10**10)
    with pytest.raises(BadInput, match="over 100 MB"):
        restore(fresh, file)
    assert not fresh.exists()


def test_other_things_than_backups_get_a_message(tmp_path, capsys):
    (tmp_path / "empty").touch()
    (tmp_path / "text").write_text("game clock players=2\n")
    os.mkfifo(tmp_path / "pipe")
    for name in ("empty", "text", "pipe", "missing", "."):
        assert main(["restore", str(tmp_path / name), "--state-dir", str(tmp_path / "s")]) == 2
        assert str(tmp_path / name) in capsys.readouterr().err
    assert main(["backup", str(tmp_path / "b"), "--state-dir", str(tmp_path / "s")]) == 2


def test_a_later_versions_is_refused(file, tmp_path):
    altered(file, "PRAGMA user_version = 3")
    with pytest.raises(TooNew, match=r"Update Towerkeeper$"):
        restore(tmp_path / "fresh", file)


def test_a_backup_replaces_only_one_that_it_makes_needless(tower, family, file, tmp_path):
    backup(family, file)
    tower("clock players=2").press("1")
    (letter := tmp_path / "letter").write_text("Dear Owl")
    before = files(tmp_path), files(family)
    for state, taken in ((tower.state_dir, file), (family, letter), (family, family / FILE)):
        with pytest.raises(BadInput, match="another name"):
            backup(state, taken)
    assert (files(tmp_path), files(family)) == before


def test_a_full_disk_spoils_no_earlier_backup_and_no_store(family, file, tmp_path):
    before = files(tmp_path)
    save_pulses(family, [1500] * 6)
    with full_disk(100), pytest.raises(OSError, match="too large"):
        backup(family, file)
    assert files(tmp_path) == before
    with full_disk(45_000), pytest.raises(Failure, match="cannot save"):
        restore(tmp_path / "fresh", file)
    restore(tmp_path / "fresh", file)
    assert stored(tmp_path / "fresh") == stored(family)


def test_of_a_damaged_store_it_holds_what_can_be_read(family, tmp_path):
    sql(family, "UPDATE moves SET move = 'clock 2' WHERE game = 3")
    assert "damaged" in str(backup(family, tmp_path / "b"))
    restore(tmp_path / "fresh", tmp_path / "b")
    assert statuses(tmp_path / "fresh") == ["over", "over", "damaged", "unfinished", "unfinished"]


def test_a_store_copied_from_a_dead_card_brings_its_log(tower, tmp_path):
    tower("clock players=2").press("1", "2")
    copy = shutil.copytree(tower.state_dir, tmp_path / "copy")
    before = files(copy)
    restore(tmp_path / "fresh", copy / FILE)
    assert stored(tmp_path / "fresh") == ["game clock players=2\nclock 1\nclock 2\n"]
    assert files(copy) == before
