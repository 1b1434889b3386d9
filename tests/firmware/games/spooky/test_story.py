"""What the tower teaches, and what it notices."""

from itertools import pairwise

import pytest

from firmware.games.spooky import cues
from firmware.games.spooky.cards import PATIENCE
from firmware.games.spooky.guide import GUIDE
from firmware.play.options import SHOW
from firmware.runtime.speech import as_text
from tests.records import each, played, set_up
from tools.bench.pace import evening

A_GHOST = "fix cards 1 10 1, roll 5 5, flip 10, reveal ghost"


def cues_of(before, moves, header="spooky players=2"):
    start = len(each(before))
    lines = GUIDE.tell(played(header, before, moves).since(start))
    return [line.cue.name for line in lines if line.cue]


@pytest.mark.parametrize(
    ("before", "moves", "expected"),
    [
        ("", A_GHOST, [cues.CAPTURE]),
        ("fix ghosts 1 3", A_GHOST, [cues.CAPTURE, cues.MATCH_POINT]),
        ("fix ghosts 1 1, fix ghosts 2 1", A_GHOST, [cues.CAPTURE, cues.LEADER]),
        ("fix ghosts 1 2, fix ghosts 2 1", A_GHOST, [cues.CAPTURE]),
        ("fix ghosts 2 2, fix ghosts 1 1", A_GHOST, [cues.CAPTURE, cues.COMEBACK]),
        ("fix ghosts 2 1", A_GHOST, [cues.CAPTURE]),
        ("fix ghosts 1 4", A_GHOST, [cues.CAPTURE, cues.WIN]),
        ("fix pets 2 3", "roll 4 5, take 9, clock, steal 2", [cues.BELL, cues.THEFT]),
        ("fix clock 5", "roll 4 5, take 9, clock", [cues.MIDNIGHT, cues.FRAGMENT]),
        (
            "fix clock 2, fix amulets 1 2",
            "roll 4 5, take 9, clock",
            [cues.BELL, cues.FRAGMENT, cues.AMULET_WIN],
        ),
        ("fix cards 1 3 1", "roll 3 3, flip 3, reveal grimoire, grimoire", [cues.GRIMOIRE]),
        (
            "fix cards 1 10 3",
            "roll 5 5, flip 10, reveal ghost, reveal ghost, reveal ghost",
            [cues.CAPTURE, cues.CHAIN],
        ),
    ],
)
def test_each_moment_has_its_cue(before, moves, expected):
    assert cues_of(before, moves) == [cue.name for cue in expected]


def test_the_race_respects_a_handicap():
    assert cues.MATCH_POINT.name in cues_of("fix ghosts 1 1", A_GHOST, "spooky players=2 goals=3,5")


def test_the_win_counts_truly_recalls_the_best_moment_and_ends_with_the_cards(tower):
    player = set_up(tower("spooky players=2"), "fix ghosts 1 4, fix cards 1 12 1, roll 6 6")
    said = player.choose("flip 12")["said"]
    parts = "Owl has caught 6 ghosts!", "Best moment: Owl caught 2 ghosts", "shuffle each pile"
    assert sorted(parts, key=said.index) == list(parts)
    assert "5" not in said


def test_each_seat_is_taught_for_itself_and_it_is_remembered(tower):
    player = tower("spooky players=2")
    assert "left of your house" in player.press("ROLL 2 6", "3")["said"]
    assert "left of your house" in player.press("ROLL 2 6", "3")["said"]
    assert player.press("ROLL 1 5", "3")["said"] == "Owl, take the 6. Cat's turn."
    player = tower("spooky players=3")
    assert "Take a card with that number" not in player.answer["said"]
    assert player.press("ROLL 2 6")["said"] == "2 and 6."
    assert "left of your house" in player.press("3", "ROLL 2 6", "3", "ROLL 2 6", "3")["said"]


def test_an_effect_is_explained_once(tower):
    player = tower("spooky players=2")
    assert "A pet counts as a ghost" in player.press("ROLL 4 5", "3")["said"]
    assert "A pet counts" not in set_up(player, "fix clock 0").press("ROLL 4 5", "3")["said"]


def test_whoever_hesitates_hears_the_long_form_once(tower):
    player = tower("spooky players=2")
    player.press(*["ROLL 1 2", "1"] * 2, *["ROLL 1 2", "2"] * 2, "ROLL 3 5")
    heard = player.tower.parts.voice.heard
    player.wait(PATIENCE - 1)
    assert as_text(heard).endswith("3 and 5.")
    player.wait(5 * PATIENCE)
    assert as_text(heard).count("Top right: take the 8.") == 1


def test_with_the_show_off_the_goal_is_still_told(tower):
    player = tower()
    player.table.prefer(SHOW, False)
    said = player.choose("Spooky Tower", "2", "Owl Cat", "Play")["said"]
    assert said.startswith("To win, catch 5 ghosts")


@pytest.fixture(scope="module")
def evenings():
    return [evening(seed, games=3) for seed in range(4)]


@pytest.mark.parametrize(("number", "most"), [(1, 45), (3, 25)])
def test_a_french_turn_keeps_to_its_words(evenings, number, most):
    games = [games[number - 1] for games in evenings]
    assert sum(game.words for game in games) <= most * sum(game.turns for game in games)


def test_captures_are_greeted_in_many_ways_and_never_twice_alike(evenings):
    ways = {"Souriez !", "Attrapé !", "Clic-clac !", "Jolie photo !"}
    heard = [part for game in evenings[0] for part in game.speech if part in ways]
    assert set(heard) == ways
    assert all(one != other for one, other in pairwise(heard))
