import os
from array import array
from contextlib import closing

import pytest

from drivers.voice import piper as driver
from drivers.voice.engine import Sentence
from drivers.voice.engines import Engines
from drivers.voice.piper import Piper
from drivers.voice.programs import Job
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


def speak(piper, text, speed=3):
    return piper.speak(Sentence(text, "en", 3, speed), Job())


def patient(fake, cache):
    return closing(Piper({"en": fake.model}, cache, patience=30))


def test_speech_is_resampled_trimmed_and_kept_for_the_next_start(fake, cache):
    with patient(fake, cache) as piper:
        usual = speak(piper, "Owl, roll.")
        assert len(usual) / 2 == pytest.approx(RATE, abs=5)
        assert max(array("h", usual)) == 8000
        assert len(speak(piper, "Owl, roll.", 5)) < 0.8 * len(usual)
        assert piper.speaks("en") and not piper.speaks("fr")
    fake.model.write_text("damaged")
    with patient(fake, cache) as piper:
        assert speak(piper, "Owl, roll.") == usual


def test_the_cache_is_bounded_and_keeps_what_was_heard_last(fake, cache, monkeypatch):
    monkeypatch.setattr(driver, "CACHE_BYTES", 50_000)
    with patient(fake, cache) as piper:
        speak(piper, "kept")
        [kept] = cache.iterdir()
        for number in range(8):
            for file in cache.iterdir():
                os.utime(file, (0, file.stat().st_mtime - 60))  # a minute passes
            assert speak(piper, "kept") and speak(piper, f"other {number}")
            assert kept.exists()
    assert 30_000 < sum(file.stat().st_size for file in cache.iterdir()) <= 50_000


def test_espeak_steps_in_while_piper_is_slow(fake, cache, tmp_path, monkeypatch):
    speaker, piper = FakeSpeaker(tmp_path, monkeypatch), Piper({"en": fake.model}, cache, 0.05)
    fake.slow.touch()
    with closing(SpeakerVoice(engines=Engines(piper=piper), sysfs=speaker.sysfs)) as voice:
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
        (job := Job()).cancel()
        assert piper.speak(Sentence("hello", "en"), job) == b""


def test_a_piper_that_never_answers_becomes_a_fault(fake, cache, tmp_path, monkeypatch):
    FakeSpeaker(tmp_path, monkeypatch)
    monkeypatch.setattr(driver, "HANG", 0)
    fake.slow.touch()
    with closing(Engines(piper=Piper({"en": fake.model}, cache, 0.01))) as engines:
        assert (engines.name("en"), engines.name("fr")) == ("Piper", "SVOX Pico")
        assert all(engines.speak(Sentence(text, "en"), Job()) for text in ("one", "two"))
        assert "Piper hangs" in engines.fault and engines.name("en") == "SVOX Pico"


def test_an_engine_named_in_the_settings_replaces_piper(fake, cache, tmp_path, monkeypatch):
    FakeSpeaker(tmp_path, monkeypatch)
    assert Engines("espeak", Piper({"en": fake.model}, cache)).name("en") == "espeak-ng"


def test_a_damaged_voice_is_tried_only_once(fake, cache, monkeypatch):
    fake.model.write_text("damaged")
    with patient(fake, cache) as piper:
        assert speak(piper, "hello") == b""
        assert "Download" in piper.trouble("en")
        monkeypatch.delattr(driver, "_start")
        assert speak(piper, "again") == b""


def test_what_is_missing_is_named(fake, cache, monkeypatch):
    with patient(fake, cache) as piper:
        fake.model.with_suffix(".onnx.json").unlink()
        assert "en.onnx.json cannot be read" in piper.trouble("en")
        monkeypatch.setattr(driver, "find_spec", lambda name: None)
        assert "Piper is missing" in piper.trouble("en")
        assert speak(piper, "hello") == b""


def test_a_cache_that_cannot_be_written_leaves_speech_to_espeak(fake, cache):
    cache.write_text("in the way")
    with patient(fake, cache) as piper:
        assert (speak(piper, "hello"), piper.trouble("en")) == (b"", None)
