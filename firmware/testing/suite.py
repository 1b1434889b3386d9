"""The tests that every game must pass, under pytest:

class TestMatches(GameSuite):
    HEADERS = ["matches players=2", "matches players=4"]
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, ClassVar

import pytest

from core.errors import IllegalMove
from core.game import Rules
from core.header import Header
from core.position import Position
from core.record import record_of, replay
from firmware.games import language_for, rules_for
from firmware.picture.font import LARGE, NORMAL, SMALL
from firmware.picture.layout import Face, Layout, draw
from firmware.runtime import speech
from firmware.testing.player import Player, answer_prompt, any_move, playing
from firmware.ui.icons import ICONS
from firmware.ui.language import LANGUAGES, _
from firmware.ui.screen import Line

GAMES_PLAYED = 15
LONGEST_GAME = 20_000


class GameSuite:
    # Each without the word "game". Between them they should reach every screen.
    HEADERS: ClassVar[Sequence[str]]
    # How the simulated players choose: one who plays with some sense reaches more screens.
    pick = staticmethod(any_move)

    def conserved(self, rules: Rules[Any], state: Any) -> None:
        """Assert here that no card or token has been made or lost."""

    def games(self) -> Iterator[Position[Any]]:
        for seed in range(max(GAMES_PLAYED, len(self.HEADERS))):
            yield random_game(self.HEADERS[seed % len(self.HEADERS)], Random(seed))

    def test_games_end_and_then_allow_nothing(self) -> None:
        for end in self.games():
            assert end.legal == []
            with pytest.raises(IllegalMove):
                end.play(end.since(0)[0].move)

    def test_components_are_conserved_and_states_are_values(self) -> None:
        for step in (step for end in self.games() for step in end.since(0)):
            self.conserved(step.rules, step.state)
            assert step.previous
            assert len({step.state, step.previous.play(step.move).state}) == 1, step.move

    def test_legal_moves_are_listed_once_as_written_and_can_be_played(self) -> None:
        for step in (s for end in self.games() for s in Random(1).choices(end.since(0), k=15)):
            assert len(set(step.legal)) == len(step.legal), step.legal
            assert [step.play(move.upper()).move for move in step.legal] == step.legal
            chances = step.rules.chances(step.state)
            assert set(chances) <= set(step.legal), chances
            assert all(weight > 0 for weight in chances.values()), chances

    def test_undo_is_exact(self) -> None:
        for end in self.games():
            lines, undone = record_of(end).splitlines(), Random(end.length).randint(1, end.length)
            back, direct = _last([*lines, *["undo"] * undone]), _last(lines[:-undone])
            assert (back.state, back.view()) == (direct.state, direct.view())
            assert back.draws == direct.draws

    def test_a_record_survives_the_round_trip(self) -> None:
        for end in self.games():
            record = record_of(end)
            untidy = record.upper().replace(" ", " \t ").replace("\n", " # so\r\n\r\n")
            for text in (record, untidy):
                again = _last(text.splitlines(keepends=True))
                assert (again.state, record_of(again)) == (end.state, record)

    @pytest.mark.parametrize("language", LANGUAGES)
    def test_every_screen_fits_and_speaks(
        self, language: str, tmp_path: Path, caplog: pytest.LogCaptureFixture
    ) -> None:
        random, game = Random(1), self.HEADERS[0].split()[0]
        # In a language that the game lacks, one header shows that the English stands in.
        for header in self.HEADERS[: None if language_for(game, language) == language else 1]:
            with playing(tmp_path, header, language) as player:
                inspector = Inspector(player)
                for turn in range(250):
                    if turn % 80 == 25 or player.keeper.position.over:
                        inspector.explore_menu()
                    if player.keeper.position.over:
                        break
                    for line in answer_prompt(player, random, pick=self.pick):
                        player.press(line)
                        inspector.inspect()
                    if turn % 7 == 0:
                        player.press("back")
                        inspector.inspect()
        # The tower outlives a game's errors, and only logs them.
        assert not any(record.exc_info for record in caplog.records), caplog.text


def random_game(header: str, random: Random) -> Position[Any]:
    position = Position.start(rules_for(Header.read(f"game {header}")))
    while not position.over:
        assert position.length < LONGEST_GAME, "the game does not end"
        assert position.legal, "nobody can move"
        position = position.play(any_move(position, random))
    return position


def _last(lines: Iterable[str]) -> Position[Any]:
    return list(replay(lines, rules_for))[-1]


class Inspector:
    """Measures screens in pixels, and listens to them."""

    def __init__(self, player: Player) -> None:
        self.player, self.navigator = player, player.tower.navigator
        self.faces: set[Face] = set()
        self._titles: set[tuple[str, int]] = set()

    def inspect(self) -> None:
        """The screen as it is, and with the longest warning that can join it."""
        for warnings in ([Line(_("{warning}Not saved"))], []):
            self.navigator.refresh(bool(warnings), warnings)
            layout = self.navigator.shown.layout
            if layout.face not in self.faces:
                self.faces.add(layout.face)
                _measure(layout)
        said = speech.as_text(speech.prompt(self.navigator.shown, brief=False))
        assert said, f"nothing is said of {layout.face}"
        assert not set(said) & {*ICONS.values(), "\xad", "{"}, said

    def explore(self, depth: int = 0) -> None:
        """Every screen that opens from this one. A title is followed up once, whoever it names."""
        navigator = self.navigator
        views, screen = navigator.views, navigator.shown.screen
        pages = -(-len(screen.choices) // 6)
        for _page in range(pages or 1):
            self.inspect()
            navigator.turn_choices()
        known = "".join(filter(str.isalpha, screen.title.text)), pages
        if depth > 6 or known in self._titles:
            return
        self._titles.add(known)
        for choice in (*screen.choices, screen.ok):
            if choice and choice.opens and not (choice.move or choice.does):
                navigator.perform(choice)
                navigator.refresh(False, [])
                self.explore(depth + 1)
                navigator.open(*views)
        navigator.refresh(False, [])

    def explore_menu(self) -> None:
        self._titles.clear()
        self.player.press("menu")
        self.explore()
        self.player.press("menu")


def _measure(layout: Layout) -> None:
    face = layout.face
    text = "".join([face.title, *(line for line, _runs_on in face.lines), *face.labels, face.ok])
    missing = [c for c in text if not all(font.has(c) for font in (SMALL, NORMAL, LARGE))]
    assert not missing, f"the display has no {missing}, in {face}"
    for page in range(len(layout.pages)):
        clipped = draw(layout, page).clipped
        assert not clipped, f"{clipped} does not fit, in {face}"
