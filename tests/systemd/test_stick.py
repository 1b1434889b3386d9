"""Root's side of the stick, with blkid on real file systems, and stand-ins for mounting."""

import os
import subprocess
from pathlib import Path

import pytest

from firmware.stick.port import Port

FOLDER = Path(__file__).parents[2] / "systemd"
FORMATS = {"vfat": ["mkfs.vfat"], "exfat": ["mkfs.exfat"], "ext4": ["mkfs.ext4", "-q"]}
STAND_INS = {
    "lsblk": 'case "$*" in *MOUNTPOINT*) echo "$IN_USE" ;; *) ls -Sr "$PLACE/$DISK"/* ;; esac',
    "mount": 'echo "mount $*"; [ -z "$DAMAGED" ]',
    "umount": 'echo "umount $*"',
}


@pytest.fixture
def root(need, tmp_path, monkeypatch):
    (programs := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", f"{programs}:{os.environ['PATH']}:/usr/sbin")
    for name, script in STAND_INS.items():
        (programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (programs / name).chmod(0o755)

    def run(job, disk="", *kinds, **variables):
        """Each partition is larger than the one before. Returns the mount commands."""
        for size, kind in enumerate(kinds, 4):
            (tmp_path / disk).mkdir(exist_ok=True)
            (part := tmp_path / disk / f"part{size}").touch()
            os.truncate(part, size << 20)
            program, *flags = FORMATS[kind]
            subprocess.run([need(program), *flags, part], check=True, capture_output=True)
        places = {"PLACE": f"{tmp_path}", "REQUEST": f"{tmp_path}/eject", "DISK": disk}
        command = ["sh", FOLDER / "stick/mount.sh", job, disk]
        return subprocess.check_output(command, env=os.environ | places | variables, text=True)

    return run


@pytest.mark.parametrize("kind", ["vfat", "exfat"])
def test_a_stick_is_mounted_for_the_tower_and_nothing_on_it_can_run(root, kind):
    _mount, _internal, _t, found, _o, options, *_ = root("plugged", "sda", kind).split()
    assert found == kind
    assert {"nosuid", "nodev", "noexec", "uid=towerkeeper"} <= set(options.split(","))
    assert root("pulled", "sda").startswith("umount --lazy")


def test_the_largest_partition_that_can_serve_is_taken(root):
    [line] = root("plugged", "sda", "vfat", "exfat", "ext4").splitlines()
    assert "part5" in line


def test_the_systems_own_disk_is_left_alone(root, tmp_path):
    assert root("plugged", "sda", "vfat", "ext4", IN_USE="/") == ""
    assert not (tmp_path / "unreadable").exists()


def test_a_second_stick_does_not_disturb_the_first(root):
    root("plugged", "sda", "vfat")
    assert root("plugged", "sdb", "vfat") + root("pulled", "sdb") == ""


@pytest.mark.parametrize(("kind", "damaged"), [("ext4", ""), ("vfat", "yes")])
def test_one_that_cannot_be_mounted_is_told_of_and_blocks_no_other(root, tmp_path, kind, damaged):
    root("plugged", "sda", kind, DAMAGED=damaged)
    assert (tmp_path / "unreadable").exists()
    assert root("pulled", "sda") == ""
    assert not (tmp_path / "unreadable").exists()
    root("plugged", "sda", DAMAGED=damaged)
    assert root("plugged", "sdb", "vfat").startswith("mount")
    assert not (tmp_path / "unreadable").exists()


def test_an_ejected_stick_is_unmounted_once_and_makes_way(root, tmp_path):
    root("plugged", "sda", "vfat")
    (tmp_path / "eject").touch()
    assert root("eject").startswith("umount")
    assert not (tmp_path / "eject").exists()
    assert root("eject") == ""
    assert root("plugged", "sdb", "vfat").startswith("mount")
    assert root("pulled", "sda") == ""


def test_root_and_the_tower_mean_the_same_places():
    port, script = Port(), (FOLDER / "stick/mount.sh").read_text()
    place = port.mount.parent
    assert (port.mount, port.unreadable) == (place / "mount", place / "unreadable")
    assert f"PLACE:-{place}}}" in script and f"REQUEST:-{port.request}}}" in script
    assert f"PathExists={port.request}\n" in (FOLDER / "stick/towerkeeper-eject.path").read_text()
    assert f"ReadWritePaths=-{place}\n" in (FOLDER / "towerkeeper.service").read_text()


def test_systemd_accepts_the_units(need):
    command = [need("systemd-analyze"), "verify", "--recursive-errors=no"]
    done = subprocess.run([*command, *FOLDER.glob("stick/towerkeeper-*")], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
