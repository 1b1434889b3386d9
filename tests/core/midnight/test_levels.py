import json
from hashlib import sha256
from random import Random

import pytest

from core.errors import BadHeader, IllegalMove
from core.midnight.hauntings import haunting_of
from core.midnight.nights import LEVELS
from core.spooky.seating import seat_moves
from tests.records import played
from tools.autoplay import casual_move

TWO = "midnight players=2"
GOAL, ROUNDS, DECK = 6, 13, LEVELS["normal"].hauntings
# A round in which nothing is gained.
ROUND = "roll 1 5, take 5, roll 1 6, take 6"


def state_of(position):
    return position.view()["state"]


def later(position, *moves, **secrets):
    """The same position at another point of the night, and then some moves."""
    position = type(position)(position.rules, position.state.with_secrets(**secrets))
    for move in ",".join(moves).split(",") if moves else ():
        position = position.play(move)
    return position


def test_ghosts_are_pooled_and_nobody_wins_alone():
    nearly = played(TWO, f"fix ghosts 1 {GOAL - 1}, fix amulets 1 4, fix player 2")
    assert state_of(nearly)["outcome"] is None
    end = later(nearly, "roll 3 6, take 9, clock, pet")
    assert (end.over, state_of(end)["outcome"], state_of(end)["winner"]) == (True, "won", None)


def test_no_pet_is_stolen_from_a_friend():
    position = played(TWO, "fix pets 2 3, roll 3 6, take 9, clock")
    assert (position.ask, position.state.houses[1].pets) == ("roll", 3)


@pytest.mark.parametrize(("players", "turns"), [(1, 2), (2, 2), (3, 3), (4, 4)])
def test_a_haunting_comes_after_each_round(players, turns):
    position = played(f"midnight players={players}")
    for _turn in range(turns):
        assert position.ask == "roll"
        position = position.play("roll 1 5").play("take 5")
    assert position.ask == "haunting"
    assert set(position.legal) == set(position.rules.chances(position.state))


def test_a_round_is_as_long_whoever_leaves_or_joins():
    assert played(TWO, "sit out 2", ROUND).ask == "haunting"
    position = played(TWO, "join 3", ROUND)
    assert (position.ask, position.state.player) == ("haunting", 3)


def test_playing_again_costs_no_time():
    position = played(TWO, "fix cards 1 8 1, roll 4 4, flip 8, reveal replay", ROUND)
    assert position.previous.previous.ask == "roll"
    assert position.ask == "haunting"


def test_each_of_nine_fragments_buys_a_round():
    gain = "fix clock 2, roll 3 6, take 9, clock"
    assert played(TWO, gain).state.rounds_left == ROUNDS + 1
    assert played(TWO, "fix amulets 2 9", gain).state.rounds_left == ROUNDS + 9


def test_midnight_strikes_after_the_last_round_unless_a_fragment_was_forgotten():
    last = later(played(TWO), ROUND, round=ROUNDS)
    assert last.legal == ["haunt midnight"]
    end = last.play("haunt midnight")
    assert (end.over, state_of(end)["outcome"]) == (True, "lost")
    assert "haunt midnight" not in end.play("fix amulets 1 1").legal
    assert end.play("fix clues 1 1").legal == ["haunt midnight"]


def test_a_pet_runs_back_to_the_centre():
    position = played(TWO, "fix pets 2 1", ROUND, "haunt runaway 2")
    assert (position.state.ghosts, position.state.stray_pets) == (0, 3)


def test_fog_closes_a_building_for_one_round():
    foggy = played(TWO, "fix cards 1 8 1", ROUND, "haunt fog 8")
    assert foggy.play("roll 3 5").legal == ["take 3", "take 5", "flip 5", "reroll"]
    assert state_of(later(foggy, ROUND))["fog"] is None


@pytest.mark.parametrize("use", ["take 5", "flip 5"])
def test_the_first_to_use_a_glowing_building_takes_a_park_ghost(use):
    state = played(TWO, ROUND, "haunt glow 5, roll 1 5", use).state
    assert (state.houses[0].ghosts, state.park, state.secrets.glow) == (1, 4, None)


def test_the_hand_jumps_to_just_before_a_fragment():
    position = played(TWO, ROUND, "haunt jump, roll 3 6, take 9, clock")
    assert (position.state.clock, position.state.fragments) == (3, 1)


def test_the_moon_gives_every_token_back():
    position = played(TWO, "fix token 1 0, fix token 2 0", ROUND, "haunt moon")
    assert all(house.reroll for house in position.state.houses)


def test_a_storm_is_announced_and_then_blows_unflipped_cards_back():
    warned = played(TWO, "fix town 10 3, fix cards 1 10 2", ROUND, "omen storm 10", ROUND)
    assert (warned.legal, state_of(warned)["omen"]) == (["haunt storm 10"], "storm 10")
    state = warned.play("haunt storm 10").state
    assert (state.town[9], state.houses[0].cards[9]) == (5, 0)


def test_a_whirlwind_passes_the_cards_to_the_next_player():
    three = f"{ROUND}, roll 3 4, take 7"
    position = played("midnight players=3", three, "omen whirl", three, "haunt whirl")
    assert [house.cards.index(2) + 1 for house in position.state.houses] == [7, 5, 6]


@pytest.mark.parametrize(("caught", "change"), [(0, -1), (1, 1)])
def test_a_dare_wins_a_round_or_loses_one(caught, change):
    before = later(played(TWO), ROUND, "omen dare", f"fix ghosts 2 {caught}", ROUND, round=4)
    assert before.play("haunt dare").state.rounds_left == before.state.rounds_left + change


def test_the_deck_is_dealt_out_before_any_haunting_comes_too_often():
    kinds = set()
    for seed in range(30):
        position, random = played("midnight players=3 level=hard"), Random(seed)
        while not position.over:
            position = position.play(casual_move(position, random))
        steps = position.since(0)
        drawn = [s for s in steps if s.previous.ask == "haunting" and len(s.previous.legal) > 1]
        first = [haunting_of(step.move).kind for step in drawn[:4]]
        assert all(first.count(kind) <= DECK.count(kind) for kind in first)
        kinds |= {haunting_of(step.move).kind for step in drawn}
    assert kinds == set(DECK)


def test_a_table_that_wins_every_dare_still_reaches_midnight():
    position, random = played(TWO), Random(1)
    position = later(position, goal=999)
    while not position.over:
        assert position.state.secrets.round < 100
        if position.ask == "haunting":
            position = later(position, ghosts_at_omen=-1)
        dare = "omen dare" in position.legal
        position = position.play("omen dare" if dare else random.choice(position.legal))
    assert state_of(position)["outcome"] == "lost"


@pytest.mark.parametrize(
    "move",
    ["haunt fog 8", "omen whirl", "fix goal 1 4", "steal 2", "name 3", "wait", "trail 3 hot"],
)
def test_what_the_night_does_not_allow_is_refused(move):
    with pytest.raises(IllegalMove):
        played(TWO, move)


@pytest.mark.parametrize(
    "keys",
    [
        "players=0",
        "players=5",
        "level=cruel",
        "night=0",
        "night=8",
        "night=1 level=easy",
        "goals=5,5",
    ],
)
def test_a_bad_header_is_refused(keys):
    with pytest.raises(BadHeader, match=keys.partition("=")[0]):
        played(f"midnight {keys}" if "players" in keys else f"{TWO} {keys}")


def test_a_level_has_no_chief_no_lending_and_no_sniffing():
    position = played(TWO, "fix pets 2 3, fix token 1 0, fix cards 1 4 1, roll 2 4")
    assert "reroll" not in position.legal
    position = position.play("flip 4").play("reveal pet")
    assert position.ask == "roll" and "suspects" not in state_of(position)


def test_the_levels_replay_as_in_release_1_1_0():
    """The digest is of that release's states and chances, with players who come and go."""
    digest = sha256()
    for seed in range(12):
        random, level = Random(seed), list(LEVELS)[seed % 3]
        position = played(f"midnight players={seed % 4 + 1} level={level}")
        while not position.over:
            moves = seat_moves(position.state) if random.random() < 0.03 else position.legal
            position = position.play(moves[int(random.random() * len(moves))])
            chances = position.rules.chances(position.state)
            digest.update(json.dumps([position.view(), chances]).encode())
    assert digest.hexdigest()[:16] == "cbf75d65ef285dcc"
