import os

import pytest

from firmware.store.calibration import load_pulses, save_pulses

PULSES = (800, 1100, 1400, 1700, 2000, 2300)
FIRST_RELEASE = '{"version": 1, "pulses": [800, 1100, 1400, 1700, 2000, 2300]}\n'


def test_it_is_kept_in_the_format_of_the_first_release(tmp_path):
    state = tmp_path / "new"
    assert load_pulses(state) is None
    save_pulses(state, PULSES)
    assert {file.name: file.read_text() for file in state.iterdir()} == {
        "calibration.json": FIRST_RELEASE
    }
    assert load_pulses(state) == PULSES


def test_a_failed_save_keeps_the_old_one(tmp_path, monkeypatch):
    def full(handle):
        raise OSError("No space left on device")

    save_pulses(tmp_path, PULSES)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        save_pulses(tmp_path, [1500] * 6)
    assert load_pulses(tmp_path) == PULSES


def test_each_damaged_file_is_set_aside_whole(tmp_path):
    damaged = [
        *(b"", b"\xff\0\xfe", b"[" * 5000, b"null", FIRST_RELEASE[:30].encode()),
        *(FIRST_RELEASE.replace("800,", x).encode() for x in ("", '"800",', "-5,", "true,")),
    ]
    for content in damaged:
        (tmp_path / "calibration.json").write_bytes(content)
        assert load_pulses(tmp_path) is None
        assert not (tmp_path / "calibration.json").exists()
    assert sorted(file.read_bytes() for file in tmp_path.iterdir()) == sorted(damaged)


def test_a_newer_one_is_left_untouched(tmp_path, caplog):
    (tmp_path / "calibration.json").write_text('{"version": 2}')
    assert load_pulses(tmp_path) is None
    assert (tmp_path / "calibration.json").read_text() == '{"version": 2}'
    assert "newer" in caplog.text


def test_an_unreadable_one_stops_nothing(tmp_path):
    (tmp_path / "calibration.json").mkdir()
    assert load_pulses(tmp_path) is None
