"""Which screen is up, and what each of the nine keys does on it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from drivers.reader.readings import Reading
from drivers.voice.sounds import Sound
from firmware.picture.layout import Face, Layout, lay_out
from firmware.play.keeper import Keeper
from firmware.runtime.dice_entry import DiceEntry
from firmware.runtime.undo import undo_key
from firmware.ui.icons import ICONS
from firmware.ui.language import _
from firmware.ui.screen import Choice, Line, Screen, Then, View

NUMBER_KEYS = ("1", "2", "3", "4", "5", "6")
# As they lie on a number pad, from the top left.
PAD_KEYS = ("4", "5", "6", "1", "2", "3")


class Shown(NamedTuple):
    screen: Screen
    # What the last moves ask of the players, and all the lines on the display, those included.
    news: Sequence[Line]
    lines: Sequence[Line]
    keys: dict[str, Choice]
    layout: Layout
    by_number: bool


class Place(NamedTuple):
    # The screens that are open over the game's prompt, or over the list of games.
    views: tuple[View, ...] = ()
    # Of the lines, and of the choices.
    page: int = 0
    choice_page: int = 0


class Navigator:
    """The one owner of the place among the screens. `shown` is what `refresh` last made of it."""

    def __init__(self, keeper: Keeper, dice: DiceEntry, home: View, menu: View) -> None:
        self._keeper = keeper
        self._dice = dice
        self._home, self._menu = home, menu
        self._place = Place()
        self.shown: Shown

    def mark(self) -> Callable[[], None]:
        return partial(setattr, self, "_place", self._place)

    @property
    def place(self) -> Place:
        return self._place

    @property
    def views(self) -> tuple[View, ...]:
        return self._place.views

    @property
    def page(self) -> int:
        return self._place.page

    def open(self, *views: View) -> None:
        """These screens, in place of those that are open. With none, back to the game."""
        self._place = Place(views)
        self._dice.set_aside(bool(views and views[-1]().throw))

    def turn_to(self, page: int) -> None:
        self._place = self._place._replace(page=page)

    def turn_choices(self) -> None:
        self._place = self._place._replace(choice_page=self._place.choice_page + 1)

    def refresh(self, alarm: bool, warnings: Sequence[Line]) -> None:
        """Ask for the screen again. An alarm marks its title, and warnings lead its lines."""
        screen, news = self._screen()
        lines = [*warnings, *self._keeper.notices, *news, *screen.lines]
        keys = self._keys(screen)
        face = _face(screen, lines, keys, alarm, PAD_KEYS if self._keeper.on_pad else NUMBER_KEYS)
        if screen.reading and len(lay_out(face).pages) > self.page + 1:
            onward = partial(self.turn_to, self.page + 1)
            keys["ok"] = Choice(_("More"), _("skips ahead"), does=onward)
            face = face._replace(ok=keys["ok"].label)
        self.shown = Shown(screen, news, lines, keys, lay_out(face), self._keeper.by_number)
        self.turn_to(min(self.page, len(self.shown.layout.pages) - 1))

    def perform(self, choice: Choice) -> None:
        game, position = self._keeper.now.game, self._position
        with self._keeper.one_step():
            if choice.move:
                self._keeper.play(choice.move)
            if choice.does:
                choice.does()
        then = choice.then or (Then.GAME if choice.move else Then.STAY)
        views = {Then.STAY: self.views, Then.BACK: self.views[:-1], Then.GAME: ()}[then]
        if self._menu in views and self._position is not position:
            # A question that lay under the menu was about the game as it was.
            views = views[views.index(self._menu) :]
        if choice.opens:
            views += (choice.opens,)
        if views != self.views or (not views and self._keeper.now.game is not game):
            self.open(*views)

    def read(self, reading: Reading) -> None:
        """Dice go to the screen that is up, else to the game under it, else they are held."""
        keeper = self._keeper
        throw = self.shown.screen.throw
        if self.shown.screen.modal and not throw:
            return  # only its own way out may leave this screen
        if not throw and keeper.now.game:
            throw = keeper.guide.prompt(keeper).throw
        if throw:
            if faces := self._dice.read(reading, throw):
                self.perform(throw.done(faces))
        elif keeper.now.game and (throw := keeper.guide.holds(keeper)):
            if faces := self._dice.read(reading, throw):
                keeper.hold(faces)
        else:
            keeper.announce(Line(_("No roll is awaited"), sound=Sound.ERROR))

    @property
    def dice_awaited(self) -> int:
        keeper = self._keeper
        throw = self.shown.screen.throw or (keeper.guide.holds(keeper) if keeper.now.game else None)
        return throw.dice if throw else 0

    @property
    def minds_dice(self) -> bool:
        keeper = self._keeper
        return bool(self.shown.screen.throw) or not keeper.now.game or keeper.guide.minds_dice

    @property
    def _position(self) -> object:
        return self._keeper.position if self._keeper.now.game else None

    def _screen(self) -> tuple[Screen, list[Line]]:
        keeper = self._keeper
        if self.views:
            return self.views[-1](), []
        if not keeper.now.game:
            return self._home(), []
        held = keeper.guide.tell_held(keeper) if keeper.held else []
        return keeper.guide.prompt(keeper), held + keeper.news()

    def _keys(self, screen: Screen) -> dict[str, Choice]:
        choices = self._dice.keys(screen.keyed_throw) if screen.keyed_throw else screen.choices
        ok, size = screen.ok, len(NUMBER_KEYS)
        if (pages := -(-len(choices) // size)) > 1:
            page = self._place.choice_page % pages
            choices = choices[page * size :]
            label = _("More {page}/{pages}", page=page + 1, pages=pages)
            ok = Choice(label, _("more choices"), does=self.turn_choices)
        keys = {
            **dict(zip(NUMBER_KEYS, choices, strict=False)),
            "back": screen.back or (None if screen.modal else self._back(screen)),
            "menu": screen.menu or (None if screen.modal else self._menu_key()),
            "ok": ok,
        }
        return {key: choice for key, choice in keys.items() if choice}

    def _back(self, screen: Screen) -> Choice | None:
        faces, held = self._dice.faces, self._keeper.held
        if (faces and screen.throw) or (not self.views and (faces or held)):
            return Choice(_("Clear"), does=self._dice.take_back)
        if screen.reading and self.page:
            return Choice(_("Back"), does=partial(self.turn_to, self.page - 1))
        if self.views:
            return Choice(_("Back"), then=Then.BACK)
        return undo_key(self._keeper)

    def _menu_key(self) -> Choice:
        if self._menu not in self.views:
            return Choice(_("Menu"), opens=self._menu)
        under = self.views[: self.views.index(self._menu)]
        return Choice(_("Close"), does=partial(self.open, *under))


def _face(
    screen: Screen,
    lines: Sequence[Line],
    keys: dict[str, Choice],
    alarm: bool,
    order: Sequence[str],
) -> Face:
    def label(key: str) -> str:
        return keys[key].label if key in keys else ""

    legend = screen.legend.text if screen.legend else ""
    if screen.keyed_throw and not legend:
        legend = _("1-6: dice")
    return Face(
        title=ICONS["warning"] * alarm + screen.title.text,
        lines=tuple((line.text, line.runs_on) for line in lines),
        labels=() if legend else tuple(map(label, order)),
        back=label("back"),
        menu=label("menu"),
        ok=label("ok"),
        legend=legend,
        grand=screen.grand,
        board=tuple(screen.board),
        large_ok=screen.large_ok,
    )
