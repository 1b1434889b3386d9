"""Where each part of a screen goes, at the largest size at which all of them fit.

title                     page
lines, a page at a time
1      | 2      | 3
4      | 5      | 6           or the board, under the last of the lines
back     menu     ok
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from firmware.picture import grid as keys
from firmware.picture.bitmap import HEIGHT, WIDTH, Bitmap, frame_of
from firmware.picture.canvas import Canvas
from firmware.picture.font import LARGE, NORMAL, SMALL, TALLY, Font
from firmware.ui.icons import ICONS

FOOTER = HEIGHT - SMALL.height
# Room beside the title for a page number such as 1/2.
CORNER = 18
# The widest label that ok may have beside the icons of back and menu.
LARGE_OK_WIDTH = 80
RUN_ON = " · "
DOTTED_RULE = Bitmap.of([1, 0] * (WIDTH // 2))


class Face(NamedTuple):
    """All the text of a screen."""

    title: str
    # Each line, and whether it may share a row with the one before.
    lines: tuple[tuple[str, bool], ...] = ()
    labels: keys.Labels = ()
    back: str = ""
    menu: str = ""
    ok: str = ""
    # Takes the place of the words for back and menu.
    legend: str = ""
    grand: bool = False
    board: tuple[str, ...] = ()
    # Whether ok's label is as large as those of the grid.
    large_ok: bool = False


class Row(NamedTuple):
    text: str
    line: int


class Layout(NamedTuple):
    face: Face
    title_font: Font
    font: Font
    pages: tuple[tuple[Row, ...], ...]
    grid: keys.Grid | None

    @property
    def ok_font(self) -> Font:
        return self.grid.font if self.grid and self.face.large_ok else SMALL

    @property
    def ceiling(self) -> int:
        """Where the title ends."""
        return _below(self.title_font)

    def board(self, page: int) -> tuple[str, ...]:
        return self.face.board if page == len(self.pages) - 1 and not self.grid else ()

    def floor(self, page: int) -> int:
        """Where the board or the footer begins."""
        return HEIGHT - self.ok_font.height - _board_height(self.board(page))


class Picture(NamedTuple):
    frame: bytes
    text: tuple[str, ...]
    clipped: tuple[str, ...]


@lru_cache(maxsize=32)
def lay_out(face: Face) -> Layout:
    rows = _rows(face, NORMAL)
    grid = _grid(face, len(rows)) if any(face.labels) or face.large_ok else None
    bottom = _above_keys(face, grid) if grid else FOOTER
    board = 0 if grid else _board_height(face.board)
    roomy = bottom - board - _below(LARGE) >= len(rows) * NORMAL.height
    width = WIDTH if roomy else WIDTH - CORNER
    large_title = (roomy or (face.grand and not grid)) and LARGE.width(face.title) <= width
    title_font = LARGE if large_title else NORMAL
    room = bottom - _below(title_font)
    if not grid and len(rows) <= 2 and _fit(large := _rows(face, LARGE), LARGE, room - board):
        return Layout(face, title_font, LARGE, (large,), grid)
    count = max(room // NORMAL.height, 1)
    pages = tuple(rows[start : start + count] for start in range(0, len(rows), count)) or ((),)
    # What to do comes first, and whole: the board takes a page of its own if it must.
    if board and len(pages[-1]) * NORMAL.height > room - board:
        pages += ((),)
    return Layout(face, title_font, NORMAL, pages, grid)


def draw(layout: Layout, page: int) -> Picture:
    canvas, face, floor = Canvas(), layout.face, layout.floor(page)
    y = _draw_title(layout, page, canvas)
    for row in layout.pages[page]:
        canvas.write(row.text, layout.font, 0, y, WIDTH)
        y += layout.font.height
    if layout.grid:
        keys.draw(layout.grid, canvas, _grid_top(layout, layout.grid), floor)
    if board := layout.board(page):
        _draw_board(board, canvas, floor)
    footer = _draw_footer(face, layout.ok_font, canvas)
    text = (face.title, *(row.text for row in layout.pages[page]), *face.labels, *board, *footer)
    return Picture(frame_of(canvas.bits), tuple(filter(None, text)), tuple(canvas.clipped))


def _grid_top(layout: Layout, grid: keys.Grid) -> int:
    """Just under the lines. With none, the grid's first rule is the title's."""
    if not (rows := len(layout.pages[0])):
        return _rule(layout.title_font)
    return min(_below(layout.title_font) + rows * NORMAL.height + 1, _above_keys(layout.face, grid))


def _above_keys(face: Face, grid: keys.Grid) -> int:
    return HEIGHT - (grid.font if face.large_ok else SMALL).height - grid.height


def _board_height(cells: tuple[str, ...]) -> int:
    """With its rule, and a blank row above the footer."""
    return -(-len(cells) // 2) * TALLY.height + 3 if cells else 0


def _draw_board(cells: tuple[str, ...], canvas: Canvas, top: int) -> None:
    canvas.bits |= DOTTED_RULE.at(0, top)
    width = WIDTH // min(len(cells), 2)
    for index, cell in enumerate(cells):
        canvas.write(cell, TALLY, index % 2 * width, top + 2 + index // 2 * TALLY.height, width)


def _rule(title_font: Font) -> int:
    return title_font.height + (title_font is LARGE)


def _below(title_font: Font) -> int:
    return _rule(title_font) + (2 if title_font is LARGE else 1)


def _fit(rows: tuple[Row, ...], font: Font, room: int) -> bool:
    return len(rows) * font.height <= room and all(font.width(row.text) <= WIDTH for row in rows)


def _rows(face: Face, font: Font) -> tuple[Row, ...]:
    rows: list[Row] = []
    for index, (text, runs_on) in enumerate(face.lines):
        # After a line that wraps, its end and the next would read as one order.
        alone = rows and (len(rows) == 1 or rows[-2].line != rows[-1].line)
        if (
            runs_on
            and text
            and alone
            and font.width(joined := rows[-1].text + RUN_ON + text) <= WIDTH
        ):
            rows[-1] = Row(joined, rows[-1].line)
        elif text:
            rows += (Row(row, index) for row in font.wrap(text, WIDTH))
    return tuple(rows)


def _grid(face: Face, rows: int) -> keys.Grid:
    """The largest labels that leave room for the lines, or for as many as can be."""
    for wanted, font in _preferences(rows):
        grid = keys.measure(face.labels, font)
        fits = grid.fits and not (face.large_ok and font.width(face.ok) > LARGE_OK_WIDTH)
        # With no lines, the title and the grid share a rule.
        top = _below(NORMAL) + wanted * NORMAL.height if wanted else _rule(NORMAL)
        if fits and top <= _above_keys(face, grid):
            return grid
    return keys.measure(_squeezed(face.labels), SMALL)


def _preferences(rows: int) -> Iterator[tuple[int, Font]]:
    yield rows, LARGE
    for wanted in range(min(rows, 2), min(rows, 1) - 1, -1):
        yield wanted, NORMAL
        yield wanted, SMALL


def _squeezed(labels: keys.Labels) -> keys.Labels:
    """One row for each, which the canvas cuts short."""
    return tuple(
        label.replace(" ", "\xa0").replace("-", "–").replace("\xad", "") for label in labels
    )


def _draw_title(layout: Layout, page: int, canvas: Canvas) -> int:
    title, font, width = layout.face.title, layout.title_font, WIDTH
    if len(layout.pages) > 1:
        corner = f"{page + 1}/{len(layout.pages)}"
        width -= SMALL.width(corner) + 3
        canvas.write(corner, SMALL, width, 1, WIDTH - width, align=1)
    canvas.write(title, font if font.width(title) <= width else SMALL, 0, 0, width)
    canvas.fill(0, _rule(font), WIDTH, 1)
    return _below(font)


def _draw_footer(face: Face, ok_font: Font, canvas: Canvas) -> tuple[str, ...]:
    ok = face.ok and ICONS["tick"] + face.ok
    room = WIDTH - (ok_font.width(ok) + 5 if ok else 0)
    back, menu = face.back and ICONS["back"], face.menu and ICONS["menu"]
    wordings = [(back + face.back, menu + face.menu), (back + face.back, menu), (back, menu)]
    if face.legend:
        wordings = [(f"{back} {menu}".strip(), face.legend), ("", face.legend)]
    for left, middle in wordings:
        start = SMALL.width(left) + 5 if left else 0
        if (spare := room - start - SMALL.width(middle)) >= 0:
            break
    centred = (WIDTH - SMALL.width(middle)) // 2
    x = start + max(min(centred - start, spare), 0)
    canvas.write(left, SMALL, 0, FOOTER, WIDTH)
    canvas.write(middle, SMALL, x, FOOTER, max(room - x, 0))
    canvas.write(ok, ok_font, 0, HEIGHT - ok_font.height, WIDTH, align=1)
    return left, middle, ok
