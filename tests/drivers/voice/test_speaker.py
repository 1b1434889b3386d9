import os
import re
import subprocess
import threading
from array import array
from contextlib import closing
from itertools import pairwise

import pytest

from drivers import worker
from drivers.part import Fault
from drivers.voice import aplay, programs
from drivers.voice.aplay import Aplay
from drivers.voice.engines import Engines
from drivers.voice.playback import Habits
from drivers.voice.sound_cards import find_device
from drivers.voice.sounds import FLUTE, RATE, Sound, silence, synthesise, tune
from drivers.voice.speaker import MAX_WAITING, SpeakerVoice
from firmware.runtime.parts import real_voice
from firmware.settings import Settings, VoiceSettings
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


class Hum:
    """An engine that holds one level, for as many seconds as it is told."""

    name = "hum"
    speaks = close = lambda *_: True

    def speak(self, sentence, job):
        return array("h", [10_000] * round(float(sentence.text) * RATE)).tobytes()


def humming(speaker, engine=None, **habits):
    return closing(
        SpeakerVoice("", Engines(piper=engine or Hum()), speaker.sysfs, Habits(**habits))
    )


def say(voice, *parts, language="en"):
    voice.say(parts, language)
    until(lambda: not voice.speaking)


def sentences(speaker):
    return [found.decode() for found in re.findall(rb"<([^<>\0]*)>", speaker.played)]


def samples(speaker):
    played = speaker.played
    return array("h", played[: len(played) // 2 * 2])


def jam(voice, speaker):
    """Speak to a player that takes nothing and never ends, and return its process id."""
    (speaker.folder / "stuck").touch()
    voice.say([Sound.BELL], "en")
    pid = speaker.folder / "stuck.pid"
    until(lambda: pid.exists() and pid.read_text())
    (speaker.folder / "stuck").unlink()
    return int(pid.read_text())


def dawdle(voice, speaker):
    """Start on a sentence that takes until the file `go` exists."""
    speaker.install(
        "pico2wave",
        "#!/bin/sh\necho >> {folder}/pico2wave.calls; : > $4\n"
        "case $5 in *slow) until [ -e {folder}/go ]; do sleep 0.01; done; esac",
    )
    voice.say(["slow"], "en")
    until(lambda: speaker.calls("pico2wave"))


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def test_parts_play_in_order_on_the_card_by_name(voice, speaker):
    voice.tune(5, 4)
    say(voice, Sound.TICK, "Hibou, à toi", " ", "Lance", language="fr")
    until(lambda: b"<Lance>" in speaker.played)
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
    until(lambda: len(sentences(speaker)) == 2)
    assert sentences(speaker) == ["-w out.wav; $(id)", "h@loU   50S end"]
    assert "out.wav" not in "".join(speaker.calls("espeak-ng"))


def test_one_stream_serves_many_keys_with_silence_between(voice, speaker):
    tick = synthesise(Sound.TICK, 3)
    for _ in range(3):
        say(voice, Sound.TICK)
    until(lambda: speaker.played.count(tick) == 3 and speaker.played.endswith(silence(0.3)))
    assert len(speaker.calls("aplay")) == 1 and not voice.speaking


def test_the_stream_closes_in_the_end_and_each_new_one_has_its_lead_in(speaker):
    speaker.install("aplay", "#!/bin/sh\ncd {folder}; cat > played; echo >> aplay.calls")
    with humming(speaker, lead_in=0.2, linger=0) as voice:
        for streams in (1, 2):
            voice.say(["9"], "en")  # a key during the lead-in does not skip it
            voice.say([Sound.TICK], "en")
            until(lambda: len(speaker.calls("aplay")) == streams)  # noqa: B023
            assert speaker.played.startswith(silence(0.2) + synthesise(Sound.TICK, 3))
        assert voice.fault is None


@pytest.mark.parametrize("parts", [[], ["next"]])
def test_a_new_input_cuts_off_what_plays_and_what_waits(speaker, parts):
    with humming(speaker) as voice:
        voice.say(["100"], "en")
        voice.say([Sound.BELL], "en", interrupt=False)
        until(lambda: any(speaker.played))
        say(voice, *["0.1"] * len(parts))
        until(lambda: speaker.played.endswith(silence(0.2)))
        heard = samples(speaker)
        assert voice.fault is None and min(heard) == 0 and len(heard) < 50 * RATE
        drops = [before - after for before, after in pairwise(heard) if before > after]
        assert max(drops[:100]) < 200 and drops.count(10_000) == len(parts)


def test_it_speaks_until_the_last_clip_has_been_played(speaker):
    with humming(speaker) as voice:
        say(voice, "0.5")
        voice.say([], "en")
        until(lambda: speaker.played.endswith(silence(0.1)) and any(speaker.played))
        assert samples(speaker).count(10_000) == RATE // 2


def test_a_sentence_still_being_made_is_cut_off_too(voice, speaker):
    dawdle(voice, speaker)
    voice.say([Sound.TICK], "en")
    until(lambda: synthesise(Sound.TICK, 3) in speaker.played, seconds=programs.TIMEOUT / 2)
    assert (voice.fault, voice.engine("en"), sentences(speaker)) == (None, "SVOX Pico", [])


def test_the_queue_keeps_the_newest(voice, speaker):
    dawdle(voice, speaker)
    for number in range(100):
        voice.say([f"{number}"], "en", interrupt=False)
    (speaker.folder / "go").touch()
    until(lambda: "99" in sentences(speaker))
    assert sentences(speaker)[1:] == [f"{number}" for number in range(100 - MAX_WAITING, 100)]


def test_a_player_that_takes_nothing_becomes_a_fault(voice, speaker, monkeypatch):
    monkeypatch.setattr(aplay, "STALL", 0.5)
    player = jam(voice, speaker)
    until(lambda: voice.fault and not voice.speaking)
    assert "hangs" in voice.fault and not is_running(player)
    monkeypatch.setattr(aplay, "STALL", 20)
    say(voice, "back")
    until(lambda: voice.fault is None and sentences(speaker) == ["back"])


def test_a_player_that_takes_all_and_never_ends_becomes_a_fault(speaker, monkeypatch):
    monkeypatch.setattr(aplay, "STALL", 0.3)
    speaker.install("aplay", "#!/bin/sh\ncat > /dev/null; exec sleep 60")
    with humming(speaker, linger=0) as voice:
        say(voice, Sound.TICK)
        until(lambda: "hangs" in (voice.fault or ""))


@pytest.mark.plants_a_bug
@pytest.mark.parametrize(("where", "name"), [(Hum, "speak"), (Aplay, "write")])
def test_a_bug_in_either_thread_is_a_fault_logged_once(speaker, monkeypatch, caplog, where, name):
    with humming(speaker) as voice:
        with monkeypatch.context() as planted:
            planted.setattr(where, name, lambda *_: 1 / 0)
            for _ in range(2):
                say(voice, "0.1")
                assert "ZeroDivisionError" in voice.fault
        say(voice, "0.1")
        until(lambda: voice.fault is None and any(speaker.played))
    assert len(caplog.records) == 1


def test_closing_does_not_wait_for_a_thread_that_hangs(speaker, monkeypatch, caplog):
    monkeypatch.setattr(worker, "JOIN_SECONDS", 0.1)
    hum, stuck, freed = Hum(), threading.Event(), threading.Event()
    hum.speak = lambda *_: stuck.set() or (freed.wait(20) and b"")
    with humming(speaker, hum) as voice:
        voice.say(["1"], "en")
        assert stuck.wait(20)
    freed.set()
    assert "The voice hangs" in caplog.text


def test_the_cards_own_level_is_turned_up(voice, speaker):
    say(voice, Sound.TICK)
    until(lambda: speaker.calls("amixer"))
    [call] = speaker.calls("amixer")
    assert "-D hw:CARD=Device" in call and "sset Speaker playback 100% unmute" in call


def test_a_level_that_the_system_restores_late_is_turned_up_again(speaker, monkeypatch):
    monkeypatch.setattr(aplay, "TURN_UP_PERIOD", 0)
    with Aplay("plughw:CARD=Device", mixer=True) as stream:
        until(lambda: stream.write(b"\1\1") or len(speaker.calls("amixer")) > 1)
    assert "sset 'Audio Output Volume Control' playback" in speaker.calls("amixer")[1]


def test_underruns_never_stop_the_player(speaker):
    flood = "yes 'underrun!!! (at least 1 ms long)' | head -c 300000 >&2"
    speaker.install("aplay", f"#!/bin/sh\ncd {{folder}}\n({flood}; echo > played) &\nexec cat")
    with Aplay("default", mixer=False) as stream:
        until(lambda: stream.write(b"\0\0") or speaker.played)
    assert speaker.played


def test_a_card_has_not_arrived_until_it_may_be_opened(speaker, tmp_path, monkeypatch):
    monkeypatch.setattr("drivers.voice.sound_cards.DEVICES", tmp_path)
    (device := tmp_path / "pcmC1D0p").touch()
    with monkeypatch.context() as before_udev, pytest.raises(Fault, match="may not use"):
        before_udev.setattr(os, "access", lambda path, mode: path != device)
        find_device("", speaker.sysfs)
    assert find_device("", speaker.sysfs) == "plughw:CARD=Device"


@pytest.mark.parametrize(("card", "mixer"), [("default", True), ("", False)])
def test_a_desktops_level_and_an_owners_are_left_alone(speaker, card, mixer):
    with closing(SpeakerVoice(card, None, speaker.sysfs, Habits(mixer=mixer))) as voice:
        say(voice, Sound.BELL)
    assert speaker.calls("aplay") and not speaker.calls("amixer")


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
    say(voice, *[Sound.BELL] * 3)
    until(lambda: voice.fault)
    voice.check()
    assert remedy in voice.fault
    (speaker.folder / "broken").unlink()
    say(voice, "back")
    until(lambda: (voice.fault, sentences(speaker)) == (None, ["back"]))


def test_a_card_that_stays_broken_is_tried_once_for_each_answer_and_stays_a_fault(speaker):
    speaker.install("aplay", "#!/bin/sh\necho >> {folder}/aplay.calls; sleep 0.2; exit 1")
    with humming(speaker) as voice:
        say(voice, *["1"] * 12)
        fault = voice.fault
        voice.say(["1"] * 12, "en")
        until(lambda: voice.fault != fault or not voice.speaking)
        assert voice.fault == fault and "aplay stopped" in fault
        assert len(speaker.calls("aplay")) == 2


def test_the_stream_follows_the_speaker_to_another_card(voice, speaker):
    say(voice, Sound.TICK)
    speaker.unplug()
    speaker.plug("Other")
    voice.check()
    say(voice, Sound.TICK)
    until(lambda: "CARD=Other" in "".join(speaker.calls("aplay")), seconds=5)


def test_the_owners_settings_reach_the_engines_and_the_stream(speaker, tmp_path):
    chosen = VoiceSettings(engine="espeak", lead_in=0.3, mixer=False)
    with closing(real_voice(Settings(voice=chosen), tmp_path, speaker.sysfs)) as voice:
        say(voice, "hello")
        until(lambda: sentences(speaker))
    assert speaker.played.startswith(silence(0.3) + b"<hello>")
    assert speaker.calls("pico2wave") == speaker.calls("amixer") == []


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
    if missing == "espeak-ng":
        (speaker.folder / "pico2wave").unlink()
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


def test_real_aplay_takes_our_options(need):
    need("aplay")
    with Aplay("null", mixer=False) as player:
        for _ in range(10):
            player.write(silence(0.02))
    assert player.has_played
    with pytest.raises(Fault, match="does not play"), Aplay("no-such", mixer=False) as player:
        player.write(silence(0.02))


def test_sounds_are_short_distinct_and_free_of_clicks():
    clips = [array("h", synthesise(sound, 5)) for sound in (Sound.TICK, Sound.BELL, Sound.ERROR)]
    assert len({clip.tobytes() for clip in clips}) == 3 and len(clips[0]) < 0.05 * RATE
    for clip in clips:
        assert len(clip) <= RATE and clip[0] == clip[-1] == 0 and max(clip) > 8000
    assert max(array("h", synthesise(Sound.BELL, 1))) < max(clips[1]) / 5


def test_a_tune_has_its_pitches_and_its_beat():
    notes = tune("A4 C#5 Bb3", 0.1, FLUTE, ring=0.3)
    assert [round(note.hertz) for note in notes] == [440, 554, 233]
    assert len(synthesise(Sound(*notes), 3)) == len(silence(0.5))
    wave = array("h", synthesise(Sound(*tune("A4", 1, FLUTE)), 5))
    assert sum(before < 0 <= after for before, after in pairwise(wave)) in (439, 440, 441)
