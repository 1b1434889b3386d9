from collections import Counter
from random import Random

import pytest

from core.header import Header
from core.position import Position
from core.spooky.rules import Spooky
from firmware.sim.web.box import box_on, face_up


def holding(*moves):
    position = Position.start(Spooky(Header.read("game spooky players=2")))
    for move in moves:
        position = position.play(move)
    return position


def shown(position, seed):
    return [card for _deck, card in face_up(position.rules.box, position.state, seed)]


def test_flipped_cards_keep_their_photos_until_each_is_reported():
    flipped = holding("fix town 7 0", "fix cards 1 7 5", "roll 3 4", "flip 7")
    orders = set()
    for seed in range(20):
        position, photos = flipped, shown(flipped, seed)
        assert sorted(photos) == sorted(position.rules.box.decks[7])
        orders.add(tuple(photos))
        for index, photo in enumerate(photos):
            assert shown(position, seed) == photos[index:]
            position = position.play(f"reveal {photo}")
    assert len(orders) > 10


def test_every_photo_is_as_likely_as_the_box_makes_it():
    flipped = holding("fix town 4 4", "fix cards 1 4 1", "roll 1 4", "flip 4")
    photos = Counter(shown(flipped, seed)[0] for seed in range(500))
    assert 70 < photos["clock"] < 130 and photos["pet"] == 500 - photos["clock"]


@pytest.mark.parametrize("seed", range(5))
def test_the_photo_is_one_that_the_tower_takes_even_after_wrong_answers(seed):
    position, luck = holding(), Random(seed)
    while not position.over:
        photos = shown(position, seed)
        assert len(photos) == len(position.state.flipped)
        assert all(f"reveal {photo}" in position.legal for photo in photos)
        position = position.play(luck.choice(position.legal))


def test_the_box_shows_the_town_the_holdings_and_a_photo_that_needed_no_asking(tower):
    player = tower("spooky players=2")
    for move in ("roll 4 6", "take 10", "roll 1 5", "take 5", "roll 4 6"):
        player.table.play(move)
    box = box_on(player.table)
    assert [pile["left"] for pile in box["town"]] == [5, 5, 5, 5, 4, 5, 5, 5, 5, 4, 5, 3]
    assert [pile["value"] for pile in box["town"] if pile["offered"]] == [4, 6, 10]
    held = [[(card["value"], card["offered"]) for card in h["cards"]] for h in box["houses"]]
    assert held == [[(10, True)], [(5, False)]]
    player.table.play("flip 10")
    box = box_on(player.table)
    assert [(photo["corner"], photo["waits"]) for photo in box["photos"]] == [("10", False)]
    assert box["houses"][0]["holds"].startswith("1 ghost of 5")


def test_other_games_have_no_box(tower):
    assert box_on(tower().table) is None
    assert box_on(tower("arkham players=2 scenario=veil").table) is None
