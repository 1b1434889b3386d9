"""The display over time: pages that turn by themselves, and rest for its pixels."""

from collections.abc import Callable

from drivers.display import Display
from firmware.picture.layout import Picture, draw
from firmware.runtime.navigator import Navigator

# In seconds.
PAGE_TIME = 3.5
DIM_AFTER = 2 * 60
BLANK_IN_GAME = 45 * 60
BLANK_OUTSIDE = 5 * 60


class PageTimer:
    def __init__(self, display: Display, navigator: Navigator, clock: Callable[[], float]) -> None:
        self._display = display
        self._navigator = navigator
        self._clock = clock
        self._used_at = self._page_since = clock()
        self._dimmed = self.asleep = False
        self.picture = Picture(b"", (), ())

    @property
    def turns_at(self) -> float | None:
        shown = self._navigator.shown
        if self.asleep or shown.screen.reading or len(shown.layout.pages) == 1:
            return None
        return self._page_since + PAGE_TIME

    @property
    def on_last_page(self) -> bool:
        return self.asleep or self._navigator.page == len(self._navigator.shown.layout.pages) - 1

    def show(self) -> None:
        shown = self._navigator.shown
        picture = draw(shown.layout, self._navigator.page)
        if shown.screen.frame:
            picture = picture._replace(frame=shown.screen.frame)
        if picture != self.picture:
            self._page_since = self._clock()
        self.picture = picture
        if not self.asleep:
            self._display.show(picture.frame)

    def wake(self) -> None:
        self._used_at = self._clock()
        self.asleep = False
        self._dim(False)

    def tick(self, playing: bool) -> None:
        now = self._clock()
        if (turns_at := self.turns_at) is not None and now >= turns_at:
            navigator = self._navigator
            navigator.page = (navigator.page + 1) % len(navigator.shown.layout.pages)
            self._page_since = now
            self.show()
        idle = now - self._used_at
        self._dim(idle >= DIM_AFTER)
        if not self.asleep and idle >= (BLANK_IN_GAME if playing else BLANK_OUTSIDE):
            self.asleep = True
            self._display.blank()

    def _dim(self, dimmed: bool) -> None:
        if dimmed != self._dimmed:
            self._dimmed = dimmed
            self._display.dim(dimmed)
