"""What the loop may rely on, from mocks and real drivers alike."""

import gc
import os
import random
import subprocess
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from drivers.hand.dial import pulse_at
from drivers.keys import KEYS
from drivers.reader.readings import Reading
from drivers.voice.sounds import Sound
from firmware.runtime.parts import mock_parts
from firmware.settings import Settings, VoiceSettings
from tests.fakes.rig import Rig
from tests.fakes.waiting import until

FRAME = random.Random(0).randbytes(1024)
THREADS = {"keys", "hand", "reader", "voice", "speaker"}


@pytest.fixture
def rig(tmp_path, monkeypatch):
    rig = Rig(tmp_path, monkeypatch)
    yield rig
    rig.close()


@pytest.fixture
def real(rig, tmp_path):
    parts = rig.parts(None, tmp_path)
    yield parts
    parts.close()


@pytest.fixture(params=["mock", "real"])
def tower(request):
    """The parts, and how somebody at the table would work and watch them."""
    if request.param == "mock":
        parts = mock_parts()
        return SimpleNamespace(
            parts=parts,
            press=parts.keys.press,
            send=parts.reader.send,
            seen=lambda: None if parts.display.blanked else parts.display.frame,
            dimmed=lambda: parts.display.dimmed,
            pulse=lambda: pulse_at(parts.hand.angle, parts.hand.pulses),
            heard=lambda text: text in parts.voice.heard,
        )
    rig = request.getfixturevalue("rig")
    parts = request.getfixturevalue("real")

    def last_pulse():
        until(lambda: not parts.hand.moving)
        assert not rig.pwm.pulsing
        return rig.pwm.pulses[-1]

    return SimpleNamespace(
        parts=parts,
        pulse=last_pulse,
        press=rig.keypad.press,
        send=rig.reader.send,
        seen=lambda: rig.panel.frame,
        dimmed=lambda: rig.panel.contrast < 0x10,
        heard=lambda text: text.encode() in rig.speaker.played,
    )


def test_working_parts_have_no_fault(tower):
    for part in tower.parts.named().values():
        part.check()
    faults = {name: part.fault for name, part in tower.parts.named().items()}
    assert faults == dict.fromkeys(["keys", "hand", "display", "reader", "voice"])


def test_each_key_is_reported_once_and_none_after_closing(tower):
    pressed = []
    tower.parts.keys.listen(pressed.append)
    for key in (*KEYS, "ok"):
        tower.press(key)
    tower.parts.keys.close()
    tower.press("1")
    assert pressed == [*KEYS, "ok"]


@pytest.mark.parametrize(
    ("asked", "angle", "pulse"),
    [(0, 0, 759), (60, 60, 1056), (300, 300, 2241), (360, 0, 759), (330, 300, 2241)],
)
def test_the_hand_ends_where_it_points(tower, asked, angle, pulse):
    hand = tower.parts.hand
    hand.point(180)
    hand.point(asked)
    assert (hand.angle, tower.pulse()) == (angle, pulse)
    hand.flourish()
    assert (hand.angle, tower.pulse()) == (angle, pulse)
    hand.flourish((20, -20))
    hand.rest()
    assert (hand.angle, tower.pulse()) == (angle, pulse)


def test_calibration_stays_within_the_limits(tower):
    assert tower.parts.hand.pulses == (759, 1056, 1352, 1648, 1944, 2241)
    tower.parts.hand.calibrate([1, 900, 1200, 1500, 1800, 9000])
    assert tower.parts.hand.pulses == (500, 900, 1200, 1500, 1800, 2500)


def test_the_display_shows_dims_blanks_and_wakes(tower):
    display = tower.parts.display
    display.show(FRAME)
    assert (tower.seen(), tower.dimmed()) == (FRAME, False)
    display.dim(True)
    display.blank()
    display.check()
    assert tower.seen() is None
    display.show(FRAME)
    assert (tower.seen(), tower.dimmed()) == (FRAME, True)
    display.dim(False)
    assert not tower.dimmed()
    display.close()
    assert tower.seen() is None


def test_the_reader_passes_on_rolls_and_no_noise(tower):
    readings = []
    tower.parts.reader.listen(readings.append)
    for line in ("Checksum: 4", "ROLL 3 5", "", "Dice: 7", "UNSURE"):
        tower.send(line)
    until(lambda: len(readings) == 3)
    assert readings == [Reading((3, 5), whole=True), Reading((7,)), Reading(unsure=True)]


def test_the_voice_speaks_and_falls_silent(tower):
    voice = tower.parts.voice
    voice.tune(5, 1)
    voice.say([Sound.TICK, "Owl rolls"], "en")
    voice.say(["Fox waits"], "en", interrupt=False)
    until(lambda: not voice.speaking)
    until(lambda: tower.heard("Owl rolls") and tower.heard("Fox waits"))


def test_closing_twice_and_calls_after_it_are_harmless(tower):
    parts = tower.parts
    parts.close()
    parts.close()
    parts.hand.point(60)
    parts.voice.say(["late"], "en")
    for part in parts.named().values():
        part.check()
    assert not parts.voice.speaking
    assert not THREADS & {t.name for t in threading.enumerate()}


def switches(thread):
    status = Path(f"/proc/self/task/{thread.native_id}/status").read_text()
    return [line for line in status.splitlines() if "ctxt_switches" in line]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_no_thread_wakes_at_rest(rig, tmp_path, request):
    real = rig.parts(Settings(voice=VoiceSettings(linger=0)), tmp_path)
    request.addfinalizer(real.close)
    real.hand.point(60)
    real.voice.say(["hello"], "en")
    until(lambda: not real.hand.moving and not real.voice.speaking)
    threads = [t for t in threading.enumerate() if t.name in THREADS]
    assert {thread.name for thread in threads} >= THREADS - {"keys"}

    def stay_asleep():
        before = list(map(switches, threads))
        for part in real.named().values():
            part.check()
        time.sleep(0.3)
        return before == list(map(switches, threads))

    until(stay_asleep, seconds=5)  # the first may catch one on its way to sleep


def resources():
    gc.collect()
    return len(os.listdir("/dev/fd")), threading.active_count(), len(gc.get_objects())  # noqa: PTH208


@pytest.mark.parametrize(
    ("part", "fake"),
    [("display", "panel"), ("hand", "pwm"), ("reader", "reader"), ("voice", "speaker")],
)
def test_a_part_goes_and_comes_back_and_retries_leak_nothing(rig, real, part, fake):
    part, fake = getattr(real, part), getattr(rig, fake)
    fake.unplug()
    until(lambda: part.check() or part.fault)
    part.check()
    fault, (files, threads, objects) = part.fault, resources()
    for _ in range(10_000):
        part.check()
        assert part.fault == fault  # or the loop would log it again
    files_now, threads_now, objects_now = resources()
    assert files_now <= files and threads_now <= threads and objects_now < objects + 100
    fake.plug()
    part.check()
    assert part.fault is None


def test_importing_the_drivers_imports_no_hardware_library():
    code = "import sys, firmware.runtime.parts; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    heavy = {"gpiozero", "luma", "serial", "smbus2", "PIL", "subprocess", "wave", "difflib", "json"}
    assert "drivers.voice" in loaded.split()
    assert not heavy & set(loaded.split())
