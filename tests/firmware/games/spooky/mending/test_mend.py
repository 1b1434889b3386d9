"""Mending an earlier move, through the keys."""

from random import Random

import pytest

from core.record import record_of
from firmware.games.spooky.mending.correct import turns_to_mend
from firmware.games.spooky.mending.mend import Mend, plain, turns_of
from tests.firmware.games.spooky.mending.test_put_back import a_mend
from tests.records import played, set_up
from tools.autoplay import casual_move
from tools.bench import slips

THREE = "spooky players=3"


@pytest.fixture
def game(tower):
    return tower(THREE)


def play(player, moves):
    """As the table would: each as one input, with all that follows unasked."""
    for move in moves.split(", "):
        player.keeper.play(move)
    player.answer = player.start()
    return player


def mend(player, old, new, nth=0):
    """Say what really happened at a move, and return the presses that it took."""
    step = [step for step in player.keeper.position.since(0) if step.move == old][nth]
    return slips.press(player, slips.say_what_happened(player, step, new))


def moves(player, since=0):
    return ", ".join(step.move for step in player.keeper.position.since(since))


LATER = "roll 2 6, take 8, roll 1 2, take 3"


@pytest.mark.parametrize(
    ("old", "new", "really", "presses"),
    [
        ("take 9", "take 6", "roll 3 6, take 6", 5),
        ("take 9", "fix take 8", "roll 3 6, fix take 8", 7),
        ("roll 3 6", "roll 4 5", "roll 4 5, take 9, clock, pet", 6),
    ],
)
def test_a_slip_two_turns_back_keeps_the_later_moves(game, old, new, really, presses):
    before = play(game, f"roll 3 6, take 9, {LATER}").answer["game"]
    assert mend(game, old, new) == presses
    assert moves(game) == f"{really}, {LATER}"
    assert game.press("back")["game"] == before


def test_a_mend_and_its_undoing_outlast_a_restart(tower):
    game = play(tower(THREE), f"roll 3 6, take 9, {LATER}")
    before = game.answer["game"]
    mend(game, "take 9", "fix take 8")
    after, record = game.answer["game"], record_of(game.keeper.position)
    assert record_of(tower().keeper.position) == record
    assert tower().press("back")["game"] == before
    assert tower().press("menu", "1")["game"] == after


def test_another_player_was_robbed(game):
    play(set_up(game, "fix pets 2 2, fix pets 3 1"), f"roll 3 6, take 9, steal 2, {LATER}")
    mend(game, "steal 2", "steal 3")
    assert moves(game, 5) == f"steal 3, {LATER}"
    assert "Moon, give one pet to Cat." in game.answer["said"]


def test_two_rounds_of_four_players_are_in_reach(tower):
    game = play(tower("spooky players=4"), ", ".join([LATER] * 4 + ["roll 1 1"]))
    assert mend(game, "take 8", "take 6") == 6
    assert moves(game).startswith("roll 2 6, take 6, roll 1 2, take 3, roll 2 6, take 8")


def test_a_move_that_no_longer_fits_is_named_and_asked_for_and_the_rest_kept(game):
    before = play(game, f"roll 3 6, take 9, {LATER}").answer["game"]
    mend(game, "roll 3 6", "roll 1 4")
    assert game.answer["said"].startswith("This no longer fits: Owl took the 9. What did Owl do")
    assert game.answer["game"] == before
    game.choose("Take 5")
    assert moves(game) == f"roll 1 4, take 5, {LATER}"
    assert game.press("back")["game"] == before


def test_play_can_go_on_from_the_move_that_no_longer_fits(game):
    mend(play(game, f"roll 3 6, take 9, {LATER}"), "roll 3 6", "roll 1 4")
    said = game.choose("Play from here")["said"]
    assert moves(game) == "roll 1 4"
    assert "3 more moves are dropped" in said
    assert "Cat, put the 8 back on its pile." in said


def test_a_later_flip_of_a_card_never_taken_is_asked_for_again(game):
    play(game, f"roll 2 5, take 7, {LATER}, roll 2 5, flip 7, reveal ghost, roll 1 1, take 1")
    mend(game, "take 7", "take 5")
    assert "This no longer fits: Owl flipped the 7." in game.answer["said"]
    game.choose("Flip 5")
    assert "What did Owl's 5 show?" in game.answer["said"]
    said = game.choose("Flip 1-8")["said"]
    assert "This no longer fits: Owl's 7 showed a ghost." in said
    assert moves(game, 6) == "roll 2 5, flip 5, reveal flip-low, roll 1 1, take 1"


def test_a_reroll_that_was_never_entered(game):
    mend(play(game, f"roll 3 5, take 8, {LATER}"), "take 8", "reroll")
    game.press("ROLL 6 6")
    game.choose("Take 12")
    assert moves(game) == f"roll 3 5, reroll, roll 6 6, take 12, {LATER}"


@pytest.mark.parametrize(
    ("key", "rest"), [("Keep it", f", fix player 2, {LATER}"), ("Play from here", "")]
)
def test_a_turn_that_should_have_come_first(game, key, rest):
    play(set_up(game, "fix cards 1 8 1"), f"roll 4 4, flip 8, reveal ghost, {LATER}")
    mend(game, "reveal ghost", "reveal replay")
    assert "Cat rolled 2 and 6. It was Owl's turn." in game.answer["said"]
    game.choose(key)
    assert moves(game, 3) == f"reveal replay{rest}"


FOURS = "fix town 4 0, fix cards 1 4 1, fix cards 2 4 1, fix cards 3 4 3"


def test_what_was_deduced_from_a_wrong_photo_is_asked_again(game):
    play(set_up(game, FOURS), "roll 2 2, flip 4, reveal clock, roll 2 2, flip 4, roll 1 2, take 3")
    assert "flip 4, reveal pet" in moves(game)
    mend(game, "reveal clock", "reveal pet")
    assert "What did Cat's 4 show?" in game.answer["said"]
    game.choose("Clock")
    really = "reveal pet, pet, roll 2 2, flip 4, reveal clock, clock, pet, roll 1 2, take 3"
    assert moves(game, 6) == really


def test_what_now_follows_from_a_mended_photo_is_deduced_and_told(game):
    set_up(game, "fix town 12 0, fix town 2 0, fix cards 1 2 4, fix cards 2 2 1")
    play(game, "roll 1 1, flip 2, " + "reveal clock, " * 4 + "roll 1 1, flip 2")
    assert "reveal clock+clock" in moves(game)
    mend(game, "reveal clock", "reveal clock+clock", 3)
    assert "It follows that Cat's 2 showed a clock." in game.answer["said"]
    assert moves(game).count("clock+clock") == 1


def test_a_report_that_the_mended_photo_rules_out_is_not_overruled_unasked(game):
    play(set_up(game, FOURS), "roll 2 2, flip 4, reveal pet, roll 2 2, flip 4, reveal clock")
    mend(game, "reveal pet", "reveal clock")
    assert "This no longer fits: Cat's 4 showed a clock." in game.answer["said"]


def test_a_false_win_is_mended(game):
    set_up(game, "fix ghosts 1 4, fix cards 1 9 1")
    assert play(game, "roll 4 5, flip 9, reveal ghost").keeper.position.over
    mend(game, "reveal ghost", "fix photo reroll")
    assert game.answer["game"]["state"]["players"][0]["ghosts"] == 4
    assert not game.keeper.position.over


def test_a_win_that_was_missed_drops_the_later_moves(game):
    play(set_up(game, "fix ghosts 1 4, fix cards 1 8 1"), "roll 4 4, flip 8, reveal replay")
    mend(play(game, LATER), "reveal replay", "reveal ghost")
    assert game.answer["game"]["state"]["winner"] == 1
    assert "Owl, put the 8 back on its pile." in game.answer["said"]


def test_corrections_and_comings_and_goings_are_kept(game):
    later = "roll 2 6, fix clues 3 2, take 8, sit out 3, join 4, roll 1 2, take 3"
    mend(play(game, f"roll 3 6, take 9, {later}"), "take 9", "take 6")
    assert moves(game, 2) == later


def test_the_same_answer_changes_nothing(game):
    position = play(game, f"roll 3 6, take 9, {LATER}").keeper.position
    mend(game, "roll 3 6", "roll 3 6")
    assert game.keeper.position is position


@pytest.mark.parametrize("kind", slips.KINDS)
def test_each_kind_of_slip_two_turns_back_is_told_in_eight_presses(kind):
    assert max(cost.told for cost in slips.costs(kind, 2, slips=2)) <= slips.LIMIT


@pytest.mark.parametrize("kind", slips.AT_ONCE)
def test_a_slip_noticed_at_once_costs_three_presses_at_most(kind):
    assert slips.at_once(kind) <= 3


@pytest.mark.parametrize("seed", range(12))
def test_a_mend_leads_to_the_game_that_was_really_played(game, seed):
    """Wherever the later moves can follow the true one, none is lost, and nothing is asked."""
    random = Random(seed)
    step, move = slips.slip(game, "other dice" if seed % 2 else "another pile", 2, random)
    true = step.previous.play(move)
    try:
        for later in game.keeper.position.since(step.length):
            true = true.play(later.move)
    except ValueError:
        true = None
    slips.press(game, slips.say_what_happened(game, step, move))
    asked = slips.press(game, slips.answer_the_rest(game, random))
    assert plain(game.keeper.position.since(step.length - 1)[0].move) == move
    if true:
        assert (asked, game.keeper.position.state) == (0, true.state)
    assert played(THREE, moves(game)).state == game.keeper.position.state


def test_in_correct_a_photo_keeps_the_key_that_it_has_in_play(game):
    play(set_up(game, "fix cards 1 8 1"), "roll 4 4, flip 8")
    in_play = {key["move"]: name for name, key in game.answer["keys"].items()}
    game.press(in_play["reveal ghost"], "menu")
    game.choose("Correct")
    keys = game.press("1", "3")["keys"]
    assert (keys["2"]["label"], in_play["reveal pet"], "1" in keys) == ("Pet", "2", False)


@pytest.mark.parametrize("night", range(1, 8))
def test_the_chiefs_answers_stay_true_through_mends_and_undos(tower, night):
    player, random = tower(f"midnight players=2 night={night}"), Random(night)
    table, mends = player.keeper, 0
    for _deed in range(60):
        luck = random.random()
        if table.position.over or (luck < 0.1 and table.step_back):
            player.press("back")
        elif luck < 0.4 and turns_to_mend(table.position):
            mends += bool(slips.press(player, a_mend(player, random)))
        else:
            play(player, casual_move(table.position, random))
        for step in table.position.since(0):
            if step.previous.ask == "trail":
                assert step.move == table.guide.drawn(table, step.previous, None)
    assert mends > 5


def test_a_haunting_drawn_in_a_mend_is_the_one_that_play_would_draw(tower):
    for seed in range(4):
        game = play(tower("midnight players=2", seed=seed), "roll 2 6, take 8")
        table, start = game.keeper, game.keeper.position.since(0)[0]
        played_out = play(game, "roll 1 2, take 3, roll 1 4").keeper.position
        drawn = [step.move for step in played_out.since(0) if step.previous.ask == "haunting"]
        replayed = Mend(
            table,
            start,
            turns_of(s for s in played_out.since(1) if s.by_person),
            played_out.since(1)[0],
        )
        assert drawn
        assert record_of(replayed.answered("take 8").position) == record_of(played_out)
