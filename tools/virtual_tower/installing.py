"""Trials of the installer. Each yields what it has seen."""

import re
from collections.abc import Iterator

from firmware import __version__
from tools.virtual_tower import owner
from tools.virtual_tower.build import STOCK_BOOT
from tools.virtual_tower.machine import Pc, expect
from tools.virtual_tower.players import Players

AFTER_PIP = "ln -s towerkeeper.d"
# It passes the installer's trial. As a service it migrates the store, and only then fails.
SPOILT = (
    """sed -i 's/systemd.notify("READY=1")/assert "WATCHDOG_USEC" not in os.environ; &/' """
    "firmware/commands/run.py"
)


def first_install(machine: Pc) -> Iterator[str]:
    owner.publish(machine, "new")
    for moment, line in (("while apt unpacks", "Unpacking "), ("just after pip", AFTER_PIP)):
        owner.cut_short(machine, "", line)
        expect(machine.boot_file() == STOCK_BOOT, "config.txt has changed")
        yield f"a power cut {moment}: it boots"
    said = owner.install(machine)
    boot = machine.boot_file()
    expect(boot.startswith(STOCK_BOOT) and boot.endswith("ends.\n"), f"config.txt holds: {boot}")
    expect("sudo reboot" in said and "Warning" not in said, said)
    yield "run again, it installs, and config.txt is whole on the card as it ends"
    found = owner.doctor(machine)[1]
    expect(found["store"].startswith("ok") and "sudo reboot" in found["hand"], str(found))
    yield "doctor opens the store, and asks for the reboot"
    machine.switch_on()
    owner.await_tower(machine)
    status, found = owner.doctor(machine)
    expect(status == 0 and "Pico" in found["voice"] and "kernel" in found["keys"], str(found))
    yield "after a power cut in place of that reboot, doctor finds every part sound"
    machine.cut_power()
    machine.keep("installed")


def last_release(machine: Pc) -> Iterator[str]:
    owner.publish(machine, "release")
    owner.install(machine)
    machine.run("systemctl stop towerkeeper; sync")
    machine.cut_power()
    machine.keep("released")
    yield "the last release is installed"


def update(machine: Pc) -> Iterator[str]:
    with Players(machine) as players:
        players.play(6, watch=False)
        players.see_store()
        yield from _failed_update(machine, players)
        owner.publish(machine, "new")
        for moment, line, runs in (
            ("just after git", "== Packages", "old"),
            ("just after pip", AFTER_PIP, "old"),
            ("just after the switch", "mkdir -p /usr/local/bin", "old|new"),
        ):
            owner.cut_short(machine, "--update", line)
            version = _plays_on(machine, players)
            expect(re.fullmatch(runs, version), f"after a cut {moment}, the {version} one runs")
            yield f"a power cut {moment}: the {version} version plays on"
        owner.install(machine, "--update --camera")
        _plays_on(machine, players)
        expect(len(machine.run("ls /opt/towerkeeper.d").split()) == 1, "the old version is left")
        expect(owner.service(machine, "ActiveState", "towerkeeper-camera") != "failed", "no camera")
        yield "a whole update, with --camera: the game goes on, and the old version is gone"
    yield from _uninstall(machine)


def _failed_update(machine: Pc, players: Players) -> Iterator[str]:
    unit = machine.run("systemctl cat towerkeeper")
    owner.publish(machine, "new", SPOILT)
    said = owner.install(machine, "--update", status=1)
    expect("the old one is back" in said and _plays_on(machine, players) == "old", said)
    expect(machine.run("systemctl cat towerkeeper") == unit, "the old unit is not back")
    machine.run("test -e /var/lib/towerkeeper.spare/towerkeeper.db.v1")
    yield "an update that migrates the store and then fails: the old version and store play on"


def _plays_on(machine: Pc, players: Players) -> str:
    """Which version does."""
    owner.await_tower(machine)
    players.restart_twin()
    players.play(2, watch=False)
    players.see_store()
    return "new" if __version__ in machine.run("towerkeeper --version") else "old"


def _uninstall(machine: Pc) -> Iterator[str]:
    owner.install(machine, "--uninstall")
    machine.switch_on()
    left = machine.run("find /opt /usr/local /etc /var/lib/towerkeeper/*.db -name '*towerkeeper*'")
    expect(left.split() == ["/etc/towerkeeper", "/var/lib/towerkeeper/towerkeeper.db"], left)
    expect(machine.boot_file() == STOCK_BOOT, "config.txt is not as it was")
    yield "uninstalling, then a power cut: only games and settings are left"
