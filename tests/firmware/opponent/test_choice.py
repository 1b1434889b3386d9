import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from core.header import Header
from core.midnight.rules import Midnight
from core.position import Position
from firmware.opponent import LEVELS, network
from firmware.opponent.choice import BUDGET, choose
from firmware.opponent.search import Search
from tests.firmware.opponent.tables import choices, corrected, game, table
from tools.bench.opponent import Match, Timed, result, won


def move_at(position, level="strong"):
    return choose(position.rules, position.state, level)


def python(code, **environment):
    done = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=True,
    )
    return done.stdout


@pytest.mark.parametrize("level", LEVELS)
def test_moves_are_legal_with_any_box_and_after_corrections(level):
    random = Random(1)
    for seed in range(6):
        for position in choices(game(seed))[::5]:
            for _ in range(random.choice((0, 2, 12))):
                position = corrected(position, random)
            if position.ask in ("action", "effect"):
                assert move_at(position, level) in position.legal


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("moves", "winner"),
    [
        (("fix ghosts 1 3", "fix cards 1 12 1", "roll 6 6"), "flip 12"),
        (("fix ghosts 1 4", "fix cards 1 1 1", "fix cards 1 10 1", "roll 1 6"), "flip 1"),
        (("fix amulets 1 2", "fix clock 2", "roll 4 5"), "take 9"),
    ],
)
def test_every_level_takes_a_sure_win(level, moves, winner):
    assert move_at(table(*moves), level) == winner


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_rerolls_two_sure_ghosts(level):
    assert move_at(table("fix ghosts 1 2", "fix cards 1 12 1", "roll 6 6"), level) == "flip 12"


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_flips_a_card_for_nothing(level):
    for other in range(2, 7):
        assert move_at(table("fix cards 1 1 1", f"roll 1 {other}"), level) != "flip 1"


def test_the_strong_level_uses_a_chain():
    cards = ("fix cards 1 1 1", "fix cards 1 12 1", "fix cards 1 9 1", "fix town 1 0")
    position = table(*cards, "fix ghosts 1 2", "fix token 1 0", "roll 1 2")
    assert move_at(position) == "flip 1"
    assert move_at(position.play("flip 1").play("reveal flip-high")) == "flip 12"


def test_the_strong_level_steals_from_the_player_about_to_win():
    pets = ("fix pets 2 1", "fix pets 3 2", "fix ghosts 2 4", "fix cards 2 10 1")
    position = table(*pets, "roll 4 5", "take 9", "clock", players=3)
    assert move_at(position) == "steal 2"


@pytest.mark.parametrize(("goals", "victim"), [("5,4,6", 2), ("5,6,4", 3)])
def test_the_strong_level_steals_from_whoever_is_nearest_their_own_goal(goals, victim):
    pets = ("fix pets 2 1", "fix pets 3 2", "fix ghosts 2 3", "fix ghosts 3 3")
    position = table(*pets, "roll 4 5", "take 9", "clock", players=3, goals=goals)
    assert move_at(position) == f"steal {victim}"


def chances(position):
    box, state = position.rules.box, position.state
    return network.network_for(box, state).chances(box, state)


@pytest.mark.parametrize("others", ["5", "5,5,5"])
def test_each_ghost_more_to_catch_lowers_a_seats_chance(others):
    players = others.count("5") + 1
    mine = [chances(table(players=players, goals=f"{goal},{others}"))[0] for goal in (3, 4, 5, 6)]
    assert mine[0] > mine[1] > mine[2] > mine[3]


def test_whoever_sits_out_is_no_rival_and_whoever_joins_is_one():
    first, second = chances(table())
    assert chances(table("sit out 2", players=3)) == (first, 0, second)
    assert chances(table("join 3")) == chances(table(players=3))


def test_the_tower_does_not_play_a_game_with_no_rivals():
    position = Position.start(Midnight(Header("midnight", {"players": "2"}))).play("roll 1 2")
    with pytest.raises(ValueError, match="each against the others"):
        move_at(position)


@pytest.mark.parametrize("value", [3, 4])
def test_the_strong_level_reads_an_owners_photos(value):
    keys = {f"photos{v}": ",".join(["ghost+ghost" if v == value else "reroll"] * 5) for v in (3, 4)}
    assert move_at(table("roll 3 4", **keys)) == f"take {value}"


def test_the_strong_level_beats_random_play():
    match = Match("strong", "random")
    assert sum(won(match, Timed("strong"), number) for number in range(6)) == 6


def test_the_benchmark_gives_a_share_with_its_error():
    row = result(Match("casual", "random", players=3, games=4, owners_boxes=True))
    assert row.startswith("| casual | 2 random, owners' boxes | 4 | ")
    assert "% ± " in row


def test_the_search_keeps_near_its_budget(monkeypatch):
    tried = []
    for position in choices(game(0))[::4]:
        rules, apply = position.rules, type(position.rules).apply
        monkeypatch.setattr(
            rules, "apply", lambda *a, r=rules, f=apply: tried.append(1) or f(r, *a)
        )
        tried.clear()
        Search(rules, BUDGET).worths(position.state)
        assert 0 < len(tried) < BUDGET + 60


def test_threads_and_caches_change_no_answer():
    positions = choices(game(0))[:12] + choices(game(1))[:12]
    alone = [move_at(position) for position in positions]
    network._load.cache_clear()
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(move_at, positions[::-1])) == alone[::-1]


def test_the_hash_seed_changes_no_answer():
    code = """
from tests.firmware.opponent.test_choice import LEVELS, choices, game, move_at
print([move_at(position, level) for position in choices(game(1))[:12] for level in LEVELS])
"""
    assert python(code, PYTHONHASHSEED="1") == python(code, PYTHONHASHSEED="2")


def test_the_package_alone_loads_nothing():
    code = "import sys, firmware.opponent; print(*[m for m in sys.modules if 'opponent' in m])"
    assert python(code).split() == ["firmware.opponent"]


def test_chance_is_not_a_players_to_choose():
    with pytest.raises(ValueError, match="roll"):
        move_at(table())
