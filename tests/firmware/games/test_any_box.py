"""Whatever box data is accepted can be played at the tower."""

from itertools import islice
from random import Random

import pytest

from core.spooky.box import BONUS_KEYS, DECK_KEYS, MAX_CARDS
from firmware.opponent.hint import hint
from tests.records import played
from tools.autoplay import whole_game

LONGEST = 3000


def every(card):
    return {key: ",".join([card] * MAX_CARDS) for key in DECK_KEYS}


EXTREMES = {
    "endless chains": every("flip-high+flip-low+take-any"),
    "endless takes": dict.fromkeys(BONUS_KEYS, "take-any") | every("take-low"),
    "endless Grimoire": every("grimoire+grimoire+grimoire+grimoire"),
    "endless turns": every("replay+replay+replay+replay"),
    "clocks": every("clock+clock+clock+clock") | {"dial": "amulet" + ",replay" * 5},
    "nothing to catch": every("reroll"),
}


def header(game, keys):
    return " ".join([game, "players=2", *(f"{key}={text}" for key, text in keys.items())])


@pytest.mark.parametrize("box", EXTREMES)
def test_the_most_extreme_boxes_play_to_the_end(tower, box):
    player = tower(header("spooky", EXTREMES[box]))
    for line in islice(whole_game(player, Random(0), reader=True), LONGEST):
        player.press(line)
    assert player.keeper.position.over


@pytest.mark.parametrize("box", EXTREMES)
def test_midnight_comes_whatever_the_box(box):
    position, random = played(header("midnight", EXTREMES[box])), Random(0)
    while not position.over:
        assert position.length < LONGEST
        position = position.play(random.choice(position.legal))


def test_the_tower_itself_finds_its_way_through_a_very_long_chain():
    keys = EXTREMES["endless chains"]
    position = played(header("spooky", keys), "fix cards 1 1 3, fix town 1 17, roll 1 1")
    assert hint(position.rules, position.state).move in position.legal
    position = position.play("flip 1")
    for _card in range(3):
        position = position.play(position.legal[0])
    assert hint(position.rules, position.state).move in position.legal
