import os
from array import array
from contextlib import closing

import pytest

from drivers.voice import piper as driver
from drivers.voice.piper import Piper
from drivers.voice.sounds import RATE
from drivers.voice.speaker import SpeakerVoice
from tests.fakes.speaker import FakePiper, FakeSpeaker
from tests.fakes.waiting import until


@pytest.fixture
def fake(tmp_path, monkeypatch):
    return FakePiper(tmp_path, monkeypatch)


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "speech"


def patient(fake, cache):
    return closing(Piper({"en": fake.model}, cache, patience=30))


def test_speech_is_resampled_trimmed_and_kept_for_the_next_start(fake, cache):
    with patient(fake, cache) as piper:
        usual = piper.speak("Owl, roll.", "en", 3, 3)
        assert len(usual) / 2 == pytest.approx(RATE, abs=5)
        assert max(array("h", usual)) == 8000
        assert len(piper.speak("Owl, roll.", "en", 3, 5)) < 0.8 * len(usual)
        assert piper.speak("Owl, roll.", "fr", 3, 3) is None
    fake.model.write_text("damaged")
    with patient(fake, cache) as piper:
        assert piper.speak("Owl, roll.", "en", 3, 3) == usual


def test_the_cache_is_bounded_and_keeps_what_was_heard_last(fake, cache, monkeypatch):
    monkeypatch.setattr(driver, "CACHE_BYTES", 50_000)
    with patient(fake, cache) as piper:
        piper.speak("kept", "en", 3, 3)
        [kept] = cache.iterdir()
        for number in range(8):
            for file in cache.iterdir():
                os.utime(file, (0, file.stat().st_mtime - 60))  # a minute passes
            assert piper.speak("kept", "en", 3, 3) and piper.speak(f"other {number}", "en", 3, 3)
            assert kept.exists()
    assert 30_000 < sum(file.stat().st_size for file in cache.iterdir()) <= 50_000


def test_espeak_steps_in_while_piper_is_slow(fake, cache, tmp_path, monkeypatch):
    speaker, piper = FakeSpeaker(tmp_path, monkeypatch), Piper({"en": fake.model}, cache, 0.05)
    fake.slow.touch()
    with closing(SpeakerVoice(piper=piper, sysfs=speaker.sysfs)) as voice:
        voice.say([f"sentence {number}" for number in range(9)], "en")
        until(lambda: not voice.speaking)
        assert len(speaker.calls("espeak-ng")) == 9
        fake.slow.unlink()
        until(lambda: len(list(cache.glob("*.pcm"))) == driver.MAX_ORDERS)
        voice.say(["sentence 0"], "en")
        until(lambda: not voice.speaking)
        assert (len(speaker.calls("espeak-ng")), voice.fault) == (9, None)


def test_an_interrupted_sentence_is_not_waited_for(fake, cache):
    fake.slow.touch()
    with closing(Piper({"en": fake.model}, cache, patience=3600)) as piper:
        assert piper.speak("hello", "en", 3, 3, wanted=lambda: False) is None


def test_a_damaged_voice_is_tried_only_once(fake, cache, monkeypatch):
    fake.model.write_text("damaged")
    with patient(fake, cache) as piper:
        assert piper.speak("hello", "en", 3, 3) is None
        assert "Download" in piper.trouble("en")
        monkeypatch.delattr(driver, "_start")
        assert piper.speak("again", "en", 3, 3) is None


def test_what_is_missing_is_named(fake, cache, monkeypatch):
    with patient(fake, cache) as piper:
        fake.model.with_suffix(".onnx.json").unlink()
        assert "en.onnx.json cannot be read" in piper.trouble("en")
        monkeypatch.setattr(driver, "find_spec", lambda name: None)
        assert "Piper is missing" in piper.trouble("en")
        assert piper.speak("hello", "en", 3, 3) is None


def test_a_cache_that_cannot_be_written_leaves_speech_to_espeak(fake, cache):
    cache.write_text("in the way")
    with patient(fake, cache) as piper:
        assert (piper.speak("hello", "en", 3, 3), piper.trouble("en")) == (None, None)
