import pytest

from firmware.games.clock.guide import GUIDE
from firmware.games.spooky import cues
from firmware.play import Standing
from firmware.settings import HandSettings, Settings
from tests.records import played, set_up
from tools.bench.light_way import casual_game, tell


def test_a_press_moves_the_hand_and_names_the_effect(tower):
    player = tower()
    player.choose("Clock keeper", "2")
    player.press("ok")
    player.choose("Play")
    answer = player.press("2")
    assert (answer["moves"], answer["hand"]) == (["clock 2"], 60)
    assert "Cat Take or steal a pet" in player.text


def test_the_third_fragment_is_called_and_can_be_undone(tower):
    player = tower("clock players=2")
    answer = player.press(*"221" * 3)
    assert answer["game"]["state"]["winner"] == 1
    assert "Owl has mended the amulet" in answer["said"]
    answer = player.press("back")
    assert answer["hand"] == 120
    assert "Owl, put one fragment back" in answer["said"]


def test_a_question_under_the_menu_goes_once_the_game_is_corrected(tower):
    player = tower("clock players=2")
    assert "Whose pet?" in player.press("ok", "menu", "menu")["screen"]
    player.press("menu")
    player.choose("Correct", "Owl")
    player.press("3")
    player.choose("fix amulets 1 3")
    assert player.press("menu")["screen"][0] == "Owl wins!"


def test_fragments_and_the_hand_can_be_corrected(tower):
    player = tower("clock players=2")
    player.press("menu")
    player.choose("Correct", "Cat")
    assert player.press("3", "2")["moves"] == ["fix amulets 2 2"]
    player.press("ok", "menu")
    assert player.choose("Correct", "Hand", "5 reroll")["hand"] == 300


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_whole_race_is_followed_in_few_presses(tower, players):
    for seed in range(5):
        player, game = tower(f"clock players={players}"), casual_game(players, seed)
        assert tell(player, game) <= 15 * players
        told, played = player.keeper.position.state, game.state
        assert told.winner == played.winner
        assert [h.ghosts for h in told.houses] == [h.ghosts for h in played.houses]


def test_the_race_is_noticed_and_a_win_by_ghosts_is_celebrated(tower):
    player = tower("clock players=2 goals=5,3")
    assert "That makes 2 ghosts." in player.press("5", "5")["said"]
    assert cues.MATCH_POINT.sound in player.tower.said
    assert "Cat has caught 3 ghosts" in player.press("5")["said"]
    assert cues.WIN.sound in player.tower.said
    standings = player.keeper.guide.standings(player.keeper.position, player.keeper.options)
    assert standings == [Standing(1, won=False), Standing(2, won=True)]
    player.press("ok")
    assert str(player.keeper.position.rules.header) == "game clock players=2 goals=5,3"


def test_a_table_that_tells_only_of_the_clock_hears_no_count_of_ghosts(tower):
    player = tower("clock players=3")
    said = " ".join(player.press(key)["said"] for key in "1231111")
    assert "makes one fragment" in said
    assert not any(words in said for words in ("one ghost", "2 ghosts", "lead", "from the centre"))


def test_it_can_still_name_who_won_by_ghosts(tower):
    player = tower("clock players=3")
    player.press("1", "menu")
    player.choose("Winner")
    assert player.press("3")["game"]["state"]["winner"] == 3


@pytest.mark.parametrize(
    ("keys", "undone", "redone"),
    [
        ("2", "Cat, put the pet back where it came from.", "Cat, take a pet, or steal one."),
        ("1 2", "Cat, turn your reroll token back", "Cat, turn your reroll token face up."),
        ("4 2", "Cat, put one pet back in the centre.", "Cat, take one pet from the centre."),
        ("5", "Cat, you lose one ghost", "Cat, you gain one ghost"),
    ],
)
def test_undo_and_redo_say_what_to_move(tower, keys, undone, redone):
    player = tower("clock players=2")
    said = player.press(*keys.split(), "back")["said"]
    assert undone in said
    assert said.count("pet") == undone.count("pet")
    assert redone in player.press("menu", "1")["said"]


def test_a_readers_rolls_pass_in_silence(tower):
    player = tower("clock players=2")
    before = player.press("1")
    answer = player.press("ROLL 3 5", "UNSURE")
    assert (answer["said"], answer["screen"]) == ("", before["screen"])


def test_whoever_sits_out_loses_their_keys(tower):
    player = tower("clock players=3")
    player.press("menu")
    answer = player.choose("Leave, join", "sit out 2")
    moves = {key["move"] for key in answer["keys"].values()} - {None}
    assert moves == {"clock 1", "clock 3", "ghost 1", "ghost 3"}


FOUR_PETS = "1232313121"


def held(player, what):
    return [house[what] for house in player.answer["game"]["state"]["players"]]


def test_the_dials_stolen_pet_is_asked_about_once_ghosts_count(tower):
    player = tower("clock players=3")
    said = player.press(*FOUR_PETS, "6")["said"]
    assert "Owl has 2 and Moon has one" in said and "That makes" not in said
    assert "Owl, 2 ghosts" in player.press("2")["said"]
    assert (held(player, "pets"), held(player, "ghosts")) == ([2, 0, 1], [2, 0, 2])
    said = player.press("back")["said"]
    assert "Who has the pets now?" in said and "give" not in said.lower()


def test_no_win_is_called_on_a_pet_that_may_have_been_stolen(tower):
    player = set_up(tower("clock players=3 goals=3,5,5"), "clock 1, fix clock 0, clock 1")
    set_up(player, "fix clock 0, clock 2, fix clock 0, clock 3")
    assert "Who has the pets now?" in player.press("4")["said"]
    assert player.choose("pets 1 2 3")["moves"] == ["pets 1 2 3", "ghost 1"]
    assert held(player, "ghosts") == [2, 1, 1]


def test_pets_that_can_lie_only_one_way_are_not_asked_about(tower):
    player = tower("clock players=3")
    player.press(*FOUR_PETS)
    assert set_up(player, "fix clock 0").press("1", "6")["moves"] == ["ghost 3", "pets 1 1 1"]


def test_resuming_gives_no_order_again(tower):
    assert "take a pet" in tower("clock players=2").press("2")["said"]
    said = tower().answer["said"]
    assert "Cat moved the hand." in said and "take" not in said.lower()
    set_up(tower("clock players=3"), "pet 1, pet 1, pet 2, pet 3").choose("steal 1")
    assert "Moon took a pet. Owl, 1 ghost" in tower().answer["said"]


def test_somebody_who_sat_out_the_whole_game_is_charged_no_loss():
    won = played("clock players=4", "sit out 2, clock 1, sit out 3, fix amulets 1 3")
    assert GUIDE.standings(won, {}) == [Standing(1, True), Standing(3, False), Standing(4, False)]


def test_with_no_servo_the_players_are_told_to_move_the_hand(tower):
    player = tower("clock players=2", settings=Settings(hand=HandSettings(fitted=False)))
    assert "Turn the hand to midnight." in player.answer["said"]
    assert "move the hand on one notch" in player.press("1")["said"]
    assert "Turn the hand" in player.press("back")["said"]
    assert "Turn the hand" not in tower("clock players=2").press("1", "back")["said"]
