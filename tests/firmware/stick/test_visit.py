import errno
import logging
import os
import shutil
import subprocess
import sys
import threading

import pytest

from firmware.host.errors import Failure
from firmware.stick import fault_log, save
from firmware.store.calibration import save_pulses
from tools.autoplay import finish

PULL = "You may pull the stick out."


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_stick_is_offered_and_nothing_is_done_unasked(owner):
    prompt = owner.player.text
    assert "USB stick" in owner.plug()
    keys = owner.player.answer["keys"]
    assert [keys[key]["label"] for key in "123"] == ["Save", "Load settings", "Restore"]
    owner.player.press("ok")
    assert PULL in owner.settle()
    assert not owner.mounted and not list(owner.stick.iterdir())
    assert owner.player.text.replace(f" {PULL}", "") == prompt
    assert owner.player.press("3", "4")["moves"] == ["roll 3 4"]


def test_the_offer_goes_with_the_stick_and_comes_back_with_it(owner):
    owner.plug()
    owner.mounted = False
    owner.settle()
    assert not owner.player.tower.navigator.views
    assert "USB stick" in owner.plug()


def test_a_stick_does_not_open_the_lock(owner):
    owner.player.press("menu")
    owner.player.choose("Lock")
    assert owner.plug() == ""
    owner.player.press("1", "3", "6", "4")
    assert "USB stick" in owner.settle()


def test_a_save_holds_everything(owner):
    owner.player.press("3", "4")
    with fault_log.kept(owner.state_dir):
        logging.warning("display: no answer")
    owner.switch_on()
    said = owner.do("Save")
    assert "save number 1" in said and PULL in said and not owner.mounted
    folder = owner.stick / "Towerkeeper" / "save-001"
    names = {str(path.relative_to(folder)) for path in contents(folder)}
    assert names == {
        *("games/game-1.txt", "towerkeeper.backup", "report.txt"),
        *("settings.toml", "spooky.toml", "arkham.toml"),
    }
    assert "roll 3 4" in (folder / "games/game-1.txt").read_text()
    report = (folder / "report.txt").read_text()
    assert "store ok" in report and "display: no answer" in report


def test_the_report_names_the_pi_and_the_image(owner, monkeypatch, tmp_path):
    (model := tmp_path / "model").write_text("Raspberry Pi 3 Model B\0")
    (card := tmp_path / "card.txt").write_text("built on lite.img\n")
    monkeypatch.setattr(save, "MACHINE", (model, tmp_path / "missing", card))
    report = (owner.save() / "report.txt").read_text()
    assert "Raspberry Pi 3 Model B\nbuilt on lite.img\n" in report


def test_all_is_synced_before_the_stick_may_go(owner, monkeypatch):
    synced, fsync = set(), os.fsync

    def note(handle):
        if owner.mounted:
            synced.add(os.fstat(handle).st_ino)
        fsync(handle)

    monkeypatch.setattr(os, "fsync", note)
    owner.save()
    assert {path.stat().st_ino for path in (owner.stick, *owner.stick.rglob("*"))} <= synced


def test_play_goes_on_during_a_save_and_its_end_takes_no_key(owner):
    release = threading.Event()
    owner.doctor = lambda: str(release.wait(30))
    owner.plug()
    owner.player.choose("Save", "Play on")
    owner.player.press("3")
    owner.watch.look()
    assert owner.mounted and PULL not in owner.said
    release.set()
    assert PULL in owner.settle()
    assert owner.player.press("4")["moves"] == ["roll 3 4"]


@pytest.mark.parametrize("step", ["write_new", "sync_all"])
@pytest.mark.parametrize(
    ("code", "words"),
    [(errno.ENOSPC, "is full"), (errno.EROFS, "cannot write"), (errno.EIO, "pulled out too soon")],
)
def test_a_failed_save_is_told_and_spoils_no_earlier_one(owner, monkeypatch, step, code, words):
    owner.save()
    before = contents(owner.stick)

    def fail(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(save, step, fail)
    said = owner.do("Save")
    assert words in said and PULL in said and "Saved" not in said
    assert contents(owner.stick) == before


def test_a_store_that_cannot_be_read_still_gives_a_report(owner, monkeypatch):
    def fail(*_):
        raise Failure("the card is worn out")

    monkeypatch.setattr(save.backup, "backup", fail)
    with fault_log.kept(owner.state_dir):
        assert "could not save every game" in owner.do("Save")
    assert "worn out" in (owner.stick / "Towerkeeper/save-001/report.txt").read_text()


@pytest.mark.plants_a_bug
def test_a_bug_in_doctor_does_not_cost_the_backup(owner):
    owner.doctor = lambda: 1 / 0
    assert (owner.save() / "towerkeeper.backup").exists()


def test_a_save_that_was_cut_short_is_left_alone_and_never_offered(owner):
    cut = owner.save().rename(owner.stick / "Towerkeeper" / "save-001.unfinished")
    before = contents(cut)
    assert owner.save().name == "save-002" and contents(cut) == before
    owner.plug()
    keys = owner.player.choose("Restore")["keys"]
    assert keys["1"]["label"] == "No. 2" and "2" not in keys


def test_the_newest_save_comes_first(owner):
    first = owner.save()
    for name in ("save-999", "save-1000"):
        shutil.copytree(first, first.with_name(name))
    (owner.stick / "._mine.backup").touch()
    owner.plug()
    keys = owner.player.choose("Restore")["keys"]
    assert [keys[key]["label"] for key in "123"] == ["No. 1000", "No. 999", "No. 1"]


def test_save_flash_restore(owner, tower):
    finish(owner.player)
    pulses = (600, 900, 1200, 1500, 1800, 2100)
    save_pulses(owner.state_dir, pulses)
    record = (owner.save() / "games/game-1.txt").read_text()
    tower.off()
    shutil.rmtree(owner.state_dir)
    player = owner.switch_on("spooky players=3")
    said = owner.do("Restore", "No. 1")
    assert "1 game was added" in said and PULL in said
    assert tuple(player.tower.parts.hand.pulses) == pulses
    player.press("ok")
    assert "all its games already" in owner.do("Restore", "No. 1")
    assert player.press("ok", "3", "4")["moves"] == ["roll 3 4"]
    games = contents(owner.save() / "games").values()
    assert len(games) == 2 and record.encode() in games


@pytest.mark.parametrize("size", [0, 5000, 1 << 31])
def test_a_damaged_or_huge_backup_is_refused(owner, size):
    os.truncate(owner.save() / "towerkeeper.backup", size and size - 4500)
    assert "damaged or too large" in owner.do("Restore", "No. 1")


@pytest.mark.parametrize("offer", ["Restore", "Load settings"])
def test_a_stick_that_is_pulled_as_it_is_read_is_not_blamed_on_its_files(owner, offer):
    folder = owner.save()
    owner.plug()
    shutil.rmtree(folder)
    owner.player.choose(offer, "No. 1")
    assert "pulled out too soon" in owner.settle()


def test_an_empty_stick_says_so_and_can_still_be_saved_on(owner):
    owner.plug()
    assert "no backup" in owner.player.choose("Restore")["said"]
    owner.player.press("back")
    assert "no settings file" in owner.player.choose("Load settings")["said"]
    owner.player.press("ok", "1")
    assert "Saved" in owner.settle()


def test_a_stick_that_will_not_mount_is_told_once(owner):
    owner.port.unreadable.touch()
    assert "FAT32 or exFAT" in owner.settle()
    assert owner.settle() == ""


def test_no_link_leads_outside_the_stick(owner, tmp_path):
    outside = owner.save().parent.rename(tmp_path / "outside")
    before = contents(outside)
    (owner.stick / "Towerkeeper").symlink_to(outside)
    (owner.stick / "a.backup").symlink_to(outside / "save-001" / "towerkeeper.backup")
    os.mkfifo(owner.stick / "b.backup")
    assert "did not work" in owner.do("Save")
    owner.player.press("ok")
    owner.plug()
    assert "no backup" in owner.player.choose("Restore")["said"]
    assert contents(outside) == before


def test_a_request_that_root_ignores_does_not_eject_the_next_stick(owner):
    owner.mounted = True
    owner.port._replace(sleep=lambda _: None).eject()
    assert not owner.port.request.exists()


def test_little_is_imported_until_a_stick_comes():
    code = "import firmware.commands.run, sys; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    ours = {name for name in loaded.split() if name.startswith("firmware.stick.")}
    assert ours == {"firmware.stick.port", "firmware.stick.fault_log"}


@pytest.mark.plants_a_bug
def test_an_error_outlasts_the_power_and_any_number_of_faults(owner, monkeypatch):
    owner.player.press("3", "4")
    with fault_log.kept(owner.state_dir), monkeypatch.context() as patch:
        patch.setattr(owner.player.tower.navigator, "perform", lambda _: 1 / 0)
        owner.player.press("menu")
        for number in range(200):
            logging.warning("reader: %s \x1b fault %d", "x" * 1000, number)
        logging.warning("y" * 200_000)
    owner.switch_on()
    assert sum(log.stat().st_size for log in owner.state_dir.glob("faults.*")) <= 128 * 1024
    report = (owner.save() / "report.txt").read_text()
    assert "roll 3 4" in report and "ZeroDivisionError" in report
    assert "fault 199" in report and "fault 1\n" not in report and "\x1b" not in report
