"""Hammered keys, and the lock."""

from random import Random

import pytest

from drivers.keys import KEYS
from tools.autoplay import decision, whole_game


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


def test_nearly_every_burst_is_stopped_and_one_press_puts_it_back(tower):
    stopped = 0
    for seed in range(40):
        player = under_way(tower, seed)
        before = player.table.now
        if quickly(player, Random(seed).choices(KEYS, k=12), 0.15):
            stopped += 1
            player.wait(2)
            player.press("ok")
            assert player.table.now == before
            assert tower().table.position.length == before.game.position.length
    assert stopped >= 36


def test_slower_keys_need_twice_the_nonsense(tower):
    browsing = ["menu", "4", "back", "3", "back", "2", "menu"]
    assert quickly(tower("spooky players=3"), browsing, 0.1)
    assert not quickly(tower("spooky players=3"), browsing, 0.6)
    assert quickly(tower("spooky players=3"), browsing * 2, 0.6)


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
