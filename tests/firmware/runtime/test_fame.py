"""The hall of fame, under `menu` and as a command."""

import json
import shutil
from contextlib import closing
from random import Random

import pytest

from firmware.cli import main
from firmware.games import guide_for
from firmware.play.guide import Standing
from firmware.play.options import CREATURES
from firmware.settings import Settings
from firmware.store import archive, results
from firmware.store.hall import TOWER, Hall, Seat
from firmware.store.saving import Store
from tests.commands import ROOT
from tests.stores import files, full_disk, sql
from tools.bench import stores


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


def test_what_the_first_release_changes_after_a_way_back_is_counted_anew(tower, fame):
    won_by(tower, 1)
    tower.off()
    sql(tower.state_dir, "INSERT OR REPLACE INTO moves VALUES (1, 1, 'fix ghosts 2 5', 1)")
    assert wins(fame) == {"cat": (1, 1), "owl": (1, 0)}


def test_the_games_of_the_first_release_count(tower, fame):
    shutil.copytree(ROOT / "tests/releases/1.0.0", tower.state_dir)
    before, hall = files(tower.state_dir), fame("--json")
    assert files(tower.state_dir) == before
    assert hall["games"] >= 2
    assert "Owl 2 wins of" in open_hall(tower())
    assert archive.read(tower.state_dir, results.uncounted)[0] == []
    assert fame("--json") == hall


def test_on_a_full_disk_it_says_that_games_are_missing(tower):
    shutil.copytree(ROOT / "tests/releases/1.0.0", tower.state_dir)
    with full_disk():
        assert "may be missing" in open_hall(tower())


def test_streaks_and_records():
    hall = Hall()
    for number, (won, turns, haul) in enumerate(
        [(1, 9, 2), (1, 7, 2), (1, 8, 1), (0, 0, 3), (1, 7, 0)]
    ):
        owl = Seat("spooky", "owl", bool(won), {"turns": turns, "haul": haul})
        towers = [Seat("spooky", TOWER, each, {"haul": 5}) for each in (not won, False)]
        hall.add(number + 1, [*towers, owl])
    assert list(hall.ranking.items()) == [("owl", (5, 4, 1, 3)), (TOWER, (5, 1, 0, 1))]
    assert hall.records == [("spooky", "haul", 3, "owl", 4), ("spooky", "turns", 7, "owl", 2)]


def test_the_stored_hall_always_equals_a_whole_recount(tower):
    random, player = Random(1), tower("spooky players=2")
    table, store = player.table, player.tower.store
    for _game in range(60):
        if random.random() < 0.2:
            table.put(store.game(random.randint(1, len(store.read(archive.entries)))))
            move(player, "fix ghosts 1 0", "fix ghosts 2 0")
        else:
            table.start(table.asked, CREATURES.set_to(random.sample(["owl", "cat", "bat"], 2)))
        move(player, f"fix ghosts {random.choice('12')} {random.choice('5554')}")
        recount = store.read(lambda db: [results.replayed(db, e.id) for e in archive.entries(db)])
        whole = Hall()
        for result in recount:
            whole.add(result.game, result.seats)
        assert store.read(results.hall).as_lists() == whole.as_lists()
    assert store.read(lambda db: db.execute("SELECT game FROM hall").fetchone())


def test_more_games_take_no_more_work(tmp_path):
    def steps(games):
        done = []
        with closing(Store(stores.fill(tmp_path / str(games), 10, games))) as store:
            store.read(lambda db: db.set_progress_handler(lambda: done.append(1), 1))
            assert store.read(lambda db: (results.hall(db).games, results.uncounted(db))) == (
                games,
                [],
            )
            return len(done)

    assert steps(200) <= steps(20)


def test_the_command_keeps_what_took_long_to_count(tower, fame):
    stores.fill(tower.state_dir, 10, 50)
    sql(tower.state_dir, "UPDATE results SET seal = NULL, seats = NULL")
    assert fame("--json")["games"] == 50
    assert archive.read(tower.state_dir, results.uncounted)[0] == []


@pytest.mark.plants_a_bug
def test_a_bug_in_a_games_standings_does_not_stop_saving(tower, monkeypatch, fame):
    monkeypatch.setattr(type(guide_for("spooky")), "standings", lambda *_: [Standing(99, True)])
    assert not won_by(tower, 1).tower.store.fault
    assert tower().table.position.over
    assert wins(fame) == {}
