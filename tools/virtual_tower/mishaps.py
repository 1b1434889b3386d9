"""Trials of what goes wrong around the tower, and of its off switch."""

from collections.abc import Iterator

from tools.virtual_tower import owner
from tools.virtual_tower.machine import Pc, expect, until
from tools.virtual_tower.players import Players

# It holds the loop's thread, and no other, for as long as it lives.
HOLD = (
    "import ctypes, sys, time; ptrace = ctypes.CDLL(None).ptrace; thread = int(sys.argv[1]);"
    "ptrace(0x4206, thread, 0, 0); ptrace(0x4207, thread, 0, 0); time.sleep(35)"
)
FILL = "fallocate -l $(df --output=avail / | tail -1)K /all; cat /dev/zero >>/rest"


def mishaps(machine: Pc) -> Iterator[str]:
    with Players(machine) as players:
        players.play(2)
        for mishap in (_full_card, _hung_loop, _read_only_boot, _export, _switch_off):
            yield mishap(machine, players)


def _saving(machine: Pc) -> bool:
    return owner.doctor(machine)[1]["saving"].startswith("ok")


def _saves_again(machine: Pc, players: Players) -> None:
    until(lambda: _saving(machine), "saving to resume", pause=3)
    players.see_store()


def _full_card(machine: Pc, players: Players) -> str:
    """The store may find room in its own log. If doctor says so, every move must be there."""
    for _decision in range(6):
        machine.attempt(FILL)
        players.play(1, watch=False)
    if saving := _saving(machine):
        players.see_store()
    machine.run("rm /all /rest")
    _saves_again(machine, players)
    if saving:
        return "a full card: play goes on, and so does saving"
    return "a full card: play goes on, doctor says so, and every move is saved once there is room"


def _hung_loop(machine: Pc, players: Players) -> str:
    hung = owner.service(machine, "MainPID")
    machine.run(f"python3 -c '{HOLD}' {hung}")
    until(lambda: owner.service(machine, "MainPID") not in (hung, "0"), "the watchdog", pause=2)
    owner.await_tower(machine)
    log = owner.log(machine)
    expect("Watchdog timeout" in log and "runtime/loop.py" in log, log)
    players.restart_twin()
    players.play(2)
    return "a hung loop: the watchdog restarts the tower, the log says where it hung, play goes on"


def _read_only_boot(machine: Pc, players: Players) -> str:
    machine.switch_on("systemd.mask=systemd-remount-fs.service")
    owner.await_tower(machine)
    players.restart_twin()
    players.play(2, watch=False)
    expect(not _saving(machine), "doctor did not notice the read-only card")
    machine.run("mount -o remount,rw /")
    _saves_again(machine, players)
    return "a read-only boot: the game resumes, and is saved again after a remount"


def _export(machine: Pc, players: Players) -> str:
    for command in ("towerkeeper export --all mine", "sudo towerkeeper export --all games"):
        records = machine.run(owner.as_pi(f"{command} &>/dev/null && cat {command.split()[-1]}/*"))
        expect(records.startswith(machine.run("towerkeeper export")), records)
    return "export --all writes into a home folder, with sudo and without"


def _switch_off(machine: Pc, players: Players) -> str:
    machine.switch_on()
    players.restart_twin()
    players.see_display()
    players.send("menu")
    players.choose("Tower", "Switch off", "Switch off")
    until(lambda: machine.off, "the power to go off")
    return "Switch off, in the menu, powers off although somebody is logged in"
