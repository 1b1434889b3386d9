"""The tower installed and played on a real kernel, in QEMU. See docs/virtual-tower.md."""
