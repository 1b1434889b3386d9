"""Spooky Tower through the keys."""

from random import Random

import pytest

from core.game import verb
from firmware.games.spooky.unasked import moot_move
from firmware.settings import Settings
from tests.records import played, set_up
from tools.autoplay import finish, whole_game


@pytest.fixture
def game(tower):
    return tower("spooky players=3")


def state(player):
    return player.answer["game"]["state"]


def moves_on_keys(player):
    return {key: choice["move"] for key, choice in player.answer["keys"].items() if choice["move"]}


def test_the_action_lies_low_high_sum_with_gaps(game):
    set_up(game, "fix town 2 0, fix cards 1 5 1").press("5", "2")
    assert moves_on_keys(game) == {"2": "take 5", "3": "take 7", "5": "flip 5", "ok": "reroll"}


def test_the_instruction_shares_the_screen_with_the_next_prompt(game):
    answer = game.press("3", "6", "3")
    assert (answer["moves"], answer["hand"]) == (["take 9", "clock", "pet"], 60)
    assert game.text.startswith("Cat Roll Owl Take the 9")
    assert "Take a pet" in game.press("4")["pages"][0][-1]


def test_a_key_that_means_nothing_changes_nothing(game):
    before = game.press("3", "6")
    after = game.press("4")
    assert (after["screen"], after["game"], after["moves"]) == (
        before["screen"],
        before["game"],
        [],
    )
    assert "Top right: take the 9" in after["said"]


def test_back_clears_a_die_and_then_takes_back_an_input_with_all_that_followed(game):
    action = game.press("3", "6")["game"]
    rolling = game.press("3")["game"]
    assert game.press("2", "back")["game"] == rolling
    answer = game.press("back")
    assert (answer["game"], answer["moves"], answer["hand"]) == (action, [], 0)
    assert answer["said"].startswith("Undone: Owl took the 9.")


def test_back_undoes_a_whole_game_across_a_restart(tower):
    player = tower("spooky players=2")
    first = player.answer["game"]
    seen = [answer["game"] for answer in finish(player) if answer["moves"]]
    assert player.tower.parts.hand.flourishes
    player = tower()
    assert (player.answer["game"], player.tower.parts.hand.flourishes) == (seen.pop(), 0)
    for game in reversed([first, *seen]):
        assert player.press("back")["game"] == game
        assert player.answer["hand"] == 60 * game["state"]["clock"]
    assert "back" not in player.answer["keys"]


def test_a_deduced_photo_is_shown_and_not_asked(game):
    answer = set_up(game, "fix town 10 4, fix cards 1 10 1").press("5", "5", "6")
    assert answer["moves"] == ["flip 10", "reveal ghost"]
    assert "Flip your 10 Keep the ghost" in game.text
    assert answer["keys"]["ok"]["label"] == "Wrong photo"


def test_more_than_six_choices_are_paged_by_ok(game):
    set_up(game, "fix cards 1 6 1, roll 6 6, flip 6, reveal take-low")
    assert list(moves_on_keys(game).values()) == [f"take {value}" for value in range(1, 7)]
    game.press("ok")
    assert moves_on_keys(game) == {"1": "take 7", "2": "take 8"}
    game.press("ok")
    assert len(moves_on_keys(game)) == 6


@pytest.mark.parametrize(
    ("moves", "unasked"),
    [
        # Either order ends with the same pets and the same notch.
        ("fix cards 1 4 2, roll 4 4, flip 4, reveal pet, reveal clock", True),
        # The hand can move first at no cost: every card can still be taken afterwards.
        ("fix cards 1 6 1, roll 6 6, flip 6, reveal clock+take-low", True),
        ("fix cards 1 6 1, roll 6 6, flip 6, reveal take-low", False),
        ("fix pets 2 2, fix pets 3 1, roll 3 6, take 9, clock", False),
        # What the Grimoire shows may change what is best.
        ("fix cards 1 11 1, roll 5 6, flip 11, reveal grimoire+pet", False),
        # All five are flipped, so only their order is unknown.
        ("fix town 9 0, fix cards 1 9 5, roll 3 6, flip 9", True),
        ("fix town 9 1, fix cards 1 9 4, roll 3 6, flip 9", False),
    ],
)
def test_only_what_gives_nothing_up_is_played_unasked(moves, unasked):
    position = played("spooky players=3", moves)
    assert bool(moot_move(position.rules, position.state)) == unasked


@pytest.mark.parametrize("seed", range(6))
def test_the_tower_never_guesses_a_roll_an_action_or_a_photo(game, seed):
    finish(game, seed)
    for step in game.keeper.position.since(0):
        before = step.previous
        if step.by_person:
            assert len(before.legal) > 1
        elif len(before.legal) > 1 and verb(step.move) == "reveal":
            assert before.state.hidden(before.state.flipped[0]) == len(before.state.flipped)
        else:
            assert before.ask == "effect" or len(before.legal) == 1


def test_a_long_turn_turns_its_own_pages_and_blocks_nothing(tower):
    game = set_up(
        tower("spooky players=3", language="fr"),
        "fix town 2 0, fix cards 1 2 5, fix clues 1 1, fix token 1 0, fix pets 2 3, roll 2 2",
    )
    first = game.choose("flip 2")
    assert len(first["pages"]) > 1
    assert game.wait(6)["screen"] != first["screen"]
    assert game.press("1", "2")["moves"][0] == "roll 1 2"


def test_the_menu_recaps_the_last_turn_and_returns_to_the_prompt(game):
    prompt = game.press("3", "6", "3", "1", "2")
    game.press("menu")
    game.choose("Last turn")
    assert "Owl rolled 3 and 6 Owl took the 9" in game.text
    assert game.press("menu")["screen"] == prompt["screen"]


def test_the_towers_dice_cannot_be_fished_for(game):
    game.press("menu")
    game.choose("Settings", "Dice", "Tower rolls")
    first = game.press("ok")["moves"]
    second = game.press("ok")["moves"]
    assert [verb(move) for move in first + second] == ["roll", "reroll", "roll"]
    assert game.press("back", "back", "ok")["moves"] == first
    # The same dice come next, whoever gets them.
    assert game.press("2", "ok")["moves"] == second[1:]


def test_a_game_keeps_the_box_that_it_began_with(tower, tmp_path):
    (box := tmp_path / "box.toml").write_text("[photos]\n12 = { ghost = 9 }")
    player = tower("spooky players=2", settings=Settings(data={"spooky": box}))
    player.press("6", "6", "3")
    assert state(tower())["town"][11] == 8


def test_an_ended_game_can_be_resumed(game):
    before = game.press("3", "6")["game"]
    game.press("menu")
    assert game.choose("End game", "End it")["game"] is None
    game.choose("Resume")
    answer = game.press("1")
    assert (answer["game"], answer["moves"]) == (before, [])


def test_the_record_holds_every_move_that_was_announced(game):
    moves = [
        m for line in whole_game(game, Random(3), reader=True) for m in game.press(line)["moves"]
    ]
    assert played("spooky players=3", *moves).view() == game.answer["game"]


def test_the_roll_screen_shows_the_race(tower):
    player = set_up(tower("spooky players=2 goals=3,5"), "fix ghosts 1 2, fix amulets 2 1")
    shown = player.press("1")["screen"]
    assert [row for row in shown if "·" in row] == ["Owl ghost ghost ·", "Cat ····· amulet"]


def test_a_question_has_no_order_under_it_and_the_turns_end_has_them_all(game):
    set_up(game, "fix cards 1 6 1, roll 6 6").choose("flip 6")
    assert game.text == "Owl What is on the 6?"
    assert "take a pet" in game.choose("reveal clock+take-low")["said"].lower()
    assert game.text == "Owl Take which card?"
    game.choose("take 2")
    assert game.text == "Cat Roll Owl Take the 2 Take a pet"


def test_each_photo_answer_keeps_its_key_and_names_only_the_difference(tower):
    keys = {}
    for value in (1, 2, 3, 4, 5, 6, 7, 8, 9, 11):
        roll = f"roll {value // 2 or 1} {value - value // 2}"
        player = set_up(tower("spooky players=2"), f"fix cards 1 {value} 1", roll, f"flip {value}")
        assert player.answer["keys"]["ok"]["label"] == "Other"
        for key in moves_on_keys(player):
            keys.setdefault(player.answer["keys"][key]["label"], set()).add(key)
    assert {label: "".join(sorted(found)) for label, found in keys.items()} == {
        **{"Ghost": "1", "Pet": "2", "Clue": "3", "Clock": "4", "Clock clock": "5"},
        **{"No ghost": "6", "No clue": "6", "None": "6", "Replay": "6"},
    }


def test_the_first_of_several_cards_is_not_the_next(game):
    set_up(game, "fix cards 1 5 2, roll 5 5")
    assert "What is on the first 5?" in game.choose("flip 5")["said"]
    assert "And the next 5?" in game.press("6")["said"]


def test_the_grimoires_seventh_card_lies_behind_something_else(game):
    set_up(game, "fix cards 1 3 1, roll 3 3, flip 3, reveal grimoire, grimoire")
    assert len(moves_on_keys(game)) == 6
    assert game.press("ok")["keys"]["ok"]["label"] == "Other"
    assert moves_on_keys(game) == {"1": "reveal take-any"}


def test_a_second_throw_is_asked_about_while_a_reroll_is_possible(game):
    answer = game.press("ROLL 3 5", "ROLL 6 6")
    assert "was that a reroll? If so, press OK." in answer["said"]
    assert "6 6 A reroll? Press OK" in game.text
    assert game.press("ok")["moves"] == ["reroll", "roll 6 6"]
    assert "reroll?" not in game.press("ROLL 1 2")["said"]
    answer = game.press("3")
    assert answer["moves"] == ["take 12", "roll 1 2"]
    assert "I use the dice already thrown: 1 and 2. Cat" in answer["said"]
    assert "I drop the roll of 4 and 4." in game.press("ROLL 4 4", "back")["said"]
