import errno
import os
import shutil

import pytest

from firmware.cli import main
from firmware.play.options import CREATURES
from tests.stores import sql, uncommented

RECORD = "game clock players=2\nclock 1\nclock 2\n"


@pytest.fixture
def export(tower):
    tower("clock players=2").press("1", "2")
    tower.off()
    return lambda *args: main(["export", "--state-dir", str(tower.state_dir), *map(str, args)])


@pytest.mark.parametrize("game", [2, -1, 2**70])
def test_a_game_that_is_not_there(export, capsys, game):
    assert export("--", game) == 2
    assert "there is no game" in capsys.readouterr().err


def test_what_does_not_replay_is_a_comment_and_replaces_no_whole_copy(
    export, tower, tmp_path, capsys
):
    export("--all", tmp_path / "out")
    sql(tower.state_dir, "UPDATE moves SET move = 'clock 9' WHERE number = 2")
    assert export("--all", tmp_path / "out") == 1
    assert uncommented((tmp_path / "out/game-1.txt").read_text()) == RECORD
    assert "Game 1 is damaged after move 1" in capsys.readouterr().err
    export()
    assert uncommented(capsys.readouterr().out) == "game clock players=2\nclock 1\n# clock 9\n"


def test_under_sudo_the_records_go_to_the_person_who_asked(export, tmp_path, monkeypatch):
    given = []
    monkeypatch.setenv("SUDO_UID", "1000")
    monkeypatch.setenv("SUDO_GID", "1001")
    monkeypatch.setattr(os, "lchown", lambda *args: given.append(args))
    assert export("--all", tmp_path / "a/b") == 0
    assert given == [(tmp_path / name, 1000, 1001) for name in ("a", "a/b", "a/b/game-1.txt")]


def test_a_folder_that_is_closed_to_the_services_user(export, tmp_path, monkeypatch, capsys):
    def refuse(*_args, **_how):
        raise OSError(errno.EACCES, "Permission denied")

    monkeypatch.setattr("pathlib.Path.mkdir", refuse)
    assert export("--all", tmp_path / "games") == 1
    assert "with sudo alone" in capsys.readouterr().err


def test_another_stores_records_are_never_replaced(export, tower, tmp_path, capsys):
    out = tmp_path / "out"
    export("--all", out)
    first = (out / "game-1.txt").read_text()
    shutil.rmtree(tower.state_dir)
    # The same moves, and more, are still another game.
    tower("clock players=2").press("1", "2", "1")
    tower("clock players=3")
    assert export("--all", out) == 1
    assert "game-1.txt holds a different game" in capsys.readouterr().err
    assert (out / "game-1.txt").read_text() == first
    assert (out / "game-2.txt").exists()


def test_its_own_record_is_replaced_even_after_an_undo(export, tower, tmp_path):
    export("--all", tmp_path / "out")
    tower().press("back", "1")
    assert export("--all", tmp_path / "out") == 0
    assert "clock 1\nclock 1\n" in (tmp_path / "out/game-1.txt").read_text()


@pytest.mark.parametrize(
    ("there", "status"),
    [
        (RECORD.encode(), 0),
        ("game clock players=2\r\nclock 1\r\n".encode("utf-16"), 0),
        (b"game clock players=2\nclock 2\n", 1),
        (f"{RECORD}clock 1\n".encode(), 1),
        (bytes(range(256)), 1),
    ],
)
def test_a_file_with_no_id_is_replaced_only_if_no_move_is_lost(export, tmp_path, there, status):
    (path := tmp_path / "game-1.txt").write_bytes(there)
    assert export("--all", tmp_path) == status
    assert (path.read_bytes() == there) == bool(status)


def test_a_comment_says_who_sat_where_and_replay_goes_by_the_seats(export, tower, tmp_path, capsys):
    player = tower("spooky players=2")
    player.keeper.set_option(CREATURES, ("cat", "owl"))
    player.keeper.play("fix ghosts 1 5")
    player.press("menu")
    export()
    (file := tmp_path / "record").write_text(record := capsys.readouterr().out)
    assert record == "game spooky players=2\n# seats: 1 cat, 2 owl\nfix ghosts 1 5\n"
    assert main(["replay", str(file)]) == 0
    story = capsys.readouterr().out
    assert "Player 1" in story
    assert "Owl" not in story
