import os
import resource
import sqlite3
from contextlib import closing, contextmanager
from random import Random

import pytest

from core.record import record_of
from firmware.host.errors import Failure
from firmware.store import archive, database, health
from firmware.store.database import FILE, TooNew
from tools.autoplay import finish, random_input
from tools.player import playing


def sql(state_dir, *statements):
    with closing(sqlite3.connect(state_dir / FILE)) as db, db:
        return [db.execute(statement).fetchall() for statement in statements][-1]


def stored(state_dir):
    with archive.reading(state_dir) as db:
        return [archive.record(db, entry.id) for entry in archive.entries(db)]


@contextmanager
def full_disk():
    """The kernel refuses every write, as it does on a full card."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_the_store_is_durable(tower):
    db = tower("clock players=2").tower.store._db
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
        before = player.table.now
        player = tower()
        now = player.table.now
        assert (now.held, now.preferences) == (before.held, before.preferences)
        assert bool(now.game) == bool(before.game)
        if now.game:
            assert record_of(now.game.position) == record_of(before.game.position)
            assert (now.game.seed, now.game.options) == (before.game.seed, before.game.options)


def test_a_new_game_leaves_the_unfinished_one_stored(tower):
    tower("clock players=2").press("1")
    tower("spooky players=2")
    assert stored(tower.state_dir) == ["game clock players=2\nclock 1\n", "game spooky players=2\n"]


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


def test_a_truncated_store_keeps_the_games_that_can_be_read(tower):
    for seed in range(6):
        finish(tower("spooky players=4"), seed)
    tower.off()
    games, path = stored(tower.state_dir), tower.state_dir / FILE
    os.truncate(path, path.stat().st_size - 4096)
    assert "set aside" in tower().text
    assert stored(tower.state_dir)[:4] == games[:4]


def test_damage_anywhere_never_stops_play(tower):
    finish(tower("spooky players=2"))
    tower("clock players=2").press("1", "2")
    tower.off()
    path, random = tower.state_dir / FILE, Random(3)
    sound = path.read_bytes()
    for _ in range(60):
        start, size = random.randrange(100, len(sound)), random.choice([4, 200, 5000])
        path.write_bytes(sound[:start] + random.randbytes(size) + sound[start + size :])
        tower()
        tower("clock players=3").press("3")
        assert tower().answer["game"]["state"]["clock"] == 1
        tower.off()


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


def test_a_newer_store_is_left_untouched(tower):
    tower("clock players=2")
    tower.off()
    sql(tower.state_dir, "PRAGMA user_version = 2")
    before = {path: path.read_bytes() for path in tower.state_dir.iterdir()}
    for use in (tower, lambda: health(tower.state_dir)):
        with pytest.raises(TooNew, match="newer Towerkeeper"):
            use()
    assert {path: path.read_bytes() for path in tower.state_dir.iterdir()} == before


def test_on_a_full_disk_play_goes_on_and_all_is_saved_later(tower, caplog):
    player = tower("clock players=2")
    with full_disk():
        won = player.press(*"221" * 3)
        player.press("ok", "1", "2", "back")
        player.wait(10)
    assert won["game"]["ask"] == "over"
    assert "Not saved" in player.text
    player.wait(2)
    assert "Not saved" not in player.text
    assert [record.count("\n") for record in stored(tower.state_dir)] == [10, 2]
    assert sum("cannot save" in message for message in caplog.messages) == 1


@pytest.mark.parametrize("earlier", [False, True])
def test_a_disk_that_is_read_only_at_the_start(tower, monkeypatch, earlier):
    if earlier:
        tower("clock players=2").press("1")
        tower.off()

    def refuse(path):
        raise OSError(30, "Read-only file system")

    monkeypatch.setattr("firmware.store.saving.open_to_write", refuse)
    player = tower(None if earlier else "clock players=2")
    assert player.press("2")["hand"] == 60 + 60 * earlier
    assert "Not saved" in player.text
    monkeypatch.setattr("firmware.store.saving.open_to_write", database.open_to_write)
    player.wait(2)
    assert stored(tower.state_dir)[0].endswith("clock 1\n" * earlier + "clock 2\n")


def test_a_second_tower_is_refused_but_reading_works(tower):
    tower("clock players=2").press("1")
    with pytest.raises(Failure, match="already running"), playing(tower.state_dir):
        pass
    assert health(tower.state_dir).startswith("1 game ")
