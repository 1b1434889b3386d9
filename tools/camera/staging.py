"""A webcam's view of one tray, picture by picture, for the tests and the benchmark."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from tools.camera.die import Die, draw_dice
from tools.camera.looks import Light, Look
from tools.camera.paint import Array, Rng, floats, noise, unit

WIDE, HIGH = 640, 480
WHITE = Look(body=floats(0.9, 0.93, 0.93), ink=floats(0.06, 0.06, 0.06), vein=floats(0, 0, 0))
LIGHT = Light((unit(floats(0.4, -0.3, 1)),))
FELT = (0.2, 0.4, 0.12)
SKIN = (0.5, 0.6, 0.85)


class Stage:
    def __init__(
        self, rng: Rng, felt: tuple[float, float, float] = FELT, surface: Array | None = None
    ) -> None:
        self._rng = rng
        cloth = floats(*felt) * (1 + 0.06 * noise(rng, WIDE, 3)[:HIGH, :, None])
        self._tray = cloth if surface is None else surface
        self._grain = rng.normal(0, 3, (HIGH + 64, WIDE, 3)).astype(np.float32)

    def throw(self, faces: Sequence[int], edge: float = 44, look: Look = WHITE) -> list[Die]:
        """Dice that have landed apart, anywhere on the tray."""
        dice: list[Die] = []
        while len(dice) < len(faces):
            x, y = self._rng.uniform((edge, edge), (WIDE - edge, HIGH - edge))
            if all(np.hypot(x - die.x, y - die.y) > 1.5 * edge for die in dice):
                tilt = (x - WIDE / 2) / 1200, (y - HIGH / 2) / 1200
                dice.append(Die(x, y, edge, faces[len(dice)], look, self._rng.uniform(0, 7), tilt))
        return dice

    def tumble(self, dice: list[Die], steps: int = 4) -> list[Array]:
        """The pictures just before these dice come to rest."""

        def earlier(die: Die, step: int) -> Die:
            face = int(self._rng.integers(1, 7))
            return replace(die, x=die.x - 25 * step, turn=die.turn + step, face=face)

        return [self.picture([earlier(die, step) for die in dice]) for step in range(steps, 0, -1)]

    def picture(
        self, dice: list[Die], hand: tuple[float, float] | None = None, light: float | Array = 1
    ) -> Array:
        picture = self._tray.copy()
        draw_dice(picture, dice, LIGHT, np.random.default_rng(0))  # the same sides every time
        if hand:
            palm = round(hand[0]), round(hand[1])
            cv2.line(picture, palm, (palm[0] + 120, HIGH + 200), SKIN, 90)
            cv2.circle(picture, palm, 75, SKIN, -1)
        grain = self._grain[self._rng.integers(64) :][:HIGH]
        return np.asarray((picture * (255 * light) + grain).clip(0, 255), np.uint8)
