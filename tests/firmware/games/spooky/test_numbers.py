"""Keys by number."""

from itertools import combinations_with_replacement

import pytest

from firmware.games.spooky.numbers import lay_out, value_of
from firmware.play.options import KEYS
from tests.records import played, set_up
from tools.autoplay import keys_to

ROLLS = list(combinations_with_replacement(range(1, 7), 2))
EVERY_CARD = ", ".join(f"fix cards 1 {value} 1" for value in range(1, 13))


@pytest.fixture
def game(tower):
    player = tower("spooky players=2")
    player.keeper.prefer(KEYS, "numbers")
    return player


def behind(choice):
    """The moves that a key plays, at once or after further questions."""
    if not choice or choice.move:
        return [choice.move] if choice else []
    screen = choice.opens()
    return [move for inner in (*screen.choices, screen.ok) for move in behind(inner)]


@pytest.mark.parametrize("held", ["", EVERY_CARD, "fix token 1 0"])
def test_on_every_roll_each_move_lies_behind_its_own_steady_key(held):
    for low, high in ROLLS:
        legal = played("spooky players=2", held, f"roll {low} {high}").legal
        choices, ok = lay_out(1, legal)
        found = {m: key for key, choice in enumerate([*choices, ok], 1) for m in behind(choice)}
        assert found == {move: min(value_of(move) or 1, 7) for move in legal}


def test_in_a_second_question_no_key_is_another_cards_number():
    for low, high in ROLLS:
        choices, ok = lay_out(1, played("spooky players=2", EVERY_CARD, f"roll {low} {high}").legal)
        for choice in filter(lambda choice: choice and choice.opens, [*choices, ok]):
            for key, answer in enumerate(choice.opens().choices, 1):
                if answer and key in (low, high, low + high):
                    assert value_of(answer.move) in (key, None)


def test_a_child_presses_3_for_the_3(game):
    answer = game.press("3", "5")
    assert "Press 3: take the 3. Press 5: take the 5. OK: take the 8." in answer["said"]
    assert game.press("3")["moves"] == ["take 3"]


def test_take_or_flip_is_a_second_question_that_back_leaves(game):
    first = set_up(game, "fix cards 1 3 1").press("3", "5")
    assert first["keys"]["3"] == {"label": "Take Flip 3", "move": None}
    assert game.press("3")["said"] == "Take or flip? Press 3: take the 3. OK: flip the 3."
    assert game.press("back")["keys"] == first["keys"]
    assert game.press("3", "ok")["moves"] == ["flip 3"]


@pytest.mark.parametrize(
    "moves",
    [
        ["take 1", "take 7"],
        ["flip 9", "flip 12"],
        ["flip 9", "flip 12", "clock"],
        ["steal 2", "steal 3"],
        [*(f"take {value}" for value in range(1, 13)), "flip 2", "flip 9", "grimoire", "pet"],
    ],
)
def test_every_move_of_an_effect_can_be_reached_once(moves):
    choices, ok = lay_out(1, moves)
    assert sorted(move for choice in (*choices, ok) for move in behind(choice)) == sorted(moves)


def test_big_cards_of_an_effect_lie_behind_ok_which_names_them(game):
    set_up(game, "fix cards 1 6 1, roll 6 6, flip 6, reveal take-low")
    assert game.answer["keys"]["ok"]["label"] == "7 8"
    assert [game.press(key)["moves"] for key in keys_to(game, "take 8")] == [[], ["take 8"]]


def test_a_second_throw_is_confirmed_by_the_rerolls_key(game):
    assert "If so, press 1." in game.press("ROLL 3 5", "ROLL 6 6")["said"]
    assert game.press("1")["moves"] == ["reroll", "roll 6 6"]
