"""The hall of fame, under `menu` and as a command."""

import json
import shutil
from types import SimpleNamespace

import pytest

from core.header import Header
from firmware.cli import main
from firmware.games import guide_for
from firmware.play.options import CREATURES, choice
from firmware.play.results import QUICKEST_WIN, TABLE, TOWER, Feat, Result, Standing, streak
from firmware.runtime.fame.hall import Hall
from firmware.runtime.fame.remarks import remark
from firmware.settings import Settings
from firmware.ui.screen import Line
from tests.commands import ROOT
from tests.stores import files, full_disk


@pytest.fixture
def fame(tower, capsys):
    def look(*flags):
        assert main(["fame", "--state-dir", str(tower.state_dir), *flags]) == 0
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in flags else out

    return look


def wins(fame):
    return {who: (t["games"], t["wins"]) for who, t in fame("--json")["players"].items()}


def move(player, *moves):
    for each in moves:
        player.keeper.play(each)
    player.press("menu", "menu")


def won_by(tower, seat, creatures=("owl", "cat"), **how):
    player = tower("spooky players=2", **how)
    player.keeper.set_option(CREATURES, creatures)
    move(player, f"fix ghosts {seat} 5")
    return player


def open_hall(player):
    player.press("menu")
    player.choose("Hall of fame")
    return player.text


def test_before_any_game_it_invites_one(tower, fame):
    assert "Finish a game" in fame()
    assert not tower.state_dir.exists()
    assert "Finish a game" in open_hall(tower())


def test_wins_follow_the_creature_and_not_the_seat(tower, fame):
    won_by(tower, 1, ("bat", "cat"))
    won_by(tower, 2, ("owl", "bat"))
    player = won_by(tower, 1, ("cat", "owl"), settings=Settings(names={"bat": "Zoé"}))
    assert wins(fame) == {"bat": (2, 2), "cat": (2, 1), "owl": (2, 0)}
    assert fame().splitlines()[1].split() == ["Bat", "2", "2", "2", "2"]
    open_hall(player)
    assert "Zoé has 2 wins in 2 games. Cat has one win in 2 games." in player.answer["said"]
    assert "Zoé has just won 2 games in a row!" in player.press("ok")["said"]


def test_undo_and_corrections_keep_it_true(tower, fame):
    player = won_by(tower, 1)
    assert wins(fame) == {"owl": (1, 1), "cat": (1, 0)}
    player.press("back")
    assert wins(fame) == {}
    move(player, "fix ghosts 1 5")
    move(player, "fix ghosts 1 4", "fix ghosts 2 5")
    assert wins(fame) == {"cat": (1, 1), "owl": (1, 0)}


def test_the_games_of_the_first_release_count(tower, fame):
    shutil.copytree(ROOT / "tests/releases/1.0.0", tower.state_dir)
    before, hall = files(tower.state_dir), fame("--json")
    assert files(tower.state_dir) == before
    assert hall["games"] >= 2
    assert "Owl 2 wins of" in open_hall(tower())
    assert fame("--json") == hall


@pytest.mark.plants_a_bug
def test_a_bug_in_a_games_standings_does_not_stop_saving(tower, monkeypatch, fame):
    monkeypatch.setattr(type(guide_for("spooky")), "standings", lambda *_: [Standing(99, True)])
    assert not won_by(tower, 1).tower.store.fault
    assert tower().keeper.position.over
    assert wins(fame) == {}


TOWER_IN_SEAT_2 = choice("seat2", ("person", "gentle"), "person")


def test_a_win_stays_with_whoever_held_the_seat(tower, fame):
    player = tower("spooky players=2")
    player.keeper.set_option(TOWER_IN_SEAT_2, "gentle")
    move(player, "fix ghosts 2 5")
    for ghosts in (1, 2):
        player.keeper.set_option(TOWER_IN_SEAT_2, "person")
        player.keeper.set_option(CREATURES, ("bat", "moon"))
        move(player, f"fix ghosts 1 {ghosts}")
        assert wins(fame) == {"owl": (1, 0), "tower": (1, 1)}
        assert player.tower.store.past(player.keeper.now)[-1].outcomes == {
            "owl": False,
            "tower": True,
        }
        player = tower()


def test_a_win_that_the_disk_has_not_taken_counts_all_the_same(tower):
    player = won_by(tower, 1)
    with full_disk():
        player.keeper.start(player.keeper.asked)
        move(player, "fix ghosts 2 5")
        player.keeper.start(player.keeper.asked)
        move(player)
        open_hall(player)
        assert "Owl has one win in 2 games. Cat has one win in 2 games." in player.answer["said"]


def test_the_past_follows_undo_at_once(tower):
    player = won_by(tower, 1)
    store, table = player.tower.store, player.keeper
    assert len(store.past(table.now)) == 1
    player.press("back")
    table.put(None)
    player.press("menu")
    assert store.past(table.now) == []


def test_streaks_go_by_when_games_ended(tower, fame):
    move(tower("spooky players=2"), "fix ghosts 1 1")
    player = won_by(tower, 2)
    player.keeper.put(player.tower.store.game(1))
    move(player, "fix ghosts 1 5")
    assert {who: t["streak"] for who, t in fame("--json")["players"].items()} == {
        "owl": 1,
        "cat": 0,
    }


HEADER = Header("spooky", {})
CATCH = Feat("haul", lambda who, n: Line(f"{who.words} caught {n}."), least=2)


@pytest.fixture
def feats(monkeypatch):
    monkeypatch.setattr(type(guide_for("spooky")), "feats", lambda _: [QUICKEST_WIN, CATCH])


def result(winner, **feats):
    """Owl, Cat and the tower play, and the feats are the winner's. In capitals, all together."""
    if winner in "WL":
        standings = (Standing(seat, winner == "W", False, feats) for seat in (1, 2))
        return Result(HEADER, ("owl", "cat"), tuple(standings), together=True)
    standings = (
        Standing(seat, who == winner, who == "t", feats if who == winner else {})
        for seat, who in enumerate("oct", 1)
    )
    return Result(HEADER, ("owl", "cat", "bat"), tuple(standings))


def test_streaks_and_records(feats):
    games = [
        result("o", turns=9, haul=1),
        result("o", turns=7),
        result("L"),
        result("o", turns=8, unknown=3),
        result("t", turns=2, haul=5),
        result("c", turns=7),
    ]
    hall = Hall(enumerate(games, 1))
    assert list(hall.ranking.items()) == [
        *(("owl", (5, 3, 0, 3)), ("cat", (5, 1, 1, 1)), (TOWER, (5, 1, 0, 1)))
    ]
    assert (hall.games, hall.together) == (6, {TABLE: (1, 0, 0, 0)})
    assert hall.records == [("spooky", QUICKEST_WIN, 7, "owl", 2)]
    assert [streak(games, who) for who in ("owl", "cat", TABLE, "moon")] == [-2, 1, -1, 0]


def remarked(*past, header=HEADER):
    position = SimpleNamespace(rules=SimpleNamespace(header=header))
    return [line.words for line in remark(SimpleNamespace(past=lambda: past, position=position))]


@pytest.mark.parametrize(
    ("winners", "said"),
    [
        ("oc", "That is a first win for Cat!"),
        ("oo", None),
        ("ooo", "That is 3 wins in a row for Owl!"),
        ("ooLoo", "That is 4 wins in a row for Owl!"),
        ("oco", None),
        ("octo", "Sweet revenge for Owl!"),
        ("t", None),
        ("ttt", None),
        ("LLL", None),
        ("oLW", "That is your first win together!"),
        ("WWW", "That is 3 wins in a row together!"),
        ("WLLW", "You have had your revenge!"),
    ],
)
def test_the_remark_is_true_and_names_no_loser(winners, said):
    assert remarked(*map(result, winners)) == ([said] if said else [])


def test_only_a_record_that_is_beaten_is_remarked_and_alone(feats):
    first = [result("o"), result("o", haul=2)]
    assert remarked(*first) == []
    assert remarked(*first, result("o", haul=3)) == ["A new record! Owl caught 3."]
    assert remarked(*first, result("t", haul=9)) == []


def test_a_game_that_does_not_count_gets_no_remark_about_another():
    assert remarked(result("o"), header=Header("arkham", {})) == []


def test_the_tower_remarks_once_as_the_game_ends(tower):
    player = tower("clock players=2")
    said = [player.choose(f"clock {seat}")["said"] for seat in "221" * 3]
    assert [each.count("a first win for") for each in said] == [0] * 8 + [1]
    assert "first win" not in tower().answer["said"]


def test_whoever_sat_out_has_no_loss(tower, fame):
    move(tower("spooky players=3"), "sit out 3", "roll 1 2", "take 1", "roll 1 2", "take 2")
    move(tower(), "fix ghosts 1 5")
    assert wins(fame) == {"owl": (1, 1), "cat": (1, 0)}


def test_a_game_against_the_tower_under_its_own_sign_counts(tower, fame):
    player = tower("spooky players=2")
    player.keeper.start(player.keeper.asked, {"creatures": "bat tower", "seat2": "gentle"})
    move(player, "fix ghosts 1 5")
    assert wins(fame) == {"bat": (1, 1), "tower": (1, 0)}
