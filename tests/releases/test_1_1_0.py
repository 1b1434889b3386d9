"""What release 1.1.0 stored opens whole. Never edit its files, nor what is expected of them."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from core.header import Header
from firmware.settings import load_settings
from firmware.store.calibration import load_pulses
from tests.commands import towerkeeper
from tests.releases.test_1_0_0 import holds, last_position
from tests.stores import uncommented

KEPT = Path(__file__).with_name("1.1.0")
RECORDS = sorted(KEPT.glob("records/*.txt"))


@pytest.fixture
def state_dir(tower):
    return shutil.copytree(KEPT, tower.state_dir)


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record.stem)
def test_a_record_replays_to_the_same_position(record):
    done = towerkeeper("replay", "--json", record)
    assert done.returncode == 0
    assert holds(json.loads(done.stdout.splitlines()[-1]), last_position(record))


def test_the_store_gives_every_game_back(tower, state_dir, tmp_path):
    tower()
    towerkeeper("export", "--state-dir", state_dir, "--all", tmp_path / "out")
    exported = {file.name: uncommented(file.read_text()) for file in (tmp_path / "out").iterdir()}
    assert exported == {record.name: record.read_text() for record in RECORDS}
    assert len(exported) == 5


def test_the_game_on_the_table_resumes_with_its_creatures_lessons_and_redo(tower, state_dir):
    player = tower()
    assert holds(player.answer["game"], last_position(RECORDS[4]))
    assert holds(player.keeper.options, {"keys": "numbers", "creatures": "bat pumpkin"})
    assert player.keeper.now.learnt["bat spooky photo"] == 2
    player.choose("Menu", "Redo")
    assert (player.keeper.position.length, player.keeper.position.move) == (21, "roll 2 6")


def test_the_same_players_and_their_level_are_remembered(tower, state_dir):
    remembered = {"family": "2 bat:person:5 pumpkin:person:5", "midnight level": "normal"}
    assert holds(tower().keeper.now.preferences, remembered)


def test_the_hall_of_fame(state_dir):
    printed = towerkeeper("fame", "--json", "--state-dir", state_dir).stdout
    then = json.loads((KEPT / "fame.json").read_text())
    # Release 1.1.0 counted the game of Midnight for Bat and Pumpkin, and not for the table.
    won, lost = ({"games": 1, "wins": n, "streak": n, "best_streak": n} for n in (1, 0))
    assert json.loads(printed) == {
        "games": then["games"],
        "players": then["players"] | {"bat": won, "pumpkin": lost},
        "together": won,
        "records": [record for record in then["records"] if record["game"] == "spooky"],
    }


def test_the_calibration(state_dir):
    assert load_pulses(state_dir) == (700, 1010, 1320, 1650, 1950, 2260)


def test_every_setting_keeps_its_value():
    written = tomllib.loads((KEPT / "config.toml").read_text())
    written["data"]["arkham"] = KEPT / "scenarios.toml"
    assert holds(load_settings(KEPT / "config.toml"), written)


def test_the_owners_data_starts_the_same_game(tower):
    new = "arkham players=2 scenario=fog edition=2 difficulty=story depth=guided setup=yes"
    header = tower(new, settings=load_settings(KEPT / "config.toml")).keeper.position.rules.header
    assert holds(header.keys, Header.read(RECORDS[3].read_text().splitlines()[0]).keys)
