import threading

import pytest

from firmware.host import hatch
from tests.fakes.waiting import until


def test_only_that_folders_tower_answers_and_only_while_it_runs(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "state")
    with hatch.answering(tmp_path / "state", lambda: {"keys": "é"}):
        assert hatch.ask(tmp_path / "link") == hatch.ask(tmp_path / "state") == {"keys": "é"}
        assert hatch.ask(tmp_path) is None
    until(lambda: "hatch" not in [thread.name for thread in threading.enumerate()])
    assert hatch.ask(tmp_path / "state") is None


def test_an_answer_that_fails_is_logged_and_the_next_is_given(tmp_path, monkeypatch):
    answers, logged = [1, object()], []
    monkeypatch.setattr(hatch.log, "exception", logged.append)
    with hatch.answering(tmp_path, answers.pop):
        with pytest.raises(TimeoutError):
            hatch.ask(tmp_path)
        assert (hatch.ask(tmp_path), len(logged)) == (1, 1)
