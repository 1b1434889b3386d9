"""The 128x64 display."""

from typing import Protocol

from drivers.display.controller import FRAME_BYTES
from drivers.part import MockPart, Part


class Display(Part, Protocol):
    """Takes whole frames, and knows nothing of text or screens.

    It remembers what it should look like, so a panel that comes back shows the latest frame with
    no help from the caller. A call holds up the loop for one frame's time on the bus at most.
    """

    def show(self, frame: bytes) -> None:
        """1,024 bytes: byte page * 128 + x holds eight rows, with the top one in bit 0."""

    def dim(self, dimmed: bool) -> None:
        """Spare the pixels, but keep the picture readable."""

    def blank(self) -> None:
        """Switch the panel off until the next frame."""


class MockDisplay(MockPart):
    def __init__(self) -> None:
        self.frame = bytes(FRAME_BYTES)
        self.dimmed = self.blanked = False

    def show(self, frame: bytes) -> None:
        self.frame, self.blanked = frame, False

    def dim(self, dimmed: bool) -> None:
        self.dimmed = dimmed

    def blank(self) -> None:
        self.blanked = True

    def close(self) -> None:
        super().close()
        self.blank()
