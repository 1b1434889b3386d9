"""QEMU's Pi 3, with a USB keyboard for a pad."""

from pathlib import Path

from tools.virtual_tower.build import run
from tools.virtual_tower.machine import Machine

# QEMU does not run the Pi's firmware, so these are taken off the card for it.
BOOT_FILES = ["kernel8.img", "initramfs8", "bcm2837-rpi-3-b.dtb"]
# Its SD card never asks for a flush, so QEMU must hold back no write that a power cut would lose.
PI = """qemu-system-aarch64 -M raspi3b -kernel {} -initrd {} -dtb {}
    -drive file=card.qcow2,if=sd,cache=writethrough,cache.no-flush=on
    -serial chardev:agent -serial file:console.log -device usb-kbd,id=pad
"""
# Four cores can stall each other under -icount, and unused ones spin. So three are sent to sleep,
# in a loop of `wfi` in the page that Linux leaves to the firmware.
ONE_CORE = " ".join(
    ["-device loader,addr=0x800,data=0x17ffffffd503207f,data-len=8"]
    + [f"-device loader,addr=0x800,cpu-num={core}" for core in (1, 2, 3)]
)
PAD = {"ok": "kp_enter", "back": "backspace", "menu": "kp_add"}


def flash(image: Path, card: Path) -> None:
    """A thin layer over the image. QEMU wants a card's size to be a power of two."""
    card.mkdir(exist_ok=True)
    run("qemu-img", "create", "-fqcow2", "-Fraw", "-b", image, "card.qcow2", "4G", cwd=card)
    run("mcopy", "-ni", f"{image}@@8M", *(f"::{name}" for name in BOOT_FILES), card)


class Pi(Machine):
    def _qemu_for(self, *arguments: str) -> list[str]:
        kernel = ["console=ttyS1,115200 quiet panic=-1 mitigations=off maxcpus=1", *arguments]
        return [*PI.format(*BOOT_FILES).split(), *ONE_CORE.split(), "-append", " ".join(kernel)]

    def press(self, key: str) -> None:
        self.tap(key)
        self.run("sleep 1")

    def tap(self, key: str) -> None:
        self._command("send-key", keys=[{"type": "qcode", "data": PAD.get(key, f"kp_{key}")}])
