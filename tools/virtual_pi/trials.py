"""An owner's first evening with a flashed card. Each trial yields what it has seen."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from firmware.stick.port import Port
from tools.virtual_pi.machine import Pi
from tools.virtual_tower import owner
from tools.virtual_tower.build import run
from tools.virtual_tower.machine import expect, until
from tools.virtual_tower.players import Players

PORT = Port()
SAVE, RESTORE, NEWEST = "1", "3", "1"  # as docs/stick.md has them
# Each stick's one partition begins a megabyte in.
FORMATS = {"FAT32": ("c", "mkfs.vfat", "-F32"), "exFAT": ("7", "mkfs.exfat")}
AT_CONSOLES = "ps -eo tty=,args= | grep '^tty[0-9]'"


def evening(pi: Pi) -> Iterator[str]:
    with Players(pi, header=None) as players:
        yield from _first_power(pi, players)
        players.choose("Spooky Tower", "2", "Owl", "Cat", "Play")
        players.play(10, watch=False)
        players.see_store()
        pi.switch_on()
        _await_voice(pi)
        expect("Set up" not in owner.log(pi), "Set up has begun again")
        players.restart_twin()
        players.see_store()
        yield "a power cut in play: no move is lost, and Set up stays done"
        players.play(None, watch=False)
        players.see_store()
        yield f"a whole game, {players.inputs} keys on the pad: the store matches the twin's"
    yield from _saves(pi)
    yield from _bad_sticks(pi)
    expect("Traceback" not in owner.log(pi), "there was an error")
    expect(owner.service(pi, "NRestarts") == "0", "the tower has crashed")


def _await_voice(pi: Pi) -> None:
    owner.await_tower(pi)
    until(lambda: pi.spoken > 1, "the tower to speak", pause=2)
    holds_pad = f"ls -l /proc/{owner.service(pi, 'MainPID')}/fd | grep -q input/event"
    _await(pi, holds_pad, "the tower to take the pad")


def _await(pi: Pi, test: str, what: str) -> None:
    until(lambda: pi.attempt(test)[0] == 0, what, pause=1)


def _first_power(pi: Pi, players: Players) -> Iterator[str]:
    _await_voice(pi)
    expect(not (jobs := pi.run("systemctl list-jobs --no-legend")), f"the boot waits for {jobs}")
    players.restart_twin(on_card=True)
    players.choose("English", "No", "No", "No", "Keep")
    owner.await_log(pi, "Settings kept")
    yield "at first power it speaks, and Set up is answered on the pad"


# The stick


def _new_stick(pi: Pi, kind: str) -> Path:
    number, program, *flags = FORMATS[kind]
    (stick := pi.folder / f"{kind}.img").write_bytes(b"")
    os.truncate(stick, 63 << 20)
    run(f"/usr/sbin/{program}", *flags, stick)
    stick.write_bytes(bytes(1 << 20) + stick.read_bytes())
    table = f"1MiB,,{number}".encode()
    subprocess.run(["/usr/sbin/sfdisk", "-q", "--no-tell-kernel", stick], input=table, check=True)
    return stick


def _on_fat(pi: Pi, name: str) -> str:
    """As a computer would find it."""
    return run("mtype", "-i", f"{pi.folder}/FAT32.img@@1M", f"::Towerkeeper/{name}").decode()


def _plug(pi: Pi, stick: Path, locked: bool = False) -> None:
    pi.plug_stick(stick, locked)
    _await(pi, f"mountpoint {PORT.mount}", "the stick to be mounted")
    options = pi.run(f"findmnt -no OPTIONS {PORT.mount}")
    expect({"nosuid", "nodev", "noexec"} <= set(options.split(",")), options)
    pi.run("sleep 8")  # for the tower to notice it


def _pull(pi: Pi) -> None:
    pi.pull("stick")
    _await(pi, f"! ls /dev/sd? && ! grep {PORT.mount} /proc/mounts", "the stick to be gone")
    pi.run("sleep 4")
    pi.press("menu")  # it closes the stick's screen, and with none up it undoes nothing


def _job(pi: Pi, *keys: str) -> None:
    for key in keys:
        pi.press(key)
    _await(pi, f"! mountpoint {PORT.mount}", "the tower to eject the stick")
    _pull(pi)


def _saves(pi: Pi) -> Iterator[str]:
    _plug(pi, _new_stick(pi, "FAT32"))
    _job(pi, SAVE)
    expect(_on_fat(pi, "save-001/games/*").startswith(pi.run("towerkeeper export")), "no record")
    expect("base.img" in (report := _on_fat(pi, "save-001/report.txt")), report)
    expect("FAIL" not in report, report)
    yield "Save, on FAT32: the record is there, and the report finds every part sound"
    _plug(pi, _new_stick(pi, "exFAT"))
    pi.run("systemctl restart towerkeeper; sleep 8")
    _job(pi, SAVE)
    expect("stick:" not in owner.log(pi), "the save has failed")
    yield "Save, on an exFAT stick that was in before the tower started"


def _bad_sticks(pi: Pi) -> Iterator[str]:
    fat, first = pi.folder / "FAT32.img", _on_fat(pi, "save-001/games/*")
    _plug(pi, fat, locked=True)
    _job(pi, SAVE)
    owner.await_log(pi, "Read-only file system")
    (blank := pi.bench / "blank.img").write_bytes(bytes(8 << 20))
    pi.plug_stick(blank)
    _await(pi, f"test -e {PORT.unreadable}", "word of a stick that cannot be read")
    _pull(pi)
    pi.run(f"test ! -e {PORT.unreadable}")
    yield "a locked stick and a blank one are turned down"
    _plug(pi, fat)
    pi.tap(SAVE)
    pi.run(f"timeout 60 sh -c 'until ls {PORT.mount}/*/save-002*; do sleep 0.02; done'")
    _pull(pi)
    expect(_on_fat(pi, "save-001/games/*") == first, "the earlier save is spoilt")
    _plug(pi, fat)
    _job(pi, SAVE)
    # Its number depends on how much of the other had reached the stick.
    expect(_on_fat(pi, "save-00?/games/*") in (2 * first, 3 * first), "the next save is wrong")
    yield "a stick pulled during a save: the earlier save is whole, and so is the next"


def restore(pi: Pi) -> Iterator[str]:
    expect((pi.folder / "exFAT.img").exists(), "there is no save yet: run the trial evening")
    with Players(pi, header=None) as players:
        yield from _first_power(pi, players)
    for kind in ("exFAT", "FAT32"):
        _plug(pi, pi.folder / f"{kind}.img")
        _job(pi, RESTORE, NEWEST)
        pi.run("rm -rf /tmp/games; towerkeeper export --all /tmp/games")
        expect((games := pi.run("cat /tmp/games/*")) == _on_fat(pi, "save-001/games/*"), games)
        expect("stick:" not in owner.log(pi), "the restore has failed")
        yield f"Restore, from {kind}: the card holds the saved game, once"
    pi.run("echo 'volume = loud' >>/etc/towerkeeper/config.toml; sync")
    pi.switch_on()
    _await_voice(pi)
    owner.await_log(pi, "last good settings")
    yield "with bad settings it starts on the last good ones"


# Logging in


def console(pi: Pi) -> Iterator[str]:
    image = f"{pi.folder}/card.img?offset={520 << 20}"
    in_image = run("/usr/sbin/debugfs", "-R", "cat /etc/machine-id", image)
    expect(in_image == b"uninitialized\n", "the image has a machine id")
    expect("$" not in pi.run("cat /etc/shadow"), "somebody has a password")
    expect(pi.attempt("ls /etc/ssh/ssh_host_*")[0], "there is a host key")
    expect(pi.attempt("systemctl is-enabled ssh.service ssh.socket")[0], "SSH is on")
    yield "no password, no SSH, no host key, and no machine id but its own"
    pi.run("systemctl stop towerkeeper; chvt 2; sleep 2; chvt 1")
    expect(not _makes_a_user(pi), "keys reach a login, or the first-boot dialog")
    pi.run("echo 'Not A User' >/boot/firmware/userconf.txt; systemctl start --no-block userconfig")
    expect(not _makes_a_user(pi), "after a bad userconf.txt, keys reach the first-boot dialog")
    yield "with the tower stopped, keys reach no login and no dialog, even after a bad userconf.txt"
    pi.run("echo owner:x >/boot/firmware/userconf.txt; systemctl restart userconfig; id owner")
    expect(not _makes_a_user(pi), "once there is a user, keys reach a login")
    pi.run("touch /boot/firmware/console-login.txt; systemctl start getty@tty1")
    _await(pi, AT_CONSOLES, "a login at the console")
    yield "userconf.txt still makes a user, and only console-login.txt opens the console"
    pi.run("rm -r /etc/systemd/system/userconfig.service.d; systemctl stop getty@tty1")
    pi.run("systemctl daemon-reload; systemctl restart --no-block userconfig")
    expect(_makes_a_user(pi) and not pi.attempt("id typed")[0], "this trial could not have failed")
    yield "without the image's guard, the same keys do make an administrator"


def _makes_a_user(pi: Pi) -> bool:
    """Or might: anything that listens at a console counts."""
    pi.run("sleep 3")
    listens = not pi.attempt(AT_CONSOLES)[0]
    for key in ("1", "2", "ok", "ok"):
        pi.press(key)
    return listens or not pi.attempt("id typed")[0]
