"""One rule for all damage. TOWERKEEPER_DAMAGES=1000 tries that many of each kind."""

import os
import re
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from firmware.cli import main
from firmware.host.errors import Failure
from firmware.store import database, file
from firmware.store.archive import health
from firmware.store.database import FILE
from firmware.testing.player import playing
from tests.commands import ROOT
from tests.stores import files, sql, statuses, stored, uncommented
from tools.autoplay import finish

TRIALS = int(os.environ.get("TOWERKEEPER_DAMAGES", "12"))


@pytest.fixture(scope="module")
def stores(tmp_path_factory):
    """The files of eight games, after switching off and after a power cut; and those of old."""
    folder = tmp_path_factory.mktemp("sound")
    for seed in range(7):
        with playing(folder, "spooky players=3") as player:
            finish(player, seed)
    with playing(folder, "clock players=2") as player:
        player.press(*"1212", "back")
        cut = files(folder)
    old = {v: {FILE: (ROOT / "tests/releases" / v / FILE).read_bytes()} for v in ("1.0.0", "1.1.0")}
    return {"off": files(folder), "cut": cut, **old}


def lay_out(state_dir, contents):
    shutil.rmtree(state_dir, ignore_errors=True)
    state_dir.mkdir()
    for name, content in contents.items():
        (state_dir / name).write_bytes(content)


def cut_short(content, random):
    return content[: -random.choice([1, 2048, 4096, random.randrange(1, len(content))])]


def flipped(content, random):
    """Most of a page is often empty, so the bits are those of its first and its last bytes."""
    changed = bytearray(content)
    for _bit in range(random.choice([1, 1, 3, 20])):
        page = random.randrange(len(content) // 4096) * 4096
        byte = page + random.choice([random.randrange(24), 4095 - random.randrange(60)])
        changed[random.choice([byte, random.randrange(64, len(content))])] ^= 1 << random.randrange(
            8
        )
    return bytes(changed)


def overwritten(content, random):
    start, size = random.randrange(64, len(content)), random.choice([4, 200, 5000])
    noise = random.choice([random.randbytes(size), bytes(size)])
    return (content[:start] + noise + content[start + size :])[: len(content)]


def export_all(state_dir, capsys):
    """The status, the records, and the games named as damaged."""
    shutil.rmtree(out := state_dir.with_name("out"), ignore_errors=True)
    status = main(["export", "--state-dir", str(state_dir), "--all", str(out)])
    records = {int(path.stem[5:]): uncommented(path.read_text()) for path in out.iterdir()}
    return status, records, set(map(int, re.findall(r"Game (\d+) is", capsys.readouterr().err)))


def is_sound(state_dir):
    try:
        return bool(health(state_dir))
    except Failure:
        return False


@pytest.mark.parametrize("harm", [cut_short, flipped, overwritten])
@pytest.mark.parametrize("kind", ["off", "cut", "1.0.0", "1.1.0"])
def test_whatever_the_damage_one_start_mends_it(tower, stores, capsys, kind, harm):
    state_dir = tower.state_dir
    lay_out(state_dir, stores[kind])
    _status, originals, _named = export_all(state_dir, capsys)
    for seed in range(TRIALS):
        harmed = harm(stores[kind][FILE], Random(seed))
        lay_out(state_dir, stores[kind] | {FILE: harmed})

        status, records, named = export_all(state_dir, capsys)
        assert main(["games", "--state-dir", str(state_dir)]) == status, seed
        assert main(["fame", "--state-dir", str(state_dir)]) <= status, seed
        assert not (status and is_sound(state_dir)), seed
        assert (state_dir / FILE).read_bytes() == harmed
        whole = {game for game in records if records[game] == originals.get(game)}
        # Release 1.0.0 kept no checksums, and those of 1.1.0 are lost with its first page.
        if kind != "1.0.0" and (kind != "1.1.0" or harmed[:4096] == stores[kind][FILE][:4096]):
            assert records.keys() <= whole | named, seed
        assert status or records.keys() == originals.keys(), seed

        tower()
        tower.off()
        assert is_sound(state_dir), seed
        assert sql(state_dir, "PRAGMA integrity_check") == [("ok",)], seed
        assert (aside := state_dir / f"{FILE}.damaged-1").exists() == bool(status), seed
        assert kind == "cut" or not status or aside.read_bytes() == harmed, seed
        status, records, _named = export_all(state_dir, capsys)
        assert status == 0, seed
        assert all(records[game] == originals[game] for game in whole), seed

        tower("clock players=3").choose("clock 3")
        assert tower().keeper.position.move == "clock 3", seed
        tower.off()


def test_a_store_cut_short_gives_all_that_the_cut_has_spared(tower, stores, capsys):
    lay_out(tower.state_dir, stores["off"])
    _status, originals, _named = export_all(tower.state_dir, capsys)
    os.truncate(tower.state_dir / FILE, len(stores["off"][FILE]) - 2048)
    status, records, named = export_all(tower.state_dir, capsys)
    assert status == 1
    # The last page holds the last 200 moves or so.
    assert named
    assert min(named) > 4
    assert all(records[game] == originals[game] for game in originals.keys() - named)
    assert all(originals[game].startswith(records[game].partition("#")[0]) for game in named)


@pytest.mark.parametrize("word", [b"SQLite format", b"Towr", b"CREATE TABLE moves", b"seed INT"])
@pytest.mark.parametrize("kind", ["off", "cut", "1.0.0", "1.1.0"])
def test_damage_to_the_first_page_loses_no_game(tower, stores, kind, word):
    lay_out(tower.state_dir, stores[kind])
    before = stored(tower.state_dir)
    harmed = stores[kind][FILE].replace(word, b"x" + word[1:], 1)
    lay_out(tower.state_dir, stores[kind] | {FILE: harmed})
    assert tower().keeper.now.game
    assert stored(tower.state_dir) == before


def test_a_changed_move_that_still_replays_is_noticed(tower):
    tower("clock players=2").press("1")
    tower("clock players=3")
    tower.off()
    sql(tower.state_dir, "UPDATE moves SET move = 'clock 2'")
    with pytest.raises(Failure, match="game 1 have changed"):
        health(tower.state_dir)
    tower()
    assert statuses(tower.state_dir) == ["damaged", "unfinished"]


def test_a_table_under_another_id_does_not_hide_later_games(tower):
    tower("clock players=2").press("1")
    tower.off()
    sql(tower.state_dir, "UPDATE on_table SET id = 0")
    assert tower().keeper.position.move == "clock 1"
    tower("clock players=3").press("3")
    assert tower().keeper.position.move == "clock 3"


def test_a_flipped_bit_in_the_files_header_loses_nothing(tower):
    tower("clock players=2").press("1")
    tower.off()
    sound, random = files(tower.state_dir)[FILE], Random(1)
    # Bytes 62 and 63 would make it a later release's, and those from 100 on are the schema's.
    for byte in {*range(16, 100)} - {62, 63}:
        harmed = bytearray(sound)
        harmed[byte] ^= 1 << random.randrange(8)
        lay_out(tower.state_dir, {FILE: harmed})
        player = tower()
        player.press("2")
        assert not player.tower.store.fault, byte
        tower.off()
        assert stored(tower.state_dir) == ["game clock players=2\nclock 1\nclock 2\n"], byte
        assert is_sound(tower.state_dir), byte


def test_after_damage_in_mid_play_the_game_is_written_again(tower):
    player = tower("clock players=2")
    player.press("1", "1")
    with closing(sqlite3.connect(tower.state_dir / FILE)) as db:
        db.execute("DROP TABLE moves")
    player.press("2")
    assert "set aside" in player.text
    assert stored(tower.state_dir) == ["game clock players=2\nclock 1\nclock 1\nclock 2\n"]
    assert statuses(tower.state_dir) == ["unfinished"]
    assert tower().keeper.position.length == 3


def test_a_large_store_is_verified_while_play_goes_on(tower, stores, monkeypatch):
    lay_out(tower.state_dir, stores["off"])
    sql(tower.state_dir, "UPDATE moves SET move = 'pet' WHERE game = 2 AND number = 1")
    monkeypatch.setattr(file, "SMALL", 0)
    player = tower()
    assert "set aside" not in player.text
    player.wait(2)
    player.tower.store._file._audit.join(30)
    player.wait(2)
    assert "set aside" in player.text
    assert is_sound(tower.state_dir)


def test_a_power_cut_while_mending_loses_nothing(tower, stores, monkeypatch):
    lay_out(tower.state_dir, stores["off"])
    before, path = stored(tower.state_dir), tower.state_dir / FILE
    monkeypatch.setattr(
        "pathlib.Path.rename", lambda old, new: 1 / (new != path) and old.replace(new)
    )
    with pytest.raises(ZeroDivisionError), closing(database.in_memory(path.read_bytes())) as new:
        database.replace(path, new)
    monkeypatch.undo()
    assert not path.exists()
    tower()
    assert stored(tower.state_dir) == before


@pytest.mark.parametrize("content", [b"", b"not a database", Random(1).randbytes(20_000)], ids=len)
def test_garbage_is_set_aside_and_the_tower_says_so(tower, content):
    tower.state_dir.mkdir()
    for number in (1, 2):
        tower.off()
        (tower.state_dir / FILE).write_bytes(content)
        with pytest.raises(Failure, match="damaged"):
            health(tower.state_dir)
        assert "set aside" in tower().answer["said"]
        assert (tower.state_dir / f"{FILE}.damaged-{number}").read_bytes() == content
    assert "set aside" not in tower().answer["said"]


@pytest.mark.parametrize(
    ("damage", "notch"),
    [
        ("UPDATE moves SET move = 'clock 9' WHERE number = 3", 2),
        ("DELETE FROM moves WHERE number = 2", 1),
        ("UPDATE games SET header = 'game chess'", None),
    ],
)
def test_a_game_that_will_not_replay_is_set_aside_and_its_start_is_kept(tower, damage, notch):
    tower("clock players=2").press(*"1212")
    tower.off()
    sql(tower.state_dir, damage)
    before = stored(tower.state_dir)
    player = tower()
    assert "set aside" in player.text
    assert (player.answer["game"] and player.answer["game"]["state"]["clock"]) == notch
    assert stored(tower.state_dir)[:1] == before
    assert "set aside" not in tower().text


def test_a_game_cut_short_in_a_large_store_is_noticed_before_the_audit(tower, monkeypatch):
    tower("clock players=2").press("1", "2")
    tower.off()
    sql(tower.state_dir, "DELETE FROM moves WHERE number = 2")
    monkeypatch.setattr(file, "SMALL", 0)
    assert "what is left of it" in tower().text
    assert statuses(tower.state_dir) == ["damaged", "unfinished"]


def test_a_move_that_has_only_lost_its_type_is_whole(tower):
    tower("clock players=2").press("1")
    tower.off()
    sql(tower.state_dir, "UPDATE moves SET move = CAST(move AS BLOB)")
    assert tower().keeper.position.move == "clock 1"
    assert stored(tower.state_dir) == ["game clock players=2\nclock 1\n"]
