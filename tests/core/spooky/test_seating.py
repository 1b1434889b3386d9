"""Handicaps, who starts, and people who come and go."""

import pytest

from core.errors import BadHeader, IllegalMove
from core.spooky.seating import seat_moves
from tests.records import played

TURN = "roll 1 4, take 5"


def test_each_seat_wins_at_its_own_goal():
    header = "spooky players=3 goals=6,3,5"
    assert not played(header, "fix ghosts 1 5").over
    end = played(header, "fix ghosts 2 2", TURN, "roll 3 6, take 9, clock, pet")
    assert (end.state.winner, end.events[-1].what) == (2, "ghosts")
    assert [house.get("goal") for house in end.view()["state"]["players"]] == [6, 3, None]


def test_buying_stops_at_the_seats_own_goal():
    end = played("spooky players=2 goals=3,5", "fix ghosts 1 2, fix clues 1 5", TURN)
    assert (end.state.winner, end.state.park) == (1, 4)


def test_a_goal_changed_during_the_game_may_give_the_win_or_take_it_back():
    end = played("spooky players=2", "fix ghosts 2 4, fix goal 2 4")
    assert (end.state.winner, end.play("fix goal 2 6").state.winner) == (2, None)


@pytest.mark.parametrize("keys", ["goals=5", "goals=5,5,5", "goals=2,5", "goals=5,x", "first=3"])
def test_bad_seats_are_refused(keys):
    with pytest.raises(BadHeader, match=keys.partition("=")[0]):
        played(f"spooky players=2 {keys}")


def test_anybody_may_start():
    assert played("spooky players=3 first=3").state.player == 3
    assert played("spooky players=3 first=3", TURN).state.player == 1


def test_the_turn_passes_by_whoever_sits_out_until_they_come_back():
    assert played("spooky players=3", "sit out 2", TURN).state.player == 3
    assert played("spooky players=3", "sit out 2, come back 2", TURN).state.player == 2
    assert played("spooky players=3", "sit out 2, fix player 2").state.playing == [1, 2, 3]


def test_leaving_before_acting_gives_up_the_turn():
    position = played("spooky players=3", "roll 1 4, sit out 1")
    assert (position.ask, position.state.player) == ("roll", 2)


def test_a_turn_under_way_is_finished_but_not_played_again():
    position = played("spooky players=2", "fix cards 1 8 1, roll 4 4, flip 8, sit out 1")
    assert (position.ask, position.play("reveal replay").state.player) == ("reveal", 2)


def test_a_newcomer_takes_the_last_seat():
    position = played("spooky players=2", TURN, "join 3", TURN)
    assert position.state.player == 3
    assert seat_moves(position.state) == ["sit out 1", "sit out 2", "sit out 3", "join 4"]


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("sit out 1, sit out 2", "the last one playing"),
        ("sit out 1, sit out 1", "sitting out already"),
        ("come back 1", "already playing"),
        ("sit out 3", "from 1 to 2"),
        ("join 4", "the free seat is 3"),
        ("join 3, join 4, join 5", "every seat is taken"),
        ("fix ghosts 1 5, join 3", "the game is over"),
    ],
)
def test_an_impossible_change_of_seats_says_why(moves, cause):
    with pytest.raises(IllegalMove, match=cause):
        played("spooky players=2", moves)
