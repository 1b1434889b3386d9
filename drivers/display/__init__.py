"""The 128x64 display."""

from typing import Protocol

from drivers.display.controller import FRAME_BYTES
from drivers.part import MockPart, Part


class Display(Part, Protocol):
    def show(self, frame: bytes) -> None:
        """1,024 bytes: byte page * 128 + x holds eight rows, with the top one in bit 0."""

    def dim(self, dimmed: bool) -> None: ...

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
