import shutil

import pytest

from firmware.settings import load_settings


def edit(file, old, new):
    """Returns the number of the line that it changed."""
    text = file.read_text("utf-8")
    file.write_text(text.replace(old, new, 1), "utf-8")
    return text[: text.index(old)].count("\n") + 1


def now(owner):
    return owner.player.tower.settings.now


def test_saved_settings_are_a_settings_file_and_change_nothing(owner):
    saved = load_settings(owner.save() / "settings.toml")
    assert saved._replace(names={}, data={}) == now(owner)
    assert "have already" in owner.load()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_edited_settings_and_data_are_in_force_and_stay_once_confirmed(owner, encoding):
    folder = owner.save()
    edit(folder / "settings.toml", 'owl = ""', 'owl = "Zoé"')
    edit(folder / "spooky.toml", "park = [1, 2, 2, 2, 3]", "park = [1, 1]")
    for file in folder.glob("*.toml"):
        file.write_text(file.read_text("utf-8"), encoding, newline="\r\n")
    assert "You may pull" in owner.load()
    owner.player.press("ok")
    kept = load_settings(owner.state_dir / "settings.toml")
    assert kept.names == now(owner).names == {"owl": "Zoé"}
    assert [path.parent for path in kept.data.values()] == [owner.state_dir / "data"]
    assert "park = [1, 1]" in (owner.save() / "spooky.toml").read_text("utf-8")


def test_settings_and_data_go_back_unless_confirmed(owner):
    for park, confirmed in (("[1]", True), ("[2]", False)):
        (owner.stick / "box.toml").write_text(f"park = {park}")
        owner.load(f'[data]\nspooky = "box.toml"\n[names]\ncat = "{park}"')
        owner.player.press("ok") if confirmed else owner.player.wait(32)
    assert now(owner).names == {"cat": "[1]"}
    assert now(owner).data["spooky"].read_text() == "park = [1]"


def test_what_is_left_out_stays_but_a_deleted_name_goes(owner):
    owner.load('[display]\ntype = "sh1106"\n[names]\nowl = "Mum"\ncat = "Dad"')
    owner.player.press("ok")
    owner.load('[display]\nrotation = 180\n[names]\ncat = "Dad"')
    owner.player.press("ok")
    assert (now(owner).display.type, now(owner).display.rotation) == ("sh1106", 180)
    assert not now(owner).names.get("owl") and now(owner).names["cat"] == "Dad"


def test_the_later_of_the_menu_and_the_stick_wins(owner):
    owner.player.press("menu")
    owner.player.choose("Settings", "Language", "Français")
    owner.plug()
    owner.player.press("1")
    assert "Vous pouvez retirer la clé" in owner.settle()
    owner.player.press("ok")
    edit(owner.stick / "Towerkeeper/save-001/settings.toml", '"fr"', '"en"')
    owner.load()
    owner.player.press("ok")
    assert owner.player.answer["keys"]["menu"]["label"] == "Menu"
    assert "USB stick" in owner.plug()


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("settings.toml", 'language = "en"', "language = en"),
        ("settings.toml", "rotation = 0", "rotation = 90"),
        ("settings.toml", "travel =", "travl ="),
        ("settings.toml", "[table]", "[tabel]"),
        ("settings.toml", "menu = 24", "menu = 2"),
        ("settings.toml", "min_pulse = 500", "min_pulse = 2450"),
        ("settings.toml", 'owl = ""', "owl = “Mum”"),
        ("settings.toml", '"spooky.toml"', '"missing.toml"'),
        ("settings.toml", 'port = ""', 'port = "/dev/../var/lib/towerkeeper/games"'),
        ("settings.toml", 'link = "/run', 'link = "/dev'),
        ("settings.toml", "mixer = true", 'piper.en = "voice.onnx"'),
        ("spooky.toml", "10 = { ghost = 5 }", "10 = { gost = 5 }"),
        ("spooky.toml", "10 = { ghost = 5 }", "13 = { ghost = 5 }"),
        ("spooky.toml", "clue = 2\n", "clue = -2\n"),
        ("spooky.toml", "park = [1,", "park = [0,"),
        ("spooky.toml", '9 = "clock"', '9 = "ghost+pet"'),
    ],
)
def test_a_mistake_is_named_with_its_line_and_changes_nothing(owner, name, old, new):
    folder, before = owner.save(), now(owner)
    edit(folder / "settings.toml", 'cat = ""', 'cat = "Dad"')
    line = edit(folder / name, old, new)
    assert f"mistake in {name}, on line {line}." in owner.load()
    assert (folder / "mistake.txt").read_text("utf-8").startswith(f"{name}, line {line}: ")
    assert now(owner) == before and not (owner.state_dir / "data").exists()


def test_a_mistake_in_a_scenario_has_its_line_and_the_note_goes_once_it_is_mended(owner):
    data = owner.stick / "mine.toml"
    data.write_text('[scenario.veil]\ndecks = 3\n\n[scenario.fog]\ntitle = "Fog"\ndecks = 99')
    assert "mine.toml, on line 6" in owner.load('data.arkham = "mine.toml"')
    owner.player.press("ok")
    edit(data, "99", "9")
    owner.load()
    assert not (owner.stick / "mistake.txt").exists()


@pytest.mark.parametrize("path", ["../box.toml", "{outside}", "link.toml"])
def test_data_must_be_on_the_stick(owner, path):
    outside = owner.stick.parent / "box.toml"
    outside.write_text("park = [1]")
    for link in ("link.toml", "mistake.txt"):
        (owner.stick / link).symlink_to(outside)
    assert "on line 2" in owner.load(f'[data]\nspooky = "{path.format(outside=outside)}"')
    assert not now(owner).data and outside.read_text() == "park = [1]"


@pytest.mark.parametrize("raw", [b"#" * 300_000, bytes(range(256)) * 9], ids=["huge", "damaged"])
def test_a_file_that_is_no_settings_is_refused(owner, raw):
    (owner.stick / "SETTINGS.TOML.txt").write_bytes(raw)
    assert "mistake in SETTINGS.TOML.txt" in owner.load()


def test_a_restore_offers_the_settings_that_were_saved_with_it(owner, tower):
    owner.load('names.owl = "Mum"\ncamera.tray = [0, 0, 0.5, 1]')
    owner.player.press("ok")
    (owner.stick / "settings.toml").unlink()
    owner.save()
    tower.off()
    shutil.rmtree(owner.state_dir)
    owner.switch_on()
    owner.do("Restore", "No. 1")
    assert not now(owner).names
    owner.player.choose("Load settings", "Keep")
    assert (now(owner).names, now(owner).camera.tray) == ({"owl": "Mum"}, (0, 0, 0.5, 1))
