"""The installer against a scratch root, with the real systemd-sysusers and systemctl."""

import fcntl
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from firmware.settings import CameraSettings, Settings, load_settings
from hw.pins import SERVO_PIN

CHECKOUT = Path(__file__).parents[2]
BOOT = "boot/firmware/config.txt"
SETTINGS = "etc/towerkeeper/config.toml"
COMMAND = "usr/local/bin/towerkeeper"
ENABLED = "etc/systemd/system/multi-user.target.wants"
STOCK_BOOT = "dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n"

# A venv takes a network and many seconds. The last test makes a real one.
QUICK_PYTHON = f"""#!/bin/sh
case "$2" in
    */trial.py) exit "${{TRIAL_STATUS:-0}}" ;;
    "import pip") ;;
    import*numpy*) echo numpy==1.24.2 ;;
    venv) mkdir -p "$4/bin" && cp "$0" "$4/bin/python" ;;
    pip) [ "$3" != wheel ] || exec install -D -t "$8" "$9"/*.whl
        echo "$@" | grep -o '[^/]*[.]whl' >"${{0%/*}}/wheels"
        echo "$VERSION" >"${{0%/*}}/towerkeeper"; exit "${{PIP_STATUS:-0}}" ;;
    *) exec "{sys.executable}" "$@" ;;
esac
"""


class Card:
    """A fresh Raspberry Pi OS card, as far as the installer looks."""

    def __init__(self, folder):
        self.root = folder / "SD card"
        self.checkout = CHECKOUT
        self.python = folder / "python"
        self.python.write_text(QUICK_PYTHON)
        self.python.chmod(0o755)
        self[BOOT] = STOCK_BOOT
        self["etc/os-release"] = "VERSION_CODENAME=bookworm\n"
        self["etc/passwd"] = "root:x:0:0::/root:/bin/sh\npi:x:1000:1000::/home/pi:/bin/sh\n"
        self["etc/group"] = "root:x:0:\ndialout:x:20:\naudio:x:29:\nvideo:x:44:\npi:x:1000:\n"

    def __getitem__(self, name):
        return (self.root / name).read_bytes().decode()

    def __setitem__(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_bytes(text.encode())

    def __contains__(self, name):
        return os.path.lexists(self.root / name)

    def files(self):
        return {
            str(path.relative_to(self.root)): path.is_symlink() or path.read_bytes()
            for path in self.root.rglob("*")
            if not path.is_dir()
        }

    def groups(self, user):
        rows = (line.split(":") for line in self["etc/group"].splitlines())
        return {row[0] for row in rows if user in row[3].split(",")}

    def port(self):
        return load_settings(self.root / SETTINGS).reader.port

    def install(self, *options, status=0, **variables):
        done = subprocess.run(
            [self.checkout / "systemd/install.sh", "--root", self.root, *options],
            env={**os.environ, "PYTHON": str(self.python), "SUDO_USER": "pi", **variables},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert done.returncode == status, done.stdout
        return done.stdout


@pytest.fixture
def card(need, tmp_path):
    need("systemd-sysusers")
    return Card(tmp_path)


@pytest.mark.parametrize("release", ["bookworm", "trixie"])
def test_a_fresh_card_gets_a_tower(card, release):
    card["etc/os-release"] = f"VERSION_CODENAME={release}\n"
    said = card.install()
    assert "Warning" not in said
    assert "sudo reboot" in said
    assert load_settings(card.root / SETTINGS) == Settings()
    assert [link.name for link in (card.root / ENABLED).iterdir()] == ["towerkeeper.service"]
    assert "ProtectSystem" in card["etc/systemd/system/towerkeeper.service.d/hardening.conf"]
    assert "pwm" in card["etc/udev/rules.d/70-towerkeeper.rules"]
    assert "power-off" in card["etc/polkit-1/rules.d/50-towerkeeper.rules"]
    assert "i2c-dev" in card["etc/modules-load.d/towerkeeper.conf"]
    assert (card.root / "usr/local/bin/towerkeeper").is_file()
    assert (card.root / "var/lib/towerkeeper").stat().st_mode & 0o7777 == 0o2770


def test_the_service_and_the_builder_get_the_groups_that_they_need(card):
    card.install()
    assert card.groups("towerkeeper") == {"gpio", "i2c", "spi", "dialout", "audio"}
    assert card.groups("pi") == card.groups("towerkeeper") | {"towerkeeper"}
    assert card["etc/passwd"].endswith(":/var/lib/towerkeeper:/usr/sbin/nologin\n")


@pytest.mark.parametrize("boot", [STOCK_BOOT, STOCK_BOOT.strip(), STOCK_BOOT.replace("\n", "\r\n")])
def test_boot_lines_are_added_for_every_model_after_a_backup(card, boot):
    card[BOOT] = boot
    card.install()
    assert card[f"{BOOT}.backup-1"] == boot
    assert card[BOOT].startswith(boot)
    ours = card[BOOT].partition("\n[all]\n")[2].splitlines()
    assert {"dtparam=i2c_arm=on", f"dtoverlay=pwm,pin={SERVO_PIN},func=4"} <= set(ours)


def test_a_second_run_changes_nothing_and_keeps_the_extras(card):
    card.install("--camera", "--keypad", "--i2s", "--piper", "--rpi-gpio")
    before = card.files()
    said = card.install()
    after = {name.replace(".d/b/", ".d/a/"): held for name, held in card.files().items()}
    assert after == before
    assert "[piper,rpi-gpio]" in said
    assert "reboot" not in said


def test_games_settings_and_calibration_outlive_an_upgrade_and_an_uninstall(card):
    card.install()
    kept = [SETTINGS, "var/lib/towerkeeper/towerkeeper.db", "var/lib/towerkeeper/calibration.json"]
    for name in kept:
        card[name] = f"# my {name}"
    card.install()
    card.install("--uninstall")
    assert [card[name] for name in kept] == [f"# my {name}" for name in kept]


@pytest.mark.parametrize("job", [["--camera", "--i2s"], ["--no-camera"], ["--uninstall"]])
def test_a_dry_run_tells_and_changes_nothing(card, job):
    if "--camera" not in job:
        card.install("--camera")
    before = card.files()
    assert "towerkeeper-camera.service" in card.install("--dry-run", *job)
    assert card.files() == before


def test_an_uninstall_leaves_only_the_owners_things(card):
    card.install("--camera", "--i2s")
    card.install("--uninstall")
    card.install("--uninstall")
    assert card[BOOT] == STOCK_BOOT
    left = {name for name in card.files() if "towerkeeper" in name and "backup" not in name}
    assert left == {SETTINGS}


def test_lines_that_the_owner_adds_later_keep_their_place_and_meaning(card):
    card.install()
    card[BOOT] += "gpu_mem=16\n"
    card.install("--i2s")
    assert card[BOOT].endswith("max98357a,no-sdmode\n# Towerkeeper ends.\ngpu_mem=16\n")
    card.install("--uninstall")
    assert card[BOOT] == STOCK_BOOT + "[all]\ngpu_mem=16\n"
    assert card[f"{BOOT}.backup-1"] == STOCK_BOOT


def test_the_camera_is_turned_on_and_off(card):
    card.install("--camera")
    assert f"{ENABLED}/towerkeeper-camera.service" in card
    assert "video" in card.groups("towerkeeper")
    assert card.port() == CameraSettings().link
    card.install("--no-camera")
    assert f"{ENABLED}/towerkeeper-camera.service" not in card
    assert card.port() == ""


@pytest.mark.parametrize(
    "text",
    [
        'language = "fr"',
        '\ufeff[reader]\r\nbaud = 9600\r\n[camera]\r\nport = ""\r\n',
        "[camera]\n# port = ''\n[reader]  # dice\nport='' # none yet\n",
    ],
)
def test_the_camera_changes_one_setting_however_the_file_is_laid_out(card, text):
    card[SETTINGS] = text
    before = load_settings(card.root / SETTINGS)
    card.install("--camera")
    after = load_settings(card.root / SETTINGS)
    assert card.port() == CameraSettings().link
    assert (after.language, after.camera) == (before.language, before.camera)
    assert after.reader.baud == before.reader.baud
    assert card[f"{SETTINGS}.backup-1"] == text


@pytest.mark.parametrize("text", ['[reader]\nport = "/dev/ttyACM0"\n', "[reader", "reader = 3"])
def test_the_camera_leaves_another_reader_and_bad_settings_alone(card, text):
    card[SETTINGS] = text
    assert "For the camera, set port" in card.install("--camera")
    assert card[SETTINGS] == text


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_settings_are_read_as_the_tower_reads_them(card, encoding):
    card[SETTINGS] = ""
    (card.root / SETTINGS).write_text('[names]\r\nowl = "Hélène"\r\n', encoding)
    before = load_settings(card.root / SETTINGS)
    assert "Warning" not in card.install("--camera")
    assert card.port() == CameraSettings().link
    assert load_settings(card.root / SETTINGS).names == before.names
    assert "Hélène" in card[SETTINGS]


def test_only_with_a_keypad_may_the_service_read_what_is_typed(card):
    assert "evdev" not in card.install()
    assert "python3-evdev" in card.install("--keypad")
    assert "input" in card.groups("towerkeeper") - card.groups("pi")
    assert load_settings(card.root / SETTINGS).keypad.device == "auto"
    assert "gpasswd --delete towerkeeper input" in card.install("--no-keypad")
    assert load_settings(card.root / SETTINGS) == Settings()


def test_no_package_is_asked_for_that_debian_lacks(card):
    assert "lgpio" not in card.install()


def test_spi_is_on_unless_a_key_is_wired_to_it(card):
    card.install("--i2s")
    assert card[BOOT].index("dtparam=spi=on") < card[BOOT].index("dtoverlay=pwm")
    card[SETTINGS] = "[keys]\nok = 8\n"
    card.install()
    assert "spi" not in card[BOOT]


def package(folder, wheel, group="towerkeeper.games"):
    (folder := folder / f"source of {wheel}").mkdir()
    with zipfile.ZipFile(folder / f"{wheel}-py3-none-any.whl", "w") as file:
        file.writestr(f"{wheel}.dist-info/entry_points.txt", f"[{group}]\nword = module\n")
    return folder


def plug_ins(card):
    return sorted(name.split("-py3")[0] for name in card["opt/towerkeeper/bin/wheels"].split())


def test_plug_ins_outlive_updates_and_their_sources(card, tmp_path):
    sources = [package(tmp_path, "my_game-1"), package(tmp_path, "my_game_2-1")]
    card.install("--plugin", sources[0], "--plugin", sources[1])
    for source in sources:
        shutil.rmtree(source)
    card.install("--plugin", package(tmp_path, "my_game-2"))
    card.install()
    assert plug_ins(card) == ["my_game-2", "my_game_2-1"]
    card.install("--no-plugin", "My-Game")
    card.install()
    assert plug_ins(card) == ["my_game_2-1"]


def test_a_package_that_fails_or_is_no_game_is_not_kept(card, tmp_path):
    card.install("--plugin", package(tmp_path, "bad-1"), status=1, TRIAL_STATUS="1")
    tool = package(tmp_path, "tool-1", "console_scripts")
    assert "tool brings no game" in card.install("--plugin", tool, status=2)
    card.install()
    assert plug_ins(card) == []


def test_an_update_that_goes_back_puts_the_old_store_back(card, tmp_path):
    state = "var/lib/towerkeeper"
    card.install(VERSION="old")
    card[f"{state}/towerkeeper.db"] = card[f"{state}/towerkeeper.db-wal"] = "version 1"
    (card.root / state / "towerkeeper.db").chmod(0o660)
    card.checkout = tmp_path / "checkout"
    shutil.copytree(CHECKOUT / "systemd", card.checkout / "systemd")
    for name in ("pyproject.toml", "README.md", "LICENSE", "core", "drivers", "firmware", "hw"):
        (card.checkout / name).touch()
    with (card.checkout / "systemd/lib/steps.sh").open("a") as steps:
        steps.write("""restart_services() {
            grep -q old "$ROOT$COMMAND" && return
            rm "$ROOT$STATE"/*
            echo version 2 | tee "$ROOT$STATE"/towerkeeper.db{,-shm}
            false
        }""")
    assert "the old one is back" in card.install(status=1, VERSION="new")
    assert card[COMMAND] == "old\n"
    files = {file.name: file.read_text() for file in (card.root / state).iterdir()}
    assert files == {"towerkeeper.db": "version 1", "towerkeeper.db-wal": "version 1"}
    assert (card.root / state / "towerkeeper.db").stat().st_mode & 0o777 == 0o660
    assert card[f"{state}.spare/towerkeeper.db"] == "version 2\n"
    card.checkout = CHECKOUT
    card.install()
    assert f"{state}.spare" not in card


@pytest.mark.parametrize("line", ["dtoverlay=gpio-shutdown", "dtoverlay=pwm-2chan"])
def test_an_overlay_in_the_way_is_pointed_out(card, line):
    card[BOOT] += f"{line}\n"
    assert f"Warning: /{BOOT}: {line}" in card.install()


@pytest.mark.parametrize(
    ("options", "boot", "complaint"),
    [
        (["--camra"], STOCK_BOOT, "no option --camra"),
        (["--plugin", "--camera"], STOCK_BOOT, "needs a package"),
        (["--no-plugin", "chess"], STOCK_BOOT, "no plug-in chess"),
        (["--root"], STOCK_BOOT, "needs a folder"),
        (["--update", "--uninstall"], STOCK_BOOT, "only one"),
        ([], None, "needs Raspberry Pi OS"),
        ([], "# Towerkeeper begins.\ngpu_mem=16\n", "damaged"),
        (["--uninstall"], "# Towerkeeper begins.\ngpu_mem=16\n", "damaged"),
    ],
)
def test_a_refusal_comes_before_any_change(card, options, boot, complaint):
    (card.root / BOOT).unlink()
    if boot:
        card[BOOT] = boot
    before = card.files()
    assert complaint in card.install(*options, status=2)
    assert card.files() == before


def test_a_failed_download_stops_it_before_the_boot_configuration(card):
    assert 'stopped at "The program"' in card.install(status=1, PIP_STATUS="1")
    assert card[BOOT] == STOCK_BOOT
    card.install()
    assert f"{ENABLED}/towerkeeper.service" in card


def as_released(card):
    """1.0.0 had its venv where the link is now."""
    venv = card.root / "opt/towerkeeper"
    built = venv.resolve()
    venv.unlink()
    built.rename(venv)


@pytest.mark.parametrize("lay_out", [lambda card: None, as_released])
def test_the_old_version_stays_until_a_new_one_has_started(card, lay_out):
    card.install(VERSION="old")
    lay_out(card)
    for failure in ("PIP_STATUS", "TRIAL_STATUS"):
        assert "is installed" not in card.install(status=1, VERSION="bad", **{failure: "1"})
        assert card[COMMAND] == "old\n"
    card.install(VERSION="new")
    assert card[COMMAND] == "new\n"
    assert len(list((card.root / "opt/towerkeeper.d").iterdir())) == 1


def test_files_that_a_power_cut_has_emptied_are_not_used_again(card):
    card.install(status=1, PIP_STATUS="1")
    card["opt/towerkeeper.d/a/lib/emptied.py"] = ""
    card.install()
    assert "opt/towerkeeper/lib/emptied.py" not in card


def test_what_matters_is_synced_before_it_counts_and_after_it_is_renamed(card, tmp_path):
    (tmp_path / "bin").mkdir()
    for name in ("sync", "mv"):
        spy = tmp_path / "bin" / name
        spy.write_text(f'#!/bin/sh\necho "!{name} $*"; exec {shutil.which(name)} "$@"\n')
        spy.chmod(0o755)
    said = card.install(PATH=f"{tmp_path / 'bin'}:{os.environ['PATH']}").replace(str(card.root), "")
    boot = f"/{BOOT}"
    assert f"!sync {boot}.new\n!mv {boot}.new {boot}\n!sync {boot} /boot/firmware\n" in said
    marks = ("pip install", "!sync --file-system /opt/towerkeeper.d/a", "trial.py", "exchange.py")
    places = [*map(said.index, marks), said.index("!sync --file-system /opt\n")]
    assert places == sorted(places)


def test_an_emptied_boot_file_is_not_built_upon(card):
    card.install()
    card[BOOT] = ""
    assert "latest backup" in card.install(status=2)


def test_a_second_installer_is_refused(card):
    folder = os.open(card.root / "boot/firmware", os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_EX)
    assert "another installer" in card.install(status=2)
    os.close(folder)


def test_piper_leaves_the_camera_the_numpy_that_it_needs(card):
    assert "numpy" not in card.install("--piper")
    assert "[piper] numpy==1.24.2" in card.install("--camera")


def test_a_pi_5_alone_is_told_to_feed_its_usb_ports(card):
    card.install("--i2s")
    lines = [line for line in card[BOOT].splitlines() if not line.startswith("#")]
    assert lines[-4:-1] == ["[pi5]", "usb_max_current_enable=1", "[all]"]


def test_an_update_fetches_and_runs_the_new_installer(card, need, tmp_path):
    def git(*words):
        author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        subprocess.run([need("git"), *author, *words], cwd=origin, check=True, capture_output=True)

    origin, card.checkout = tmp_path / "origin", tmp_path / "clone"
    shutil.copytree(CHECKOUT / "systemd", origin / "systemd")
    for words in (["init"], ["add", "."], ["commit", "-m", "Old"], ["clone", ".", card.checkout]):
        git(*words)
    (origin / "systemd/install.sh").write_text('#!/bin/sh\necho "new installer: $3"\n')
    git("commit", "-am", "New")
    assert "new installer: --i2s" in card.install("--update", "--i2s")


@pytest.mark.skipif(not os.environ.get("CI"), reason="it downloads packages; set CI=1 to run it")
def test_the_installed_command_plays_without_the_checkout(card):
    card.install(PYTHON=sys.executable)
    command = [card.root / "usr/local/bin/towerkeeper", "sim", "--json", "--lang", "fr"]
    command += ["--config", SETTINGS, "--state-dir", "var/lib/towerkeeper"]
    command += ["--new", "spooky players=2"]
    done = subprocess.run(command, input="3\n5\n", cwd=card.root, capture_output=True, text=True)
    assert '"roll 3 5"' in done.stdout, done.stderr
