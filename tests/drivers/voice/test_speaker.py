import io
import os
import re
import subprocess
import wave
from array import array

import pytest

from drivers.part import Fault
from drivers.voice import espeak
from drivers.voice.espeak import speech_wav
from drivers.voice.playback import Playback
from drivers.voice.sound_cards import find_device
from drivers.voice.sounds import RATE, Sound, synthesise
from drivers.voice.speaker import MAX_WAITING, SpeakerVoice
from tests.fakes.speaker import FakeSpeaker
from tests.fakes.waiting import until


@pytest.fixture
def speaker(tmp_path, monkeypatch):
    return FakeSpeaker(tmp_path, monkeypatch)


@pytest.fixture
def voice(speaker):
    voice = SpeakerVoice(sysfs=speaker.sysfs)
    yield voice
    voice.close()


def say(voice, *parts, language="en"):
    voice.say(parts, language)
    until(lambda: not voice.speaking)


def sentences(speaker):
    return [found.decode() for found in re.findall(rb"<([^<>]*)>", speaker.played)]


def jam(voice, speaker):
    """Start a sentence that never ends, and return its player's process id."""
    (speaker.folder / "stuck").touch()
    voice.say(["endless"], "en")
    pid = speaker.folder / "stuck.pid"
    until(lambda: pid.exists() and pid.read_text())
    (speaker.folder / "stuck").unlink()
    return int(pid.read_text())


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def test_parts_play_in_order_on_the_card_by_name(voice, speaker):
    voice.tune(5, 4)
    say(voice, Sound.TICK, "Hibou, à toi", " ", "Lance", language="fr")
    played = speaker.played
    assert played.startswith(bytes(2000))
    tick = played.index(synthesise(Sound.TICK, 5))
    assert tick < played.index("<Hibou, à toi>".encode()) < played.index(b"<Lance>")
    [call] = speaker.calls("aplay")
    assert "--device=plughw:CARD=Device" in call
    flags = "--stdin --stdout -b 1 -z -v fr+steph2 -s 205 -a 130"
    assert speaker.calls("espeak-ng") == [flags] * 2


def test_text_is_only_ever_data(voice, speaker):
    say(voice, "-w out.wav; $(id)", "[[h@loU]]\x0150S\nend")
    assert sentences(speaker) == ["-w out.wav; $(id)", "h@loU   50S end"]
    assert "out.wav" not in "".join(speaker.calls("espeak-ng"))


@pytest.mark.parametrize("parts", [[], ["next"]])
def test_a_new_input_cuts_off_what_plays_and_what_waits(voice, speaker, parts):
    player = jam(voice, speaker)
    voice.say(["waiting"], "en", interrupt=False)
    assert voice.speaking
    say(voice, *parts)
    until(lambda: not is_running(player))
    assert (sentences(speaker), voice.fault) == (parts, None)


def test_a_sentence_still_being_made_is_cut_off_too(voice, speaker):
    speaker.install("espeak-ng", "#!/bin/sh\necho >> {folder}/espeak-ng.calls\nexec sleep 60")
    voice.say(["slow"], "en")
    until(lambda: speaker.calls("espeak-ng"))
    voice.say([Sound.TICK], "en")
    until(lambda: not voice.speaking, seconds=espeak.TIMEOUT / 2)
    assert synthesise(Sound.TICK, 3) in speaker.played


def test_the_queue_keeps_the_newest(voice, speaker):
    player = jam(voice, speaker)
    for number in range(100):
        voice.say([f"{number}"], "en", interrupt=False)
    os.kill(player, 15)
    until(lambda: not voice.speaking)
    assert sentences(speaker) == [f"{number}" for number in range(100 - MAX_WAITING, 100)]


def test_closing_ends_the_player(voice, speaker):
    player = jam(voice, speaker)
    voice.close()
    assert not is_running(player)


@pytest.mark.parametrize(
    ("complaint", "remedy"),
    [
        ("aplay: main:831: audio open error: Device or resource busy", "Close any program"),
        ("aplay: main:831: audio open error: Permission denied", "group audio"),
    ],
)
def test_a_card_that_will_not_play_is_a_fault_until_it_does(voice, speaker, complaint, remedy):
    (speaker.folder / "broken").write_text(complaint)
    say(voice, *[Sound.WIN] * 3)
    voice.check()
    assert remedy in voice.fault
    (speaker.folder / "broken").unlink()
    say(voice, "back")
    assert (voice.fault, sentences(speaker)) == (None, ["back"])


def test_a_failing_espeak_is_a_fault(voice, speaker):
    speaker.install("espeak-ng", "#!/bin/sh\necho 'no such voice' >&2\nexit 1")
    say(voice, "hello")
    assert "espeak-ng fails (no such voice)" in voice.fault


@pytest.mark.parametrize(
    ("missing", "remedy"),
    [("espeak-ng", "install espeak-ng"), ("aplay", "install alsa-utils"), ("card", "Plug")],
)
def test_with_a_piece_missing_nothing_is_started(voice, speaker, monkeypatch, missing, remedy):
    monkeypatch.setenv("PATH", str(speaker.folder))
    monkeypatch.delattr(subprocess, "Popen")
    speaker.unplug() if missing == "card" else (speaker.folder / missing).unlink()
    voice.check()
    voice.say(["hello"], "en")
    assert remedy in voice.fault and not voice.speaking


def test_the_card_is_one_that_was_added_and_can_play(speaker):
    speaker.unplug()
    for number, name in enumerate(["vc4hdmi0", "Headphones", "Webcam"]):
        speaker.plug(name, number, playback=name != "Webcam")
    with pytest.raises(Fault, match="one of vc4hdmi0, Headphones,"):
        find_device("", speaker.sysfs)
    speaker.plug("Device", 3)
    assert find_device("", speaker.sysfs) == "plughw:CARD=Device"
    assert find_device("VC4HDMI0", speaker.sysfs) == "plughw:CARD=vc4hdmi0"
    with pytest.raises(Fault, match="No sound card is named Dveice"):
        find_device("Dveice", speaker.sysfs)


def test_a_desktop_speaks_through_its_sound_server(speaker, tmp_path, monkeypatch):
    assert find_device("default", speaker.sysfs) == "default"
    (tmp_path / "pulse" / "native").mkdir(parents=True)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    assert find_device("", speaker.sysfs) == "default"


def samples(text, language, speed=3):
    with wave.open(io.BytesIO(speech_wav(text, language, speed))) as wav:
        assert wav.getframerate() == RATE
        return array("h", wav.readframes(wav.getnframes()))


@pytest.mark.parametrize(
    ("text", "language"), [("Owl, three and five.", "en"), ("Hibou, lance les dés.", "fr")]
)
def test_real_speech_is_audible_trimmed_and_follows_the_speed(need, text, language):
    need("espeak-ng")
    slow, usual, fast = (samples(text, language, speed) for speed in (1, 3, 5))
    assert 3 * RATE > len(slow) > len(usual) > len(fast) > RATE / 2
    assert max(usual) > 5000 and any(usual[-2:])


def test_real_aplay_takes_our_options(need):
    need("aplay")
    Playback().play("null", [synthesise(Sound.TICK, 1)])
    with pytest.raises(Fault, match="does not play"):
        Playback().play("no-such-device", [synthesise(Sound.TICK, 1)])


def test_sounds_are_short_distinct_and_free_of_clicks():
    clips = {sound: array("h", synthesise(sound, 5)) for sound in Sound}
    assert len({clip.tobytes() for clip in clips.values()}) == len(Sound)
    assert len(clips[Sound.TICK]) < 0.05 * RATE
    for clip in clips.values():
        assert len(clip) <= RATE and clip[0] == clip[-1] == 0 and max(clip) > 8000
    assert max(array("h", synthesise(Sound.BELL, 1))) < max(clips[Sound.BELL]) / 5
