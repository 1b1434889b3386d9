from random import Random

import pytest

from core.midnight.nights import NIGHTS
from firmware.games.midnight import trail
from firmware.games.midnight.chiefs import CHIEFS
from firmware.games.spooky import seats
from firmware.games.spooky.mending.mend import Mend
from firmware.picture.font import NORMAL
from firmware.settings import Settings, VoiceSettings
from firmware.testing.player import answer_prompt, keys_to
from tests.core.midnight.test_levels import ROUND, later
from tests.core.midnight.test_nights import hearing, ready
from tests.records import each, set_up
from tools.bench.midnight import SLEUTH, next_move

FULL = Settings(voice=VoiceSettings(level="full"))


def night(number):
    return f"midnight players=2 night={number}"


def put(player, position):
    player.keeper.put(player.keeper.game._replace(position=position))
    player.answer = player.start()
    return player


def play(player, *moves):
    """Through the keys. Returns all that was said."""
    said = []
    for move in each(*moves):
        keys = [move.upper()] if move.startswith("roll") else keys_to(player, move)
        said += [player.press(key)["said"] for key in keys]
    return " ".join(said)


def sleuth(position, random):
    if position.ask == "reveal":
        return random.choice(position.legal)
    return next_move(position.rules, position.state, SLEUTH, random)


def finish(player, seed=0):
    random = Random(seed)
    while not player.keeper.position.over:
        for line in answer_prompt(player, random, True, sleuth):
            player.press(line)
    return player.answer


def hideout(player):
    """Where this game's chief is, from the answers that the tower would give."""
    table = player.keeper
    return table.guide.drawn(table, later(table.position, struck_midnight=True), None).split()[1:]


def is_true(table, position):
    """Whether every answer fits the hideout that the seed ranks first."""
    hunt, ranks = position.state.hunt, table.secret("chief")
    return min(hunt.chief.hideouts(), key=lambda _hideout: ranks.random()) in hunt.hideouts


def win(player):
    places = hideout(player)
    play(put(player, ready(player.keeper.position)), *(f"name {place}" for place in places))
    assert player.answer["game"]["state"]["outcome"] == "won"


def lose(player):
    wrong = [value for value in range(1, 13) if str(value) not in hideout(player)]
    put(player, ready(player.keeper.position))
    while not player.keeper.position.over:
        play(player, f"name {wrong.pop()}")


def number_of(player):
    return player.keeper.position.rules.number


def offered(player):
    player.keeper.put(None)
    player.answer = player.start()
    player.choose("Midnight", "2")
    return [key for key in player.press("ok")["keys"] if key.isdigit()]


def test_a_new_family_is_not_asked_which_night_and_hears_the_task(tower):
    player = tower()
    player.choose("Midnight", "2")
    player.press("ok")
    said = player.choose("Play")["said"]
    assert str(player.keeper.position.rules.header) == f"game {night(1)}"
    ghosts, rounds = NIGHTS[1].ghosts[1], NIGHTS[1].rounds[1]
    assert f"catch {ghosts} ghosts, then name the hideout. You have {rounds} rounds." in said
    assert "Grandpa Snooze" in said and "two guesses" in said and "hot or cold" in said


def test_a_win_opens_the_next_night_for_good_and_a_loss_does_not(tower):
    player = tower(night(1))
    lose(player)
    assert "Nights" not in [key["label"] for key in player.answer["keys"].values()]
    while player.keeper.position.over:
        player.press("ok")
    assert number_of(player) == 1
    win(player)
    assert "Night 2 awaits you: Captain Cinder!" in player.answer["said"]
    while player.keeper.position.over:
        player.press("ok")
    assert number_of(player) == 2
    lose(player)
    player = tower()
    assert offered(player) == ["1", "2"]
    player.press("1")
    player.choose("Play")
    assert number_of(player) == 1
    player.keeper.put(None)
    player.answer = player.start()
    player.choose("Midnight")
    player.press("ok", "ok")
    assert number_of(player) == 2


def test_the_seventh_night_is_on_ok_and_ends_the_story(tower):
    win(tower(night(6)))
    player = tower()
    assert offered(player) == list("123456")
    player.press("ok")
    player.choose("Play")
    assert number_of(player) == 7
    win(player)
    assert "all seven nights are won" in player.answer["said"]


@pytest.mark.parametrize("number", NIGHTS)
def test_each_night_is_played_through_the_keys_and_every_answer_is_true(tower, number):
    player = tower(night(number), seed=number)
    assert CHIEFS[number].twist in player.answer["said"]
    assert player.tower.said.count(CHIEFS[number].sound) == 1
    finish(player)
    assert is_true(player.keeper, player.keeper.position)
    assert not any(s.by_person for s in player.keeper.position.since(0) if "trail" in s.move)


def test_the_seed_hides_the_chief_anywhere(tower):
    player = tower(night(1))
    table, places = player.keeper, set()
    for seed in range(80):
        table.put(table.game._replace(seed=seed))
        places |= set(hideout(player))
    assert len(places) == 12


def test_answers_stay_true_through_undo(tower):
    player = set_up(tower(night(2)), *(f"fix cards 1 {value} 1" for value in (10, 12)))
    (place,) = map(int, hideout(player))
    for dice, value in (("5 5", 10), ("6 6", 12), ("5 5", 10)):
        play(player, f"roll {dice}, flip {value}")
        assert place in player.answer["game"]["state"]["suspects"]
        assert len(player.answer["game"]["state"]["trail"]) == 1
        player.press("back", "back")


@pytest.mark.parametrize("seed", range(1, 7))
def test_a_mended_flip_is_answered_afresh_and_the_table_is_told(tower, seed):
    player = set_up(tower(night(2), seed=seed), "fix cards 1 10 1, fix cards 1 6 1")
    (place,) = map(int, hideout(player))
    play(player, "roll 4 6, flip 10, roll 1 2, take 2")
    haunting = player.keeper.position.move
    player.press("menu")
    player.choose("Correct", "Owl Flip 10", "Flip 10")
    said = player.choose("Take 4")["said"]
    assert player.answer["game"]["state"]["trail"] == []
    assert "Forget the answer at the 10" in said
    assert player.keeper.position.move.split()[:2] == haunting.split()[:2]
    assert "At the 10, the trail is" in player.press("back")["said"]
    assert place in player.answer["game"]["state"]["suspects"]


@pytest.mark.parametrize("number", [4, 5, 6, 7])
def test_every_answer_is_true_whichever_action_is_mended(tower, number):
    player, random = tower(night(number), seed=number), Random(number)
    finish(player)
    for step in player.keeper.position.since(0):
        if step.previous.ask == "action":
            mend = Mend.of(player.keeper, step).answered(random.choice(step.previous.legal))
            for _question in range(10):
                if mend.whole:
                    break
                assert mend.position.ask not in ("trail", "haunting")
                mend = mend.answered(random.choice(mend.position.legal))
            assert is_true(player.keeper, mend.position)


def rows(player):
    lines = player.tower.navigator.shown.screen.lines[:3]
    assert len({NORMAL.width(line.text) for line in lines}) == 1
    blanks = str.maketrans("", "", trail.NO_DIGIT + trail.NO_MARK)
    signs = str.maketrans({trail.CROSS: "x", trail.FLAME: "+", trail.SNOW: "-"})
    return [line.text.translate(blanks).translate(signs) for line in lines]


def looking(player, *answers):
    put(player, hearing(player.keeper.position, *answers)).press("menu")
    return player.choose("The trail")["said"]


def test_the_map_crosses_out_buildings_on_the_first_night_only(tower):
    player = tower(night(1))
    assert "7, hot. 2, cold. That leaves the 7, the 8 or the 11." in looking(
        player, "2 cold", "7 hot"
    )
    assert rows(player) == ["x x- x x", "x x 7+ 8", "x x 11 x"]
    player = tower(night(2))
    assert "leaves" not in looking(player, "2 cold", "7 hot")
    assert rows(player) == ["1 2- 3 4", "5 6 7+ 8", "9 10 11 12"]


def test_the_map_forgets_the_answers_from_before_the_runner_moved(tower):
    player = tower(night(5))
    assert "1, hot. 2, hot. Then he moved. 9, cold." in looking(player, "1 hot", "2 hot", "9 cold")
    assert rows(player) == ["1 2 3 4", "5 6 7 8", "9- 10 11 12"]


def test_a_little_one_gets_the_crosses_and_one_key_to_press(tower):
    player = tower(night(2))
    player.keeper.prefer(seats.LITTLE_ONES, ("owl",))
    looking(player, "7 hot")
    assert rows(player) == ["x x 3 x", "x 6 x+ 8", "x x 11 x"]
    player.press("menu")
    assert (
        "Owl, let us keep looking: press OK."
        in put(player, ready(player.keeper.position)).answer["said"]
    )
    answer = put(player, hearing(player.keeper.position, "8 burning")).answer
    assert "Owl, open the door of the 8: press 3." in answer["said"]
    assert answer["keys"]["3"]["move"] == "name 8"


def test_naming_is_confirmed_and_can_come_later_from_the_menu(tower):
    player = tower(night(2))
    (place,) = hideout(player)
    play(put(player, ready(player.keeper.position)), "wait")
    player.press("menu")
    player.choose("The trail", "We know!", place)
    assert "If you are wrong, the night is lost." in player.answer["said"]
    assert "You have put me out!" in player.press("ok")["said"]


def test_a_lost_night_tells_where_the_chief_was(tower):
    player = tower(night(7))
    one, other = hideout(player)
    lose(player)
    assert "Nobody there!" in player.answer["said"]
    assert f"The hideouts were the {one} and {other}." in player.answer["said"]


def test_a_spare_pet_sniffs_with_one_press(tower):
    player = set_up(tower(night(7)), "fix pets 2 3")
    assert "yours go sniffing" in play(player, "roll 3 6, take 9")
    assert "At the 4, the trail is" in player.press("4")["said"]


def test_a_friend_is_asked_to_turn_over_the_token_that_they_lend(tower):
    player = set_up(tower(night(1), settings=FULL), "fix token 1 0")
    said = play(player, "roll 2 3, reroll")
    assert "Cat, turn your token over" in said and "Owl, turn" not in said


def test_the_hand_ticks_the_last_rounds_and_stays_on_its_notch(tower):
    player = tower(night(1))
    late = later(player.keeper.position, ROUND, round=NIGHTS[1].rounds[1] - 3)
    *_haunting, countdown = player.keeper.guide.tell([late.play("haunt glow 3")])
    assert countdown.cue.gesture == (15, 0) * 3


def test_the_tables_record_is_the_rounds_of_each_night(tower):
    player = set_up(tower(night(2)), ROUND, "haunt glow 3, roll 1 5, take 5")
    win(player)
    standings = player.keeper.guide.standings(player.keeper.position, {})
    assert [(each.won, each.feats) for each in standings] == [(True, {"night 2": 2})] * 2


def test_the_page_shows_the_answers_and_lets_a_click_name_a_building(tower):
    player = tower(night(1))
    put(player, ready(hearing(player.keeper.position, "7 hot")))
    piles = player.keeper.guide.stand_in(player.keeper).sections[0].parts[1].parts
    assert [n for n, pile in enumerate(piles, 1) if "crossed" not in pile.look] == [3, 6, 7, 8, 11]
    assert "the trail is hot" in piles[6].name and piles[6].move == "name 7"


def test_undo_and_redo_tell_whether_the_runner_has_moved(tower):
    once = hearing(tower(night(5)).keeper.position, "1 hot")
    twice = hearing(once, "2 hot", "9 cold")
    undone, redone = (
        [line.text or line.words for line in trail.news(old.state.hunt, new.state.hunt)]
        for old, new in ((twice, once), (once, twice))
    )
    assert undone == ["Forget the answers at the 2 and 9.", "Zigzag has not moved yet."]
    assert redone[1] == "Zigzag runs next door!" and len(redone) == 3
