"""Saving each frame as a PNG."""

from itertools import count
from pathlib import Path

from firmware.host.errors import BadInput
from firmware.picture.bitmap import image_of


class Shots:
    def __init__(self, folder: Path | None) -> None:
        self._last = b""
        self._folder = folder
        self._numbers = count(1)
        try:
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(
                f"--shots: cannot use {folder} ({error.strerror}). Name a folder"
            ) from error

    def take(self, frame: bytes) -> None:
        """Numbers go on from those already in the folder."""
        if self._folder and frame != self._last:
            self._last = frame
            paths = (self._folder / f"{number:05}.png" for number in self._numbers)
            image_of(frame).save(next(path for path in paths if not path.exists()))
