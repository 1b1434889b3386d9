"""Thoughts, and bugs outside an input."""

import threading

import pytest

from firmware.runtime.loop import CHECK_PERIOD, LONGEST_THOUGHT, LONGEST_WAIT, Loop
from firmware.runtime.page_timer import PageTimer
from firmware.ui.screen import Choice, Line, Screen, Then, Thought
from tests.fakes.waiting import until


class Thinker:
    """A screen whose thought ends when the test lets it."""

    def __init__(self, player, pause=0):
        self.player, self.pause = player, pause
        self.released, self.concluded, self.thoughts = threading.Event(), 0, 0
        player.tower.navigator.open(self)
        player.tower.press("ok")
        player.loop.attend()

    def __call__(self):
        return Screen(Line("Thinking"), thought=Thought(self.think, self.pause))

    def think(self):
        self.thoughts += 1
        self.released.wait(5)
        return Choice(does=self.conclude, then=Then.GAME)

    def conclude(self):
        self.concluded += 1

    def finish(self):
        self.released.set()
        until(lambda: not self.player.loop._queue.empty())


def test_a_thought_whose_screen_has_gone_is_dropped(tower):
    thinker = Thinker(player := tower())
    player.tower.press("back")
    thinker.finish()
    player.wait(5)
    assert (thinker.thoughts, thinker.concluded) == (1, 0)


def test_a_thought_does_not_answer_the_next_screen_that_thinks(tower):
    first = Thinker(player := tower())
    second = Thinker(player)
    first.finish()
    player.wait(5)
    assert (first.concluded, second.thoughts) == (0, 1)
    second.released.set()


def test_a_thought_waits_for_its_pause_and_for_the_voice(tower):
    thinker = Thinker(player := tower(), pause=2)
    thinker.finish()
    player.wait(1)
    player.tower.parts.voice.speaking = True
    player.wait(10)
    assert not thinker.concluded
    player.tower.parts.voice.speaking = False
    player.wait(1)
    assert thinker.concluded == 1


def test_a_voice_that_never_ends_does_not_hold_a_thought_for_good(tower):
    thinker = Thinker(player := tower(), pause=2)
    thinker.finish()
    player.tower.parts.voice.speaking = True
    player.wait(LONGEST_WAIT)
    assert thinker.concluded == 1


@pytest.mark.plants_a_bug
def test_an_endless_thought_is_named_and_tried_again_at_the_next_key(tower):
    thinker = Thinker(player := tower())
    player.wait(LONGEST_THOUGHT + 5)
    assert "Thinking took too long" in player.text
    thinker.finish()
    player.wait(5)
    assert not thinker.concluded
    player.press("ok")
    assert (thinker.thoughts, thinker.concluded) == (2, 1)


@pytest.mark.plants_a_bug
def test_a_check_that_raises_is_that_parts_fault(tower, monkeypatch, caplog):
    player = tower("spooky players=2")
    with monkeypatch.context() as patch:
        patch.setattr(player.tower.parts.hand, "check", lambda: 1 / 0)
        player.wait(10)
    assert "Hand: fault" in player.text
    assert caplog.text.count("Traceback") == 1
    player.wait(2)
    assert not player.tower.faults.current


@pytest.mark.plants_a_bug
@pytest.mark.parametrize("where", ["tick", "check"])
def test_a_bug_between_inputs_is_logged_once_and_play_goes_on(tower, monkeypatch, caplog, where):
    player = tower("spooky players=2")
    owner = PageTimer if where == "tick" else type(player.tower.faults)
    monkeypatch.setattr(owner, where, lambda *_: 1 / 0)
    player.wait(10)
    assert caplog.text.count("Traceback") == 1
    assert player.press("1", "2")["moves"] == ["roll 1 2"]


def test_the_watchdog_is_fed_once_a_period(tower):
    player, fed = tower(), []
    player.loop = Loop(player.tower, feed=lambda: fed.append(player.clock.now))
    player.wait(3 * CHECK_PERIOD)
    assert fed == [CHECK_PERIOD, 2 * CHECK_PERIOD, 3 * CHECK_PERIOD]
