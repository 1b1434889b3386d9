"""Hammered keys, and the lock."""

import re
from random import Random

import pytest

from core.record import record_of
from drivers.keys import KEYS
from firmware.play.options import LANGUAGE
from tests.firmware.runtime.test_undo import from_menu, record, redo
from tools.autoplay import decision, whole_game

# Five turns.
HONEST = "361251452123361"


def quickly(player, keys, gap):
    """Whether the tower stopped."""
    stopped = False
    for key in keys:
        player.clock.now += gap
        stopped |= "So many keys" in player.press(key)["screen"][0]
    return stopped


def under_way(tower, seed):
    player, random = tower("spooky players=3"), Random(seed)
    for _ in range(6):
        for line in decision(player, random):
            player.press(line)
    player.wait(3)
    return player


def put_back(player):
    player.wait(2)
    player.press("ok")


def test_nearly_every_burst_is_stopped_and_one_press_puts_it_back(tower):
    stopped = whole = 0
    for seed in range(40):
        player = under_way(tower, seed)
        before = player.keeper.now
        if quickly(player, Random(seed).choices(KEYS, k=12), 0.15):
            stopped += 1
            put_back(player)
            now, played = player.keeper.now, record(player)
            whole += (now.game[:3], now.preferences) == (before.game[:3], before.preferences)
            assert record(tower()) == played
    assert stopped >= 36
    assert whole == stopped


def test_keys_that_all_do_something_are_a_burst_only_faster_than_anybody_reads(tower):
    browsing = ["menu", "4", "back", "3", "back", "2", "menu"]
    assert quickly(tower("spooky players=3"), browsing, 0.1)
    assert not quickly(tower("spooky players=3"), browsing * 3, 0.25)


def test_slower_keys_need_twice_the_nonsense(tower):
    poking = ["3", "ok", "back", "menu"]
    assert quickly(tower("spooky players=3"), poking, 0.2)
    assert not quickly(tower("spooky players=3"), poking, 0.6)
    assert quickly(tower("spooky players=3"), [*poking, "menu", *poking], 0.6)


@pytest.mark.parametrize("gap", [0.2, 0.4, 0.7])
def test_honest_play_never_trips_the_guard(tower, gap):
    player, keys = tower("spooky players=2"), [*HONEST, "back", *"2441", "back", "2", "menu"]
    assert not quickly(player, keys, gap)
    player.wait(2)
    player.press("back")
    assert player.keeper.position.length == 12


@pytest.mark.parametrize(("honest", "gap"), [(HONEST, 0.4), (HONEST, 0.15), (HONEST[:3], 0.6)])
def test_put_back_goes_no_further_than_the_nonsense_and_can_be_redone(tower, honest, gap):
    player = tower("spooky players=2")
    quickly(player, honest, gap)
    played = record(player)
    player.clock.now += gap - 0.15
    assert quickly(player, ["ok", "4", "4", "1", "ok", "5", "ok"], 0.15)
    hammered = record(player)
    player.wait(2)
    player.press("back", "menu", "2", "1", "menu", "back")
    assert (record(player), player.answer["screen"][0]) == (hammered, "So many keys!")
    put_back(player)
    assert record(player) == played != hammered
    player = tower()
    redo(player)
    assert record(player) == hammered


@pytest.mark.parametrize("ending", [[], ["End game", "End it"]])
def test_a_stored_game_that_a_burst_resumed_is_put_back_too(tower, ending):
    player = tower("spooky players=2")
    player.press("ROLL 1 2", "1", "ROLL 2 3", "1", "ROLL 1 4", "1")
    played = record(player)
    if ending:
        from_menu(player, *ending)
    else:
        player = tower("spooky players=3")
        player.press("menu")
        player.choose("End game")
        player.wait(2)
    player.wait(2)
    keys = ["5", "1"] if ending else ["ok", "5", "1"]
    assert quickly(player, [*keys, *["back"] * 3, "2", "menu", "menu", "ok", "ok"], 0.2)
    hammered = record_of(player.tower.store.look_at(1).position)
    put_back(player)
    assert bool(player.keeper.now.game) != bool(ending)
    player = tower()
    player.keeper.put(player.tower.store.game(1))
    assert record(player) == played != hammered
    redo(player)
    assert record(player) == hammered


@pytest.mark.parametrize("gap", [0.01, 0.2])
def test_fast_play_with_a_slip_now_and_then_is_never_stopped(tower, gap):
    player, random = tower("spooky players=3"), Random(3)
    assert not quickly(player, whole_game(player, random), gap)
    assert not quickly(player, ["back"] * 10 + ["menu", "1"] * 10, gap)
    player = tower("spooky players=3")
    assert not quickly(player, ["3", "back", "4", "5", "1", "back", "2", "1", "2", "ok"], gap)


def test_a_script_is_never_stopped(tower):
    assert not quickly(tower("spooky players=3"), Random(1).choices(KEYS, k=200), 0)


def test_the_lock_opens_to_its_four_keys_alone(tower):
    player = tower("spooky players=2")
    before = player.press("ROLL 1 2")["game"]
    player.press("menu")
    player.choose("Lock")
    answer = player.press("back", "menu", "ok", "ROLL 3 4", *"13651", "menu", *"364")
    assert (answer["game"], answer["screen"][0]) == (before, "Locked")
    assert "1, 3, 6, 4" in answer["said"]
    assert player.press(*"113641")["moves"] == ["take 1"]


def test_the_lock_opens_on_a_pad_by_the_digits_that_it_names(tower):
    player = tower("spooky players=2")
    player.keeper.set_owner(player.keeper.owner._replace(on_pad=lambda: True))
    answer = from_menu(player, "Lock")
    digits = re.findall(r"\d", answer["said"])
    assert digits == re.findall(r"\d", " ".join(answer["screen"])) == [*"1364"]
    assert "Locked" not in player.press(*digits)["screen"][0]


def test_put_back_restores_a_language_that_the_command_line_gave(tower):
    player = tower("spooky players=2", language="fr")
    quickly(player, ["ok"], 0.1)
    player.keeper.prefer(LANGUAGE, "en")
    assert quickly(player, ["3", "back", "menu"], 0.1)
    put_back(player)
    assert player.keeper.preference(LANGUAGE) == "fr"
