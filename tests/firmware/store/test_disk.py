"""Disks that are full, read-only or forgetful, and files that vanish."""

import errno
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from firmware.cli import main
from firmware.host import disk
from firmware.play.options import LANGUAGE
from firmware.store.archive import health
from firmware.store.database import FILE
from tests.stores import files, full_disk, stored
from tools.autoplay import finish


@contextmanager
def refusing(code, modes):
    """Python's own opening of files. It is how the store learns of a disk that is read-only."""
    real = Path.open

    def guarded(path, mode="r", *rest, **how):
        if mode in modes and path.parent.name == "state":
            raise OSError(code, "refused")
        return real(path, mode, *rest, **how)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", guarded)
        yield


def read_only():
    return refusing(errno.EROFS, ("r+b", "wb"))


def french_game(tower, ending="off"):
    player = tower("clock players=2")
    player.keeper.prefer(LANGUAGE, "fr")
    player.press("1")
    left = files(tower.state_dir)
    tower.off()
    for name, content in left.items() if ending != "off" else ():
        if ending == "cut" or not name.endswith("-shm"):
            (tower.state_dir / name).write_bytes(content)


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


@pytest.mark.parametrize("ending", ["off", "cut", "cut, no index"])
@pytest.mark.parametrize("trouble", [full_disk, read_only])
def test_a_start_on_such_a_disk_resumes_and_saves_once_it_can(tower, ending, trouble):
    french_game(tower, ending)
    with trouble():
        for _start in range(2):
            player = tower()
            assert player.keeper.position.length == 1
            assert player.keeper.preference(LANGUAGE) == "fr"
            assert player.tower.faults.warnings()[0] in player.tower.navigator.shown.lines
            assert stored(tower.state_dir) == ["game clock players=2\nclock 1\n"]
        player.press("2")
        player.wait(4)
        assert player.tower.faults.warnings()
    player.wait(2)
    assert not player.tower.faults.warnings()
    assert stored(tower.state_dir) == ["game clock players=2\nclock 1\nclock 2\n"]


@pytest.mark.parametrize("trouble", [full_disk, read_only])
def test_a_first_start_on_such_a_disk(tower, trouble):
    with trouble():
        player = tower("clock players=2")
        player.press("2")
        assert "Not saved" in player.text
    player.wait(2)
    assert stored(tower.state_dir) == ["game clock players=2\nclock 2\n"]


def test_a_damaged_store_on_a_full_disk_still_resumes(tower):
    french_game(tower)
    path = tower.state_dir / FILE
    path.write_bytes(b"x" + path.read_bytes()[1:])
    with full_disk():
        player = tower()
        player.press("2")
    player.wait(2)
    assert stored(tower.state_dir) == ["game clock players=2\nclock 1\nclock 2\n"]
    assert health(tower.state_dir)


def test_reading_a_log_with_no_index_changes_no_file(tower):
    french_game(tower, "cut, no index")
    before = files(tower.state_dir)
    assert stored(tower.state_dir) == ["game clock players=2\nclock 1\n"]
    assert files(tower.state_dir) == before


def test_a_store_that_cannot_be_read_is_not_taken_for_an_empty_one(tower):
    french_game(tower)
    with refusing(errno.EACCES, ("rb", "r+b")):
        player = tower()
        assert "I cannot read the saved games" in player.text
        assert "cannot read the saved" not in player.press("menu")["said"]
    player.press("menu")
    assert "Resume" in player.wait(2)["screen"]
    player = tower()
    assert (player.keeper.position.length, player.keeper.preference(LANGUAGE)) == (1, "fr")


def test_what_the_disk_refused_is_saved_on_switching_off(tower):
    player = tower("clock players=2")
    with full_disk():
        player.press("1")
    tower.off()
    assert stored(tower.state_dir) == ["game clock players=2\nclock 1\n"]


@pytest.mark.parametrize("kilobytes", [36, 48, 64, 100])
def test_on_a_nearly_full_disk_the_warning_does_not_come_and_go(tower, caplog, kilobytes):
    player = tower("spooky players=3")
    with full_disk(kilobytes * 1024):
        finish(player)
    assert sum("cannot save" in message for message in caplog.messages) <= 1
    player.wait(2)
    assert tower().keeper.position.over


def test_a_fault_lasts_until_there_is_room_to_spare(tower):
    player = tower("clock players=2")
    with full_disk():
        player.press("1")
    with full_disk(100 * 1024):
        player.wait(4)
        assert "Not saved" in player.text
        assert stored(tower.state_dir) == ["game clock players=2\nclock 1\n"]


@pytest.mark.parametrize("lost", ["folder", FILE, f"{FILE}-wal"])
@pytest.mark.parametrize("at_rest", [True, False])
def test_a_store_deleted_under_the_tower_is_written_again_whole(tower, lost, at_rest):
    tower("clock players=3").press("3")
    player = tower("clock players=2")
    player.press("1")
    shutil.rmtree(tower.state_dir) if lost == "folder" else (tower.state_dir / lost).unlink()
    player.wait(2) if at_rest else player.press("2")
    assert "saved them again" in player.text
    assert stored(tower.state_dir) == [
        "game clock players=3\nclock 3\n",
        "game clock players=2\nclock 1\n" + "clock 2\n" * (not at_rest),
    ]


def test_a_store_deleted_to_make_room_gets_the_game_on_the_table(tower):
    player = tower("clock players=2")
    player.press("1")
    with full_disk():
        player.press("2")
        shutil.rmtree(tower.state_dir)
    player.wait(2)
    assert tower().keeper.position.length == 2


CARD = "/dev/mmcblk0p2 / ext4 rw 0 0\ntmpfs /run tmpfs rw 0 0\n"
OVERLAY = "overlay / overlay rw,lowerdir=/ro,upperdir={},workdir=/w 0 0\n"
OVERLAYROOT = OVERLAY.format("/media/root-rw/overlay") + "tmpfs-root /media/root-rw tmpfs rw 0 0\n"


@pytest.mark.parametrize(
    ("mounts", "folder", "forgets"),
    [
        (CARD, "/var/lib/towerkeeper", False),
        (CARD, "/run/tower", True),
        (CARD, "/runner", False),
        (CARD + OVERLAYROOT, "/var/lib/towerkeeper", True),
        (OVERLAYROOT + "/dev/sda1 /my\\040stick vfat rw 0 0\n", "/my stick/games", False),
        (OVERLAY.format("/upper/data"), "/var/lib/towerkeeper", True),
        (OVERLAY.format("/var/lib/docker/overlay2/1/diff"), "/var/lib/towerkeeper", False),
    ],
)
def test_which_folders_live_only_in_memory(tmp_path, monkeypatch, mounts, folder, forgets):
    monkeypatch.setattr(disk, "MOUNTS", tmp_path / "mounts")
    disk.MOUNTS.write_text(mounts)
    assert disk.in_memory(Path(folder)) == forgets


def test_such_a_folder_is_warned_of_at_the_start_and_by_doctor(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(disk, "MOUNTS", tmp_path / "mounts")
    disk.MOUNTS.write_text(OVERLAYROOT)
    (keys := tmp_path / "keys").write_text("")
    with keys.open() as stdin:
        monkeypatch.setattr("sys.stdin", stdin)
        main(["sim", "--json", "--state-dir", str(tmp_path)])
    assert "I will forget these games" in capsys.readouterr().out
    monkeypatch.setattr("firmware.commands.doctor._parts", lambda *_: ())
    main(["doctor", "--state-dir", str(tmp_path)])
    assert "only in memory" in capsys.readouterr().out
