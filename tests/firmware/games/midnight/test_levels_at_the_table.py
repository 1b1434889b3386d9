from random import Random

import pytest

from core.position import Position
from firmware.games.midnight import cues
from firmware.games.spooky import cues as spooky_cues
from firmware.picture.layout import draw
from firmware.settings import Settings, VoiceSettings
from tests.records import each, set_up
from tools.autoplay import finish, whole_game

TWO = "midnight players=2"
GOAL, ROUNDS = 6, 13
ROUND = "roll 1 5, take 5, roll 1 6, take 6"
FULL = Settings(voice=VoiceSettings(level="full"))


def at_round(player, number):
    rules, state = player.keeper.position.rules, player.keeper.position.state
    position = Position(rules, state.with_secrets(round=number))
    player.keeper.put(player.keeper.game._replace(position=position))
    return player


def header_of(player):
    return str(player.keeper.position.rules.header)


@pytest.mark.parametrize(("players", "language"), [(1, "fr"), (2, "en"), (3, "fr"), (4, "fr")])
def test_a_whole_night_fits_the_display_and_asks_for_no_haunting(tower, players, language):
    player = tower(f"midnight players={players} level=hard", language=language)
    for line in whole_game(player, Random(players)):
        assert player.press(line)["game"]["ask"] != "haunting"
        layout = player.tower.navigator.shown.layout
        assert not [cut for page in range(len(layout.pages)) for cut in draw(layout, page).clipped]
    assert player.answer["game"]["state"]["outcome"] in ("won", "lost")


@pytest.mark.parametrize(
    ("moves", "sentence", "cue"),
    [
        ("haunt runaway 2", "Cat, a pet runs off: put it back in the centre.", cues.HAUNTING),
        ("haunt fog 8", "Fog closes the 8: this round, nobody can", cues.HAUNTING),
        ("haunt glow 3", "The 3 glows: this round, the first", cues.HAUNTING),
        ("haunt jump", "the next clock will bring you a fragment", cues.HAUNTING),
        ("haunt moon", "turn your reroll token face up", cues.HAUNTING),
        ("omen storm 9", "flip your 9s this round", cues.OMEN),
        (f"omen storm 9, {ROUND}, haunt storm 9", "Owl, put all your 9s back", cues.HAUNTING),
        (f"omen storm 9, fix cards 1 9 0, {ROUND}, haunt storm 9", "Phew!", None),
        (f"omen whirl, {ROUND}, haunt whirl", "to the player on your left", cues.HAUNTING),
        (f"omen whirl, sit out 2, {ROUND}, haunt whirl", "Phew!", None),
        (f"omen dare, {ROUND}, haunt dare", "midnight comes a round sooner", cues.HAUNTING),
        (f"omen dare, fix pets 1 1, {ROUND}, haunt dare", "one extra round", cues.TIME_GAINED),
    ],
)
def test_each_haunting_is_told_with_its_cue(tower, moves, sentence, cue):
    player = at_round(tower(TWO), 4)
    set_up(player, "fix pets 2 1, fix token 1 0, fix cards 1 9 2", ROUND, moves)
    haunting, countdown = player.keeper.guide.tell([player.keeper.position])
    assert sentence in (haunting.say or haunting.text)
    assert haunting.cue == cue
    assert countdown.say == f"{player.keeper.position.state.rounds_left} rounds until midnight."


@pytest.mark.parametrize(
    ("haunting", "dice", "reminder", "badge"),
    [
        ("haunt fog 8", "3 5", "The 8 is in the fog.", "Fog 8"),
        ("haunt glow 3", "3 4", "The 3 glows!", "3 glows"),
        ("omen storm 9", "4 5", "Quick, flip your 9!", "Storm 9"),
    ],
)
def test_a_haunted_building_is_on_the_board_and_named_when_rolled(
    tower, haunting, dice, reminder, badge
):
    player = set_up(tower(TWO), "fix cards 1 9 1", ROUND, haunting)
    assert player.tower.navigator.shown.screen.board[0].endswith(badge)
    assert reminder not in player.press("ROLL 1 1")["said"]
    assert reminder in player.press("back", f"ROLL {dice}")["said"]


def test_a_glowing_ghost_counts_for_the_team_and_undo_puts_it_back(tower):
    player = set_up(tower(TWO, settings=FULL), "fix ghosts 2 2", ROUND, "haunt glow 3, roll 3 4")
    said = player.choose("take 3")["said"]
    assert "Owl, take a ghost from the park." in said and f"3 ghosts of {GOAL}." in said
    said = player.press("back")["said"]
    assert "Put one park ghost back" in said
    assert "The 3 glows" in said


def test_undo_puts_back_what_a_haunting_moved_and_cannot_fish_for_another(tower):
    player = tower(TWO)
    set_up(player, "fix cards 1 9 2, fix town 9 3", ROUND, "omen storm 9, roll 1 5, take 5")
    player.press("ROLL 1 6")
    assert player.choose("take 6")["moves"] == ["take 6", "haunt storm 9"]
    said = player.press("back")["said"]
    assert "Owl, take 2 cards marked 9." in said
    assert f"{ROUNDS - 1} rounds until midnight" in said

    player = set_up(tower(TWO), "roll 1 5, take 5, roll 1 6")
    drawn = player.choose("take 6")["moves"]
    assert player.press("back") and player.choose("take 6")["moves"] == drawn


def test_an_earlier_move_is_mended_and_the_haunting_after_it_is_kept(tower):
    player = set_up(tower(TWO), ROUND, "haunt fog 8, roll 1 2, take 2")
    player.press("menu")
    player.choose("Correct", "Cat Take 6", "Take 6", "Take 7")
    moves = [step.move for step in player.keeper.position.since(0)]
    assert moves[3:] == ["take 7", "haunt fog 8", "roll 1 2", "take 2"]


def test_the_hand_passes_midnight_without_ending_the_night(tower):
    player = set_up(tower(TWO), "fix clock 5, roll 4 5")
    said = player.choose("take 9")["said"]
    assert "One extra round!" in said
    assert spooky_cues.BELL.sound in player.tower.said
    assert "Midnight!" not in said and "strikes" not in said


def test_a_lost_night_is_told_kindly_and_offers_the_nights(tower):
    player = at_round(tower(TWO), ROUNDS)
    set_up(player, f"fix ghosts 1 {GOAL - 1}, roll 1 5, take 5, roll 1 6")
    answer = player.choose("take 6")
    assert answer["game"]["state"]["outcome"] == "lost"
    assert "So close" in answer["said"]
    assert cues.LOST.sound in player.tower.said
    player.choose("Nights", "2")
    player.press("ok")
    player.choose("Play")
    assert header_of(player) == "game midnight players=2 night=1"


def test_a_win_is_everybodys_and_a_rematch_passes_the_start_on(tower):
    player = set_up(tower("midnight players=2 level=hard"), "fix ghosts 2 6, roll 4 5")
    assert "You have won together!" in player.choose("take 9")["said"]
    table = player.keeper
    assert [standing.won for standing in table.guide.standings(table.position, {})] == [True] * 2
    player.press("ok")
    assert header_of(player) == "game midnight players=2 level=hard first=2"


def test_a_restart_and_the_menu_tell_how_the_night_stands(tower):
    player = tower(TWO)
    for move in each(ROUND):
        player.keeper.play(move)
    player.press("menu")
    assert f"{ROUNDS - 1} rounds until midnight" in player.choose("The night")["said"]
    position, player = player.keeper.position, tower()
    said = player.choose("Resume")["said"] if not player.keeper.now.game else player.answer["said"]
    assert player.keeper.position.state == position.state
    assert f"0 ghosts of {GOAL}" in said


def test_the_same_seed_gives_the_same_night(tower):
    def night():
        player = tower(TWO, seed=7)
        return [move for answer in finish(player) for move in answer["moves"]]

    assert night() == night()


@pytest.mark.parametrize(
    ("moves", "sentences"),
    [
        ("haunt runaway 2", ["Cat loses a pet: Owl, put it back in the centre."]),
        ("haunt moon", ["Owl, do it for Cat too."]),
        ("omen storm 10", ["A storm is coming for the 10s."]),
        (
            f"omen storm 9, {ROUND}, roll 1 2, take 2, haunt storm 9",
            ["Owl, put all your 9s back", "Cat loses all 9s: Owl, put them back in town."],
        ),
        (
            f"omen whirl, {ROUND}, roll 1 2, take 2, haunt whirl",
            ["Owl, give yours to Moon.", "Moon, give yours to Owl.", "away keeps their cards"],
        ),
    ],
)
def test_with_somebody_away_a_haunting_says_who_does_what(tower, moves, sentences):
    held = "fix pets 2 1, fix token 2 0, fix cards 1 9 1, fix cards 2 9 1, fix cards 2 10 1"
    player = set_up(tower("midnight players=3"), held, ROUND, "roll 1 2, take 2, sit out 2")
    position = player.keeper.position
    for move in each(moves):
        position = position.play("fix player 1") if position.ask == "haunting" else position
        position = position.play(move)
    said = " ".join(line.words for line in player.keeper.guide.tell([position]))
    assert all(sentence in said for sentence in sentences), said
    assert "Cat," not in said and "left" not in said


def test_a_recap_tells_a_haunting_in_the_past_and_gives_no_order(tower):
    player = set_up(tower(TWO), "fix pets 2 1, roll 1 5, take 5, roll 1 6")
    position = player.keeper.position.play("take 6").play("haunt runaway 2", by_person=False)
    player.keeper.put(player.keeper.game._replace(position=position))
    said = player.start()["said"]
    assert "Cat lost a pet" in said and "put it back" not in said
