"""`run` and `calibrate`, on the real drivers over fakes."""

import os
import re
import signal
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from subprocess import PIPE

import pytest

from core.record import record_of
from drivers.display import MockDisplay
from drivers.hand.dial import STANDARD_SERVO, pulse_at
from drivers.keys import KEYS
from firmware import cli
from firmware.commands import calibrate, folders, run
from firmware.settings import Settings
from firmware.store.calibration import load_pulses
from firmware.store.database import create
from tests.commands import start, towerkeeper
from tests.fakes.rig import Rig
from tests.fakes.waiting import until
from tools.autoplay import decision

SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)


@pytest.fixture(autouse=True)
def own_signals():
    handlers = list(map(signal.getsignal, SIGNALS))
    yield
    for number, handler in zip(SIGNALS, handlers, strict=True):
        signal.signal(number, handler)


@pytest.fixture
def rig(tmp_path, monkeypatch):
    with closing(Rig(tmp_path, monkeypatch)) as rig:
        monkeypatch.setattr(run, "real_parts", rig.parts)
        monkeypatch.setattr(calibrate, "real_parts", rig.parts)
        yield rig


def while_running(args, play, stop=True):
    """The command needs the main thread, for its signals, so the players get another."""

    def play_and_stop():
        try:
            play()
        except BaseException:
            os.kill(os.getpid(), signal.SIGTERM)
            raise
        if stop:
            os.kill(os.getpid(), signal.SIGTERM)

    with ThreadPoolExecutor() as players:
        playing = players.submit(play_and_stop)
        status = cli.main(list(map(str, args)))
        playing.result()
    return status


def test_a_whole_game_on_the_real_drivers(rig, tower, tmp_path, monkeypatch):
    monkeypatch.setattr("drivers.reader.repeats.SAME_THROW", 0)  # nobody throws this fast
    twin, random = tower("spooky players=3"), Random(4)

    def outputs():
        pulse = pulse_at(twin.answer["hand"], STANDARD_SERVO.notches())
        # A moving picture's first frame soon passes, and the plain screen comes after its last.
        frames = twin.tower.parts.display.frame, twin.tower.page_timer.picture.frame
        return [(frame, [pulse]) for frame in frames]

    script = [("", outputs())]
    while not twin.keeper.position.over:
        for line in decision(twin, random, reader=random.random() < 0.5):
            twin.press(line)
            script.append((line, outputs()))

    def play():
        for line, expected in script:
            if line:
                (rig.keypad.press if line in KEYS else rig.reader.send)(line)
            until(lambda expected=expected: (rig.panel.frame, rig.pwm.pulses[-1:]) in expected)
        until(lambda: b"has won" in rig.speaker.played)

    flags = ["--state-dir", tmp_path / "real"]
    assert while_running(["run", "--new", "spooky players=3", *flags], play) == 0
    exported = re.sub(r"(?m)^#.*\n", "", towerkeeper("export", *flags).stdout)
    assert exported == record_of(twin.keeper.position)
    assert (rig.panel.frame, rig.pwm.pulsing) == (None, False)


def test_at_boot_late_parts_are_no_faults_and_miss_nothing(rig, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("firmware.host.systemd.booting", lambda: True)
    monkeypatch.setattr("firmware.commands.start.show_sign_of_life", lambda config: None)
    monkeypatch.setattr("firmware.runtime.loop.CHECK_PERIOD", 0.02)
    rig.pwm.unplug()
    rig.speaker.unplug()

    def play():
        until(lambda: rig.panel.frame)
        rig.speaker.plug()
        until(lambda: b"Which game?" in rig.speaker.played)

    assert while_running(["run", "--state-dir", tmp_path / "real"], play) == 0
    assert [record for record in caplog.records if record.levelname == "WARNING"] == []


def run_on_card(rig, tmp_path, monkeypatch, heard, *flags):
    """Until it has said that, since this start."""
    monkeypatch.setenv(run.CARD_VARIABLE, "1")
    (rig.speaker.folder / "played").unlink(missing_ok=True)
    args = ["run", "--config", tmp_path / "config.toml", "--state-dir", tmp_path / "real", *flags]
    return while_running(args, lambda: until(lambda: heard.encode() in rig.speaker.played))


def test_set_up_starts_by_itself_only_on_the_cards_first_power(rig, tmp_path, monkeypatch):
    (tmp_path / "config.toml").touch()
    assert run_on_card(rig, tmp_path, monkeypatch, "which language?") == 0
    assert run_on_card(rig, tmp_path, monkeypatch, "Owl", "--new", "spooky players=2") == 0
    assert b"which language?" not in rig.speaker.played


@pytest.mark.parametrize("spoilt", ["config.toml", "real/settings.toml", "box.toml"])
def test_the_card_starts_on_the_last_good_settings(rig, tmp_path, monkeypatch, caplog, spoilt):
    (tmp_path / "real").mkdir()
    (tmp_path / "box.toml").touch()
    (tmp_path / "config.toml").write_text('voice.speed = 1\ndata.spooky = "box.toml"')
    (tmp_path / "real/settings.toml").write_text('language = "fr"')
    assert run_on_card(rig, tmp_path, monkeypatch, "Quel jeu") == 0
    (tmp_path / spoilt).write_text("[oops")
    assert run_on_card(rig, tmp_path, monkeypatch, "Quel jeu") == 0
    assert "-s 130" in rig.speaker.calls("espeak-ng")[-1]
    assert f"{spoilt}: line 1" in caplog.text
    assert (tmp_path / spoilt).read_text() == "[oops"


def test_the_card_starts_with_a_pad_though_no_settings_were_ever_good(rig, tmp_path, monkeypatch):
    (tmp_path / "config.toml").write_text("[oops")
    pad = rig.inputs.plug()
    assert run_on_card(rig, tmp_path, monkeypatch, "mistake in the settings") == 0
    assert pad.opened == 1


def test_a_long_migration_feeds_the_watchdog_and_draws_a_bar(rig, monkeypatch):
    told = []
    monkeypatch.setattr(run.systemd, "notify", told.append)
    monkeypatch.setattr("smbus2.SMBus", lambda number: rig.panel)
    progress = run._Progress(Settings().display)
    progress(1, 4)
    progress(2, 4)
    progress.end()
    assert [message.split("=")[0] for message in told] == ["WATCHDOG"]
    assert [column >> 7 for column in rig.panel.frame[-128:]] == [1] * 32 + [0] * 96


def test_calibrate_nudges_each_notch_and_stores_them(rig, tmp_path):
    def play():
        until(lambda: rig.panel.frame)
        for key in ["2", "4", "ok", "6", *["ok"] * 5]:
            rig.keypad.press(key)

    assert while_running(["calibrate", "--state-dir", tmp_path / "real"], play, stop=False) == 0
    first, second, *rest = STANDARD_SERVO.notches()
    assert load_pulses(tmp_path / "real") == (first + 15, second - 80, *rest)


def test_systemd_hears_ready_and_the_watchdog_and_a_second_tower_is_refused(tmp_path):
    address = f"towerkeeper-test-{os.getpid()}"
    environment = {"GPIOZERO_PIN_FACTORY": "mock", "WATCHDOG_USEC": "150000"}
    (config := tmp_path / "config.toml").write_text("[display]\nbus = 99\n[hand]\nfitted = false")
    args = "run", "--config", config, "--state-dir", tmp_path, "--new", "clock players=2"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0{address}")
        systemd.settimeout(60)
        env = os.environ | environment | {"NOTIFY_SOCKET": f"@{address}"}
        with start(*args, env=env, stderr=PIPE, text=True) as process:
            try:
                assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", *[b"WATCHDOG=1"] * 2]
                second = towerkeeper(*args, **environment)
                listed = towerkeeper("games", "--state-dir", tmp_path)
                sockets = open_files(process.pid)
            finally:
                process.terminate()
            log = process.stderr.read()
    assert (process.returncode, second.returncode, listed.stdout.count("\n")) == (0, 1, 1)
    assert "already running" in second.stderr
    assert "Pin back end: mock" in log
    assert log.count("display:") == 1
    assert not sockets & network_sockets()


def open_files(process):
    files = set()
    for handle in Path(f"/proc/{process}/fd").iterdir():
        with suppress(FileNotFoundError):
            files.add(str(handle.readlink()))
    return files


def network_sockets():
    tables = [Path("/proc/net", name) for name in ("tcp", "tcp6", "udp", "udp6")]
    lines = [line for t in tables if t.exists() for line in t.read_text().splitlines()[1:]]
    return {f"socket:[{line.split()[9]}]" for line in lines}


@pytest.mark.parametrize(("trouble", "status"), [("settings", 2), ("store", 1)])
def test_the_display_says_why_the_tower_will_not_start(tmp_path, monkeypatch, trouble, status):
    display = MockDisplay()
    monkeypatch.setattr(run, "real_display", lambda settings: display)
    (config := tmp_path / "config.toml").write_text("langage = 'fr'" * (trouble == "settings"))
    create(tmp_path / "towerkeeper.db")
    with closing(sqlite3.connect(tmp_path / "towerkeeper.db")) as db:
        db.execute("PRAGMA user_version = 9")
    assert cli.main(["run", "--config", str(config), "--state-dir", str(tmp_path)]) == status
    assert any(display.frame)
    assert not display.closed


def test_commands_use_the_services_state_once_it_is_installed(tower, monkeypatch, capsys):
    tower("clock players=3")
    monkeypatch.setattr(folders, "SERVICE_STATE", tower.state_dir)
    assert cli.main(["export"]) == 0
    assert capsys.readouterr().out.startswith("game clock players=3\n")
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert cli.main(["games"]) == 1
    assert "begin the command with sudo," in capsys.readouterr().err
