"""Undo, redo and the way back from a rematch, in every game."""

from random import Random

import pytest

from core.record import record_of
from firmware.games import GAMES
from firmware.games.spooky import seats
from firmware.play import Choice, Then
from firmware.play.history import History
from firmware.settings import Settings
from tests.core.test_every_game import HEADERS
from tools.autoplay import decision, finish


def record(player):
    return record_of(player.keeper.position)


def play(player, decisions, seed=0):
    random = Random(seed)
    for _ in range(decisions):
        if not player.keeper.position.over:
            for line in decision(player, random):
                player.press(line)
    return record(player)


def redo(player, label="Redo", nth=0):
    keys = player.press("menu")["keys"]
    return player.press([key for key in keys if label in keys[key]["label"]][nth])


def offers_redo(player):
    """The labels of the keys that redo."""
    labels = [key["label"] for key in player.press("menu")["keys"].values()]
    player.press("menu")
    return [label for label in labels if "Redo" in label]


def moves(player):
    return [step.move for step in player.keeper.position.since(0)]


def from_menu(player, entry, *labels):
    player.press("menu")
    if entry not in [choice.label for choice in player.tower.navigator.shown.screen.choices]:
        player.choose("Settings")
    return player.choose(entry, *labels)


def give_the_tower(player, seat):
    from_menu(player, "Seats")
    player.press(str(seat))
    player.choose("Gentle", "Close")


def join(player):
    from_menu(player, "Leave, join", "New player")
    player.press("1")


@pytest.mark.parametrize("game", GAMES)
def test_all_that_is_undone_can_be_redone_after_a_restart(tower, game):
    player = tower(f"{game} {HEADERS[game][0]}")
    play(player, 12)
    assert not offers_redo(player)
    records = []
    while len(records) < 10 and "back" in player.answer["keys"]:
        before = record(player)
        player.press("back")
        records += [before] * (record(player) != before)
    player = tower()
    assert len(records) > 2
    for expected in reversed(records):
        assert redo(player)["moves"]
        assert record(player) == expected
    assert not offers_redo(player)


def test_one_key_restores_it_all(tower):
    player = tower("spooky players=3")
    played = play(player, 14)
    player.press(*["back"] * 10)
    redo(player, "Restore all")
    assert record(player) == played


@pytest.mark.parametrize("undos", [1, 5])
def test_a_stray_move_does_not_lose_the_undone_line(tower, undos):
    player = tower("spooky players=3")
    player.press("ROLL 1 2", "1", "ROLL 2 3", "1", "ROLL 1 4", "1", "ROLL 5 6")
    played = record(player)
    player.press(*["back"] * undos, "ROLL 3 3")
    assert not offers_redo(player)
    player = tower()
    player.press("back")
    redo(player, nth=1)
    for _ in range(undos - 1):
        redo(player)
    assert record(player) == played


def test_redo_offers_each_line_by_its_first_move_the_last_undone_first(tower):
    player = tower("spooky players=2")
    player.choose("3", "6", "take 3", "Undo", "take 6", "Undo")
    assert offers_redo(player) == ["Redo: Owl took 6", "Redo: Owl took 3"]
    assert player.press("menu", "1")["moves"] == ["take 6"]
    player.press("back")
    assert player.press("menu", "2")["moves"] == ["take 3"]


def test_many_lines_take_three_keys_of_the_menu_and_all_can_be_redone(tower):
    player, rolls = tower("spooky players=2"), [f"ROLL 1 {face}" for face in range(1, 7)]
    for roll in rolls:
        player.press(roll, "back")
    assert len(offers_redo(player)) == 3
    redo(player, "Redo other")
    assert player.press("6")["moves"] == ["roll 1 1"]


@pytest.mark.parametrize("real", [["ROLL 2 2", "1", "ROLL 3 3"], ["ROLL 1 2", "1", "ROLL 2 3"]])
def test_restore_all_never_brings_abandoned_moves(tower, real):
    player = tower("spooky players=2")
    player.press("ROLL 1 2", "1", "ROLL 2 3", "1", "ROLL 1 4", *["back"] * 5, *real)
    played = record(player)
    player.press(*["back"] * 3)
    redo(player, "Restore all")
    assert record(player) == played


def test_a_seat_given_to_the_tower_is_a_step_like_any_other(tower):
    player = tower("spooky players=2")
    options = player.keeper.options
    join(player)
    give_the_tower(player, 3)
    given = player.keeper.options
    player = tower()
    player.press("back")
    assert (moves(player), seats.level(player.keeper, 3)) == (["join 3"], None)
    player.press("back")
    assert (moves(player), player.keeper.options) == ([], options)
    redo(player)
    redo(player)
    assert player.keeper.options == given
    player.press("back", "back")
    join(player)
    assert seats.level(player.keeper, 3) is None


def test_a_setting_of_the_tower_is_no_step(tower):
    player = tower("spooky players=2")
    player.press("ROLL 1 2")
    from_menu(player, "Keys", "By number")
    player.tower.perform(Choice(then=Then.GAME))
    player.press("back")
    assert (moves(player), player.keeper.by_number) == ([], True)


def test_a_restored_backups_preferences_are_no_step(tower):
    player = tower("spooky players=2")
    player.tower.perform(Choice(does=lambda: player.keeper.adopt({"volume": "1"}, {})))
    assert not player.keeper.step_back


def test_redo_stays_when_a_mend_is_undone_onto_the_towers_turn(tower):
    player = tower("spooky players=2")
    give_the_tower(player, 2)
    player.press("ROLL 1 2", "1")
    # The tower is still thinking when the mend is made.
    player.keeper.play("roll 2 3")
    player.keeper.leap(player.keeper.position.since(0)[0].play("take 2"))
    mended = record(player)
    player.tower.perform(Choice())
    player.press("back")
    assert moves(player)[:3] == ["roll 1 2", "take 1", "roll 2 3"] != moves(player)
    redo(tower())
    assert record(tower()) == mended


def test_each_of_many_mends_is_undone_whole(tower):
    player = tower("spooky players=2")
    player.press("ROLL 1 2", "1")
    roll, records = player.keeper.position.previous, []
    for mend in range(1, 41):
        records.append(record(player))
        player.keeper.leap(roll.play(f"take {mend % 3 + 1}"))
    player.tower.perform(Choice())
    player = tower()
    for expected in reversed(records):
        player.press("back")
        assert record(player) == expected


def test_a_second_ok_finds_the_rematch_that_was_undone(tower):
    player = tower("spooky players=2")
    finish(player)
    player.press("ok", "ROLL 1 2", "1", "ROLL 2 3", "1", "ROLL 1 4", "1")
    six = record(player)
    player.press(*["back"] * 7, "ok", "back")
    player = tower()
    redo(player, "Restore all")
    assert (record(player), player.keeper.position.length) == (six, 6)
    assert len(player.tower.store.last_played("unfinished")) == 1


def test_an_undone_line_is_kept_for_300_moves(tower):
    table = tower("spooky players=2").keeper
    for roll in ("roll 1 2", *["fix clock 1"] * 300):
        table.play("roll 6 6" if table.position.length == 0 else "fix clock 2")
        table.undo()
        table.play(roll)
    while table.step_back:
        table.undo()
    assert [step.moves[0][0] for step in table.steps_ahead] == ["roll 1 2", "roll 6 6"]


def test_the_history_of_1_1_0_is_read_whole(tower):
    """As it stored: a slip undone, a mend, a move, and two moves undone."""
    table = tower("spooky players=2").keeper
    for move in ("roll 1 2", "take 2", "roll 2 3"):
        table.play(move)
    text = """[[[0, [[0, [["roll 6 6", true]]]]],
        [3, [[3, [["take 5", true]]], [4, [["roll 4 4", true]]]]]],
        [[2, [1, [["take 1", true]]]]], 3]"""
    table.put(table.game._replace(history=History.read(text)))
    seen = []
    table.redo(table.game.history.last_undone(table.position))
    while table.step_back:
        seen.append(table.position.move)
        table.undo()
    assert seen == ["roll 4 4", "take 5", "roll 2 3", "take 2", "take 1", "roll 1 2"]
    assert [step.moves[0][0] for step in table.steps_ahead] == ["roll 1 2", "roll 6 6"]


def test_old_instructions_do_not_come_back_as_news(tower):
    player = tower("spooky players=3")
    player.press("ROLL 2 6", "3", "ROLL 3 6", "back")
    assert "8" not in player.text
    assert "8" not in tower().text


def test_a_mend_is_undone_and_redone_like_a_move(tower):
    player = tower("spooky players=2")
    player.press("ROLL 1 2", "1", "ROLL 2 3")
    slipped = record(player)
    start = player.keeper.position.since(0)[0]
    player.keeper.leap(start.play("take 2").play("roll 2 3"))
    player.press("menu", "menu", "1")
    mended = record(player)
    player = tower()
    player.press("back", "back")
    assert record(player) == slipped
    player.press("back")
    for _ in range(3):
        redo(player)
    assert record(player) == mended
    player.press("back", "back")
    assert record(player) == slipped


def test_back_leads_from_a_rematch_to_the_finished_game_and_redo_returns(tower):
    player = tower("spooky players=2")
    finish(player)
    won = record(player)
    player.press("ok", "ROLL 1 2")
    rematch = record(player)
    player.press("back", "back")
    assert record(player) == won
    assert not player.tower.navigator.shown.news
    assert player.press("back")["game"]["ask"] != "over"
    for _ in range(3):
        redo(player)
    assert record(player) == rematch


def test_a_rematch_takes_the_box_file_as_it_is_now(tower, tmp_path):
    (box := tmp_path / "box.toml").write_text("park = [1, 1, 1, 1, 1]\n")
    player = tower("spooky players=2", settings=Settings(data={"spooky": box}))
    finish(player)
    assert "park=1,1,1,1,1" in record(player)
    box.write_text("park = [1,\n")
    assert player.press("ok")["game"]["ask"] == "over"
    assert "box.toml" in player.text and "box.toml" in player.answer["said"]
    box.write_text('dial = ["pet", "pet", "pet", "pet", "pet", "amulet"]\n')
    player.press("ok")
    assert "dial=" in record(player) and "park=" not in record(player)


@pytest.mark.parametrize(
    "text", ["{", "[1]", "[[[1, 2]], [], 0]", "[[], [], 1e999]", "null", "{}", "[" * 10**5], ids=len
)
def test_a_damaged_history_is_an_empty_one(text):
    assert History.read(text) == History()
