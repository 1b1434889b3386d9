"""What the guest starts from: a fresh card, and a parcel of all that it would have downloaded."""

import hashlib
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tomllib
from collections.abc import Callable
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
GUEST = Path(__file__).with_name("guest")
LAST_RELEASE = "7f48cb7"  # 1.1.0
SHIPPED = ["pyproject.toml", "README.md", "LICENSE", "core", "drivers", "firmware", "hw", "systemd"]
HOST_PACKAGES = [
    *("qemu-system-x86", "qemu-utils", "mmdebstrap", "debian-archive-keyring", "dpkg-dev"),
    *("e2fsprogs", "dosfstools", "mtools", "cpio", "xz-utils", "git"),
]
STOCK_BOOT = "dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n"
AS_ROOT = ["sudo"] if os.geteuid() else []


def prepare(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    install_on_host(HOST_PACKAGES)
    cached(folder / "card.made", recipe(*GUEST.iterdir()), lambda: _make_card(folder))
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    needed = [*project["project"]["dependencies"], *project["build-system"]["requires"], "wheel"]
    cached(folder / "wheels.made", repr(needed).encode(), lambda: _fetch_wheels(folder, needed))
    _pack_parcel(folder)


def recipe(*files: Path) -> bytes:
    return b"".join(file.read_bytes() for file in sorted(files) if file.is_file())


def cached(stamp: Path, made_of: bytes, make: Callable[[], object]) -> None:
    digest = hashlib.sha256(made_of).hexdigest()
    if not (stamp.exists() and stamp.read_text() == digest):
        print(f"Preparing the {stamp.stem}, once.", flush=True)
        stamp.unlink(missing_ok=True)
        make()
        stamp.write_text(digest)


def run(*command: str | Path, cwd: Path = CHECKOUT) -> bytes:
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE).stdout


def install_on_host(packages: list[str]) -> None:
    listed = run("dpkg-query", "--show", "--showformat=${db:Status-Status}:${Package}\n").split()
    if missing := [name for name in packages if f"installed:{name}".encode() not in listed]:
        print("Installing", *missing, flush=True)
        run(*AS_ROOT, "apt-get", "update")
        run(*AS_ROOT, "apt-get", "install", "--yes", "--no-install-recommends", *missing)


def _download(to: Path, *arguments: str) -> None:
    shutil.rmtree(to, ignore_errors=True)
    run(sys.executable, "-m", "pip", "download", "--no-cache-dir", "--dest", to, *arguments)


def _make_card(folder: Path) -> None:
    for stale in ("installed", "released"):
        shutil.rmtree(folder / stale, ignore_errors=True)
    _download(folder / "lgpio", "--no-deps", "--no-binary=lgpio", "lgpio==0.2.2.0")
    run(*AS_ROOT, "unshare", "--mount", "bash", GUEST / "build.sh", folder)
    _make_fresh(folder / "fresh")


def _make_fresh(fresh: Path) -> None:
    """A thin layer over the card's image, and a boot partition, which is FAT as on a Pi."""
    shutil.rmtree(fresh, ignore_errors=True)
    fresh.mkdir()
    run("qemu-img", "create", "-fqcow2", "-Fraw", "-b../card.img", "card.qcow2", cwd=fresh)
    run("/usr/sbin/mkfs.vfat", "-F32", "-C", "boot.img", "40000", cwd=fresh)
    (fresh / "config.txt").write_text(STOCK_BOOT)
    run("mcopy", "-i", "boot.img", "config.txt", "::", cwd=fresh)
    (fresh / "config.txt").unlink()


def _fetch_wheels(folder: Path, needed: list[str]) -> None:
    platforms = [f"--platform=manylinux{kind}_x86_64" for kind in ("2014", "_2_28")]
    _download(
        folder / "wheels", "--only-binary=:all:", "--python-version=3.13", *platforms, *needed
    )


def _pack_parcel(folder: Path) -> None:
    """The wheels, the last release, and the checkout as it stands, committed or not."""
    files = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", *SHIPPED)
    release = run("git", "archive", "--prefix=release/", LAST_RELEASE, *SHIPPED)
    with tarfile.open(folder / "parcel.tar", "w") as parcel:
        parcel.add(folder / "wheels", "wheels")
        for name in files.decode().split("\0"):
            if (CHECKOUT / name).is_file():
                parcel.add(CHECKOUT / name, f"new/{name}")
        with tarfile.open(fileobj=io.BytesIO(release)) as old:
            for member in old:
                parcel.addfile(member, old.extractfile(member))
