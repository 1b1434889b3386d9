import re
import shutil
import subprocess
from pathlib import Path

import pytest

from firmware.settings import CameraSettings

FOLDER = Path(__file__).parents[2] / "systemd"
UNITS = ("towerkeeper.service", "towerkeeper-camera.service")


def settings(unit):
    text = (FOLDER / unit).read_text() + (FOLDER / "hardening.conf").read_text()
    return dict(re.findall(r"(?m)^(\w+)=(.*)", text))


@pytest.fixture
def analyze(need, tmp_path):
    """Runs systemd-analyze on a unit and its drop-in, with a program that exists here."""

    def run(unit, *arguments, extra=""):
        text = (FOLDER / unit).read_text() + extra
        (tmp_path / unit).write_text(text.replace("/opt/towerkeeper/bin/towerkeeper", "/bin/true"))
        (tmp_path / f"{unit}.d").mkdir()
        shutil.copy(FOLDER / "hardening.conf", tmp_path / f"{unit}.d")
        command = [need("systemd-analyze"), *arguments, tmp_path / unit]
        return subprocess.run(command, capture_output=True, text=True)

    return run


@pytest.mark.parametrize("unit", UNITS)
def test_systemd_accepts_the_unit(analyze, unit):
    done = analyze(unit, "verify", "--recursive-errors=no")
    assert (done.returncode, done.stderr) == (0, "")


def test_that_check_sees_a_misspelt_key(analyze):
    assert analyze(UNITS[0], "verify", "--recursive-errors=no", extra="WantedBi=x\n").returncode


@pytest.mark.parametrize("unit", UNITS)
def test_systemd_rates_the_hardening_well(analyze, unit):
    done = analyze(unit, "security", "--offline=true", "--threshold=30")
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("unit", UNITS)
def test_the_hardening_leaves_the_devices_in_reach(unit):
    blinding = {"PrivateDevices", "DevicePolicy", "DeviceAllow", "ProtectClock", "PrivateUsers"}
    blinding |= {"ProtectKernelTunables", "PrivateNetwork", "ProcSubset", "DynamicUser"}
    assert not blinding & settings(unit).keys()
    assert "AF_INET" not in settings(unit)["RestrictAddressFamilies"]


def test_the_tower_is_watched_and_restarted_unless_its_settings_are_bad():
    tower = settings(UNITS[0])
    assert (tower["Type"], tower["Restart"]) == ("notify", "always")
    assert int(tower["WatchdogSec"]) >= 10
    assert tower["RestartPreventExitStatus"] == "2"
    assert tower["WorkingDirectory"] == f"/run/{tower['RuntimeDirectory']}"


def test_the_tower_waits_for_little_and_still_stops_at_shutdown():
    tower = settings(UNITS[0])
    assert (tower["DefaultDependencies"], tower["Conflicts"]) == ("no", "shutdown.target")
    assert ".target" not in tower["After"] and "PrivateTmp" not in tower
    assert "udev" not in tower["After"] + tower["ExecStartPre"]


def test_the_tower_can_open_the_cameras_port_and_outlives_it():
    tower, camera = map(settings, UNITS)
    assert tower["User"] == camera["User"]
    assert Path(CameraSettings().link).parent == Path("/run", camera["RuntimeDirectory"])
    assert not any("camera" in value for value in tower.values())


@pytest.mark.parametrize(
    ("user", "action", "answer"),
    [
        ("towerkeeper", "login1.power-off", "yes"),
        ("towerkeeper", "login1.power-off-multiple-sessions", "yes"),
        ("towerkeeper", "login1.power-off-ignore-inhibit", "undefined"),
        ("towerkeeper", "login1.reboot", "undefined"),
        ("towerkeeper", "systemd1.manage-units", "undefined"),
        ("pi", "login1.power-off", "undefined"),
    ],
)
def test_polkit_lets_the_tower_power_off_and_no_more(need, user, action, answer):
    """Duktape is the JavaScript engine inside polkit."""
    script = (
        "var rule, polkit = {Result: {YES: 'yes'}, addRule: function (given) { rule = given; }};"
        + (FOLDER / "polkit.rules").read_text()
        + f"print(rule({{id: 'org.freedesktop.{action}'}}, {{user: '{user}'}}));"
    )
    done = subprocess.run([need("duk"), "--run-stdin"], input=script.encode(), capture_output=True)
    assert done.stdout.decode().strip() == answer


def test_shellcheck_passes(need):
    command = [need("shellcheck"), "--external-sources", "--check-sourced", "systemd/install.sh"]
    for scripts in ("systemd/stick/*.sh", "tools/card/*.sh", "tools/virtual_*/guest/*.sh"):
        command += FOLDER.parent.glob(scripts)
    done = subprocess.run(command, cwd=FOLDER.parent, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_tower_may_enter_the_sticks_folder_which_root_makes(tmp_path):
    unit = (FOLDER / UNITS[0]).read_text()
    [make] = re.findall(r"(?m)^ +(.*) /run/towerkeeper-stick;", unit)
    umask = int(settings(UNITS[0])["UMask"], 8)
    subprocess.run([*make.split(), tmp_path / "stick"], umask=umask, check=True)
    assert (tmp_path / "stick").stat().st_mode & 0o777 == 0o755
