"""The display over time: pages that turn by themselves, the show, and rest for its pixels."""

from collections.abc import Callable

from drivers.display import Display
from firmware.picture.layout import Picture, draw
from firmware.runtime.navigator import Navigator
from firmware.runtime.show import Show

# In seconds.
PAGE_TIME = 3.5
DIM_AFTER = 2 * 60
BLANK_IN_GAME = 45 * 60
BLANK_OUTSIDE = 5 * 60


class PageTimer:
    """The only one that talks to the display. `picture` is the screen, without the show."""

    def __init__(
        self, display: Display, navigator: Navigator, show: Show, clock: Callable[[], float]
    ) -> None:
        self._display, self._navigator, self._show = display, navigator, show
        self._clock = clock
        self._used_at = self._page_since = clock()
        self._dimmed = self.asleep = False
        # Whether the display dims and goes dark when it is left alone, to spare its pixels.
        self.rests = True
        self.picture = Picture(b"", (), ())
        # What the display was last given.
        self.frame = b""

    @property
    def due_at(self) -> float | None:
        """When the display next changes by itself."""
        return self._turns_at if self._show.due_at is None else self._show.due_at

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
        self._send()

    def wake(self) -> None:
        self._used_at = self._clock()
        self.asleep = False
        self._dim(False)

    def tick(self, playing: bool) -> None:
        now, navigator = self._clock(), self._navigator
        if (due_at := self.due_at) is not None and now >= due_at:
            if self._show.due_at is None:
                navigator.turn_to((navigator.page + 1) % len(navigator.shown.layout.pages))
                self.show()
            else:
                self._send()
            self._page_since = now  # after a moving picture, a page still has all its time
        idle = now - self._used_at if self.rests else 0
        self._dim(idle >= DIM_AFTER)
        if not self.asleep and idle >= (BLANK_IN_GAME if playing else BLANK_OUTSIDE):
            self.asleep = True
            self._display.blank()

    @property
    def _turns_at(self) -> float | None:
        shown = self._navigator.shown
        if self.asleep or shown.screen.reading or len(shown.layout.pages) == 1:
            return None
        return self._page_since + PAGE_TIME

    def _send(self) -> None:
        navigator = self._navigator
        self.frame = self._show.over(self.picture.frame, navigator.shown.layout, navigator.page)
        if not self.asleep:
            self._display.show(self.frame)

    def _dim(self, dimmed: bool) -> None:
        if dimmed != self._dimmed:
            self._dimmed = dimmed
            self._display.dim(dimmed)
