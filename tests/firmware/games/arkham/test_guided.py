"""What guided play does unasked, and what the tower remembers for the table."""

import re
import tomllib
from random import Random
from types import SimpleNamespace

import pytest

from core.arkham.box import own_keys
from firmware.games.arkham.cup import CUP
from firmware.games.arkham.guide import GUIDE
from firmware.play import VOICE
from firmware.play.options import KEYS
from firmware.settings import Settings
from tests.firmware.games.arkham.helpers import make, state
from tests.records import played, set_up
from tools.bench.arkham import next_keys

HEADER = "arkham players=3 scenario=azathoth depth=guided"
PARTY = "fix investigator 1 agnes, fix investigator 2 rex, fix investigator 3 wendy"


@pytest.fixture
def game(tower):
    return set_up(tower(HEADER), PARTY)


def test_a_new_game_is_of_edition_two_unless_asked(tower):
    assert tower(HEADER).keeper.position.rules.kit.edition == 2
    assert tower(f"{HEADER} edition=1").keeper.position.rules.kit.edition == 1
    assert played(HEADER).rules.kit.edition == 1


def test_actions_and_turns_follow_with_no_press_between(game):
    assert game.choose("Move")["moves"] == ["act move", "next"]
    game.choose("Ward")
    answer = game.press("ROLL 1 2 5 6")
    assert answer["moves"][-3:] == ["end test", "end turn", "turn 2"]
    for words in ("2 successes", "gain 1 remnant", "Agnes, turn your token", "Rex: 2 actions"):
        assert words in answer["said"]


@pytest.mark.parametrize("holder", ["tower", "table"])
def test_a_round_of_moves_and_wards_takes_22_presses(game, holder):
    game.keeper.set_option(CUP, holder)
    set_up(game).press(*["1", "4", "ok"] * 3, *["ok"] * 6)
    assert state(game)["phase"] == "mythos"
    draws = ["ok"] * 6 if holder == "tower" else "113344"
    assert game.press(*draws, "ok")["moves"] == ["end mythos", "turn 1"]


def test_a_result_that_ended_the_turn_can_still_be_rerolled(game):
    game.choose("Happened", "Blessed", "blessed 1 yes", "Move", "Ward")
    assert "Agnes is no longer blessed" in game.press("ROLL 1 2 2 3")["said"]
    said = game.press("ok")["said"]
    assert "Agnes is blessed" in said and "active side" in said
    assert "1 success" in game.press("4", "4")["said"]
    assert state(game)["player"] == 2 and state(game)["players"][0]["blessed"]


def test_somebody_else_may_go_first_until_a_turn_has_begun(game):
    assert game.choose("Who?", "turn 3")["moves"] == ["turn 3"]
    assert game.choose("Gather")["keys"]["ok"]["move"] == "end turn"
    assert game.press("ok")["moves"] == ["end turn", "turn 1"]
    assert game.press("ok", "ok")["moves"] == ["end turn", "turn 2"]


def test_an_encounter_takes_one_press_and_the_last_leads_to_the_mythos(game):
    said = make(game, "engaged 2 yes, fix phase monster, next, next, end monster").answer["said"]
    assert "No encounter while engaged: Rex." in said and "goes under its deck" in said
    assert game.press("ok")["moves"] == ["next", "end turn", "turn 3"]
    assert game.press("ok")["moves"] == ["next", "end turn", "end encounter"]


@pytest.mark.parametrize(
    ("moves", "onward"),
    [
        ("", "turn 1"),
        ("turn 2, act move", "next"),
        ("fix phase encounter, turn 1, next", "end turn"),
    ],
)
def test_a_game_that_was_stored_at_a_press_now_dropped_goes_on(moves, onward):
    position = played(f"{HEADER} edition=2", *filter(None, [moves]))
    table = SimpleNamespace(position=position, by_number=True)
    assert GUIDE.prompt(table).ok.move == onward


def test_extra_dice_last_for_that_investigator_and_skill(game):
    set_up(game, "skill 1 lore, dice 6, end test")
    answer = game.choose("Ward")
    assert answer["moves"] == ["act ward", "dice 6"] and "2 extra, as last time" in answer["said"]
    assert state(make(game, "end test, skill 1 will"))["test"]["dice"] == 3
    assert state(make(game, "skill 2 lore"))["test"]["dice"] == 3
    # Neither a penalty nor a die that a card adds to the throw is kept.
    make(game, "skill 1 lore, dice 1, die 5, dice 2, skill 1 lore")
    assert state(game)["test"]["dice"] == 4


def test_a_record_with_no_move_for_its_extra_dice_replays_without_them():
    moves = "fix investigator 1 agnes, skill 1 lore, dice 6, end test, skill 1 lore"
    assert played(f"{HEADER} edition=2", moves).state.test.dice == 4


def test_a_held_reckoning_is_recalled_until_its_holder_is_gone(game):
    game.keeper.prefer(VOICE, "brief")
    assert game.press("2", "ok", "6", "3")["moves"] == ["reckoning 3 yes"]
    make(game, "fix phase mythos, token reckoning")
    assert "Reckoning cards: Wendy." in game.answer["said"] and "Cards: Moon Wendy" in game.text
    assert "Wendy" not in make(game, "defeated 3, cup refill, token reckoning").answer["said"]


def test_keyed_faces_are_shown_and_outlast_the_menu(game):
    game.choose("Ward", "Faces")
    game.press("6", "6")
    assert game.text.endswith("Throw 2 dice 6 6")
    assert "2 successes" in game.press("menu", "menu", "1", "1")["said"]


def test_the_count_offers_no_more_successes_than_dice_and_recites_none(game):
    answer = game.choose("Ward", "Count")
    moves = {key["move"] for key in answer["keys"].values()} - {None}
    assert moves == {f"successes {n}" for n in range(5)}
    assert answer["said"] == "How many successes? Press the number, up to 4. OK: No success."


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("condition", ["engaged", "delayed", "blessed", "cursed", "reckoning"])
def test_a_condition_fits_the_row_above_the_actions(tower, language, condition):
    player = set_up(tower(HEADER, language=language), "fix investigator 2 daniela")
    for answer in ("yes", "no"):
        assert len(make(player, f"{condition} 2 {answer}").answer["pages"]) == 1


def test_french_says_vous_throughout(tower):
    player, random = tower(HEADER, language="fr"), Random(1)
    player.keeper.prefer(KEYS, "numbers")
    said = [player.press(key)["said"] for key in ("4", "5", "back", "4", "1", "2", "back", "back")]
    said += [player.press(key)["said"] for key in ("back", "back", "back")]
    for _step in range(60):
        said += [player.press(key)["said"] for key in next_keys(player, random)]
    assert not re.findall(r"(?i)\b(?:tu|toi|ton|ta|tes|appuie)\b", " ".join(said))


def test_undo_takes_an_anomaly_off_the_map_and_redo_lays_it_again(game):
    assert "Remove 1 anomaly token." in game.press("2", "ok", "2", "back")["said"]
    assert "Lay 1 anomaly token." in game.press("menu", "1")["said"]


def test_a_result_is_not_applied_again_after_a_restart(game, tower):
    make(game, "act attack, die 5, die 5")
    assert "do not apply it twice" in tower().answer["said"]


def test_an_owners_texts_are_their_own_in_any_language(tower, tmp_path):
    (file := tmp_path / "ours.toml").write_text(
        '[scenario.veil]\ntitle = "Key"\nstart.fr = "Chez Ma"\nreckoning.en = "{doom"\n'
    )
    player = tower(
        "arkham players=1 scenario=veil", language="fr", settings=Settings(data={"arkham": file})
    )
    player.press("menu", "1", "6", "6")
    assert "Key" in player.text and "Chez Ma" in player.text and "{doom" not in player.text


def test_the_data_template_changes_nothing_until_its_lines_are_taken():
    template = GUIDE.data_template()
    assert own_keys(tomllib.loads(template)) == {}
    taken = template.split("\n\n", 1)[1].replace("# ", "")
    assert own_keys(tomllib.loads(taken))["investigator.keeper.lore"] == "2"


def test_the_page_shows_the_sheet_the_cup_and_the_dice(game):
    box = GUIDE.stand_in(make(game, "sheet doom 2, skill 2 lore, die 4").keeper)
    sheet, cup = ([part.text for part in section.parts] for section in box.sections)
    assert sheet[1] == "The sheet has 2 doom and 0 clues." and "3 Doom 21%" in cup
    assert box.dice == (4,)


def test_a_granted_tests_result_waits_since_it_leads_back_to_what_it_interrupted(game):
    make(game, "fix phase mythos, grant 1, act ward")
    assert game.press("ROLL 1 1 1 1")["game"]["ask"] == "result"


def test_another_investigator_brings_none_of_the_last_ones_extra_dice(game):
    set_up(game, "skill 1 lore, dice 6, end test, fix investigator 1 jenny")
    assert state(make(game, "skill 1 lore"))["test"]["dice"] == 1


def test_an_undone_headline_goes_back_on_its_deck(game):
    make(game, "fix phase mythos, token headline")
    assert "1 headline goes back on its deck." in game.press("back")["said"]
    assert "goes back" not in game.press("menu", "1")["said"]
