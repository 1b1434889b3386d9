"""A child who cannot read: she knows her creature, the numbers, and the last thing said."""

import re
from random import Random

import pytest

from firmware.games.spooky.little_one import good_moves
from firmware.games.spooky.seats import LITTLE_ONES
from firmware.play.options import KEYS, VOICE
from tests.records import played, set_up
from tools.autoplay import decision, keys_to

NAME = {"en": "Owl", "fr": "Hibou"}
KEY = r"(?:[Pp]ress|[Aa]ppuie sur) (\d|OK)"
DIE = r"press the number on|appuie sur le chiffre"


@pytest.fixture
def game(tower):
    player = tower("spooky players=2")
    player.keeper.prefer(LITTLE_ONES, ("owl",))
    return player


@pytest.mark.parametrize("language", NAME)
@pytest.mark.parametrize(
    ("level", "keys"), [("learning", "numbers"), ("brief", "places"), ("full", "numbers")]
)
def test_she_plays_whole_games_by_the_last_thing_said(tower, language, level, keys):
    player, random = tower(language=language), Random(f"{language} {level}")
    player.keeper.prefer(VOICE, level)
    player.keeper.prefer(KEYS, keys)
    player.press("1", "2", "ok", "2", "1", "1", "ok", "5")
    for _game in range(3):
        while not (position := player.keeper.position).over:
            if position.state.player == 2:
                for key in decision(player, random):
                    player.press(key)
                continue
            said = player.answer["said"]
            hers = said[said.rindex(NAME[language] + ",") :]
            offered = "123456" if re.search(DIE, hers) else re.findall(KEY, hers)
            assert position.ask in ("roll", "reveal") or len(offered) <= 2, said
            assert random.choice(offered).lower() in player.answer["keys"]
            player.press(random.choice(offered).lower())
        player.press("ok")


def test_she_hears_a_reason_that_she_can_see(game):
    set_up(game, "fix cards 1 11 1, fix cards 1 6 1")
    assert game.press("5")["said"] == "5. Owl, press the number on your other die."
    assert game.press("6")["said"] == (
        "Owl, you rolled 5 and 6. You already have an 11: flip it! Press OK."
    )
    assert game.press("ok")["said"] == "Owl, now press OK: flip the 11."
    assert "Owl, lay the ghost right of your house" in game.press("ok", "1")["said"]


def test_every_other_move_still_works(game):
    set_up(game, "fix cards 1 11 1, fix cards 1 6 1, roll 5 6")
    for move in game.keeper.position.legal:
        assert [game.press(key) for key in keys_to(game, move)][-1]["moves"][0] == move
        game.press("back")


@pytest.mark.parametrize(
    ("moves", "good"),
    [
        ("roll 4 6", ["take 10", "take 4"]),
        ("fix cards 1 4 1, roll 4 6", ["flip 4", "take 10"]),
        ("fix cards 1 2 1, roll 6 6", ["take 12"]),
        # With all the pets, the photos of her 4 would mostly do nothing.
        ("fix pets 1 3, fix cards 1 4 1, fix cards 1 10 1, roll 4 6", ["flip 10"]),
    ],
)
def test_the_good_moves(moves, good):
    assert good_moves(played("spooky players=2", moves)) == good


def test_it_is_for_good_wherever_she_sits_and_can_be_ended(tower):
    player = tower()
    player.choose("Spooky Tower", "2", "Bat", "Owl", "Handicap", "Bat 5 ghost", "Little one")
    player.choose("Done", "Play", "Menu", "End game", "End it")
    player = tower()
    player.choose("Spooky Tower", "2", "Owl", "Bat", "Play")
    assert "Bat, roll the dice, then press" in player.press("3", "5", "3")["said"]
    player.choose("Menu", "Settings", "Little one", "Ok Bat", "Close")
    assert "then press" not in player.answer["said"]


def test_the_tower_is_no_little_one_when_it_stands_in_for_her(game):
    game.choose("Menu", "Settings", "Seats", "Owl Person", "Fair", "Close")
    assert game.answer["said"] == "Roll for me."
