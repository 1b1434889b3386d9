import errno
import os

import pytest

from firmware.cli import main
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
