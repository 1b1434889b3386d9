"""Arkham Horror, played at the keys."""

from itertools import product
from random import Random

import pytest

from firmware.games.arkham import cues
from firmware.games.arkham.cup import CUP
from firmware.games.arkham.reference import CHAPTERS
from firmware.games.arkham.rulebook import TOPICS
from firmware.host.errors import BadInput
from firmware.settings import Settings
from tests.firmware.games.arkham.helpers import make, state
from tests.records import set_up

VEIL = "arkham players=3 scenario=veil edition=1"
GUIDED = "arkham players=2 scenario=veil depth=guided edition=1"


@pytest.mark.parametrize("edition", [1, 2])
def test_french_gives_the_facts_that_it_knows_and_sends_players_to_the_sheet(tower, edition):
    player = tower(f"arkham players=1 scenario=veil setup=yes edition={edition}", language="fr")
    said = " ".join(player.press("ok")["said"] for _ in range(12))
    assert "Le Voile du Crépuscule" in said and "Pension de Ma" in said
    assert "Boarding" not in said and "Northside" not in said and "Fractured" not in said


def test_the_hand_and_a_tone_mark_each_phase(tower):
    player, marks = tower("arkham players=1 scenario=veil"), []
    tones = [cue.sound for cue in (cues.MONSTER, cues.ENCOUNTER, cues.MYTHOS, cues.ACTION)]
    for _ in range(6):
        hand = player.press("ok")["hand"]
        if player.answer["moves"][0].startswith("end"):
            marks += [(hand, part) for part in player.tower.said if part in tones]
    assert marks == list(zip((90, 180, 270, 0), tones, strict=True))


@pytest.mark.parametrize(("language", "ends"), [("en", ("TOP", "BOTTOM")), ("fr", ("HAUT", "BAS"))])
def test_each_token_names_its_end_of_the_deck(tower, language, ends):
    player = set_up(tower(VEIL, language=language), "fix phase mythos")
    for kind, end in {"doom": 1, "monster": 1, "clue": 0, "gate": 0, "headline": 0}.items():
        make(player, f"token {kind}")
        assert ends[end] in player.text
        assert kind == "headline" or ends[end].lower() in player.answer["said"]
        assert ends[0] not in player.text or not end


def test_a_reckoning_recalls_the_scenario(tower):
    player = make(tower(VEIL), "fix phase mythos, token reckoning")
    assert "scar" in player.text and "scar" in player.answer["said"]


def test_undo_cannot_fish_for_a_token_or_a_die(tower):
    player = set_up(tower(VEIL), "fix phase mythos")
    drawn = player.press("ok")["moves"]
    player.press("back", "2", "1")
    assert player.press("ok")["moves"] == drawn
    player.press("menu", "3", "5")
    dice = player.press("ok")["moves"]
    assert len(dice) == 5 and player.press("back", "ok")["moves"] == dice


def test_the_cup_gives_its_odds_and_takes_a_token(tower):
    player = tower(VEIL)
    player.press("menu", "5")
    assert "3 Doom 21%" in player.text and "1 Gate 7%" in player.text
    player.choose("Change", "Add", "Gate", "Remove", "Blank")
    assert (state(player)["cup"]["gate"], state(player)["cup"]["blank"]) == (2, 2)
    assert [move.split()[0] for move in player.choose("Extra draw")["moves"]] == ["draw", "token"]


def test_the_sheet_takes_two_presses_and_calls_its_threshold(tower):
    player = tower(VEIL)
    assert player.press("2", "1")["moves"] == ["sheet doom 1"]
    player.choose("Menu", "Sheet", "Calls")
    player.press("1", "3", "back", "1")
    assert "Codex" not in player.text
    assert "reached 3 doom" in player.press("1")["said"]
    assert "Round 1" in player.press("ok")["screen"][0]


@pytest.mark.parametrize("dice", [["4", "6", "2", "5"], ["ROLL 6 2 5"]], ids=["keys", "reader"])
def test_a_test_with_a_reroll(tower, dice):
    player = tower(VEIL)
    player.press("3", "3")
    assert "1+:70% 2+:26% 3+:4%" in player.text
    assert "2 successes" in player.press(*dice)["said"]
    assert "33%" in player.answer["keys"]["4"]["label"]
    assert "3 successes" in player.press("4", "6")["said"]
    player.choose("Research", "2")
    assert (state(player)["clues"], state(player)["test"]) == (2, None)


def test_a_blessing_changes_the_odds_and_ends_with_a_failure(tower):
    player = tower(VEIL)
    player.choose("Test", "2", "Happened", "Blessed")
    assert "1+:75% 2+:25% 3+:0%" in player.text
    assert "ends the blessing" in player.choose("Count", "0")["said"]


def test_odds_are_never_rounded_to_a_certainty(tower):
    assert "1+:>99%" in set_up(tower(VEIL), "test 14").text
    assert "3+:<1%" in set_up(tower(VEIL), "test 3, luck cursed").text


def test_a_guided_turn(tower):
    player = set_up(tower(GUIDED), "fix investigator 2 wendy")
    player.choose("Who?", "turn 2", "Move", "Happened", "Engaged", "engaged 2 yes", "Evade")
    assert "Observation: 4 dice" in player.text
    player.choose("Count", "1", "All evaded", "Research", "Count", "2")
    assert player.press("ok")["moves"] == ["place 2", "end turn", "turn 1"]
    assert "Wendy, turn your token" in player.answer["said"]
    assert state(player)["clues"] == 2


def test_a_defeat_a_replacement_and_the_win(tower):
    player = tower("arkham players=1 scenario=veil")
    player.choose("Menu", "Correct", "Investigators", "Owl", "Defeated")
    assert state(player)["doom"] == 1
    assert player.press(*["ok"] * 6)["game"]["ask"] == "investigator"
    assert player.press("ok")["game"]["state"]["round"] == 2
    player.choose("Menu", "Won, lost", "We won")
    assert player.answer["game"]["ask"] == "over" and cues.WON.sound in player.tower.said
    assert player.press("back")["game"]["ask"] == "phase"


def test_a_restart_resumes_a_test_and_says_where_we_are(tower):
    player = tower(VEIL)
    before = player.press("ok", "ok", "ok", "ok", "menu", "3", "4")["game"]
    player = tower()
    assert player.answer["game"] == before
    said = player.press("menu", "4")["said"]
    assert "Round 1: Mythos phase" in said and "5 draws to go" in said


def test_every_rule_is_three_presses_from_the_menu(tower):
    player, read = tower(VEIL), ""
    prompt = player.answer["screen"]
    for chapter, pages in enumerate(CHAPTERS.values(), 1):
        for page in range(1, len(pages) + 1):
            player.press("menu", "1", str(chapter), str(page))
            read += player.text
            assert player.press("1")["screen"] == prompt
    unread = {name for name, t in TOPICS.items() if not all(p in read for p in t.paragraphs)}
    assert unread == {"stand"}  # a step's own words for a rule under "action"


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("scenario", ["azathoth", "umordhoth", "veil", "echoes", "tyrants"])
def test_every_step_of_a_round_fits_one_page_and_offers_a_move(tower, language, scenario):
    random = Random(scenario)
    for depth, cup in product(("guided", "brisk"), ("tower", "table")):
        header = f"arkham players=2 scenario={scenario} depth={depth} setup=yes"
        player = tower(header, language=language)
        player.keeper.set_option(CUP, cup)
        for _ in range(80 if depth == "guided" else 45):
            # The set-up's lists of places and a change to the cup are read at leisure.
            leisure = state(player)["phase"] == "setup" or "codex yes" in player.answer["moves"]
            assert len(player.answer["pages"]) == 1 or leisure
            assert player.tower.page_timer.picture.clipped == ()
            keys = [key for key, choice in player.answer["keys"].items() if choice["move"]]
            assert not {player.answer["keys"][key]["move"] for key in keys} & {"win", "lose"}
            player.press("ok" if state(player)["phase"] == "setup" else random.choice(keys))


def test_a_record_carries_only_the_owners_data_that_it_uses(tower, tmp_path):
    file = tmp_path / "ours.toml"
    file.write_text(
        '[scenario.fog]\ntitle = "The Fog"\nreckoning = "Say {doom} twice."\ncup.gate = 0\n'
        '[scenario.rain]\ntitle = "Rain"\n'
    )
    player = tower("arkham players=1 scenario=fog", settings=Settings(data={"arkham": file}))
    assert "rain" not in str(player.keeper.position.rules.header)
    player = make(tower(), "fix phase mythos, token reckoning")
    assert "Say {doom} twice." in player.text and "gate" not in state(player)["cup"]
    file.write_text("[scenario.fog]\ncup.gate = 0\n")
    with pytest.raises(BadInput, match=r"ours\.toml: scenario\.fog\.title is missing"):
        tower("arkham players=1 scenario=fog", settings=Settings(data={"arkham": file}))
