"""What release 1.0.0 stored opens whole. Never edit its files, nor what is expected of them."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from core.header import Header
from firmware.settings import load_settings
from firmware.store.calibration import load_pulses
from tests.commands import towerkeeper
from tests.stores import uncommented

KEPT = Path(__file__).with_name("1.0.0")
RECORDS = sorted(KEPT.glob("records/*.txt"))


@pytest.fixture
def state_dir(tower):
    return shutil.copytree(KEPT, tower.state_dir)


def holds(now, then):
    """Later releases may add fields, and nothing else."""
    if isinstance(then, dict):
        now = now._asdict() if isinstance(now, tuple) else now
        return all(name in now and holds(now[name], then[name]) for name in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def last_position(record):
    return json.loads(record.with_suffix(".json").read_text())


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
    assert len(exported) == 6


def test_the_game_on_the_table_resumes_with_its_seats_dice_and_undo(tower, state_dir):
    player = tower()
    assert holds(player.answer["game"], last_position(RECORDS[5]))
    assert player.keeper.options == {"seat3": "fair", "dice": "tower"}
    assert player.keeper.now.preferences == {"volume": "5", "language": "en"}
    assert player.keeper.now.faces == (4,)
    assert player.answer["keys"]["ok"]["move"] == "roll 2 2"
    player.press("back", "back")
    assert player.keeper.position.length == 31


def test_an_unfinished_game_resumes_without_the_owners_file(tower, state_dir):
    player = tower()
    player.press("menu")
    player.choose("End game", "End it", "Resume")
    player.press("2")
    assert holds(player.answer["game"], last_position(RECORDS[4]))
    assert player.keeper.options == {"cup": "table"}


def test_the_calibration(state_dir):
    assert load_pulses(state_dir) == (700, 1010, 1320, 1650, 1950, 2260)


def test_every_setting_keeps_its_value():
    settings = load_settings(KEPT / "config.toml")
    written = tomllib.loads((KEPT / "config.toml").read_text())
    written["camera"]["tray"] = tuple(written["camera"]["tray"])
    for files in (written["data"], written["voice"]["piper"]):
        files.update((name, KEPT / file) for name, file in files.items())
    assert holds(settings, written)


def test_the_owners_data_starts_the_same_games(tower):
    settings = load_settings(KEPT / "config.toml")
    for new, record in (
        ("spooky players=2", RECORDS[1]),
        ("arkham players=3 scenario=fog depth=guided setup=yes", RECORDS[4]),
    ):
        header = tower(new, settings=settings).keeper.position.rules.header
        assert holds(header.keys, Header.read(record.read_text().splitlines()[0]).keys)
