"""Pictures as OpenCV holds them: rows of blue, green and red bytes."""

from collections.abc import Generator
from typing import Any

import cv2
from numpy.typing import NDArray

Array = NDArray[Any]
Tray = tuple[float, float, float, float]  # left, top, right and bottom, as parts of the picture
Frames = Generator[tuple[Array, float], None, None]  # pictures, each with its time
SIZE, RATE = (640, 480), 15  # what a camera is asked for, and how many times a second


def pyramid(picture: Array, smallest: int = 24) -> list[Array]:
    """The picture, then each half of the one before."""
    levels = [picture]
    while min(levels[-1].shape[:2]) >= 2 * smallest:
        levels.append(halved(levels[-1]))
    return levels


def halved(picture: Array) -> Array:
    high, wide = (side // 2 for side in picture.shape[:2])
    return cv2.resize(picture[: 2 * high, : 2 * wide], (wide, high), interpolation=cv2.INTER_AREA)


def shrink(picture: Array, longest: int) -> Array:
    high, wide = picture.shape[:2]
    scale = longest / max(high, wide)
    if scale >= 1:
        return picture
    size = max(round(wide * scale), 1), max(round(high * scale), 1)
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def tray_box(picture: Array, tray: Tray) -> tuple[int, int, int, int]:
    """Left, top, right and bottom in pixels, around one pixel at least."""
    high, wide = picture.shape[:2]
    left, top = int(tray[0] * wide), int(tray[1] * high)
    return left, top, max(round(tray[2] * wide), left + 1), max(round(tray[3] * high), top + 1)


def cut_out(picture: Array, tray: Tray) -> Array:
    left, top, right, bottom = tray_box(picture, tray)
    return picture[top:bottom, left:right]
