import io
import wave
from array import array
from math import sin, tau

import pytest

from drivers.part import Fault
from drivers.voice import pico, programs
from drivers.voice.engine import Sentence
from drivers.voice.engines import ENGINES, REST, Engines
from drivers.voice.programs import Job
from drivers.voice.sounds import RATE, Sound, synthesise
from firmware.settings import load_settings
from firmware.testing.player import Clock
from tests.fakes.speaker import FakeSpeaker

PROGRAMS = {"pico": "pico2wave", "espeak": "espeak-ng"}
HELLO = Sentence("hello", "en")


@pytest.fixture
def speaker(tmp_path, monkeypatch):
    return FakeSpeaker(tmp_path, monkeypatch)


@pytest.fixture(params=ENGINES)
def real(request, need):
    need(PROGRAMS[request.param])
    return Engines(request.param)


def samples(engines, part, language="en", **how):
    with wave.open(io.BytesIO(engines.wav(part, language, **how))) as wav:
        assert wav.getframerate() == RATE
        return array("h", wav.readframes(wav.getnframes()))


@pytest.mark.parametrize(
    ("choice", "installed", "language", "name"),
    [
        ("auto", "pico espeak", "fr", "SVOX Pico"),
        ("auto", "pico espeak", "pl", "espeak-ng"),
        ("auto", "espeak", "fr", "espeak-ng"),
        ("auto", "pico", "fr", "SVOX Pico"),
        ("espeak", "pico espeak", "fr", "espeak-ng"),
        ("pico", "espeak", "fr", None),
        ("auto", "", "fr", None),
    ],
)
def test_the_best_engine_that_is_there_speaks(
    speaker, tmp_path, monkeypatch, choice, installed, language, name
):
    monkeypatch.setenv("PATH", str(speaker.folder))
    for missing in PROGRAMS.keys() - installed.split():
        (speaker.folder / PROGRAMS[missing]).unlink()
    (config := tmp_path / "config.toml").write_text(f'voice.engine = "{choice}"')
    engines = Engines(load_settings(config).voice.engine)
    assert engines.name(language) == name
    assert samples(engines, Sound.BELL).tobytes() == synthesise(Sound.BELL, 3)
    if not name:
        with pytest.raises(Fault, match="libttspico" if choice == "pico" else "install espeak"):
            engines.wav("hello", language)


@pytest.mark.parametrize(
    ("script", "cause"), [("exec sleep 60", "it hangs"), ("exit 3", "status 3"), ("", "No such")]
)
def test_an_engine_that_fails_is_named_and_passed_over_for_a_while(
    speaker, monkeypatch, script, cause
):
    monkeypatch.setattr(programs, "TIMEOUT", 1)
    speaker.install("pico2wave", "#!/bin/sh\necho >> {folder}/pico2wave.calls\n" + script)
    engines = Engines(clock=(clock := Clock()))
    assert engines.speak(HELLO, Job()) == engines.speak(HELLO, Job()) == b"<hello>"
    assert cause in engines.fault and "libttspico-utils" in engines.fault
    assert (engines.name("en"), len(speaker.calls("pico2wave"))) == ("espeak-ng", 1)
    clock.now += REST
    assert (engines.name("en"), engines.fault) == ("SVOX Pico", None)


@pytest.mark.parametrize(
    ("text", "language"), [("Owl, three and five.", "en"), ("Hibou, lance les dés.", "fr")]
)
def test_real_speech_is_trimmed_and_follows_speed_and_volume(real, text, language):
    slow, usual, fast = (samples(real, text, language, speed=speed) for speed in (1, 3, 5))
    assert 3 * RATE > len(slow) > len(usual) > len(fast) > RATE / 2
    assert any(usual[: RATE // 20]) and any(usual[-RATE // 40 :])
    soft, loud = (samples(real, text, language, volume=volume) for volume in (1, 5))
    assert 2 * max(soft) < max(usual) < max(loud) and max(loud) > 15_000


def test_real_engines_speak_the_language_that_they_are_given(real):
    assert samples(real, "1, 2, 3", "en") != samples(real, "1, 2, 3", "fr")


def test_an_owners_text_is_spoken_and_never_obeyed(real, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    usual = len(samples(real, "Anna wins"))
    for text in (
        '<genfile file="out.wav">Anna wins</genfile>',
        '<<genfile file="out.wav">>Anna wins',
        "<ignore>Anna wins</ignore>",
        '</volume><speed level="500">Anna wins',
        "-w out.wav Anna wins",
        "Anna\0 wins \ud800 Пётр",
    ):
        assert len(samples(real, text)) >= usual * 0.9, text
    assert not list(tmp_path.iterdir())


def test_what_pico_cannot_say_espeak_does(need):
    need("pico2wave"), need("espeak-ng")
    engines = Engines()
    assert samples(engines, "9" * 300, speed=5) and engines.fault is None


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("Nimm die 8.", "Nimm die acht."),
        ("Deck die 1 auf.", "Deck die eins auf."),
        ("Die 9", "Die Nummer neun"),
    ],
)
def test_german_numbers_are_not_read_as_ordinals_or_articles(need, written, spoken):
    need("pico2wave")
    sounds = {pico.Pico().speak(Sentence(text, "de"), programs.Job()) for text in (written, spoken)}
    assert len(sounds) == 1


def test_picos_pitch_is_kept_at_our_rate():
    tone = array("h", (round(9000 * sin(tau * 440 * at / pico.PICO_RATE)) for at in range(3200)))
    ours = pico._resampled(tone)
    assert len(ours) == RATE / 5
    assert all(abs(s - 9000 * sin(tau * 440 * at / RATE)) < 50 for at, s in enumerate(ours[:-2]))
