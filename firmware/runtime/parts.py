"""The tower's five parts, real or mock."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from drivers.display import Display, MockDisplay
from drivers.display.oled import OledDisplay
from drivers.hand import Hand, MockHand, pwm
from drivers.hand.dial import Servo
from drivers.hand.servo import ServoHand
from drivers.keys import Keys, MockKeys
from drivers.keys.gpio import GpioKeys
from drivers.part import Part
from drivers.reader import MockReader, Reader
from drivers.reader.serial_port import SerialReader
from drivers.voice import MockVoice, Voice, sound_cards
from drivers.voice.engines import Engines
from drivers.voice.playback import Habits
from drivers.voice.speaker import SpeakerVoice
from firmware.settings import HandSettings, Settings
from firmware.store.calibration import load_pulses

SPEECH_CACHE = "speech"


class Parts(NamedTuple):
    keys: Keys
    hand: Hand
    display: Display
    reader: Reader | None
    voice: Voice

    def named(self) -> dict[str, Part]:
        return {name: part for name, part in self._asdict().items() if part is not None}

    def close(self) -> None:
        """Every part, even if one of them raises."""
        with ExitStack() as stack:
            for part in self.named().values():
                stack.callback(part.close)


def mock_parts(form: str = "") -> Parts:
    return Parts(MockKeys(), MockHand(), MockDisplay(), MockReader(form), MockVoice())


def real_parts(
    settings: Settings,
    state_dir: Path,
    *,
    pin_factory: Any = None,
    i2c_bus: Any = None,
    pwm_sysfs: Path = pwm.SYSFS,
    sound_sysfs: Path = sound_cards.SYSFS,
    sleep: Callable[[float], object] = time.sleep,
) -> Parts:
    """A part that is not fitted is a mock. The keywords put fakes under the real drivers."""
    keys = real_keys(settings, pin_factory)
    hand = real_hand(settings, pwm_sysfs, sleep)
    if pulses := load_pulses(state_dir):
        hand.calibrate(pulses)
    return Parts(
        keys,
        hand,
        real_display(settings, i2c_bus),
        real_reader(settings),
        real_voice(settings, state_dir, sound_sysfs),
    )


def real_keys(settings: Settings, pin_factory: Any = None) -> Keys:
    return GpioKeys(settings.keys, pin_factory, settings.switches.debounce / 1000)


def real_hand(
    settings: Settings, sysfs: Path = pwm.SYSFS, sleep: Callable[[float], object] = time.sleep
) -> Hand:
    hand = settings.hand
    return (
        ServoHand(_servo(hand), hand.pin, sysfs, sleep) if hand.fitted else MockHand(_servo(hand))
    )


def real_display(settings: Settings, bus: Any = None) -> Display:
    """Until it is closed, its last frame stays up, even after the program has ended."""
    display = settings.display
    if not display.fitted:
        return MockDisplay()
    return OledDisplay(display.type, display.address, display.rotation, bus or display.bus)


def real_reader(settings: Settings) -> Reader | None:
    reader = settings.reader
    return SerialReader(reader.port, reader.baud, reader.form) if reader.port else None


def real_engines(settings: Settings, state_dir: Path) -> Engines:
    piper = None
    if settings.voice.piper:
        from drivers.voice.piper import Piper

        piper = Piper(settings.voice.piper, state_dir.absolute() / SPEECH_CACHE)
    return Engines(settings.voice.engine, piper)


def real_voice(settings: Settings, state_dir: Path, sysfs: Path = sound_cards.SYSFS) -> Voice:
    chosen = settings.voice
    voice = SpeakerVoice(chosen.card, real_engines(settings, state_dir), sysfs, habits(settings))
    voice.tune(chosen.volume, chosen.speed)
    return voice


def habits(settings: Settings) -> Habits:
    return Habits(settings.voice.lead_in, settings.voice.linger, settings.voice.mixer)


def _servo(hand: HandSettings) -> Servo:
    return Servo(hand.gearing, hand.travel, hand.min_pulse, hand.max_pulse, hand.reverse)
