"""`towerkeeper doctor`: a line for the settings, the store and each part."""

import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from drivers.display.controller import FRAME_BYTES
from drivers.keys.gpio import GpioKeys
from drivers.part import Part
from drivers.voice.piper import PATIENCE, Piper
from drivers.voice.sounds import Sound
from drivers.voice.speaker import SpeakerVoice
from firmware.commands.folders import tower_state
from firmware.games import check_own_data
from firmware.host.errors import BadInput, Failure
from firmware.host.lock import is_held
from firmware.runtime import parts
from firmware.settings import Settings, find_settings, load_settings
from firmware.store import calibration, health

UDEV_SECONDS = 0.5
SPEECH_SECONDS = 10
PIPER_SECONDS = 90
HELD = (
    "A running tower holds the devices; its log (journalctl -u towerkeeper) names any fault. To "
    "check them here, run sudo systemctl stop towerkeeper first, and start it again afterwards."
)

Check = Callable[[], str]
"""Says what it found, or raises Failure or Skipped."""


class Skipped(Exception):
    """There was nothing to check, and nothing is wrong."""


def run(args: Namespace) -> int:
    return doctor(args.config, tower_state(args))


def doctor(config: Path | None, state_dir: Path) -> int:
    try:
        settings = load_settings(config)
        check_own_data(settings.data)
    except BadInput as error:
        print(_line("settings", "FAIL", error), file=sys.stderr)
        return error.status
    print(_line("settings", "ok", config or find_settings() or "no file: the standard build"))
    passed = [_report(name, check) for name, check in _checks(settings, state_dir)]
    return 0 if all(passed) else 1


def _checks(settings: Settings, state_dir: Path) -> Iterator[tuple[str, Check]]:
    yield "store", partial(health, state_dir)
    yield "calibration", partial(_calibration, state_dir)
    if is_held(state_dir):
        yield "parts", _held
    else:
        for name, check in _DEVICES.items():
            yield name, partial(check, settings)
        for language in settings.voice.piper:
            yield f"piper {language}", partial(_piper, settings, language)
    if settings.camera.port or (settings.reader.port or None) == settings.camera.link:
        yield "camera", partial(_camera, settings)


def _report(name: str, check: Check) -> bool:
    try:
        verdict, finding = "ok", check()
    except Skipped as skipped:
        verdict, finding = "skip", str(skipped)
    except Failure as failure:
        verdict, finding = "FAIL", str(failure)
    print(_line(name, verdict, finding), flush=True)
    return verdict != "FAIL"


def _line(name: str, verdict: str, finding: object) -> str:
    return f"{name:<12}{verdict:<6}{finding}"


def _require(part: Part) -> None:
    if part.fault:
        raise Failure(part.fault)


def _held() -> str:
    raise Skipped(HELD)


def _calibration(state_dir: Path) -> str:
    path = state_dir / calibration.FILE
    try:
        pulses = calibration.read_pulses(state_dir)
    except OSError as error:
        raise Failure(f"{path} cannot be read ({error.strerror}). Try with sudo.") from None
    except ValueError:
        raise Failure(f"{path} is damaged. Run towerkeeper calibrate.") from None
    if pulses is None:
        raise Skipped("none in use: the notches follow [hand] until towerkeeper calibrate is run")
    return f"{path}, which takes the place of gearing, travel and reverse"


def _keys(settings: Settings) -> str:
    with closing(GpioKeys(settings.keys)) as keys:
        _require(keys)
        if keys.held:
            raise Failure(
                f"Held down: {', '.join(keys.held)}. If nobody is pressing, look for a short to "
                "ground, or a four-legged switch that is wired across its joined legs."
            )
        return f"nine pins, through {keys.backend}"


def _display(settings: Settings) -> str:
    panel = settings.display
    if not panel.fitted:
        raise Skipped("not fitted")
    with closing(parts.real_display(settings)) as display:
        display.show(b"\x55\xaa" * (FRAME_BYTES // 2))
        _require(display)
    return f"answers at 0x{panel.address:X} on I2C bus {panel.bus}, driven as an {panel.type}"


def _hand(settings: Settings) -> str:
    if not settings.hand.fitted:
        raise Skipped("not fitted")
    with closing(parts.real_hand(settings)) as hand:
        _require(hand)
        time.sleep(UDEV_SECONDS)
        hand.check()
        _require(hand)
    return f"PWM is ready for GPIO{settings.hand.pin}; the menu's self-test moves the servo"


def _reader(settings: Settings) -> str:
    reader = parts.real_reader(settings)
    if reader is None:
        raise Skipped("none: port under [reader] is empty")
    with closing(reader):
        _require(reader)
    return f"{settings.reader.port} opens at {settings.reader.baud} baud"


def _voice(settings: Settings) -> str:
    if settings.voice.level == "off":
        raise Skipped("off")
    with closing(SpeakerVoice(settings.voice.card)) as voice:
        voice.tune(settings.voice.volume, settings.voice.speed)
        voice.say([Sound.BELL, "1, 2, 3"], settings.language)
        deadline = time.monotonic() + SPEECH_SECONDS
        while voice.speaking and time.monotonic() < deadline:
            time.sleep(0.05)
        _require(voice)
        if voice.speaking:
            raise Failure(f"The sound card {voice.device} hangs. Plug it in again.")
        return f"rang the bell and counted to three on {voice.device}"


def _piper(settings: Settings, language: str) -> str:
    with (
        TemporaryDirectory() as cache,
        closing(Piper(settings.voice.piper, Path(cache), PIPER_SECONDS)) as piper,
    ):
        for text in ("1", "1, 2, 3, 4"):  # the first waits for the voice to load
            began = time.monotonic()
            if piper.speak(text, language, 3, 3) is None:
                trouble = piper.trouble(language) or "Piper is too slow here: remove its voice."
                raise Failure(f"{trouble} Meanwhile espeak-ng speaks.")
        seconds = time.monotonic() - began
    slow = ", so espeak-ng will say each new one" if seconds > PATIENCE else ""
    return f"a sentence takes {seconds:.1f} s to make{slow}"


def _camera(settings: Settings) -> str:
    from firmware.camera.health import trouble

    if found := trouble(settings.camera):
        raise Failure(found)
    return "ready"


_DEVICES = {"keys": _keys, "display": _display, "hand": _hand, "reader": _reader, "voice": _voice}
