"""The cardboard follows every jump of the game, by ear."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from core.spooky.seating import seat_moves
from firmware.games.spooky.mending.correct import turns_to_mend
from firmware.games.spooky.mending.put_back import put_back
from firmware.play.options import SHOW, VOICE
from firmware.runtime.speech import as_text, speak
from firmware.runtime.undo import redo_keys
from firmware.ui.language import use_language
from tests.cardboard import NAMES, Cardboard, counts
from tests.records import played, set_up
from tools.autoplay import casual_move, decision
from tools.bench import slips

GAMES = ["spooky players=2", "spooky players=4"]


def test_undo_says_what_goes_back_and_repeats_no_old_order(tower):
    game = tower("spooky players=3")
    said = game.press("ROLL 2 6", "3", "ROLL 3 6", "3", "back")["said"]
    assert said.startswith(
        "Undone: Cat took the 9. Cat, put the 9 back on its pile. Put one pet back in the centre."
    )
    assert "Cat Put back 9 Put back pet" in game.text
    game.press("back")
    assert "8" not in game.text + game.answer["said"]


def test_correcting_a_pet_to_a_ghost_returns_the_pet(tower):
    game = set_up(tower("spooky players=3"), "fix cards 1 8 1, roll 4 4, flip 8, reveal pet, pet")
    step = game.keeper.position.previous
    slips.press(game, slips.say_what_happened(game, step, "reveal ghost"))
    assert "Owl, put one pet back in the centre. You gain one ghost" in game.answer["said"]


def a_mend(player, random):
    turns = turns_to_mend(player.keeper.position)
    step = random.choice(random.choice(turns[:8]))
    if moves := [move for kind in slips.KINDS.values() for move in kind(step)]:
        yield from slips.say_what_happened(player, step, random.choice(moves))
    # Any answer will do, Play from here included.
    while player.tower.navigator.views:
        yield random.choice([key for key in player.answer["keys"] if key not in ("back", "menu")])


def a_coming_or_going(player, random):
    move = random.choice(seat_moves(player.keeper.position.state))
    yield "menu"
    yield from slips.labelled(player, "Leave, join", "Partir, venir")
    yield move.split()[-1]
    if move.startswith("join"):
        yield "1"


def next_deed(player, random):
    position, luck = player.keeper.position, random.random()
    if luck < 0.12 and "back" in player.answer["keys"]:
        return "undo", ["back"] * random.choice([1, 1, 2, 4])
    if luck < 0.4 and (keys := redo_keys(player.keeper)):
        direct = [str(n) for n, key in enumerate(keys, 1) if key.does]
        return "redo", ["menu", random.choice(direct)]
    if (luck > 0.88 or position.over) and turns_to_mend(position):
        return "mend", a_mend(player, random)
    if 0.86 < luck < 0.88:
        return "seat", a_coming_or_going(player, random)
    return "move", decision(player, random, reader=True) if not position.over else ["back"]


def listen(player, language, random, deeds):
    player.keeper.prefer(VOICE, "full")
    player.keeper.prefer(SHOW, False)
    cardboard, done = Cardboard(player.keeper.position.state, language), Counter()
    for _deed in range(deeds):
        name, keys = next_deed(player, random)
        for key in keys:
            # A key that means nothing has the last orders said again.
            if key in player.answer["keys"] or key.startswith("ROLL"):
                cardboard.hear(said := player.press(key)["said"])
                assert cardboard.counts() == counts(player.keeper.position.state), said
        done[name] += 1
    return done


@pytest.mark.parametrize("language", NAMES)
@pytest.mark.parametrize("new", GAMES)
def test_a_table_kept_by_ear_equals_the_towers_throughout(tower, new, language):
    done = listen(tower(new, language=language), language, Random(new + language), 200)
    assert min(done[name] for name in ("undo", "redo", "mend")) >= 5


def any_line(position, random):
    """Some play, with counts set that nothing accounts for."""
    for _move in range(random.randrange(40)):
        if position.over:
            break
        position = position.play(casual_move(position, random))
        if random.random() < 0.05:
            value, count = random.randint(1, 12), random.randint(0, 3)
            fixes = [f"town {value}", f"cards 1 {value}", "park", "grimoire", "clues 1", "clock"]
            position = position.play(f"fix {random.choice(fixes)} {count}")
    return position


@pytest.mark.parametrize("language", NAMES)
@pytest.mark.parametrize("new", GAMES)
def test_any_table_can_be_made_into_any_other(new, language):
    use_language(language)
    random = Random(new)
    for _pair in range(60):
        fork = any_line(played(new), random)
        left, now = any_line(fork, random), any_line(fork, random)
        cardboard = Cardboard(left.state, language)
        cardboard.hear(said := as_text(speak(put_back(now, left), brief=True)))
        assert cardboard.counts() == counts(now.state), said


def told(now, left, **how):
    return as_text(speak(put_back(now, left, **how)))


def test_a_piece_is_given_back_before_another_player_takes_one():
    start = played("spooky players=2")
    left, now = (
        start.play("fix cards 2 8 1").play("fix town 8 4"),
        played_on(start, "roll 1 2", "take 3"),
    )
    assert told(now, left) == "Cat, put the 8 back on its pile. Owl, take the 3."


def played_on(position, *moves):
    for move in moves:
        position = position.play(move)
    return position


def test_a_glows_ghost_goes_back_to_the_park():
    position = played("midnight players=2")
    glowing = replace(position, state=position.state.with_secrets(glow=3))
    said = told(glowing, played_on(glowing, "roll 1 2", "take 3"))
    assert (
        said == "Owl, put the 3 back on its pile. Put one park ghost back on the pile, face down."
    )


def test_with_no_servo_the_players_turn_the_hand_back():
    start = played("spooky players=2")
    assert told(start, start.play("fix clock 2")) == "The hand is now at midnight."
    assert told(start, start.play("fix clock 2"), has_hand=False) == "Turn the hand to midnight."
