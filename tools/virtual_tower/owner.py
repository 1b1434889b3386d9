"""What the tower's owner does, logged in as pi."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from shlex import quote
from typing import TypeVar

from tools.virtual_tower.machine import PATIENCE, Failed, Machine, Pc, expect, until

INSTALLER = "sudo towerkeeper/systemd/install.sh"
GIT = "git -c user.name=pi -c user.email=pi@localhost -c init.defaultBranch=main"

Board = TypeVar("Board", bound=Machine)


def tries(name: str, trial: Callable[[Board], Iterator[str]], machine: Board) -> bool:
    """Switch on, and print what the trial sees. After a failure, the end of the tower's log."""
    try:
        machine.switch_on()
        for seen in trial(machine):
            print(f"{name:<9}ok    {seen}", flush=True)
    except (Failed, OSError) as failure:
        print(f"{name:<9}FAIL  {failure}", flush=True)
        with suppress(Failed, OSError, ValueError):
            print(log(machine)[-3000:], flush=True)
        return False
    finally:
        machine.cut_power()
    return True


def as_pi(command: str) -> str:
    return f"runuser --login pi --command {quote(command)}"


def publish(machine: Machine, version: str, change: str = "true") -> None:
    """Commit a version of the parcel's, and clone it if the owner has no checkout yet."""
    machine.run("tar -xf /dev/vdc -C /srv wheels")
    machine.run(
        as_pi(f"""set -e; {GIT} init -q origin; cd origin; rm -rf *
            tar -x --strip-components=1 {version}
            {change}; git add -A; {GIT} commit -qm {version}; cd
            [ -d towerkeeper ] || git clone -q origin towerkeeper; sync""")
        + " </dev/vdc"
    )


def install(machine: Machine, options: str = "", status: int = 0) -> str:
    ended, said = machine.attempt(as_pi(f"{INSTALLER} {options}"))
    expect(ended == status, f"the installer ended with status {ended}:\n{said[-3000:]}")
    return said


def cut_short(machine: Pc, options: str, line: str) -> None:
    """Pull the plug as the installer prints that, and put it back."""
    machine.begin(as_pi(f"{INSTALLER} {options}"))
    until(lambda: line in machine.screen or "\nstatus " in machine.screen, line, PATIENCE, 0.02)
    machine.cut_power()
    expect(line in machine.screen, f"the installer never said {line}:\n{machine.screen[-3000:]}")
    machine.switch_on()


def doctor(machine: Machine) -> tuple[int, dict[str, str]]:
    """Its status, and each finding by its name."""
    status, said = machine.attempt(as_pi("sudo towerkeeper doctor"))
    lines = said.replace("\n ", " ").splitlines()
    return status, {line[:12].strip(): " ".join(line[12:].split()) for line in lines}


def service(machine: Machine, fact: str, unit: str = "towerkeeper") -> str:
    return machine.run(f"systemctl show --value --property={fact} {unit}").strip()


def log(machine: Machine) -> str:
    return machine.run("journalctl --boot --unit=towerkeeper --output=cat")


def await_tower(machine: Machine) -> None:
    until(lambda: service(machine, "SubState") == "running", "the tower to run", pause=2)


def await_log(machine: Machine, words: str) -> None:
    until(lambda: words in log(machine), f'"{words}" in the log', pause=2)
