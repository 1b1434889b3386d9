from random import Random

from firmware.opponent.hint import LEAST_LOSS, worst_mistakes
from tests.firmware.opponent.tables import game, table
from tools.opponent.boxes import rules_for
from tools.opponent.players import PLAYERS, play


def test_a_missed_win_is_the_worst_mistake():
    close = ("fix ghosts 1 4", "fix ghosts 2 4", "fix cards 1 10 1", "fix cards 2 4 2")
    (mistake,) = worst_mistakes(table(*close, "roll 4 6", "take 10"))
    assert mistake[:4] == (6, 1, "take 10", "flip 10")
    assert 0.3 < mistake.loss < 1


def test_another_sure_win_is_no_mistake():
    cards = ("fix cards 1 1 1", "fix cards 1 10 1", "fix cards 1 12 1", "fix ghosts 1 4")
    for last in ("flip 10", "flip 12"):
        position = table(*cards, "roll 1 2", "flip 1", "reveal flip-high", last)
        assert worst_mistakes(position) == []


def test_mistakes_name_moves_of_the_game_worst_first():
    last = game(0, "random")
    mistakes = worst_mistakes(last, count=4)
    losses = [mistake.loss for mistake in mistakes]
    assert len(mistakes) == 4
    assert losses == sorted(losses, reverse=True)
    assert losses[-1] >= LEAST_LOSS
    for length, player, played, better, _ in mistakes:
        step = last.since(0)[length - 1]
        assert (step.move, step.previous.state.player) == (played, player)
        assert better in set(step.previous.legal) - {played}


def test_the_strong_level_makes_none():
    assert worst_mistakes(play(rules_for(2), [PLAYERS["strong"]] * 2, Random(1))) == []


def test_corrections_are_not_moves_to_judge():
    assert worst_mistakes(table("roll 6 6", "fix ghosts 2 4", "fix player 2")) == []
