"""Photos that the tower did not expect."""

import pytest

from firmware.games.spooky.mending.memory import PHOTOS
from firmware.play import Option
from firmware.settings import Settings
from tests.records import set_up

TWO = "spooky players=2"
A_TEN = "fix town 10 4, fix cards 1 10 1"


def deck(player, value):
    return player.keeper.position.rules.box.decks[value]


def flip_a_ten(player):
    set_up(player, A_TEN).press("5", "5")
    player.choose("flip 10")
    return player


@pytest.mark.parametrize(
    ("keys", "move"),
    [
        (["Clue", "Yes"], "fix photo clue"),
        (["Clue", "+ ghost", "Yes"], "fix photo clue+ghost"),
        (["Pet", "Yes"], "reveal pet"),
    ],
)
def test_something_else_reports_any_photo(tower, keys, move):
    game = set_up(tower(TWO), "fix cards 1 8 1, roll 4 4, flip 8")
    assert game.choose("Other", *keys)["moves"][0] == move


def test_a_grimoire_card_can_be_something_else_too(tower):
    game = set_up(tower(TWO), "fix cards 1 3 1, roll 3 3, flip 3, reveal grimoire, grimoire")
    assert game.choose("Other", "Other", "Amulet", "Yes")["moves"] == ["fix photo amulet"]


def test_a_deduced_photo_is_challenged_in_as_few_presses(tower):
    game = flip_a_ten(tower(TWO))
    before, inputs = game.answer["game"], game.tower.inputs
    answer = game.choose("Wrong photo", "Pet", "Yes")
    assert (answer["moves"], game.tower.inputs - inputs) == (["fix photo pet", "pet"], 3)
    assert "take one pet from the centre. You lose one ghost" in answer["said"]
    assert game.press("back")["game"] == before


def test_the_challenge_lasts_until_a_person_moves(tower):
    game = flip_a_ten(tower(TWO))
    assert "Wrong photo" not in str(game.press("1", "2")["keys"])


def test_a_photo_is_remembered_for_later_games_only_if_asked(tower):
    flip_a_ten(tower(TWO)).choose("Wrong photo", "Pet", "Yes")
    game = tower(TWO)
    assert deck(game, 10) == ("ghost",) * 5
    flip_a_ten(game).choose("Wrong photo", "Pet", "Yes, remember")
    assert deck(tower(), 10) == ("ghost",) * 5
    game = tower(TWO)
    assert deck(game, 10) == ("ghost",) * 4 + ("pet",)
    assert flip_a_ten(game).answer["game"]["ask"] == "reveal"
    game.choose("Other", "Clue", "Yes, remember")
    assert deck(tower(TWO), 10) == ("clue", "ghost", "ghost", "ghost", "pet")


def test_back_forgets_a_remembered_photo_and_redo_remembers_it(tower):
    game = set_up(tower(TWO), "fix cards 1 7 1, roll 3 4, flip 7")
    game.choose("Other", "Pet", "Yes, remember")
    remembered = game.keeper.preference(PHOTOS)
    game = tower()
    game.press("back")
    assert game.keeper.preference(PHOTOS) == () != remembered
    game.choose("Menu", "Redo")
    assert "pet" in deck(tower(TWO), 7)


def test_undo_leaves_what_a_later_game_has_remembered(tower):
    flip_a_ten(tower(TWO)).choose("Wrong photo", "Pet", "Yes, remember")
    game = flip_a_ten(tower(TWO))
    game.choose("Other", "Clue", "Yes, remember")
    game.keeper.put(game.tower.store.game(1))
    game.press("back")
    assert "clue" in deck(tower(TWO), 10)


def test_one_card_is_not_remembered_twice(tower):
    game = flip_a_ten(tower(TWO))
    game.choose("Wrong photo", "Pet", "Yes, remember")
    game.press("back")
    game.choose("Wrong photo", "Pet", "Yes, remember")
    assert deck(tower(TWO), 10).count("pet") == 1


def test_remembered_photos_can_be_forgotten(tower):
    game = flip_a_ten(tower(TWO))
    game.choose("Wrong photo", "Pet", "Yes, remember")
    game.press("menu")
    game.choose("Correct", "Check the table", *["Next"] * 4, "Forget photos")
    assert deck(tower(TWO), 10) == ("ghost",) * 5


def test_an_owner_who_rewrites_a_deck_has_the_last_word(tower, tmp_path):
    flip_a_ten(tower(TWO)).choose("Wrong photo", "Pet", "Yes, remember")
    (box := tmp_path / "box.toml").write_text("[photos]\n10 = { ghost = 3, clue = 2 }")
    assert "pet" not in deck(tower(TWO, settings=Settings(data={"spooky": box})), 10)


@pytest.mark.parametrize("text", ["?", "photos12:a:b", "photos12:ghost", "photos12:pet:pet,pet"])
def test_a_damaged_memory_is_passed_over(tower, text):
    game = tower(TWO)
    game.keeper.prefer(Option(PHOTOS.name, "", str), text)
    assert game.keeper.preference(PHOTOS) == ()
