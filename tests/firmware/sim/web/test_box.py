from collections import Counter
from random import Random

import pytest

from core.header import Header
from core.position import Position
from core.spooky.rules import Spooky
from firmware.games.spooky.stand_in import photos
from firmware.sim.web.box import for_the_page, stand_in


def holding(*moves):
    position = Position.start(Spooky(Header.read("game spooky players=2")))
    for move in moves:
        position = position.play(move)
    return position


def turned(position, seed):
    return photos(position, lambda name: Random(f"{seed} {name}"))


def waiting(position, seed):
    return [photo.card for photo in turned(position, seed) if not photo.told]


def pieces(player, look):
    def within(found):
        for piece in found:
            yield from [piece] * (look in piece["look"].split())
            yield from within(piece["parts"])

    box = for_the_page(stand_in(player.tower), player.tower.navigator)
    return list(within(box["sections"] + box["tray"]))


def test_flipped_cards_keep_their_photos_until_each_is_reported_in_any_order():
    flipped = holding("fix town 7 0", "fix cards 1 7 5", "roll 3 4", "flip 7")
    orders = set()
    for seed in range(20):
        position, cards = flipped, waiting(flipped, seed)
        assert sorted(cards) == sorted(position.rules.box.decks[7])
        orders.add(tuple(cards))
        while cards:
            position = position.play(f"reveal {cards.pop()}")
            assert sorted(waiting(position, seed)) == sorted(cards)
    assert len(orders) > 10


def test_every_photo_is_as_likely_as_the_box_makes_it():
    flipped = holding("fix town 4 4", "fix cards 1 4 1", "roll 1 4", "flip 4")
    seen = Counter(waiting(flipped, seed)[0] for seed in range(500))
    assert 70 < seen["clock"] < 130 and seen["pet"] == 500 - seen["clock"]


def test_a_card_is_the_same_whoever_flips_first():
    dealt = "roll 3 4", "take 7", "roll 3 4", "take 7"
    first, second = ("roll 3 4", "flip 7"), ("fix player 2", "roll 3 4", "flip 7")
    for seed in range(20):
        owls, cats = (waiting(holding(*dealt, *moves), seed) for moves in (first, second))
        assert waiting(holding(*dealt, *first, "reveal clue", *second), seed) == cats
        assert owls + cats != ["ghost", "ghost"]


@pytest.mark.parametrize("seed", range(5))
def test_no_card_is_dealt_twice_or_changes_whatever_the_tower_is_told(seed):
    position, luck, seen = holding(), Random(seed), Counter()
    while not position.over:
        assert len(waiting(position, seed)) == len(position.state.flipped)
        now = Counter((photo.deck, photo.card) for photo in turned(position, seed))
        assert seen <= now
        position, seen = position.play(luck.choice(position.legal)), now
    assert all(n <= position.rules.box.decks[deck].count(card) for (deck, card), n in seen.items())


def test_the_box_shows_the_town_the_holdings_and_a_photo_that_needed_no_asking(tower):
    player = tower("spooky players=2")
    player.press("ROLL 4 6"), player.choose("take 10")
    player.press("ROLL 1 5"), player.choose("take 5")
    player.press("ROLL 4 6")
    assert "".join(left["text"][1] for left in pieces(player, "left")) == "555545555453"
    offered = [card["move"] for card in pieces(player, "card") if card["move"]]
    assert offered == ["take 4", "take 6", "take 10", "flip 10"]
    player.press("menu")
    assert not any(card["move"] for card in pieces(player, "card"))
    player.press("menu"), player.choose("flip 10")
    assert [photo["name"] for photo in pieces(player, "photo")] == ["Photo of the 10: a ghost"]
    assert pieces(player, "caught")[0]["name"] == "1 ghost of 5"


def test_the_park_shows_the_price_of_its_top_card(tower):
    player, prices = tower("spooky players=2 park=1,4,2"), []
    for left in (3, 2, 1, 0):
        player.keeper.play(f"fix park {left}")
        prices.append(pieces(player, "park")[0]["parts"][0]["text"].removeprefix("the next for "))
    assert prices == ["1 clue", "4 clues", "2 clues", ""]


def test_the_list_of_games_has_no_box(tower):
    assert stand_in(tower().tower) is None
