from drivers.voice import MockVoice
from drivers.voice.engines import Engines
from drivers.voice.sounds import Sound
from firmware.sim.web.voice import PageVoice
from firmware.testing.player import Clock


def test_it_speaks_until_the_page_has_said_the_last_words_or_has_had_time_to():
    voice = PageVoice(Engines(), clock := Clock(), None)
    voice.say(["Ten letter"], "en")
    voice.say(["Ten letter"], "en", interrupt=False)
    voice.was_heard(1)
    clock.now = 1.9
    assert voice.speaking
    clock.now = 2
    assert not voice.speaking
    voice.say(["Ten letter"], "en")
    voice.was_heard(3)
    assert not voice.speaking


def test_a_clip_is_a_wav_file_and_only_what_was_said_can_be_asked_for():
    voice = PageVoice(Engines(), Clock(), None)
    voice.say([Sound.TICK], "en")
    assert voice.wav("1-0").startswith(b"RIFF")
    assert voice.wav("1-1") is voice.wav("Hello") is None


def test_beside_a_real_speaker_the_page_only_shows_the_words():
    voice = PageVoice(Engines(), Clock(), speaker := MockVoice())
    voice.say([Sound.TICK, "Hello."], "en")
    assert list(speaker.heard) == [Sound.TICK, "Hello."]
    assert [(said["text"], said["clips"]) for said in voice.told()] == [("Hello.", [])]
