import pytest

from drivers.keys import KEYS
from firmware.host import systemd
from firmware.picture.bitmap import is_lit
from firmware.settings import Settings
from firmware.store.calibration import load_pulses


def in_menu(player, *path):
    player.press("menu")
    player.choose(*path)
    return player


def test_a_flag_overrides_the_menu_which_overrides_the_settings(tower):
    french = Settings(language="fr")
    assert in_menu(tower(settings=french), "Réglages", "Langue", "English").text == "Which game?"
    assert tower(settings=french).text == "Which game?"
    assert tower(settings=french, language="fr").text == "Quel jeu ?"


def test_the_voices_level_volume_and_speed_are_remembered(tower):
    player = in_menu(tower(), "Settings", "Voice", "Volume", "5")
    player.press("back")
    player.choose("Speed", "2")
    player.press("back")
    assert player.choose("Speech", "Off")["said"] == ""
    player = tower()
    voice = player.tower.parts.voice
    assert (player.press("1")["said"], list(voice.heard), voice.volume, voice.speed) == (
        "",
        [],
        5,
        2,
    )


def test_a_text_is_paged_by_ok_and_back(tower):
    player = in_menu(tower("spooky players=2"), "Effects")
    first = player.answer
    second = player.press("ok")
    assert second["screen"] != first["screen"]
    assert len(second["said"]) < len(first["said"])
    assert player.wait(10)["screen"] == second["screen"]
    assert player.press("back")["screen"] == first["screen"]
    assert player.press(*["ok"] * len(first["pages"]))["screen"][0] == "Owl Roll"


def test_the_self_test_covers_keys_display_hand_and_dice(tower):
    player = in_menu(tower("clock players=2"), "Tower", "Self-test")
    assert "3 4 5 6 back menu ok" in player.press("1", "2")["screen"]
    player.press(*KEYS[2:])
    frame = player.tower.parts.display.frame
    assert all(is_lit(frame, x, y) for x in (0, 127) for y in range(64))
    assert [player.press(key)["hand"] for key in ("ok", "1", "1")] == [0, 300, 0]
    assert "Read: 2 and 5" in player.press("ok", "ROLL 2 5")["said"]
    assert player.press("ok")["screen"][0] == "Tower"
    assert player.keeper.position.length == 0


def test_the_self_test_shows_what_the_reader_sent_and_the_cure(tower):
    player = in_menu(tower(), "Tower", "Self-test")
    player.press("1", "1", "ok", "ok", "Number: 3 {x}")
    player.wait(2)
    assert "> Number: 3 {x} Ignored: no known form. Describe this line" in player.text
    player.press("Dice: 2, 5")
    assert "> Dice: 2, 5 Taken as dice. Throw" in player.text


def test_a_dead_key_does_not_trap_the_self_test(tower):
    assert in_menu(tower(), "Tower", "Self-test").press("1", "1")["screen"][0] == "Display"


def test_calibration_stays_within_limits_and_cancelling_restores_it(tower):
    player = in_menu(tower("spooky players=2"), "Tower", "Calibrate")
    hand = player.tower.parts.hand
    before = hand.pulses
    player.press(*"6" * 10, "ROLL 1 2")
    assert (hand.pulses[0], player.keeper.position.length) == (500, 0)
    player.press("6")
    assert "limit" in player.text
    player.press("ok", "menu")
    assert (hand.pulses, load_pulses(tower.state_dir)) == (before, None)


@pytest.mark.parametrize("status", [0, 1])
def test_switching_off_asks_systemd_for_just_that(tower, tmp_path, monkeypatch, status):
    (script := tmp_path / "systemctl").write_text(
        f'#!/bin/sh\necho "$@" > "$0.args"; exit {status}'
    )
    script.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    player = in_menu(tower(shut_down=systemd.power_off), "Tower", "Switch off")
    assert not script.with_suffix(".args").exists()
    assert ("Goodbye" in player.press("ok")["said"]) == (status == 0)
    assert script.with_suffix(".args").read_text() == "--no-ask-password poweroff\n"
