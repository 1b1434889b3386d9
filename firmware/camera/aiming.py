"""What the camera sees, with its reading drawn on it, for aiming it and marking the tray."""

from pathlib import Path

import cv2

from firmware.camera.pictures import Array, Tray, tray_box
from firmware.camera.reading import Die, line_for
from firmware.host.errors import Failure

WIDTH = 960
GREEN, ORANGE, BLUE, WHITE = (60, 220, 60), (0, 150, 255), (255, 180, 40), (255, 255, 255)
Colour = tuple[int, int, int]


def annotate(picture: Array, tray: Tray, dice: list[Die]) -> Array:
    """The dice's places count from the tray's corner."""
    scale = WIDTH / max(picture.shape[:2])
    size = [max(round(side * scale), 1) for side in picture.shape[1::-1]]
    drawn = _with_grid(cv2.resize(picture, size, interpolation=cv2.INTER_AREA))
    left, top, right, bottom = tray_box(drawn, tray)
    cv2.rectangle(drawn, (left, top), (right - 1, bottom - 1), BLUE, 2)
    for die in dice:
        x, y, edge, _ = die.spot.scaled(scale)
        x, y, radius = round(x + left), round(y + top), round(0.8 * edge)
        label, colour = (str(die.face), GREEN) if die.sure else ("?", ORANGE)
        cv2.circle(drawn, (x, y), radius, colour, 2, cv2.LINE_AA)
        _write(drawn, label, (x + radius, y - radius // 2), 0.8, colour)
    _write(drawn, line_for(dice), (50, len(drawn) - 16), 1, WHITE)
    return drawn


def save(drawn: Array, path: Path) -> None:
    try:
        path.write_bytes(cv2.imencode(path.suffix.lower(), drawn)[1].tobytes())
    except OSError as error:
        raise Failure(
            f"{path}: cannot write it ({error.strerror}). Choose another place."
        ) from None


def _with_grid(picture: Array) -> Array:
    """Tenths, from which the tray's four numbers can be read."""
    high, wide = picture.shape[:2]
    lined = picture.copy()
    for tenth in range(1, 10):
        lined[high * tenth // 10] = lined[:, wide * tenth // 10] = 128
    drawn = cv2.addWeighted(picture, 0.4, lined, 0.6, 0)
    for tenth in range(1, 10):
        _write(drawn, f"0.{tenth}", (wide * tenth // 10 - 12, 18), 0.5, WHITE)
        _write(drawn, f"0.{tenth}", (4, high * tenth // 10 + 5), 0.5, WHITE)
    return drawn


def _write(picture: Array, text: str, start: tuple[int, int], size: float, colour: Colour) -> None:
    (wide, high), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, size, 1)
    x, y = start
    cv2.rectangle(picture, (x - 2, y - high - 2), (x + wide + 2, y + 4), (0, 0, 0), -1)
    cv2.putText(picture, text, start, cv2.FONT_HERSHEY_SIMPLEX, size, colour, 1, cv2.LINE_AA)
