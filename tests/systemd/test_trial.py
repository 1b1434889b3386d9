"""The installer's trial start, on the real program and on broken ones."""

import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


def trial(tmp_path, script, state):
    (command := tmp_path / "towerkeeper").write_text(f"#!/bin/sh\n{script}\n")
    command.chmod(0o755)
    arguments = [sys.executable, "systemd/lib/trial.py", command, state]
    return subprocess.run(arguments, cwd=CHECKOUT, capture_output=True, text=True)


def test_the_program_passes_beside_a_running_tower_and_leaves_its_games_alone(tower, tmp_path):
    tower("spooky players=2").press("3", "5")
    before = {file: file.read_bytes() for file in tower.state_dir.iterdir()}
    done = trial(tmp_path, f'exec "{sys.executable}" -m firmware "$@"', tower.state_dir)
    assert (done.returncode, done.stderr) == (0, "")
    assert {file: file.read_bytes() for file in tower.state_dir.iterdir()} == before


@pytest.mark.parametrize(("script", "said"), [("", ""), ("echo no module; exit 1", "no module")])
def test_one_that_ends_fails_whatever_its_status(tmp_path, script, said):
    done = trial(tmp_path, script, tmp_path / "no state yet")
    assert done.returncode == 1 and said in done.stderr and "does not start" in done.stderr
