"""Every screen of every game, in every language, measured in pixels."""

from random import Random

import pytest

from firmware.games import GAMES
from firmware.picture.bitmap import HEIGHT, WIDTH
from firmware.picture.font import LARGE, NORMAL, SMALL
from firmware.picture.layout import Face, draw, lay_out
from firmware.runtime import speech
from firmware.ui.icons import ICONS
from firmware.ui.language import LANGUAGES
from firmware.ui.screen import Line
from tests.core.test_every_game import HEADERS
from tools.autoplay import decision

pytestmark = pytest.mark.parametrize("language", LANGUAGES)


class Inspector:
    def __init__(self, player):
        self.player, self.navigator = player, player.tower.navigator
        self.faces, self.titles = set(), set()

    def inspect(self):
        """The screen as it is, and with the longest warning that can join it."""
        for alarm, warnings in ((True, [Line(ICONS["warning"] + "Non enregistré")]), (False, [])):
            self.navigator.refresh(alarm, warnings)
            layout = self.navigator.shown.layout
            if layout.face not in self.faces:
                self.faces.add(layout.face)
                measure(layout)
        said = speech.as_text(speech.prompt(self.navigator.shown, brief=False))
        assert said
        assert not set(said) & {*ICONS.values(), "\xad", "{"}, said

    def explore(self, depth=0):
        """Every screen that opens from this one. A title is followed up once, whoever it names."""
        navigator = self.navigator
        views, screen = navigator.views, navigator.shown.screen
        for _ in range(-(-len(screen.choices) // 6) or 1):
            self.inspect()
            navigator.turn_choices()
        known = "".join(filter(str.isalpha, screen.title.text)), -(-len(screen.choices) // 6)
        if depth > 6 or known in self.titles:
            return
        self.titles.add(known)
        for choice in (*screen.choices, screen.ok):
            if choice and choice.opens and not (choice.move or choice.does):
                navigator.perform(choice)
                navigator.refresh(False, [])
                self.explore(depth + 1)
                navigator.open(*views)
        navigator.refresh(False, [])

    def explore_menu(self):
        self.titles.clear()
        self.player.press("menu")
        self.explore()
        self.player.press("menu")


def measure(layout):
    face = layout.face
    text = "".join([face.title, *(line for line, _ in face.lines), *face.labels, face.ok])
    assert [c for c in text if not all(font.has(c) for font in (SMALL, NORMAL, LARGE))] == []
    for page in range(len(layout.pages)):
        picture = draw(layout, page)
        assert picture.clipped == (), face
        assert len(picture.frame) == WIDTH * HEIGHT // 8


def test_the_screens_before_a_game(tower, language):
    inspector = Inspector(tower(language=language))
    inspector.explore()
    inspector.explore_menu()
    assert len(inspector.faces) > 60


@pytest.mark.parametrize("game", GAMES)
def test_the_screens_of_whole_games_and_their_menus(tower, language, game):
    random = Random(1)
    for keys in HEADERS[game]:
        player = tower(f"{game} {keys}", language=language)
        inspector = Inspector(player)
        for turn in range(250):
            if turn % 80 == 25 or player.table.position.over:
                inspector.explore_menu()
            if player.table.position.over:
                break
            for line in decision(player, random):
                player.press(line)
                inspector.inspect()
            if turn % 7 == 0:
                player.press("back")
                inspector.inspect()
        assert len(inspector.faces) > 40


def test_text_that_does_not_fit_is_noticed(language):
    long = {"en": "W" * 40, "fr": "É" * 40}.get(language, "M" * 40)
    for face in (Face(long), Face("", ((long, False),)), Face("", labels=(long, *[""] * 5))):
        assert draw(lay_out(face), 0).clipped
