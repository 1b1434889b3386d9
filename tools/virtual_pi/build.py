"""A stand-in for Raspberry Pi OS Lite, and the card image that `make card` makes of it."""

import subprocess
from functools import partial
from pathlib import Path

from tools.virtual_tower import build
from tools.virtual_tower.build import AS_ROOT, CHECKOUT, SHIPPED, cached, recipe, run

GUEST = Path(__file__).with_name("guest")
HOST_PACKAGES = [
    *("qemu-system-arm", "qemu-user-static", "qemu-utils", "arch-test", "device-tree-compiler"),
    *("mmdebstrap", "debian-archive-keyring", "cpio", "xz-utils", "git"),
    *("fdisk", "e2fsprogs", "dosfstools", "exfatprogs", "mtools"),
]


def prepare(folder: Path) -> Path:
    """The image. Each stage is made again only when what it is made of has changed."""
    folder.mkdir(parents=True, exist_ok=True)
    build.install_on_host(HOST_PACKAGES)
    root = recipe(GUEST / "root.sh", build.GUEST / "common.sh")
    base = root + recipe(*GUEST.iterdir(), build.GUEST / "agent.py")
    for stage, made_of in (("root", root), ("base", base)):
        script = [CHECKOUT / "tools/card/arm.sh", GUEST / f"{stage}.sh", folder]
        cached(folder / f"{stage}.made", made_of, partial(run, *AS_ROOT, *script))
    names = run("git", "ls-files", "-zco", "--exclude-standard", *SHIPPED, "tools/card")
    card = base + recipe(*(CHECKOUT / name for name in names.decode().split("\0")))
    cached(folder / "card.made", card, partial(_make_card, folder))
    return folder / "card.img"


def _make_card(folder: Path) -> None:
    names = [f"BASE={folder / 'base.img'}", f"FLAGS={folder / 'card.img'}"]
    with (folder / "card.log").open("w") as log:
        if subprocess.run(["make", "card", *names], cwd=CHECKOUT, stdout=log).returncode:
            raise SystemExit(f"make card has failed: see {log.name}")
