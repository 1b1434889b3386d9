import signal
import subprocess
import sys
import time

import pytest

from firmware.host import systemd
from tests.commands import ROOT


class Machine:
    """A boot, as a service sees it."""

    def __init__(self, run):
        self.uptime, self.queue = 5, run / "udev/queue"
        self.logins = run / "systemd/units/invocation:systemd-user-sessions.service"
        for path in (self.queue, self.logins):
            path.parent.mkdir(parents=True)


@pytest.fixture
def machine(monkeypatch, tmp_path):
    machine = Machine(tmp_path)
    monkeypatch.setenv("INVOCATION_ID", "1")
    monkeypatch.setattr(systemd, "RUN", tmp_path)
    monkeypatch.setattr(time, "monotonic", lambda: machine.uptime)
    return machine


def test_a_boot_lasts_until_logins_open_and_udev_rests_and_a_little_more(machine):
    boot = systemd.Boot()
    machine.uptime = 40
    assert boot.under_way()
    machine.logins.symlink_to("1")
    machine.queue.touch()
    machine.uptime = 60
    assert boot.under_way()
    machine.queue.unlink()
    assert boot.under_way()
    machine.queue.touch()
    machine.uptime += systemd.STRAGGLERS
    assert not boot.under_way()


def test_a_restart_is_no_boot_and_nor_is_a_run_by_hand(machine, monkeypatch):
    machine.logins.symlink_to("1")
    assert not systemd.Boot().under_way()
    machine.logins.unlink()
    monkeypatch.delenv("INVOCATION_ID")
    assert not systemd.Boot().under_way()


def test_a_boot_that_never_ends_hides_no_fault_for_ever(machine):
    machine.uptime = systemd.LONGEST_BOOT + 1
    assert not systemd.booting()


def test_the_watchdogs_signal_logs_where_the_loop_hung():
    script = (
        "import os, resource; from firmware.host import systemd; systemd.log_where_killed()\n"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
        "def the_place(): os.abort()\n"
        "the_place()"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == -signal.SIGABRT and "in the_place" in done.stderr
