"""The card image, built on a stand-in base and tried on QEMU's Pi 3. See docs/card.md."""
