import logging
import os
import shutil
from contextlib import ExitStack

import pytest

from firmware.testing.player import playing
from firmware.ui.language import use_language
from firmware.ui.words import use_cast


@pytest.fixture(scope="session")
def need():
    """Find a system program. Without it a test skips on a user's machine, and fails in CI."""

    def find(program):
        if path := shutil.which(program):
            return path
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        return stop(f"{program} is not installed")

    return find


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test may read or change the settings and games of whoever runs it."""
    home = tmp_path_factory.getbasetemp() / "home"
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_STATE_HOME", str(home / "state"))
    use_language("en")
    use_cast()


@pytest.fixture(autouse=True)
def no_swallowed_error(request, caplog):
    """The tower outlives its bugs, and only logs them. A test must ask for that to pass with it."""
    yield
    swallowed = [r for r in caplog.get_records("call") if r.exc_info and r.levelno >= logging.ERROR]
    if swallowed and not request.node.get_closest_marker("plants_a_bug"):
        raise swallowed[0].exc_info[1]


@pytest.fixture
def tower(tmp_path):
    """Switch on a mock tower: tower("spooky players=2"). A second call is a restart."""
    with ExitStack() as running:

        def switch_on(new=None, **how):
            running.close()
            return running.enter_context(playing(tmp_path / "state", new, **how))

        switch_on.off = running.close
        switch_on.state_dir = tmp_path / "state"
        yield switch_on
