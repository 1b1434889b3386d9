"""Check the table, and players who come and go."""

import pytest

from tests.records import set_up


@pytest.fixture
def game(tower):
    return tower("spooky players=3")


def state(player):
    return player.answer["game"]["state"]


def walk(player, stops):
    player.press("menu")
    return player.choose("Correct", "Check the table", *["Next"] * stops)


@pytest.mark.parametrize(
    ("stops", "keys", "move"),
    [
        (0, "2 3", "fix town 2 3"),
        (1, "6 6", "fix town 12 0"),
        (3, "1 4", "fix ghosts 2 4"),
        (3, "2 1", "fix pets 2 1"),
        (3, "3 2", "fix clues 2 2"),
        (3, "4 2", "fix amulets 2 2"),
        (3, "5", "fix token 2 0"),
        (3, "6 ok 3 3", "fix cards 2 9 3"),
        (5, "1 2", "fix park 2"),
        (5, "2 ok 1", "fix grimoire 7"),
        (5, "3 3", "fix clock 3"),
    ],
)
def test_each_count_is_set_by_a_move_that_back_undoes(game, stops, keys, move):
    before = state(game)
    walk(game, stops)
    assert game.press(*keys.split())["moves"] == [move]
    assert game.tower.navigator.views, "the walk goes on"
    assert game.press("menu", "back")["game"]["state"] == before


def test_the_walk_tells_every_count_and_ends_at_the_prompt(game):
    prompt = set_up(game, "fix town 9 3, fix cards 2 9 2, fix pets 2 1, fix clues 2 1").answer
    said = [walk(game, 0)["said"], *(game.press("ok")["said"] for _stop in range(5))]
    assert "pile 9 has 3 cards" in said[1]
    for words in ("Cat", "one ghost, counting pets", "one clue", "no fragment", "cards 9 and 9"):
        assert words in said[3]
    assert "5 park cards" in said[5]
    assert game.press("ok")["screen"] == prompt["screen"]


def test_whose_turn_it_is(game):
    game.press("menu")
    assert game.choose("Correct", "Whose turn", "Cat")["moves"] == ["fix player 2"]


def test_a_player_sits_out_and_comes_back(game):
    game.press("menu")
    assert "Cat sits out" in game.choose("Leave, join", "Cat leaves")["said"]
    assert game.press("1", "2", "1")["game"]["state"]["player"] == 3
    game.press("menu")
    assert game.choose("Leave, join", "Cat comes back")["moves"] == ["come back 2"]


def test_a_newcomer_picks_a_creature_that_is_free(tower):
    game = tower("spooky players=3")
    game.press("menu")
    keys = game.choose("Leave, join", "New player")["keys"]
    assert [keys[key]["label"] for key in "123"] == ["Pumpkin", "Bat", "Spider"]
    assert "Welcome, Spider!" in game.choose("Spider")["said"]
    game = tower()
    game.press("menu")
    assert "New player" not in str(game.choose("Leave, join")["keys"])
    assert "Spider, you are not in the game" in game.press("menu", "back")["said"]
