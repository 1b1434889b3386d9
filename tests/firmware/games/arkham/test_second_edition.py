"""Edition 2, at the keys."""

from random import Random

import pytest

from firmware.games.arkham.cup import CUP
from firmware.play import VOICE
from firmware.settings import Settings
from tests.firmware.games.arkham.helpers import make, state
from tests.records import set_up
from tools.bench import arkham as bench

AZATHOTH = "arkham players=3 scenario=azathoth edition=2"
PARTY = "fix investigator 1 agnes, fix investigator 2 rex, fix investigator 3 wendy"


@pytest.fixture
def game(tower):
    return set_up(tower(AZATHOTH), PARTY)


def labels(player):
    return [key["label"] for key in player.answer["keys"].values()]


def test_the_boxes_are_asked_for_once_and_limit_what_is_offered(tower):
    player = tower()
    player.choose("Arkham Horror", "2", "Dead of Night", "Done")
    offered = labels(player) + (player.press("ok") and labels(player))
    assert "Shots" in offered and "Ithaqua" not in offered
    player.choose("Azathoth", "Brisk", "Story", "The tower")
    assert {"edition": "2", "difficulty": "story"}.items() <= (
        player.keeper.position.rules.header.keys.items()
    )
    player = tower()
    player.choose("Menu", "End game", "End it", "Arkham Horror", "2")
    assert player.text == "Which scenario?"


def test_a_test_takes_two_presses_and_the_investigators_dice(game):
    assert game.press("3", "1")["moves"] == ["skill 1 lore"]
    assert "Lore: 4 dice" in game.text


def test_the_end_of_a_blessing_is_said(game):
    assert "A 4 succeeds too" in game.choose("Happened", "Blessed", "blessed 1 yes")["said"]
    assert "ends the blessing" in game.press("3", "1", "ROLL 1 2 3 3")["said"]
    assert "Agnes is no longer blessed" in game.press("ok")["said"]


@pytest.mark.parametrize(
    ("keys", "move"),
    [
        ("2 1", "sheet doom 1"),
        ("2 2 3", "engaged 3 yes"),
        ("2 3 3", "delayed 3 yes"),
        ("2 4 3", "blessed 3 yes"),
        ("2 5 3", "cursed 3 yes"),
        ("2 6 3", "defeated 3"),
        ("2 ok 1", "sheet clues 1"),
        ("2 ok 2", "anomaly open"),
    ],
)
@pytest.mark.parametrize("cup", ["tower", "table"])
@pytest.mark.parametrize("phase", ["action", "monster", "encounter", "mythos"])
def test_what_happens_has_the_same_three_presses_on_every_step(game, phase, cup, keys, move):
    game.keeper.set_option(CUP, cup)
    assert set_up(game, f"fix phase {phase}").press(*keys.split())["moves"] == [move]


def test_a_call_names_its_card_and_spoils_nothing(game):
    said = set_up(game, "sheet doom 2").press("2", "1")["said"]
    assert "Read card 3." in said and "7" not in said
    said = game.press("ok")["said"]
    assert "card 5" in said.lower() and "7 doom" in said and "13" not in said
    game.press("ok")
    assert state(game)["thresholds"]["doom"] == 7


def test_a_token_that_a_call_interrupts_comes_back_on_the_display(game):
    told = make(set_up(game, "sheet doom 2"), "fix phase mythos, token doom").answer["screen"]
    assert told[1] not in game.press("2", "1")["screen"]
    assert told[1] not in game.press("ok")["screen"]
    assert told[:3] == game.press("ok")["screen"][:3]


def test_an_owner_can_write_a_codex(tower, tmp_path):
    (file := tmp_path / "ours.toml").write_text(
        '[scenario.fog]\ntitle = "Fog"\ncalls.first = { card = 200, total = 1 }\n'
    )
    player = tower(
        "arkham players=1 scenario=fog edition=2", settings=Settings(data={"arkham": file})
    )
    assert "Read card 200." in player.press("2", "1")["said"]


def test_anomalies_are_taught_whole_where_doom_is_placed(game):
    said = make(game, "fix phase mythos, token doom").answer["said"]
    assert "anomaly" in said and "sheet" in said and "no doom" in said


@pytest.mark.parametrize("level", ["brief", "full"])
def test_the_attack_says_who_is_engaged_and_offers_defeat(game, level):
    game.keeper.prefer(VOICE, level)
    said = set_up(game, "engaged 2 yes").press("ok")["said"]
    assert "Engaged with a monster: Rex." in said and "health" not in said
    assert "Engaged: Cat Rex" in game.text and "Defeated" in labels(game)


def test_an_undone_defeat_brings_the_investigator_back(game):
    assert "Wendy is back, with all cards" in game.press("2", "6", "3", "back")["said"]


def test_a_replacement_is_told_where_to_stand(game):
    set_up(game, "defeated 1, fix phase mythos")
    while game.keeper.position.ask != "investigator":
        game.press("ok")
    assert "starting space: Train Station" in game.press("ok")["said"]


def test_on_resuming_the_last_token_is_not_drawn_again(game, tower):
    make(game, "sheet doom 2, fix phase mythos, token monster")
    said = tower().answer["said"]
    for words in (
        "Approach of Azathoth",
        "We had got to round 1: Mythos",
        "2 doom",
        "Monster, was already drawn",
    ):
        assert words in said
    assert "has drawn" not in said


@pytest.mark.parametrize("holder", ["tower", "table"])
def test_a_brisk_round_for_three_takes_ten_presses(game, holder):
    game.keeper.set_option(CUP, holder)
    _setup, first = bench.rounds(set_up(game), Random(1), 1)
    assert first.presses <= 10


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_guided_round_for_three_is_short_once_it_is_known(language):
    rounds = bench.game("tyrants", "guided", "tower", language, seed=1)
    assert max(each.words for each in rounds[bench.SETTLED - 1 :]) <= 400 < rounds[0].words
