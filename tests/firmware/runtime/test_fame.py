"""The hall of fame, under `menu` and as a command."""

import json
import shutil

import pytest

from firmware.cli import main
from firmware.games import guide_for
from firmware.play.guide import Standing
from firmware.play.options import CREATURES
from firmware.settings import Settings
from tests.commands import ROOT
from tests.stores import files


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
        player.table.play(each)
    player.press("menu", "menu")


def won_by(tower, seat, creatures=("owl", "cat"), **how):
    player = tower("spooky players=2", **how)
    player.table.set_option(CREATURES, creatures)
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
    assert tower().table.position.over
    assert wins(fame) == {}
