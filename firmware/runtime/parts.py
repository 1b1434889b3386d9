"""The tower's five parts, real or mock."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from drivers.display import Display, MockDisplay
from drivers.display.oled import oled_for
from drivers.hand import Hand, MockHand, pwm
from drivers.hand.dial import Servo
from drivers.hand.servo import ServoHand
from drivers.keys import AllKeys, Keys, MockKeys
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


class Slot:
    """Stands for a real driver, which is replaced when the settings that it `needs` change."""

    def __init__(
        self,
        open_part: Callable[[Settings], Any],
        needs: Callable[[Settings], object],
        settings: Settings,
    ) -> None:
        self._open, self._needs = open_part, needs
        self._listener: Callable[[Any], None] | None = None
        self.fit(settings)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._part, name)

    def __bool__(self) -> bool:
        return self._part is not None

    def suits(self, settings: Settings) -> bool:
        return self._needs(settings) == self._made_for

    def fit(self, settings: Settings) -> None:
        self._part: Any = self._open(settings)
        self._made_for: object = self._needs(settings)
        if self._listener:
            self.listen(self._listener)

    def listen(self, listener: Callable[[Any], None]) -> None:
        self._listener = listener
        if self:
            self._part.listen(listener)

    def close(self) -> None:
        if self:
            self._part.close()


class Parts(NamedTuple):
    keys: Keys
    hand: Hand
    display: Display
    reader: Reader | None
    voice: Voice

    def named(self) -> dict[str, Part]:
        return {name: part for name, part in self._asdict().items() if part is not None}

    def suit_mocks(self, settings: Settings) -> None:
        """Mock keys play a number pad if the settings name one."""
        if isinstance(self.keys, MockKeys):
            self.keys.on_pad = bool(settings.keypad.device)

    def refit(self, settings: Settings) -> None:
        """Replace each real driver whose settings have changed."""
        self.suit_mocks(settings)
        keys = self.keys
        parts = (*self, keys.wired, keys.pads) if isinstance(keys, AllKeys) else self
        slots = [part for part in parts if isinstance(part, Slot) and not part.suits(settings)]
        # All let go first, since a pin may pass from one to another.
        for slot in slots:
            slot.close()
        for slot in slots:
            slot.fit(settings)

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

    def slot(open_part: Callable[[Settings], Any], needs: Callable[[Settings], object]) -> Any:
        return Slot(open_part, needs, settings)

    def calibrated_hand(settings: Settings) -> Hand:
        hand = real_hand(settings, pwm_sysfs, sleep)
        if pulses := load_pulses(state_dir):
            hand.calibrate(pulses)
        return hand

    return Parts(
        AllKeys(
            slot(lambda now: real_keys(now, pin_factory), lambda now: (now.keys, now.switches)),
            slot(real_pads, lambda now: now.keypad),
        ),
        slot(calibrated_hand, lambda now: now.hand),
        slot(lambda now: real_display(now, i2c_bus), lambda now: now.display),
        slot(lambda now: real_reader(now) or MockReader(), lambda now: now.reader),
        slot(
            lambda now: real_voice(now, state_dir, sound_sysfs),
            lambda now: now.voice._replace(level="", volume=0, speed=0),
        ),
    )


def is_fitted(name: str, settings: Settings) -> bool:
    return {
        "keys": settings.keys.fitted or bool(settings.keypad.device),
        "hand": settings.hand.fitted,
        "display": settings.display.fitted,
        "reader": bool(settings.reader.port),
    }.get(name, True)


def real_keys(settings: Settings, pin_factory: Any = None) -> Keys | None:
    keys = settings.keys
    debounce = settings.switches.debounce / 1000
    return GpioKeys(keys.by_name, pin_factory, debounce) if keys.fitted else None


def real_pads(settings: Settings) -> Keys | None:
    if not settings.keypad.device:
        return None
    from drivers.keys.pad import PadKeys

    return PadKeys(settings.keypad.device)


def real_hand(
    settings: Settings, sysfs: Path = pwm.SYSFS, sleep: Callable[[float], object] = time.sleep
) -> Hand:
    hand = settings.hand
    return (
        ServoHand(_servo(hand), hand.pin, sysfs, sleep) if hand.fitted else MockHand(_servo(hand))
    )


def real_display(settings: Settings, bus: Any = None) -> Display:
    """Until it is closed, its last frame stays up, even after the program has ended."""
    return oled_for(settings.display, bus) if settings.display.fitted else MockDisplay()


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
