"""Set up, and settings that change while the tower runs, on the real drivers over fakes."""

import tomllib
from contextlib import ExitStack, closing
from functools import partial

import pytest

from firmware.host.errors import BadInput
from firmware.picture.canvas import Canvas
from firmware.picture.font import NORMAL
from firmware.play.options import LANGUAGE, VOLUME
from firmware.runtime.assembly import Plan, assembled
from firmware.runtime.loop import Loop
from firmware.runtime.menus.self_test import SelfTest
from firmware.runtime.speech import as_text
from firmware.settings import fallbacks, load_settings, read_files
from firmware.store.calibration import load_pulses, save_pulses
from firmware.testing.player import Clock
from firmware.ui.language import LANGUAGES
from firmware.ui.screen import Choice
from tests.fakes.rig import Rig
from tests.fakes.spi import FakeSpiPanel
from tests.fakes.waiting import until

CARD = 'keypad.device = "auto"\nkeys.fitted = false\ndisplay.fitted = false\nhand.fitted = false\n'
FRENCH = str(LANGUAGES.index("fr") + 1)


class Bench:
    def __init__(self, folder, rig):
        self.rig, self.pad = rig, rig.inputs.plug()
        self.config, self.state = folder / "config.toml", folder / "state"
        self.power = ExitStack()

    def switch_on(self, config, on_card=False):
        self.power.close()
        self.config.write_text(config)
        files, self.clock = read_files(self.config, self.state), Clock()
        plan = Plan(files.settings(), self.state, files=files, on_card=on_card)
        parts = partial(self.rig.parts, plan.settings, self.state)
        self.tower = self.power.enter_context(assembled(plan, parts, clock=self.clock))
        self.loop = Loop(self.tower)
        self.tower.switch_on()

    def press(self, keys, wired=False):
        for key in keys.split():
            self.clock.now += 1
            before = self.tower.inputs
            (self.rig.keypad if wired else self.pad).press(key)
            until(lambda before=before: self.loop.settle() or self.tower.inputs > before)
            self.tower.tick()
            assert not self.tower.page_timer.picture.clipped
        return as_text(self.tower.said)

    def open_set_up(self):
        self.tower.conclude(self.tower.set_up)

    def propose(self, changes):
        self.tower.conclude(lambda: Choice(does=partial(self.tower.settings.propose, changes)))

    def wait(self, seconds):
        self.clock.now += seconds
        self.loop.attend()
        return as_text(self.tower.said)

    @property
    def title(self):
        return self.tower.navigator.shown.screen.title.text

    @property
    def written(self):
        return tomllib.loads((self.state / "settings.toml").read_text())


@pytest.fixture
def bench(tmp_path, monkeypatch):
    monkeypatch.setattr("drivers.display.wiring.SPI_DEVICE", tmp_path / "no spi")
    with closing(Rig(tmp_path, monkeypatch)) as rig:
        bench = Bench(tmp_path, rig)
        with bench.power:
            yield bench


def test_the_ten_minute_tower_is_set_up_once_and_never_nags(bench):
    bench.rig.panel.unplug()
    bench.rig.pwm.unplug()
    bench.switch_on(CARD, on_card=True)
    assert "Press 1: English" in as_text(bench.tower.said)
    assert "which language?" in bench.press("menu back")
    assert "Which game?" in bench.press("1 2 2 2 ok")
    bench.switch_on(CARD, on_card=True)
    bench.wait(5)
    assert (bench.title, bench.tower.faults.current) == ("Which game?", {})
    assert bench.tower.faults.names == ["keys", "voice", "store"]
    assert bench.written == {}


def test_an_unanswered_first_question_is_asked_in_each_languages_voice(bench):
    bench.switch_on(CARD, on_card=True)
    until(lambda: bench.tower.tick() or b"For English, press 1" in bench.rig.speaker.played)
    until(lambda: not bench.tower.parts.voice.speaking)
    calls = bench.rig.speaker.calls("espeak-ng")
    assert any("-v fr" in call for call in calls)
    bench.tower.tick()
    assert not bench.tower.parts.voice.speaking


def test_a_full_build_with_no_pad_is_set_up_by_its_wired_keys(bench):
    bench.pad.unplug()
    bench.switch_on(CARD, on_card=True)
    assert bench.rig.panel.frame
    bench.press("1 2 1 1 1 ok 1 ok", wired=True)
    assert bench.written == {name: {"fitted": True} for name in ("keys", "display", "hand")}
    assert "players" in bench.press("1", wired=True)


def test_set_up_finds_a_panels_address_type_and_way_up(bench):
    panel = bench.rig.panel
    panel.kind, panel.margin, panel.address = "sh1106", 2, 0x3D
    panel.plug()
    bench.switch_on(CARD)
    bench.open_set_up()
    bench.press("1 2 1")
    frame = bench.tower.navigator.shown.screen.frame
    assert panel.frame != frame
    bench.press("2")
    assert panel.frame == frame
    bench.press("3 1 2 ok")
    found = {"fitted": True, "type": "sh1106", "address": 0x3D, "rotation": 180}
    assert bench.written == {"display": found}


def test_set_up_finds_a_hat_on_spi(bench, tmp_path, monkeypatch):
    bench.rig.panel.unplug()
    with closing(FakeSpiPanel(tmp_path, monkeypatch, "sh1106", dc=24, reset=25)) as spi:
        bench.switch_on(CARD)
        bench.open_set_up()
        bench.press("1 2 1 2 2 2")
        assert spi.panel.frame == bench.tower.navigator.shown.screen.frame
        bench.press("1 2 ok")
        bench.power.close()
    assert load_settings(bench.config, bench.state).display[5:] == ("spi", 24, 25)


def test_parts_that_do_not_answer_are_left_out(bench):
    bench.rig.panel.unplug()
    bench.rig.pwm.unplug()
    bench.switch_on('keypad.device = "auto"')
    bench.open_set_up()
    assert "did not hear those keys" in bench.press("1 1 1")
    said = bench.press("1")
    assert "diode D2" in said and "works again" not in said
    assert "cannot move the hand" in bench.press("1")
    bench.press("ok")
    assert bench.written == {name: {"fitted": False} for name in ("keys", "display", "hand")}
    assert not bench.tower.faults.alarm and not bench.tower.keeper.has_hand


def test_the_layout_follows_the_keys_last_pressed(bench):
    bench.switch_on(CARD)
    bench.open_set_up()
    bench.press("1 1")
    assert bench.tower.keeper.on_pad
    bench.press("1", wired=True)
    assert not bench.tower.keeper.on_pad
    bench.press("2 2 ok")
    assert bench.written == {"keys": {"fitted": True}}


@pytest.mark.parametrize("calibrated", [False, True])
def test_a_hand_that_goes_the_wrong_way_is_turned_round(bench, calibrated):
    if calibrated:
        save_pulses(bench.state, range(800, 2400, 300))
    bench.switch_on(CARD)
    bench.open_set_up()
    bench.press("1 2 2 1")
    until(lambda: bench.rig.pwm.pulses and not bench.tower.parts.hand.moving)
    midnight = bench.rig.pwm.pulses[-1]
    bench.press("ok")
    until(lambda: bench.rig.pwm.pulses[-1] > midnight + 500)
    bench.press("2 ok")
    until(lambda: bench.rig.pwm.pulses[-1] == (2300 if calibrated else 2241))
    assert bench.written["hand"] == {"fitted": True, "reverse": True}
    assert load_pulses(bench.state) == (tuple(range(2300, 700, -300)) if calibrated else None)


def test_back_and_cancel_take_answers_back(bench):
    bench.switch_on(CARD + 'voice.level = "off"')
    bench.open_set_up()
    assert bench.press(f"{FRENCH} 2 1") and bench.rig.panel.frame
    bench.press("back")
    assert not bench.rig.panel.frame
    assert bench.press("menu") == ""
    assert (bench.title, bench.tower.keeper.now.preferences) == ("Which game?", {})
    assert not (bench.state / "settings.toml").exists()


def test_kept_settings_win_over_the_menu_and_the_owners_file(bench):
    bench.switch_on(CARD + "voice.volume = 2")
    bench.tower.prefer(LANGUAGE, "fr")
    bench.propose({"language": "en", "voice.volume": 5, "names.owl": "Zoë"})
    assert bench.title == "Keep these settings?"
    bench.press("ok")
    bench.wait(60)
    assert bench.written == {"voice": {"volume": 5}, "names": {"owl": "Zoë"}}
    bench.switch_on(CARD + "voice.volume = 2")
    assert list(map(bench.tower.keeper.preference, (LANGUAGE, VOLUME))) == ["en", 5]


@pytest.mark.parametrize("end", ["time", "power"])
def test_settings_that_lock_the_owner_out_go_back(bench, end):
    bench.switch_on(CARD)
    bench.propose({"keypad.device": "", "language": "fr"})
    bench.wait(29)
    assert not bench.pad.grabbed
    if end == "time":
        assert "stay as they were" in bench.wait(1)
    else:
        bench.switch_on(CARD)
    assert "How many players" in bench.press("1")
    assert not (bench.state / "settings.toml").exists()


def test_a_card_that_cannot_be_written_does_not_trap_the_owner_in_set_up(bench):
    (bench.state / "settings.new").mkdir(parents=True)
    bench.switch_on(CARD, on_card=True)
    assert "cannot save these settings" in bench.press("1 2 2 2 ok")
    assert bench.title == "Which game?"


def test_the_first_set_up_comes_back_after_a_stick(bench):
    bench.switch_on(CARD, on_card=True)
    bench.propose({"voice.volume": 1})
    bench.wait(30)
    assert bench.title == "Language"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_question_fits_the_display(bench, language):
    bench.switch_on(CARD, on_card=True)
    bench.press(f"{LANGUAGES.index(language) + 1} 1 1 1")
    layout = Canvas()
    for row, choice in enumerate(bench.tower.navigator.shown.screen.choices):
        layout.write(f"3: {choice.label}", NORMAL, 1, 13 * row, 126)
    bench.press("1 1 ok 1 ok")
    assert not layout.clipped and bench.tower.keeper.preference(LANGUAGE) == language


def test_the_self_test_skips_what_is_not_fitted_and_names_no_places_on_a_pad(bench):
    bench.switch_on(CARD)
    bench.tower.conclude(
        lambda: Choice(opens=SelfTest(bench.tower.parts, bench.tower.settings.now).keys)
    )
    assert bench.press("1").startswith("1.")
    bench.press("1")
    assert bench.title == "Dice"


def test_what_is_kept_on_the_card_is_at_once_the_last_good(bench):
    bench.switch_on(CARD, on_card=True)
    bench.press(f"{FRENCH} 2 2 2 ok")
    assert next(fallbacks(bench.config, bench.state)).settings().language == "fr"


def test_new_names_are_spoken_at_once(bench):
    bench.switch_on(CARD)
    bench.propose({"names.owl": "Zoë"})
    assert "Zoë" in bench.press("ok 1 2")


def test_a_pad_may_leave_a_tower_that_has_wired_keys(bench):
    bench.switch_on('keypad.device = "auto"')
    bench.pad.unplug()
    until(lambda: bench.tower.parts.keys.pads.fault)
    bench.wait(2)
    assert not bench.tower.faults.alarm and not bench.tower.keeper.on_pad


def test_checking_changes_reads_the_games_data_and_changes_nothing(bench):
    bench.switch_on(CARD)
    with pytest.raises(BadInput, match="cannot read it"):
        bench.tower.settings.check({"data.spooky": "absent.toml"})
    assert bench.tower.settings.check({"voice.volume": 1}).voice.volume == 1
    assert bench.tower.settings.now.voice.volume == 3
