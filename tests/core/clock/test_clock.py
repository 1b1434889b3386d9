import pytest

from core.clock import pet_doubts
from core.errors import IllegalMove
from tests.records import played


def test_each_third_notch_gives_a_fragment_and_three_win():
    moves = ["clock 2", "clock 2", "clock 1"] * 3
    assert played("clock players=2", *moves[:3]).view()["state"] == {
        "winner": None,
        "clock": 3,
        "players": [{"amulets": 1}, {"amulets": 0}],
    }
    assert played("clock players=2", *moves).state.winner == 1


def test_corrections_move_the_hand_and_can_take_back_a_win():
    won = played("clock players=3", "fix clock 5", "fix amulets 3 2", "clock 3")
    assert won.over
    assert won.play("fix amulets 3 2").legal == ["clock 1", "clock 2", "clock 3"]


@pytest.mark.parametrize(
    "move", ["clock 3", "clock 0", "fix clock 6", "fix amulets 3 1", "ghost 3", "pet 0", "steal 1"]
)
def test_what_is_not_on_the_table_is_refused(move):
    with pytest.raises(IllegalMove):
        played("clock players=2", move)


def players(position):
    return position.view()["state"]["players"]


def test_ghosts_and_pets_win_once_the_table_tells_of_them():
    position = played("clock players=2 goals=5,3", "ghost 2, pet 2")
    assert players(position)[1] == {"amulets": 0, "ghosts": 2, "pets": 1, "goal": 3}
    assert position.legal == ["clock 1", "clock 2"]
    end = position.play("clock 2")
    assert [event.kind for event in end.events] == ["clock", "pet", "win"]
    assert (end.state.winner, end.events[-1].what) == (2, "ghosts")


def test_a_pet_from_the_dial_is_noted_in_silence_until_ghosts_are_counted():
    position = played("clock players=2", "clock 2")
    assert (position.events[-1].what, players(position)[1]) == ("anywhere", {"amulets": 0})
    assert players(position.play("ghost 1"))[1]["pets"] == 1


def test_a_table_that_tells_only_of_the_clock_is_asked_nothing_else():
    position = played("clock players=4 dial=amulet,pet,pet,pet,pet,pet")
    for player in (1, 2, 3, 4, 4):
        position = position.play(f"clock {player}")
        assert position.ask == "clock"
    assert not played("clock players=2 dial=amulet" + ",ghost" * 5, *["clock 1"] * 5).over


def test_a_theft_is_asked_about_only_when_there_is_a_choice():
    held = "pet 1, pet 1, pet 2"
    assert players(played("clock players=3", held, "pet 2"))[0]["pets"] == 1
    asked = played("clock players=3", held, "pet 3")
    assert (asked.ask, asked.legal) == ("steal", ["steal 1", "steal 2"])
    assert [house["ghosts"] for house in players(asked.play("steal 2"))] == [2, 0, 1]
    with pytest.raises(IllegalMove):
        asked.play("ghost 1")


def test_a_correction_during_a_theft_leaves_a_question_that_can_be_answered():
    asked = played("clock players=3", "pet 1, pet 1, pet 2, pet 3")
    position = asked.play("fix pets 1 1")
    assert (position.ask, position.state.houses[2].pets) == ("clock", 1)


def test_a_newcomer_has_a_move_too():
    assert played("clock players=2", "join 3").legal[-1] == "clock 3"


def test_a_theft_that_was_never_told_changes_nothing_until_the_pets_are_placed():
    position = played("clock players=3", *(f"clock {p}" for p in "1232313121"), "ghost 3")
    assert (position.ask, [h["pets"] for h in players(position)]) == ("clock", [1, 1, 1])
    assert pet_doubts(position.state) == [(1, 1, 2), (1, 1, 3)]
    placed = position.play("pets 1 1 2")
    assert [h["ghosts"] for h in players(placed)] == [2, 1, 1]
    assert pet_doubts(placed.state) == pet_doubts(position.play("fix pets 2 0").state) == []
    with pytest.raises(IllegalMove):
        position.play("pets 1 1 4")


def test_placing_the_pets_answers_a_theft_that_is_awaited():
    asked = played("clock players=3", "pet 1, pet 2, pet 3, pet 1")
    placed = asked.play("pets 1 1 3")
    assert (placed.ask, [h["pets"] for h in players(placed)]) == ("clock", [2, 0, 1])
