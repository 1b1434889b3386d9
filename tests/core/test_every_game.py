"""The suite that every game must pass."""

from importlib import import_module
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import IllegalMove
from core.header import Header
from core.midnight.levels import LEVELS
from core.position import Position
from core.record import record_of, replay
from firmware.games import GAMES, rules_for

HEADERS = {
    "spooky": ["players=2", "players=3", "players=4", "players=3 goals=6,3,4 first=2"],
    "midnight": [f"players={n} level={level}" for n in (1, 2, 3, 4) for level in LEVELS],
    "clock": [f"players={n}" for n in (2, 3, 4)],
    "arkham": [
        "players=1 scenario=azathoth",
        "players=3 scenario=tyrants",
        "players=2 scenario=umordhoth depth=guided",
        "players=6 scenario=dead depth=guided",
        "players=3 scenario=veil edition=2 difficulty=story",
        "players=2 scenario=ithaqua depth=guided setup=yes edition=2",
    ],
}
LONGEST = 20_000

every_game = pytest.mark.parametrize("game", GAMES)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=15)
seeds = st.integers(0, 2**32)


def random_game(game, seed):
    random = Random(seed)
    header = Header.read(f"game {game} {random.choice(HEADERS[game])}")
    position = Position.start(rules_for(header))
    while not position.over:
        assert position.length < LONGEST, "the game does not end"
        assert position.legal, "nobody can move"
        position = position.play(random.choice(position.legal))
    return position


def last(lines):
    return list(replay(lines, rules_for))[-1]


@every_game
@seeded
@given(seed=seeds)
def test_games_end_and_then_allow_nothing(game, seed):
    end = random_game(game, seed)
    assert end.legal == []
    with pytest.raises(IllegalMove):
        end.play(end.since(0)[0].move)


@every_game
@seeded
@given(seed=seeds)
def test_components_are_conserved(game, seed):
    conserved = import_module(f"tests.core.{game}.conserved").conserved
    for step in random_game(game, seed).since(0):
        conserved(step.rules, step.state)


@every_game
@seeded
@given(seed=seeds)
def test_legal_moves_are_listed_once_as_written_and_can_be_played(game, seed):
    steps = random_game(game, seed).since(0)
    for step in Random(seed).choices(steps, k=15):
        assert len(set(step.legal)) == len(step.legal)
        assert [step.play(move.upper()).move for move in step.legal] == step.legal
        if chances := step.rules.chances(step.state):
            assert set(chances) <= set(step.legal)
            assert all(weight > 0 for weight in chances.values())


@every_game
@seeded
@given(seed=seeds, data=st.data())
def test_undo_is_exact(game, seed, data):
    lines = record_of(random_game(game, seed)).splitlines()
    undone = data.draw(st.integers(1, len(lines) - 1))
    back, direct = last([*lines, *["undo"] * undone]), last(lines[:-undone])
    assert (back.state, hash(back.state), back.view()) == (
        direct.state,
        hash(direct.state),
        direct.view(),
    )
    assert back.draws == direct.draws


@every_game
@seeded
@given(seed=seeds)
def test_a_record_survives_the_round_trip(game, seed):
    end = random_game(game, seed)
    record = record_of(end)
    untidy = "\ufeff" + record.upper().replace(" ", " \t ").replace("\n", " # so\r\n\r\n")
    for text in (record, untidy):
        again = last(text.splitlines(keepends=True))
        assert (again.state, record_of(again)) == (end.state, record)
