from itertools import chain, repeat
from random import Random

import pytest

from core.record import MAX_LINE_LENGTH, MAX_LINES, BadRecord, record_of, replay
from firmware.games import GAMES, rules_for
from tests.core.test_every_game import random_game


def read(text):
    return list(replay(text.splitlines(), rules_for))[-1]


def test_the_tower_writes_one_spelling():
    text = "GAME Spooky  players = 2\nRoll 6 1\ntake\t01\nroll 1 1\ntake 1\nroll 1 2\nflip 1\n"
    assert record_of(read(text + "reveal Ghost + Flip-High")).splitlines() == [
        "game spooky players=2",
        *("roll 1 6", "take 1", "roll 1 1", "take 1", "roll 1 2", "flip 1"),
        "reveal flip-high+ghost",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: the record is empty"),
        ("# nothing\nroll 1 2", "line 2: 'roll 1 2' is not a header"),
        ("game chess", "no game 'chess': use spooky, arkham, clock, midnight"),
        ("game spooky", "has no players: spooky takes players=N, from 2 to 4"),
        ("game spooky players=5", "has players as '5'"),
        ("game spooky players=2 players=3", "'players' twice"),
        ("game spooky 2", "key=value"),
        ("game spooky players=2\nundo", "line 2: there is nothing to undo"),
        (
            "game spooky players=2\n\nroll 3 3\ntake 4",
            "line 4: .*Legal here: take 3, take 6, reroll",
        ),
        ("game spooky players=2\nroll 3", "write 'roll N N'"),
        ("game spooky players=2\nfix ghosts 1 5\nroll 1 1", "the game is over"),
    ],
)
def test_a_bad_line_is_refused_with_its_place_and_remedy(text, message):
    with pytest.raises(BadRecord, match=message):
        read(text)


@pytest.mark.parametrize(
    ("line", "last"),
    [("\n", MAX_LINES + 1), ("#" * 60_000, 68), ("x" * (MAX_LINE_LENGTH + 1), 2)],
    ids=["lines", "size", "length"],
)
def test_an_endless_record_is_refused_at_its_limit(line, last):
    with pytest.raises(BadRecord) as refusal:
        list(replay(chain(["game clock players=2"], repeat(line)), rules_for))
    assert refusal.value.line == last


@pytest.mark.parametrize("game", GAMES)
def test_a_mangled_record_is_played_or_refused_and_nothing_else(game):
    random, refused = Random(1), 0
    lines = record_of(random_game(game, 1)).splitlines()[:40]
    words = [
        *" ".join(lines).split(),
        "fix",
        "undo",
        "=",
        "+",
        "%",
        "%ff",
        "-1",
        "0",
        "99",
        "9" * 5000,
    ]
    words += ["photo", "cards", "town", "ghosts", "doom", "\0", "é", "٣", "\ud800", "{x}", ""]
    for _ in range(1500):
        mangled = [line.split() for line in lines[: random.randint(1, len(lines))]]
        line = random.choice([mangled[0], mangled[-1], mangled[-1]])
        start = random.randint(0, len(line))
        line[start : start + random.randint(0, 2)] = random.choices(words, k=random.randint(0, 3))
        try:
            list(replay(map(" ".join, mangled), rules_for))
        except BadRecord:
            refused += 1
    assert 500 < refused < 1500


@pytest.mark.parametrize("keys", ["goals=4, 5", "goals = 4 ,5", "goals=4\xa0,\t5"])
def test_a_list_in_the_header_may_be_spaced(keys):
    assert read(f"game spooky {keys} players=2").rules.header.keys["goals"] == "4,5"
