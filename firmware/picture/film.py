"""Moving pictures: a function draws each frame on a small stage."""

import re
from collections.abc import Callable, Iterator
from math import cos, sin, tau

from firmware.picture.bitmap import HEIGHT, WIDTH
from firmware.picture.font import NORMAL
from firmware.ui.cue import Film
from firmware.ui.icons import ICONS

# Even at 100 kHz, the bus carries a whole frame in a tenth of a second.
FRAMES_A_SECOND = 10
STAGE_WIDTH, STAGE_HEIGHT = 48, 36

Point = tuple[float, float]


class Stage:
    """Frame number `t` in the making. Places are centres. What is not `lit` is painted black."""

    def __init__(self, width: int, t: int, star: str) -> None:
        from PIL import Image, ImageDraw

        self.t, self.star = t, star
        self._image = Image.new("1", (width, STAGE_HEIGHT))
        self._pen = ImageDraw.Draw(self._image)

    @property
    def bits(self) -> int:
        from PIL import Image

        tall = self._image.crop((0, 0, self._image.width, HEIGHT))
        sideways = tall.transpose(Image.Transpose.TRANSPOSE)
        return int.from_bytes(sideways.tobytes("raw", "1;R"), "little")

    def go(self, start: float, end: float, first: int, last: int) -> float:
        """A value that eases from start to end, between two frames."""
        part = min(max((self.t - first) / (last - first), 0), 1)
        return start + (end - start) * part * part * (3 - 2 * part)

    def sway(self, reach: float, period: float, lead: float = 0) -> float:
        """A value that swings to and fro, once in so many frames."""
        return reach * sin(tau * (self.t + lead) / period)

    def box(self, left: float, top: float, right: float, bottom: float, lit: bool = True) -> None:
        self.shape((left, top), (right, top), (right, bottom), (left, bottom), lit=lit)

    def shape(self, *corners: Point, lit: bool = True) -> None:
        self._pen.polygon(_whole(corners), fill=lit, outline=lit)

    def line(self, *points: Point, width: int = 1, lit: bool = True) -> None:
        self._pen.line(_whole(points), fill=lit, width=width)

    def disc(self, x: float, y: float, r: float, tall: float = 1, lit: bool = True) -> None:
        self._pen.ellipse(_around(x, y, r, r * tall), fill=lit, outline=lit)

    def ring(self, x: float, y: float, r: float, width: int = 1, lit: bool = True) -> None:
        self._pen.ellipse(_around(x, y, r, r), outline=lit, width=width)

    def rays(
        self, x: float, y: float, near: float, far: float, count: int, turn: float = 0
    ) -> None:
        for ends in zip(*(circle(x, y, r, count, turn) for r in (near, far)), strict=True):
            self.line(*ends)

    def twinkle(self, x: float, y: float, at: int, lit: bool = True) -> None:
        """A sparkle that comes and goes, in the five frames from `at`."""
        if 0 <= self.t - at < 5:
            size = (1, 2, 3, 2, 1)[self.t - at]
            self.line((x - size, y), (x + size, y), lit=lit)
            self.line((x, y - size), (x, y + size), lit=lit)

    def put(self, sprite: str, x: float, y: float, scale: int = 1, mirror: bool = False) -> None:
        """A sprite is rows of # for lit, o for black and . for clear."""
        rows = sprite.split()
        left, top = round(x) - len(rows[0]) * scale // 2, round(y) - len(rows) * scale // 2
        for down, row in enumerate(rows):
            for run in re.finditer("#+|o+", row[::-1] if mirror else row):
                x, y = left + run.start() * scale, top + down * scale
                corners = x, y, left + run.end() * scale - 1, y + scale - 1
                self._pen.rectangle(corners, fill="#" in run[0])

    def write(self, text: str, x: float, y: float, scale: int = 1) -> None:
        """Letters or icons."""
        bits, width = NORMAL.draw(text)
        rows = (
            "".join(".#"[bits >> across * HEIGHT + down & 1] for across in range(width))
            for down in range(NORMAL.height)
        )
        self.put(" ".join(rows), x, y, scale)


def circle(x: float, y: float, r: float, count: int, turn: float = 0) -> Iterator[Point]:
    """Points spaced evenly, clockwise from the top. `turn` is in whole turns."""
    for index in range(count):
        angle = tau * (index / count + turn)
        yield x + r * sin(angle), y - r * cos(angle)


def film(
    badge: str, frames: int = 14, wide: bool = False
) -> Callable[[Callable[[Stage], None]], Film]:
    """Turn a function that draws a frame into a Film. Only a win may be long, or `wide`."""
    width = WIDTH if wide else STAGE_WIDTH

    def make(scene: Callable[[Stage], None]) -> Film:
        def draw(t: int, star: str) -> int:
            scene(stage := Stage(width, t, star))
            return stage.bits

        return Film(frames, width, draw, ICONS[badge])

    return make


def _whole(points: tuple[Point, ...]) -> list[tuple[int, int]]:
    return [(round(x), round(y)) for x, y in points]


def _around(x: float, y: float, across: float, down: float) -> tuple[int, int, int, int]:
    x, y, across, down = map(round, (x, y, across, down))
    return x - across, y - down, x + across, y + down
