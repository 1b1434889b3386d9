"""Killed at any moment. `make long-test` does it 1,000 times."""

import json
import os
import signal
import time
from random import Random

import pytest

from firmware.testing.player import playing
from tools.autoplay import random_input

KILLS = int(os.environ.get("TOWERKEEPER_KILLS", "25"))


def moment(player):
    game, now = player.keeper.now.game, player.keeper.now
    moves = [step.move for step in game.position.since(0)] if game else None
    return json.dumps([moves, now.held, dict(now.preferences)])


def play_until_killed(state_dir, seed, report):
    """Reports each state as it is about to be stored, and again once it has been shown."""
    random = Random(seed)
    with playing(state_dir) as player:
        store, save = player.tower.store, player.tower.store.save

        def saving(now):
            os.write(report, f"next {moment(player)}\n".encode())
            save(now)

        store.save = saving
        while True:
            os.write(report, f"shown {moment(player)}\n".encode())
            player.press(random_input(random))


# The other threads are the idle pools of the camera's libraries, which the child never uses.
@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
def test_it_resumes_at_the_last_state_shown_or_one_input_later(tmp_path):
    random, state_dir, resumed = Random(1), tmp_path / "state", json.dumps([None, [], {}])
    seen = set()
    for seed in range(KILLS):
        report = tmp_path / "report"
        with report.open("w") as file:
            if not (child := os.fork()):
                try:
                    play_until_killed(state_dir, seed, file.fileno())
                finally:
                    os._exit(1)
        time.sleep(random.uniform(0, 0.12))
        os.kill(child, signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1])
        lines = [f"shown {resumed}", *report.read_text().split("\n")[:-1]]
        shown = max(index for index, line in enumerate(lines) if line.startswith("shown"))
        with playing(state_dir) as player:
            # The tower's own seat may play on as it resumes.
            resumed = moment(player)
            assert any(same(line.partition(" ")[2], resumed, player) for line in lines[shown:])
            assert "set aside" not in player.text
        seen.add(resumed)
    assert len(seen) > 1


def same(expected, resumed, player):
    moves, *rest = json.loads(resumed)
    if played := len(player.answer["moves"]):
        return json.loads(expected)[0] == moves[:-played]
    return json.loads(expected) == [moves, *rest]
