"""What release 2.0.0 stored opens whole. Never edit its files, nor what is expected of them."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from firmware.games.spooky.seats import LITTLE_ONES
from firmware.settings import fallbacks, load_settings
from firmware.store.calibration import load_pulses
from tests.commands import towerkeeper
from tests.releases.test_1_0_0 import holds, last_position
from tests.stores import uncommented

KEPT = Path(__file__).with_name("2.0.0")
RECORDS = sorted(KEPT.glob("records/*.txt"))


@pytest.fixture(params=["store", "backup"])
def state_dir(tower, request):
    if request.param == "store":
        return shutil.copytree(KEPT, tower.state_dir)
    done = towerkeeper("restore", KEPT / "towerkeeper.backup", "--state-dir", tower.state_dir)
    assert done.returncode == 0
    return tower.state_dir


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record.stem)
def test_a_record_replays_to_the_same_position(record):
    printed = towerkeeper("replay", "--json", record).stdout
    assert holds(json.loads(printed.splitlines()[-1]), last_position(record))


def test_every_game_comes_back_under_its_id(tower, state_dir, tmp_path):
    tower()
    out = shutil.copytree(KEPT / "records", tmp_path / "out")
    # It would refuse to write over a game with another id.
    assert towerkeeper("export", "--state-dir", state_dir, "--all", out).returncode == 0
    exported = [uncommented(file.read_text()) for file in sorted(out.glob("*.txt"))]
    assert exported == [uncommented(record.read_text()) for record in RECORDS]
    listed = towerkeeper("games", "--state-dir", state_dir).stdout.splitlines()
    assert [line.endswith("(put away)") for line in listed] == [n == 4 for n in range(1, 7)]


def test_the_hall_of_fame_the_little_one_and_the_calibration(tower, state_dir):
    printed = towerkeeper("fame", "--json", "--state-dir", state_dir).stdout
    assert holds(json.loads(printed), json.loads((KEPT / "fame.json").read_text()))
    assert load_pulses(state_dir) == (700, 1010, 1320, 1650, 1950, 2260)
    assert tower().keeper.preference(LITTLE_ONES) == ("bat",)


def test_the_game_on_the_table_resumes_with_both_undone_lines(tower):
    shutil.copytree(KEPT, tower.state_dir)
    for key, move in (("1", "take 6"), ("2", "take 3")):
        player = tower()
        assert holds(player.answer["game"], last_position(RECORDS[5]))
        player.press("menu", key)
        assert player.keeper.position.since(1)[0].move == move
        player.press("back")


def test_set_ups_settings_lie_over_the_owners_and_are_the_last_good_ones():
    written = tomllib.loads((KEPT / "config.toml").read_text())
    written |= {"language": "en", "hand": {"fitted": False}}
    written["display"]["type"] = "sh1106"
    assert holds(load_settings(KEPT / "config.toml", KEPT), written)
    assert holds(next(iter(fallbacks(KEPT / "config.toml", KEPT))).settings(), written)
