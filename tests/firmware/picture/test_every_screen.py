"""The screens before a game, in every language, measured in pixels."""

import pytest

from firmware.picture.layout import Face, draw, lay_out
from firmware.testing.suite import Inspector
from firmware.ui.language import LANGUAGES

pytestmark = pytest.mark.parametrize("language", LANGUAGES)


def test_the_screens_before_a_game(tower, language):
    inspector = Inspector(tower(language=language))
    inspector.explore()
    inspector.explore_menu()
    assert len(inspector.faces) > 60


def test_text_that_does_not_fit_is_noticed(language):
    long = {"en": "W" * 40, "fr": "É" * 40}.get(language, "M" * 40)
    for face in (Face(long), Face("", ((long, False),)), Face("", labels=(long, *[""] * 5))):
        assert draw(lay_out(face), 0).clipped
