from random import Random

import pytest

from core.errors import IllegalMove
from core.midnight.nights import NIGHTS
from tests.core.midnight.test_levels import ROUND, later, state_of
from tests.records import played
from tools.bench.midnight import casual_player, measure, next_move, rules_for

SLEEPER, DRAGON, KNITTER, FROST, RUNNER, LIAR, COUPLE = NIGHTS


def night(number, *moves, players=2):
    return played(f"midnight players={players} night={number}", *moves)


def hearing(position, *answers):
    """The position after the tower has given answers such as "6 hot"."""
    for answer in answers:
        hunt = position.state.hunt.asking(int(answer.split()[0]))
        position = later(position, f"trail {answer}", hunt=hunt)
    return position


def ready(position):
    return position.play(f"fix ghosts 1 {position.state.secrets.goal}")


def test_a_flip_is_answered_once_when_the_turn_is_over_by_the_odds_of_the_town():
    flipped = night(SLEEPER, "fix cards 1 7 2, roll 3 4, flip 7, reveal ghost")
    assert flipped.ask == "reveal"
    position = flipped.play("reveal ghost")
    assert position.rules.chances(position.state) == {"trail 7 cold": 7, "trail 7 hot": 5}
    assert state_of(position)["suspects"] == list(range(1, 13))
    after = position.play("trail 7 hot")
    assert (after.ask, state_of(after)["trail"]) == ("roll", [[7, "hot"]])


@pytest.mark.parametrize(
    ("number", "answers", "suspects"),
    [
        (SLEEPER, ["7 hot"], [3, 6, 7, 8, 11]),
        (SLEEPER, ["4 hot"], [3, 4, 8]),
        (SLEEPER, ["5 hot", "1 cold"], [6, 9]),
        (DRAGON, ["7 hot"], [3, 6, 8, 11]),
        (DRAGON, ["7 burning"], [7]),
        (KNITTER, ["7 hot"], [3, 5, 6, 7, 8, 11]),
        (FROST, ["7 hot"], [3, 6, 8, 11]),
        (FROST, ["6 cold", "7 cold"], [1, 4, 9, 12]),
        (RUNNER, ["1 hot", "6 cold"], [1]),
        (RUNNER, ["1 hot", "6 cold", "2 hot"], [2, 5]),
        (RUNNER, ["1 hot", "6 cold", "2 hot", "9 hot"], [5]),
        (LIAR, ["1 hot"], list(range(1, 13))),
        (LIAR, ["1 hot", "1 hot"], [1, 2, 5]),
        (LIAR, ["1 hot", "1 cold", "1 hot", "1 hot", "9 hot"], [5]),
        (COUPLE, ["6 cold", "4 cold", "12 cold"], [1, 9]),
    ],
)
def test_each_chief_leaves_his_own_trail(number, answers, suspects):
    assert state_of(hearing(night(number), *answers))["suspects"] == suspects


def test_the_liar_lies_exactly_once_in_four_answers():
    with pytest.raises(IllegalMove):
        hearing(night(LIAR), *["1 hot"] * 4)
    with pytest.raises(IllegalMove):
        hearing(night(LIAR), "1 hot", "1 hot", "1 cold", "1 cold")


@pytest.mark.parametrize("number", NIGHTS)
def test_the_true_hideout_is_always_among_the_suspects(number):
    rules = rules_for(3, number)
    for seed in range(8):
        state, random = rules.start(), Random(seed)
        hideout = random.choice(state.hunt.hideouts)
        while not state.outcome:
            assert set(state.hunt.places(hideout)) <= set(rules.view(state)["suspects"])
            if rules.ask(state) == "trail":
                move = state.hunt.told(hideout)
            elif rules.chances(state):
                move = random.choice(rules.legal(state))
            else:
                move = next_move(rules, state, casual_player, random)
            state = rules.apply(state, move)[0]


def test_ghosts_alone_win_nothing_and_nobody_names_without_them():
    with pytest.raises(IllegalMove):
        night(DRAGON, "name 3")
    position = ready(night(DRAGON))
    assert (position.ask, len(position.legal)) == ("name", 13)
    assert state_of(later(position, "name 3, trail 3 here"))["outcome"] == "won"


def test_a_table_that_waits_is_asked_again_after_an_answer_and_may_name_before_any_roll():
    waiting = later(ready(night(DRAGON)), "wait, roll 1 5, take 5")
    assert waiting.ask == "roll"
    assert waiting.play("name 3").legal == ["trail 3 empty", "trail 3 here"]
    assert hearing(waiting, "7 cold").ask == "name"
    with pytest.raises(IllegalMove):
        later(waiting, "roll 1 2, name 3")


def test_a_wrong_guess_loses_and_only_then_is_the_hideout_told():
    wrong = later(ready(hearing(night(DRAGON), "1 hot")), "name 2, trail 2 empty")
    assert wrong.legal == ["escape 5"]
    assert state_of(wrong.play("escape 5"))["outcome"] == "lost"


def test_the_sleeper_allows_one_wrong_guess():
    wrong = later(ready(night(SLEEPER)), "name 2, trail 2 empty")
    assert wrong.ask == "name" and "name 2" not in wrong.legal
    assert later(wrong, "name 3, trail 3 empty").legal[0] == "escape 1"


def test_both_of_the_couple_must_be_found_and_the_first_leaves_no_trail():
    one = later(ready(night(COUPLE)), "name 6, trail 6 here")
    assert one.ask == "name"
    assert state_of(hearing(one, "2 cold"))["suspects"] == [4, 5, 7, 8, 9, 10, 11, 12]
    assert state_of(later(one, "name 1, trail 1 here"))["outcome"] == "won"


def test_at_midnight_a_table_with_its_ghosts_must_name_and_one_without_has_lost():
    last = later(night(DRAGON), round=night(DRAGON).state.rounds_left)
    forced = later(ready(last), "wait", ROUND)
    assert forced.ask == "name" and "wait" not in forced.legal
    end = later(last, ROUND, "haunt midnight, escape 4")
    assert state_of(end)["outcome"] == "lost"
    assert ready(end).ask == "name"


def test_a_pet_that_cannot_be_taken_sniffs_any_building():
    position = night(DRAGON, "fix pets 2 3, roll 3 6, take 9, clock")
    assert (position.ask, len(position.legal)) == ("sniff", 12)
    assert later(position, "sniff 12, trail 12 cold").ask == "roll"


def test_the_next_friend_at_the_table_lends_a_token():
    spent = "fix token 2 0, fix player 2, roll 1 2"

    def tokens(*moves):
        return [house.reroll for house in night(SLEEPER, *moves, players=4).state.houses]

    assert tokens(spent, "reroll") == [True, False, False, True]
    assert tokens("sit out 3, fix token 4 0", spent, "reroll") == [False, False, True, False]
    assert tokens("roll 1 2, reroll") == [False, True, True, True]
    assert "reroll" not in night(SLEEPER, "fix token 1 0", spent).legal


@pytest.mark.parametrize(
    ("moves", "turns"), [("join 3", 3), ("join 3, join 4", 4), ("sit out 2", 2), ("", 2)]
)
def test_a_round_is_one_turn_each_whoever_comes_or_goes(moves, turns):
    position = night(SLEEPER, moves)
    for _turn in range(turns):
        position = later(position, "roll 1 5, take 5")
    assert position.ask == "haunting"


def test_a_round_ends_when_its_last_player_leaves():
    assert night(SLEEPER, ROUND, "sit out 3", players=3).ask == "haunting"


def test_taking_a_building_that_whispers_is_answered_once():
    position = night(SLEEPER, ROUND, "haunt whisper 2, roll 1 2, take 2")
    assert position.ask == "trail"
    assert later(position, "trail 2 hot, roll 1 2, take 2").ask == "haunting"


def test_a_trap_costs_one_round_and_never_the_last():
    before = night(KNITTER, ROUND, "haunt trap 7")
    sprung = later(before, "roll 3 4, take 7, roll 3 4")
    assert sprung.state.rounds_left == before.state.rounds_left - 1
    assert sprung.play("take 7").state.secrets.rounds == sprung.state.secrets.rounds
    late = later(night(KNITTER), ROUND, round=night(KNITTER).state.rounds_left - 2)
    assert not [move for move in late.legal if "trap" in move]


def test_the_moonrise_gives_back_the_tokens_of_its_round():
    position = night(SLEEPER, ROUND, "omen moonrise, roll 1 2, reroll", ROUND, "haunt moonrise")
    assert all(house.reroll for house in position.state.houses)


def test_the_benchmark_finds_the_last_night_harder_and_clues_worth_playing_for():
    first, last = (measure(rules_for(3, number), 20) for number in (SLEEPER, COUPLE))
    assert first.casual > last.casual + 0.5
    assert last.sleuth > last.listener and last.changed > 0.1


def test_nothing_glows_for_a_table_that_has_its_ghosts():
    assert "haunt glow 3" in night(SLEEPER, ROUND).legal
    assert "haunt glow 3" not in later(ready(night(SLEEPER)), "wait", ROUND).legal


def test_two_pet_photos_that_cannot_be_taken_sniff_twice():
    flip = "fix pets 2 3, fix cards 1 4 2, roll 1 4, flip 4, reveal pet, reveal pet, trail 4 hot"
    assert night(DRAGON, flip, "sniff 3, trail 3 cold").ask == "sniff"


def test_a_building_flipped_twice_in_a_turn_is_answered_once():
    flip = "fix cards 1 1 2, fix cards 1 10 2, roll 1 2, flip 1, reveal flip-high, reveal flip-high"
    position = night(DRAGON, flip, *["flip 10, reveal ghost"] * 2)
    assert position.state.hunt.asked == (1, 10)


def test_extra_turns_cannot_hold_back_midnight_for_ever():
    again = "fix cards 1 8 1, roll 4 4, flip 8, reveal replay, trail 8 hot"
    assert later(night(DRAGON), again).ask == "roll"
    assert later(night(DRAGON), again, free_turns=0).ask == "haunting"


def test_the_runner_moves_once_however_many_answers_are_hot():
    position = hearing(night(RUNNER), "6 hot", "12 cold", "7 hot", "3 hot")
    hunt = position.state.hunt
    assert hunt.chief.moves_after(hunt.trail) == 3
    assert "moved" not in [event.kind for event in position.events]
