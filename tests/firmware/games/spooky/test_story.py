"""What the tower teaches, and what it notices."""

import re
from itertools import pairwise

import pytest

from firmware.games.spooky import cues
from firmware.games.spooky.cards import PATIENCE
from firmware.games.spooky.ending import best_moment
from firmware.games.spooky.guide import GUIDE
from firmware.play import seat
from firmware.play.keeper import Keeper
from firmware.play.options import KEYS, SHOW, VOICE
from firmware.runtime.speech import as_text
from firmware.settings import Settings, VoiceSettings
from firmware.ui.language import LOCALE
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


def test_the_win_is_short_and_the_winners_own_and_tidying_waits_for_the_rematch(tower):
    player = set_up(tower("spooky players=2"), "fix ghosts 1 4, fix cards 1 12 1, roll 6 6")
    said = player.choose("flip 12")["said"]
    said = said[said.index("Hoo hoo!") :]
    assert "Owl has caught 6 ghosts! Owl has won!" in said and "first win" in said.lower()
    assert "Best moment" not in said and "pile" not in said and len(said.split()) < 30
    assert player.press("ok")["said"].startswith("First, empty the chest.")


def test_the_winner_stars_in_the_picture():
    won = played("spooky players=2 first=2", "fix ghosts 2 5").since(0)
    assert [line.cue.star for line in GUIDE.tell(won) if line.cue] == [seat(2)]


@pytest.mark.parametrize(("cards", "recalled"), [(3, False), (4, True)])
def test_only_a_rare_turn_is_a_best_moment(cards, recalled):
    flips = f"fix cards 1 10 {cards}, roll 5 5, flip 10", *["reveal ghost"] * cards
    lines = best_moment(played("spooky players=2", *flips))
    assert [line.words for line in lines] == [
        "Best moment: Owl caught 4 ghosts in one turn!"
    ] * recalled


@pytest.mark.parametrize("level", ["learning", "brief", "full"])
@pytest.mark.parametrize("keys", ["numbers", "places"])
def test_every_level_says_when_a_flip_is_possible(tower, level, keys):
    player = tower("spooky players=2")
    player.keeper.prefer(VOICE, level)
    player.keeper.prefer(KEYS, keys)
    set_up(player, "fix cards 1 6 1, fix cards 1 11 1")
    for _until_it_is_known in range(4):
        answer = player.press("ROLL 5 6")
        assert re.search("flip the 6.*11|6 or 11 to flip", answer["said"])
        labels = [key["label"] for key in answer["keys"].values()]
        assert sum("Flip" in label for label in labels) == 2
        player.press("back")
    assert not re.search("flip the \\d|to flip", player.press("ROLL 1 2")["said"])


def test_the_strip_is_taught_on_a_building_with_a_ghost_and_equal_cards_are_stacked(tower):
    player = tower("spooky players=2")
    said = [player.press(roll, key)["said"] for roll, key in [("ROLL 2 5", "1"), ("ROLL 2 5", "2")]]
    assert "building side up" in said[0] and "strip" not in said[1]
    assert "strip of little pictures" in player.press("ROLL 5 5", "3")["said"]
    assert "Stack equal cards" in player.press("ROLL 2 5", "2")["said"]


def test_a_resumed_game_gives_no_order_again(tower):
    tower("spooky players=2").press("ROLL 4 5", "3")
    player = tower()
    assert player.answer["said"].startswith(
        "Here is where we were. Owl took the 9. Owl moved the hand. Owl took a pet. Cat, roll"
    )
    assert "Take" not in player.text


def test_three_equal_cards_get_one_order_and_one_line_of_a_recap(tower):
    moves = "fix town 1 0, fix cards 1 1 5, fix cards 1 10 3, fix goal 1 6, roll 1 1"
    player = set_up(tower("spooky players=2"), moves)
    said = player.choose("flip 1")["said"]
    assert re.findall(r"[Ff]lip [^.]*10\w*", said) == ["Flip your 10s"]
    assert "Owl flipped the 10, 3 times." in tower().answer["said"]


def test_a_pet_that_cannot_be_taken_is_explained_even_in_brief(tower):
    player = tower("spooky players=2")
    player.keeper.prefer(VOICE, "brief")
    set_up(player, "fix pets 1 3, roll 4 5")
    assert "ou have all the pets already" in player.choose("take 9")["said"]
    assert "all the pets" in player.text


def test_with_a_reader_nobody_is_told_to_key_in_the_dice(tower, monkeypatch):
    assert "Press the number" in tower("spooky players=2").answer["said"]
    monkeypatch.setattr(Keeper, "has_reader", True)
    assert tower().answer["said"] == "Owl, roll both dice into the tower."


@pytest.mark.parametrize("level", ["learning", "brief"])
def test_with_no_servo_the_players_move_the_hand(tower, monkeypatch, level):
    monkeypatch.setattr(Keeper, "has_hand", False)
    player = tower("spooky players=2", settings=Settings(voice=VoiceSettings(level=level)))
    assert "Turn the hand to midnight." in player.answer["said"]
    for _turn in range(3):
        assert re.search("take the 9.* Move the hand on", player.press("ROLL 4 5", "3")["said"])
        assert "Move the hand on" in player.text


def test_french_never_needs_to_elide_before_a_name():
    """ "de Araignée" is wrong, and an owner may give any name."""
    for catalogue in (LOCALE / "fr").glob("*.po"):
        assert not re.findall(r"\b(?:de|que) \{(?:who|whom|player)\}", catalogue.read_text())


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
    said = ""
    for _again in range(12):
        said += player.press("ROLL 4 5", "3")["said"]
        player.press("back", "back")
    assert said.count("A pet counts as a ghost") == 1


def test_lessons_come_one_at_a_time(tower):
    player = tower(language="fr")
    said = player.press(*["1", "2", "ok", "5", "3", "6", "ok"])["said"]
    assert "pour la retourner" in said and len(said.split()) <= 50
    assert "compte comme un fantôme" not in said + player.press("menu", "menu", "ok")["said"]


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
    player.keeper.prefer(SHOW, False)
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


def test_equal_cards_with_a_question_between_them_keep_an_order_each():
    two = "fix cards 1 5 2, fix cards 1 7 2, roll 5 5, flip 5, reveal flip-low, reveal flip-low"
    asked = played("spooky players=2", two, "flip 7").play("reveal clue", by_person=True)
    said = [line.words for line in GUIDE.tell(asked.play("flip 7").play("reveal clue").since(6))]
    assert [words.lower() for words in said if "flip" in words] == [
        "owl, flip one of your 7s",
        "flip your 7",
    ]
