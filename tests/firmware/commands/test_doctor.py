import os
import threading
from argparse import Namespace
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pytest
import smbus2
from gpiozero import Device

from drivers.reader.hearing import Taken
from drivers.voice.speaker import SpeakerVoice
from firmware.commands import doctor, findings, folders, probes
from firmware.host import status_socket
from firmware.host.lock import locked
from firmware.runtime import parts
from firmware.runtime.assembly import Plan, assembled
from firmware.settings import ReaderSettings, Settings
from firmware.store.calibration import save_pulses
from tests.fakes.rig import Rig
from tests.fakes.speaker import FakePiper
from tests.fakes.waiting import until


@pytest.fixture
def rig(tmp_path, monkeypatch):
    with closing(Rig(tmp_path, monkeypatch)) as rig:
        monkeypatch.setattr(Device, "pin_factory", rig.keypad.factory)
        monkeypatch.setattr(smbus2, "SMBus", lambda number: rig.panel)
        real_hand = partial(parts.real_hand, sysfs=rig.pwm.root)
        monkeypatch.setattr(parts, "real_hand", lambda settings, *fakes: real_hand(settings))
        monkeypatch.setattr(probes, "SpeakerVoice", partial(SpeakerVoice, sysfs=rig.speaker.sysfs))
        monkeypatch.setattr(probes, "UDEV_SECONDS", 0)
        monkeypatch.setattr(probes, "LISTEN_SECONDS", 0)
        monkeypatch.setattr(doctor, "REBOOT_MARK", tmp_path / "reboot")
        yield rig


@pytest.fixture
def state(tmp_path):
    (tmp_path / "state").mkdir()
    return tmp_path / "state"


@pytest.fixture
def examine(rig, state, tmp_path, capsys):
    """The status, and each line by its name."""

    def examine(settings=""):
        (config := tmp_path / "config.toml").write_text(
            f'reader.port = "{rig.reader.port}"\n{settings}'
        )
        status = doctor.doctor(config, state)
        lines = "".join(capsys.readouterr()).replace("\n ", " ").splitlines()
        return status, {line[:12].strip(): " ".join(line[12:].split()) for line in lines}

    return examine


def failed(lines):
    return [name for name, line in lines.items() if line.startswith("FAIL")]


def test_a_sound_tower_passes_and_is_left_as_it_was(examine, rig, state):
    save_pulses(state, range(800, 2400, 300))
    status, lines = examine()
    assert status == 0
    assert " ".join(lines) == "settings store calibration keys hand display reader voice"
    assert all(line.startswith("ok") for line in lines.values())
    assert b"<1, 2, 3>" in rig.speaker.played
    assert (rig.pwm.pulses, rig.panel.frame) == ([], None)
    assert [file.name for file in state.iterdir()] == ["calibration.json"]


@pytest.mark.parametrize(
    ("fake", "name", "remedy"),
    [
        ("panel", "display", "Nothing answers at address 0x3C on /dev/i2c-1"),
        ("pwm", "hand", "dtoverlay=pwm"),
        ("reader", "reader", "Plug it in"),
        ("speaker", "voice", "Plug the speaker in"),
    ],
)
def test_a_missing_part_fails_alone_with_its_remedy(examine, rig, fake, name, remedy):
    getattr(rig, fake).unplug()
    status, lines = examine()
    assert (status, failed(lines)) == (1, [name])
    assert remedy in lines[name]


def test_parts_that_were_left_out_are_no_failure(examine, rig):
    for fake in (rig.panel, rig.pwm, rig.speaker):
        fake.unplug()
    status, lines = examine('display.fitted = false\nhand.fitted = false\nvoice.level = "off"')
    assert (status, lines["display"], lines["voice"]) == (0, "skip not fitted", "skip off")


def test_the_engine_in_use_is_named(examine):
    assert (
        "espeak-ng speaks on plughw:CARD=Device" in examine('voice.engine = "espeak"')[1]["voice"]
    )


def test_a_shorted_key_is_named(examine, rig):
    pin = rig.keypad.factory.pin(24)
    pin.drive_high = lambda: None
    status, lines = examine()
    assert status == 1 and "Held down: menu." in lines["keys"]


def test_a_card_that_hangs(examine, rig, monkeypatch):
    monkeypatch.setattr(probes, "SPEECH_SECONDS", 0.1)
    (rig.speaker.folder / "stuck").touch()
    assert "hangs" in examine()[1]["voice"]


def test_bad_settings_stop_it_before_any_part(examine, rig):
    status, lines = examine("keys.one = 2")
    assert (status, list(lines), rig.panel.sent) == (2, ["settings"], 0)
    assert "keys.one = 2: GPIO2 is taken by I2C" in lines["settings"]


@pytest.fixture
def running(rig, state):
    """A tower on the fakes, with its status socket open."""
    settings = Settings(reader=ReaderSettings(rig.reader.port))
    with (
        assembled(Plan(settings, state), lambda: rig.parts(settings, state)) as tower,
        status_socket.answering(state, lambda: findings.of_tower(tower, settings)),
    ):
        yield tower


def test_a_running_tower_reports_on_its_own_parts(examine, rig, running):
    rig.panel.sent = 0
    status, lines = examine()
    assert (status, rig.panel.sent, rig.speaker.played) == (0, 0, b"")
    assert " ".join(lines).endswith("tower saving keys hand display reader voice")
    rig.panel.unplug()
    running.parts.display.check()
    status, lines = examine()
    assert (status, failed(lines)) == (1, ["display"])
    assert "Nothing answers" in lines["display"]


def test_a_running_tower_that_cannot_save_says_so(examine, running, monkeypatch):
    monkeypatch.setattr(running, "store", SimpleNamespace(fault="The disk is full."))
    status, lines = examine()
    assert (status, lines["saving"]) == (1, "FAIL The disk is full.")


def test_what_the_reader_sent_is_shown_with_the_cure(examine, rig, running):
    rig.reader.write(b"Number: 3, stable\x1b[2J\n")
    until(lambda: [each for each in running.parts.reader.heard if each.taken is Taken.UNKNOWN])
    status, lines = examine()
    assert (status, failed(lines)) == (1, ["reader"])
    assert "Number: 3, stable?[2J" in lines["reader"] and "no known form" in lines["reader"]
    assert 'form = "Number: {faces}*"' in lines["reader"]


def test_a_tower_that_does_not_answer_fails(examine, state, monkeypatch):
    monkeypatch.setattr(status_socket, "PATIENCE", 0.05)
    asked = threading.Event()
    with status_socket.answering(state, lambda: asked.wait(20)):
        status, lines = examine()
        asked.set()
    assert (status, failed(lines)) == (1, ["tower"])


def test_before_the_next_login_the_parts_are_still_reported(examine, running, state, monkeypatch):
    access = os.access
    monkeypatch.setattr(os, "access", lambda path, mode: path != state and access(path, mode))
    monkeypatch.setattr(folders, "SERVICE_STATE", state)
    assert folders.tower_folder(Namespace(state_dir=None)) == state
    status, lines = examine()
    assert (status, lines["keys"][:2]) == (0, "ok")
    assert lines["store"].startswith("skip") and "log in again" in lines["store"].lower()


def test_an_overlay_that_awaits_the_reboot_is_not_asked_for(examine, rig):
    doctor.REBOOT_MARK.touch()
    rig.pwm.unplug()
    status, lines = examine()
    assert (status, failed(lines)) == (1, ["hand"])
    assert "sudo reboot" in lines["hand"] and "dtoverlay" not in lines["hand"]


def test_a_tower_with_no_status_socket_keeps_its_devices(examine, rig, state):
    with locked(state):
        status, lines = examine()
    assert (status, rig.panel.sent, rig.pwm.writes) == (0, 0, [])
    assert "systemctl stop towerkeeper" in lines["parts"]


def test_a_damaged_calibration_is_reported_and_left_in_place(examine, state):
    (state / "calibration.json").write_text("{")
    status, lines = examine()
    assert (status, failed(lines)) == (1, ["calibration"])
    assert (state / "calibration.json").read_text() == "{"


def test_each_piper_voice_is_tried(examine, tmp_path, monkeypatch):
    FakePiper(tmp_path, monkeypatch)
    status, lines = examine('voice.piper = {en = "en.onnx", fr = "fr.onnx"}')
    assert (status, failed(lines)) == (1, ["piper fr"])
    assert "a sentence takes" in lines["piper en"]
    assert "fr.onnx cannot be read" in lines["piper fr"]


def test_the_camera_is_checked_once_it_is_the_reader(examine, rig):
    status, lines = examine(f'camera = {{link = "{rig.reader.port}", source = "absent.mp4"}}')
    assert (status, failed(lines)) == (1, ["camera"])


def test_each_value_is_listed_under_the_file_that_gives_it(examine, state):
    (state / "settings.toml").write_text('display.rotation = 180\nlanguage = "fr"')
    line = examine("display.rotation = 0\nvoice.volume = 2\nvoice.speed = 3")[1]["settings"]
    owners, towers = line.split(str(state / "settings.toml"))
    assert "voice.volume = 2" in owners and "speed" not in line and "rotation" not in owners
    assert 'display.rotation = 180, in place of 0 language = "fr"' in towers


def test_a_missing_pad_fails_only_where_it_is_the_only_keys(examine, rig):
    assert examine('keypad.device = "auto"')[1]["keypad"].startswith("warn No number pad")
    alone = 'keypad.device = "auto"\nkeys.fitted = false'
    assert failed(examine(alone)[1]) == ["keypad"]
    rig.inputs.plug("Nice pad")
    status, lines = examine(alone)
    assert (status, lines["keys"], lines["keypad"]) == (0, "skip not fitted", "ok Nice pad")


def test_a_broken_plug_in_is_named(examine, monkeypatch):
    monkeypatch.setattr(doctor, "troubles", lambda: [("go", "go.guide is left out")])
    status, lines = examine()
    assert (status, lines["game go"]) == (1, "FAIL go.guide is left out")


def test_the_running_tower_writes_the_same_report_and_names_a_file_gone_bad(running, state):
    (config := state / "config.toml").write_text("[oops")
    lines = doctor.report(running, config, state).splitlines()
    assert lines[0].startswith("settings    FAIL") and "line 1" in lines[0]
    assert [line.split()[:2] for line in lines if line.startswith("hand")] == [["hand", "ok"]]
