"""Which screen is up, and what each of the nine keys does on it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from drivers.reader.readings import Reading
from drivers.voice.sounds import Sound
from firmware.picture.layout import Face, Layout, lay_out
from firmware.play.table import Table
from firmware.runtime.dice_entry import DiceEntry
from firmware.ui.icons import ICONS, dice_icons
from firmware.ui.language import _
from firmware.ui.screen import Choice, Line, Screen, Then, View
from firmware.ui.words import in_words

NUMBER_KEYS = ("1", "2", "3", "4", "5", "6")


class Shown(NamedTuple):
    screen: Screen
    # What the last moves ask of the players, and all the lines on the display, those included.
    news: Sequence[Line]
    lines: Sequence[Line]
    keys: dict[str, Choice]
    layout: Layout


class Navigator:
    def __init__(self, table: Table, dice: DiceEntry, home: View, menu: View) -> None:
        self._table = table
        self._dice = dice
        self._home, self._menu = home, menu
        # The screens that are open over the game's prompt, or over the list of games.
        self.views: tuple[View, ...] = ()
        self.page = self.choice_page = 0
        self.shown: Shown

    def refresh(self, alarm: bool, warnings: Sequence[Line]) -> None:
        """Ask for the screen again. An alarm marks its title, and warnings lead its lines."""
        screen, news = self._screen()
        lines = [*warnings, *self._table.notices, *news, *screen.lines]
        keys = self._keys(screen)
        face = _face(screen, lines, keys, alarm)
        if screen.reading and len(lay_out(face).pages) > self.page + 1:
            keys["ok"] = Choice(_("More"), _("skips ahead"), does=partial(self._turn_text, 1))
            face = face._replace(ok=keys["ok"].label)
        self.shown = Shown(screen, news, lines, keys, lay_out(face))
        self.page = min(self.page, len(self.shown.layout.pages) - 1)

    def perform(self, choice: Choice) -> None:
        game, views = self._table.now.game, self.views
        if choice.move:
            self._table.play(choice.move)
        if choice.does:
            choice.does()
        then = choice.then or (Then.GAME if choice.move else Then.STAY)
        self.views = {Then.STAY: self.views, Then.BACK: self.views[:-1], Then.GAME: ()}[then]
        if choice.opens:
            self.views += (choice.opens,)
        if self.views != views or (not views and self._table.now.game is not game):
            self.page = self.choice_page = 0

    def read(self, reading: Reading) -> None:
        """Dice go to the screen that is up, else to the game under it, else they are held."""
        table = self._table
        throw = self.shown.screen.throw
        if self.shown.screen.back and not throw:
            return  # only its own way out may leave this screen
        if not throw and table.now.game:
            throw = table.guide.prompt(table).throw
        if throw:
            if faces := self._dice.read(reading, throw):
                self.perform(throw.done(faces))
        elif table.now.game and (throw := table.guide.holds(table)):
            if faces := self._dice.read(reading, throw):
                self._dice.hold(faces)
        else:
            table.announce(Line(_("No roll is awaited"), sound=Sound.ERROR))

    def _screen(self) -> tuple[Screen, list[Line]]:
        table = self._table
        if self.views:
            return self.views[-1](), []
        if not table.now.game:
            return self._home(), []
        news = table.guide.tell(table.guide.news(table.position))
        if table.now.held:
            news.insert(0, Line(_("Next roll: {dice}", dice=dice_icons(table.now.held)), ""))
        return table.guide.prompt(table), news

    def _keys(self, screen: Screen) -> dict[str, Choice]:
        choices = self._dice.keys(screen.keyed_throw) if screen.keyed_throw else screen.choices
        ok, size = screen.ok, len(NUMBER_KEYS)
        if (pages := -(-len(choices) // size)) > 1:
            page = self.choice_page % pages
            choices = choices[page * size :]
            label = _("More {page}/{pages}", page=page + 1, pages=pages)
            ok = Choice(label, _("more choices"), does=self._turn_choices)
        keys = {
            **dict(zip(NUMBER_KEYS, choices, strict=False)),
            "back": screen.back or self._back(screen),
            "menu": screen.menu or self._menu_key(),
            "ok": ok,
        }
        return {key: choice for key, choice in keys.items() if choice}

    def _back(self, screen: Screen) -> Choice | None:
        now = self._table.now
        if (now.faces and screen.throw) or (not self.views and (now.faces or now.held)):
            return Choice(_("Clear"), does=self._dice.take_back)
        if screen.reading and self.page:
            return Choice(_("Back"), does=partial(self._turn_text, -1))
        if self.views:
            return Choice(_("Back"), then=Then.BACK)
        if now.game and any(step.by_person for step in now.game.position.backwards()):
            return Choice(_("Undo"), does=self._undo)
        return None

    def _menu_key(self) -> Choice:
        if self._menu in self.views:
            return Choice(_("Close"), does=self._close_menu)
        return Choice(_("Menu"), opens=self._menu)

    def _close_menu(self) -> None:
        self.views = self.views[: self.views.index(self._menu)]

    def _turn_choices(self) -> None:
        self.choice_page += 1

    def _turn_text(self, pages: int) -> None:
        self.page += pages

    def _undo(self) -> None:
        if step := self._table.undo():
            move = self._table.guide.name_move(step)
            said = _("Undone: {move}.", move=move.say or in_words(move.text))
            self._table.announce(Line(_("Undone: {move}", move=move.text), said))
        else:
            self._table.announce(Line(_("Nothing to undo")))


def _face(screen: Screen, lines: Sequence[Line], keys: dict[str, Choice], alarm: bool) -> Face:
    def label(key: str) -> str:
        return keys[key].label if key in keys else ""

    legend = screen.legend.text if screen.legend else ""
    if screen.keyed_throw and not legend:
        legend = _("1-6: dice")
    return Face(
        title=ICONS["warning"] * alarm + screen.title.text,
        lines=tuple((line.text, line.runs_on) for line in lines),
        labels=() if legend else tuple(map(label, NUMBER_KEYS)),
        back=label("back"),
        menu=label("menu"),
        ok=label("ok"),
        legend=legend,
        grand=screen.grand,
    )
