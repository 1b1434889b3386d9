import threading

import pytest

from firmware.host import status_socket
from tests.fakes.waiting import until


def test_only_that_folders_tower_answers_and_only_while_it_runs(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "state")
    with status_socket.answering(tmp_path / "state", lambda: {"keys": "é"}):
        assert (
            status_socket.ask(tmp_path / "link")
            == status_socket.ask(tmp_path / "state")
            == {"keys": "é"}
        )
        assert status_socket.ask(tmp_path) is None
    until(lambda: "status" not in [thread.name for thread in threading.enumerate()])
    assert status_socket.ask(tmp_path / "state") is None


def test_an_answer_that_fails_is_logged_and_the_next_is_given(tmp_path, monkeypatch):
    answers, logged = [1, object()], []
    monkeypatch.setattr(status_socket.log, "exception", logged.append)
    with status_socket.answering(tmp_path, answers.pop):
        with pytest.raises(TimeoutError):
            status_socket.ask(tmp_path)
        assert (status_socket.ask(tmp_path), len(logged)) == (1, 1)
