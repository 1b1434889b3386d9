"""Set-up, and the players who are kept from game to game."""

from functools import partial

import pytest

from firmware.games.spooky.guide import GUIDE
from firmware.games.spooky.setup import FAMILY, Party
from firmware.play import Choice, Standing
from firmware.runtime.speech import as_text
from firmware.settings import Settings
from tests.records import played, set_up


def header(player):
    return str(player.keeper.position.rules.header)


def win(player):
    seat = player.keeper.position.state.player
    return set_up(player, f"fix amulets {seat} 3")


@pytest.fixture
def family(tower):
    player = tower()
    player.choose("Spooky Tower", "3", "Spider", "Owl", "Bat")
    return player


def test_ok_alone_leads_a_first_game_through_the_whole_guide(tower):
    player = tower()
    said = player.press("1", "2")["said"]
    for _step in range(9):
        assert not player.answer["game"] or "To win" in said
        said += player.press("ok")["said"] if not player.answer["game"] else ""
    for words in ("rising order", "side up", "2, 2, 3 clues", "catch 5 ghosts", "into the tower"):
        assert words in said
    assert "Take a card with that number, or flip" in player.press("3", "5")["said"]
    assert player.keeper.by_number


def test_the_guide_gives_the_owners_park_costs(tower, tmp_path):
    (box := tmp_path / "box.toml").write_text("park = [2, 4]")
    player = tower(settings=Settings(data={"spooky": box}))
    assert "cost 2, 4 clues." in player.press("1", "2", *["ok"] * 4)["said"]


def test_each_picks_a_creature_that_nobody_has(tower):
    player = tower()
    assert "5" not in player.choose("Spooky Tower", "2", "Bat")["keys"]
    assert "Bat, roll both dice" in player.choose("Moon", "Play")["said"]
    assert "Moon, roll both dice" in player.press("3", "5", "3")["said"]


def test_anybody_starts_and_a_child_needs_fewer_ghosts(family):
    family.choose("Who starts", "Bat", "Handicap", "Owl 5 ghost", "3")
    said = family.choose("Play")["said"]
    assert header(family) == "game spooky players=3 goals=5,3,5 first=3"
    assert "Spider needs 5, Owl needs 3 and Bat needs 5" in said
    assert "Bat, roll both dice" in said


def test_the_tower_takes_a_seat_or_one_more(family):
    family.choose("Tower plays", "Add tower", "Fair", "Tower plays", "Owl Person", "Strong", "Play")
    assert family.keeper.options == {
        "keys": "numbers",
        "creatures": "spider owl bat tower",
        "seat2": "strong",
        "seat4": "fair",
    }


def test_a_rematch_passes_the_start_round_and_keeps_the_rest(family):
    family.choose("Handicap", "Bat 5 ghost", "4", "Play")
    starters = [win(family).press("ok")["game"]["state"]["player"] for _game in range(4)]
    assert starters == [2, 3, 1, 2]
    assert header(family) == "game spooky players=3 goals=5,5,4 first=2"
    assert family.text.startswith("Owl Roll")


def test_a_latecomer_plays_the_rematch(tower):
    player = win(set_up(tower("spooky players=2"), "join 3"))
    assert len(player.press("ok")["game"]["state"]["players"]) == 3


def test_the_same_players_take_one_press_after_a_restart(tower, family):
    family.choose("Handicap", "Bat 5 ghost", "4", "Play", "Menu", "End game", "End it")
    player = tower()
    assert player.choose("Spooky Tower")["keys"]["ok"]["label"] == "Again Spider Owl Bat"
    player.press("ok")
    assert header(player) == "game spooky players=3 goals=5,5,4 first=2"


def test_a_later_game_offers_the_familys_creatures_and_skips_the_guide(family):
    family.choose("Play", "Menu", "End game", "End it", "Spooky Tower", "2", "Spider Owl")
    assert family.press("ok")["game"]["ask"] == "roll"


@pytest.mark.parametrize(
    "text",
    [
        *("", "1", "0 owl:person:5", "2 owl:person:5", "1 owl", "x owl:person:5"),
        *("1 dog:person:5", "1 owl:cruel:5", "1 owl:person:9", "1 owl:person:5 owl:person:5"),
    ],
)
def test_a_damaged_family_is_forgotten(text):
    assert FAMILY.of({"family": text}) == Party()


def test_standings_count_the_winners_turns_and_each_seats_best_haul():
    position = played(
        "spooky players=2 goals=3,5",
        "roll 6 6, take 12, roll 3 6, take 9, clock, pet, fix ghosts 1 1",
        "roll 6 6, flip 12, reveal ghost+ghost",
    )
    assert GUIDE.standings(position, {"seat2": "fair"}) == [
        Standing(1, True, False, {"haul": 2, "turns": 2}),
        Standing(2, False, True, {"haul": 1}),
    ]


def test_whoever_sat_out_the_whole_game_has_no_standing_and_no_seat_in_the_rematch(family):
    family.choose("Tower plays", "Add tower", "Fair", "Handicap", "Bat 5 ghost", "4", "Play")
    win(set_up(family, "sit out 2"))
    assert [standing.player for standing in GUIDE.standings(family.keeper.position, {})] == [
        1,
        3,
        4,
    ]
    family.press("ok")
    assert header(family) == "game spooky players=3 goals=5,4,5 first=2"
    assert family.keeper.options == {
        "keys": "numbers",
        "creatures": "spider bat tower",
        "seat3": "fair",
    }


def test_a_rematch_asks_who_plays_when_only_one_is_left(tower):
    player = win(set_up(tower("spooky players=2"), "sit out 2"))
    assert player.press("ok")["said"].startswith("How many players?")


def test_one_ghost_in_a_turn_is_no_record():
    haul = next(feat for feat in GUIDE.feats() if feat.name == "haul")
    assert (haul.beats(1, None), haul.beats(2, None)) == (False, True)


def wins(player, *seats):
    """What key 1 offers after each game."""
    offers = []
    for seat in seats:
        if player.keeper.position.over:
            player.press("ok")
        player.tower.conclude(partial(Choice, move=f"fix amulets {seat} 3"))
        offers.append(player.press("6")["keys"].get("1", {}).get("label"))
    return offers


def test_three_in_a_row_offer_a_handicap_for_one_press_and_three_more_take_it_back(tower):
    player = tower("spooky players=2")
    assert wins(player, 1, 1, 1) == [None, None, "Cat 4 ghost"]
    assert "Press 1: play again, and Cat needs 4 ghosts." in player.answer["said"]
    player.press("1")
    assert header(player) == "game spooky players=2 goals=5,4 first=2"
    assert wins(player, 1, 2, 2, 2) == [None, None, None, "Cat 5 ghost"]


def test_the_winner_is_offered_more_ghosts_when_the_other_can_need_no_fewer(tower):
    assert wins(tower("spooky players=2 goals=5,3"), 1, 1, 1)[-1] == "Owl 6 ghost"


def test_the_tower_plays_under_its_own_sign_and_claims_its_win_once(tower):
    player = tower()
    player.choose("Spooky Tower", "1+ tower", "Bat", "Gentle", "Play")
    player.tower.conclude(lambda: Choice(move="fix amulets 2 3"))
    said = as_text(player.tower.said)
    assert said.count("won") == 1 and "I have won!" in said and "Owl" not in said
    player.choose("Menu", "Settings", "Seats", "Tower Gentle", "Person", "Close", "Rematch")
    assert player.keeper.options["creatures"] == "bat owl"


def test_only_games_of_spooky_tower_count_towards_its_handicap(tower):
    wins(tower("clock players=2"), 1)
    assert wins(tower("spooky players=2"), 1, 1, 1) == [None, None, "Cat 4 ghost"]


def test_the_tower_is_offered_no_handicap_for_the_streak_of_the_creature_in_its_seat(tower):
    player = tower("spooky players=2")
    assert wins(player, 1, 1, 1)[-1] == "Cat 4 ghost"
    player.choose("Menu", "Settings", "Seats", "Cat Person", "Fair", "Close")
    assert player.answer["keys"]["1"]["label"] == "Owl 6 ghost"
