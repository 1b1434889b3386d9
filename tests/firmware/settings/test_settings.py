import re
import tomllib
from pathlib import Path

import pytest

from drivers.hand.dial import STANDARD_SERVO
from firmware import settings as module
from firmware.host.errors import BadInput
from firmware.settings import Settings, load_settings, read_files, salvage_settings
from firmware.ui.language import LANGUAGES

ROOT = Path(__file__).parents[3]
EXAMPLE = ROOT / "systemd" / "config.toml"
ANY_LANGUAGE = " or ".join(f'"{language}"' for language in LANGUAGES)


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "config.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_settings(path)

    return load


def names(section):
    table = section._asdict() if hasattr(section, "_asdict") else section
    return {name: names(value) for name, value in table.items()} if type(table) is dict else None


def test_the_example_holds_every_setting_at_its_default(load):
    assert load_settings(EXAMPLE) == Settings() == load("")
    assert names(tomllib.loads(EXAMPLE.read_text())) == names(Settings())


def test_a_readers_form_may_hold_any_character(load):
    form = "\U0001f9d9\u200d\u2642 Dé\xa0: {faces}"
    assert load(f'reader.form = "{form}"').reader.form == form


def test_the_examples_commented_lines_work(load, tmp_path):
    settings = load(re.sub(r"(?m)^# (\w+ = )", r"\1", EXAMPLE.read_text()))
    assert settings.data["spooky"] == tmp_path / "box.toml"
    assert settings.voice.piper == {"en": tmp_path / "voices/en_US-ljspeech-medium.onnx"}


def test_the_manual_names_every_setting():
    manual = (ROOT / "docs" / "settings.md").read_text()
    for section, keys in names(Settings()).items():
        assert section in manual
        assert [key for key in keys or () if f"`{key}`" not in manual] == []


def test_a_bad_file_still_gives_the_display_and_language_for_its_message(tmp_path):
    path = tmp_path / "config.toml"
    path.write_text('language = "fr"\n[hand]\npin = 4\n[display]\ntype = "sh1106"\n')
    settings = salvage_settings(path)
    assert (settings.language, settings.display.type, settings.hand.pin) == ("fr", "sh1106", 12)
    path.write_text("[display")
    assert salvage_settings(path) == Settings()


def test_the_default_servo_is_the_standard_one():
    assert STANDARD_SERVO._asdict().items() <= Settings().hand._asdict().items()


def test_the_users_file_comes_before_the_systems(tmp_path, monkeypatch):
    system, user = tmp_path / "etc.toml", tmp_path / ".config" / "towerkeeper" / "config.toml"
    monkeypatch.setattr(module, "SYSTEM_FILE", system)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    assert load_settings(None) == Settings()
    system.write_text("voice.volume = 1")
    assert load_settings(None).voice.volume == 1
    user.parent.mkdir(parents=True)
    user.write_text("voice.volume = 2")
    assert load_settings(None).voice.volume == 2
    assert load_settings(system).voice.volume == 1
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "elsewhere"))
    assert load_settings(None).voice.volume == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_from_notepad_simply_works(load, encoding, ending):
    lines = ["# Réglages", 'language = "FR"', "[display]", 'type = " SH1106"', "[data]"]
    settings = load(ending.join([*lines, 'spooky = "/boîte.toml"']).encode(encoding))
    assert (settings.language, settings.display.type) == ("fr", "sh1106")
    assert settings.data == {"spooky": Path("/boîte.toml")}


def test_keys_may_swap_pins_and_take_that_of_an_absent_hand(load):
    keys = load("[keys]\none = 6\ntwo = 5\nok = 12\n[hand]\nfitted = false").keys
    assert (keys.one, keys.two, keys.three, keys.ok) == (6, 5, 13, 12)


def test_parts_that_are_not_fitted_hold_no_pins(load):
    assert load('display.wiring = "SPI"').display.wiring == "spi"
    assert load('keys.fitted = false\ndisplay = {wiring = "spi", dc = 24}').display.dc == 24
    assert load('keys.ok = 8\ndisplay = {wiring = "spi", fitted = false}').keys.ok == 8


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Marie-He\u0301le\u0300ne", "Marie-H\xe9l\xe8ne"),
        ("Tante\xa0Lou\xa0", "Tante Lou"),
        ("Tante\u202f Lou", "Tante Lou"),
    ],
)
def test_a_name_is_the_same_however_it_was_typed(load, caplog, typed, name):
    assert load(f'names.owl = "{typed}"').names == {"owl": name}
    assert not caplog.records


def test_the_towers_file_goes_over_the_owners_value_by_value(tmp_path):
    owners, state = tmp_path / "config.toml", tmp_path / "state"
    owners.write_text('voice = {volume = 1, speed = 1}\ndata.spooky = "a"\nnames.cat = "Bo"')
    changes = {"voice.volume": 5, "voice.speed": 1, "data.arkham": "data/b", "names.owl": 'Z"\\'}
    read_files(owners, state).changed(changes | {"camera.tray": (0, 0, 0.5, 1)}).save()
    state = state.rename(tmp_path / "moved")
    owners.write_text(owners.read_text().replace("speed = 1", "speed = 2"))
    settings = load_settings(owners, state)
    assert (settings.voice.volume, settings.voice.speed, settings.camera.tray[2]) == (5, 2, 0.5)
    assert settings.data == {"spooky": tmp_path / "a", "arkham": state / "data/b"}
    assert settings.names == {"cat": "Bo", "owl": 'Z"\\'}


def test_a_clash_between_the_files_is_laid_on_the_towers(tmp_path):
    (owners := tmp_path / "config.toml").write_text("keys.one = 4")
    (tmp_path / "settings.toml").write_text("keys.two = 4")
    with pytest.raises(BadInput, match=r"settings.toml: keys.two = 4: GPIO4 is taken by keys.one"):
        load_settings(owners, tmp_path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('langauge = "fr"', 'langauge = "fr": no such setting. The nearest is language;'),
        ("[keys]\nfuor = 4", "keys.fuor = 4: no such setting. The nearest is keys.four;"),
        ("[dispaly]\nbus = 1", "The nearest is display;"),
        ("[Keys]\none = 4", "The nearest is keys;"),
        ('[reader]\nlanguage = "fr"', "It belongs at the top, before any [section]."),
        ("volume = 2", "volume = 2: no such setting. It belongs under [voice]."),
        ('[data]\nspoky = "a"', "The nearest is data.spooky;"),
        ('[voice.piper]\nxx = "a"', f"known here: {', '.join(LANGUAGES)}."),
        ('language = "xx"', f'language = "xx": expected {ANY_LANGUAGE}.'),
        ("keys = 5", "keys = 5: expected a section, under a line [keys]"),
        ("[[hand]]", "hand = [{}]: expected a section"),
        ("keys.one = 28", "keys.one = 28: expected a BCM pin number from 0 to 27."),
        ('keys.one = "5"', 'keys.one = "5": expected a BCM pin number from 0 to 27, without quo'),
        ("keys.one = true", "keys.one = true: expected a BCM pin"),
        ("keys.one = 5.0", "keys.one = 5.0: expected a BCM pin"),
        ("keys.one = 6", "keys.one = 6: GPIO6 is taken by keys.two"),
        ("keys.ok = 5", "keys.ok = 5: GPIO5 is taken by keys.one"),
        ("keys.ok = 3", "keys.ok = 3: GPIO3 is taken by I2C (SCL)"),
        ("keys.ok = 12", "keys.ok = 12: GPIO12 is taken by PWM"),
        ("hand.pin = 13", "GPIO13 is taken by PWM, for the hand (hand.pin)"),
        ('display.wiring = "spi"\nkeys.ok = 8', "keys.ok = 8: GPIO8 is taken by SPI (CS)"),
        ('display.wiring = "spi"\nkeys.ok = 16', "keys.ok = 16: GPIO16 is taken by display.dc"),
        ('display = {wiring = "spi", dc = 24}', "display.dc = 24: GPIO24 is taken by keys.menu"),
        ('display = {wiring = "spi", reset = 12}', "GPIO12 is taken by PWM"),
        ('display = {wiring = "spi", dc = 26}', "display.dc = 26: GPIO26 is taken by display.res"),
        ('keypad.device = "/dev/input/../sda"', 'expected "auto", a device in /dev/input'),
        ("keypad.device = true", "keypad.device = true: expected"),
        ('names.owl = "Marie-Hélènes"', "at most 12 letters"),
        ('names.owl = "Zo\\u200be"', "without the hidden character U+200B"),
        ("hand.pin = 4", "hand.pin = 4: expected 12 or 13 or 18 or 19"),
        ("hand.gearing = nan", "hand.gearing = NaN: expected a number"),
        ("hand.gearing = 1", "the hand turns 180 degrees, and six notches need 300"),
        ("hand.min_pulse = 2500", "hand.min_pulse = 2500: expected at least 100 less than"),
        ("hand.reverse = 1", "hand.reverse = 1: expected true or false"),
        ("display.address = 0x78", "display.address = 120: expected 0x3C or 0x3D"),
        ("display.rotation = false", "expected 0 or 180"),
        ("reader.baud = 1200", "reader.baud = 1200: expected a baud rate"),
        ("reader.port = 3", "reader.port = 3: expected a line of text"),
        ('reader.port = "a\\u0000"', "expected a line of text"),
        ("voice.volume = 1979-05-27", 'voice.volume = "1979-05-27": expected a whole number'),
        ("camera.tray = [0.5, 0, 0.5, 1]", "expected [left, top, right, bottom]"),
        ('camera.tray = [0, 0, "1", 1]', "expected [left, top, right, bottom]"),
        ('data.spooky = ""', "expected a file's name"),
        ("\nlanguage = fr", "line 2, 'language = fr': Invalid value. Write"),
        ("language = “fr”", "straight quotes"),
        ('language = "fr', "line 1"),
        ("[keys]\none = 4\none = 7", "line 3, 'one = 7'"),
        ("[keys]\n[hand]\n[keys]\n", "each [section] only once"),
        ('data.spooky = "C:\\Users\\box.toml"', "Write paths with /"),
        pytest.param("a = " + "[" * 5000, "too deep", id="deep"),
        pytest.param("keys.one = " + "9" * 5000, "too long", id="long"),
        pytest.param("keys.one = 0x" + "f" * 5000, "expected a BCM pin", id="long hex"),
        pytest.param("language = 0x" + "f" * 5000, "expected", id="long choice"),
        pytest.param("display.rotation = 0x" + "f" * 5000, "expected", id="long number choice"),
        pytest.param("#" * 300_000, "larger than 256 KB", id="large"),
        (b"\x89PNG\r\n\x1a\n\0", "save it as UTF-8"),
    ],
)
def test_bad_settings_name_the_file_the_place_and_the_remedy(load, tmp_path, content, message):
    with pytest.raises(BadInput) as error:
        load(content)
    assert str(error.value).startswith(f"{tmp_path / 'config.toml'}: ")
    assert message in str(error.value)
    assert len(str(error.value)) < len(str(tmp_path)) + 300


@pytest.mark.parametrize("name", ["absent.toml", "."])
def test_a_named_file_must_be_readable(tmp_path, name):
    with pytest.raises(BadInput, match="cannot read it"):
        load_settings(tmp_path / name)
