"""Where a moving picture goes on a screen, so that it does not hide what to do.

The title and the keys' labels stay. The picture stands beside the lines, which move over for it.
With no room for that, its badge parades along an edge instead.
"""

from itertools import groupby

from firmware.picture.bitmap import HEIGHT, WIDTH, Bitmap, block, frame_of
from firmware.picture.film import STAGE_HEIGHT
from firmware.picture.font import NORMAL, SMALL
from firmware.picture.layout import CORNER, Layout
from firmware.ui.cue import Film
from firmware.ui.icons import ICONS

GUTTER = 3
PARADE_GAP, PARADE_STEP = 18, 2


def screened(frame: bytes, layout: Layout, page: int, film: Film, t: int, star: str) -> bytes:
    """The screen's frame, with one frame of the film."""
    top = layout.ceiling
    room = HEIGHT - layout.ok_font.height - top
    # A wide one is for the end of a game, when nothing waits to be done.
    lines = 0 if film.width == WIDTH else _moved_over(layout, page, film.width + GUTTER, room)
    if lines is None or layout.grid or room < STAGE_HEIGHT:
        return _parade(frame, layout, film.badge, t)
    picture = Bitmap(film.draw(t, star), film.width).at(0, top + (room - STAGE_HEIGHT) // 2)
    return _pasted(frame, block(0, top, WIDTH, room), picture | lines << top)


def _moved_over(layout: Layout, page: int, left: int, room: int) -> int | None:
    """The page's lines in a narrower column, as large as fits, or None if they do not."""
    lines = groupby(layout.pages[page], lambda row: row.line)
    texts, width = [" ".join(row.text for row in rows) for _, rows in lines], WIDTH - left
    for font, paragraphs in ((NORMAL, texts), (SMALL, texts), (SMALL, [" · ".join(texts)])):
        rows = [font.draw(row) for text in paragraphs for row in font.wrap(text, width)]
        spare = room - len(rows) * font.height
        if spare >= 0 and all(row.width <= width for row in rows):
            return sum(row.at(left, spare // 2 + n * font.height) for n, row in enumerate(rows))
    return None


def _parade(frame: bytes, layout: Layout, badge: str, t: int) -> bytes:
    """Over the words for back and menu, which never change. If a legend is there, by the title."""
    face = layout.face
    if face.legend:
        left, right, top = layout.title_font.width(face.title) + GUTTER, WIDTH - CORNER, 1
    else:
        ok = layout.ok_font.width(ICONS["tick"] + face.ok) + GUTTER if face.ok else 0
        left, right, top = 0, WIDTH - ok, HEIGHT - SMALL.height
    strip, icon = block(left, top, max(right - left, 0), SMALL.height), SMALL.draw(badge)
    places = range(t * PARADE_STEP % PARADE_GAP, WIDTH + PARADE_GAP, PARADE_GAP)
    return _pasted(frame, strip, sum(icon.at(x, top) for x in places) >> PARADE_GAP * HEIGHT)


def _pasted(frame: bytes, area: int, bits: int) -> bytes:
    under, cleared, over = map(int.from_bytes, (frame, frame_of(area), frame_of(bits & area)))
    return (under & ~cleared | over).to_bytes(len(frame))
