"""The settings file. With none, the defaults fit the standard build."""

import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from drivers.hand.dial import SWEEP
from drivers.reader.readings import MAX_LINE, Form
from firmware.host.errors import BadInput
from firmware.host.owner_files import read_toml
from firmware.picture.names import warn_of_missing_letters
from firmware.settings.schema import (
    BadSetting,
    Expected,
    Named,
    number,
    one_of,
    read_into,
    text,
    whole,
)
from firmware.ui.icons import EMBLEMS
from firmware.ui.language import LANGUAGES
from hw.pins import DISPLAY_ADDRESS, I2C_BUS, I2C_PINS, KEY_PINS, SERVO_PIN

SYSTEM_FILE = Path("/etc/towerkeeper/config.toml")
LONGEST_NAME = 12

_yes_or_no = one_of(True, False)
_pin = whole(0, 27, "a BCM pin number")
_pulse = whole(400, 2600, "microseconds")
# Opening a port at 1200 baud starts an Arduino's bootloader.
_baud = whole(2400, 4_000_000, "a baud rate")


def _file(value: Any) -> Path:
    if not text(value):
        raise Expected("a file's name")
    return Path(os.path.expanduser(text(value)))  # noqa: PTH111 - pathlib's can raise


def _name(value: Any) -> str:
    if len(text(value)) > LONGEST_NAME:
        raise Expected(f"a name of at most {LONGEST_NAME} letters")
    return text(value)


def _source(value: Any) -> str:
    return str(whole(0, 99)(value)) if type(value) is int else text(value)


def _form(value: Any) -> str:
    """Any characters will do, even those that `text` refuses: a reader may print them."""
    form = value.strip() if isinstance(value, str) and len(value) <= MAX_LINE else text(value)
    try:
        if form:
            Form(form)
    except ValueError as error:
        raise Expected(error) from None
    return form


def _tray(value: Any) -> tuple[float, float, float, float]:
    match value:
        case [left, top, right, bottom] if (
            all(type(edge) in (int, float) for edge in value)
            and 0 <= left < right <= 1
            and 0 <= top < bottom <= 1
        ):
            return float(left), float(top), float(right), float(bottom)
    raise Expected("[left, top, right, bottom] from 0 to 1, such as [0.2, 0.1, 0.8, 0.9]")


def _games() -> Collection[str]:
    from firmware.games import GAMES

    return GAMES


class SwitchSettings(NamedTuple):
    debounce: Annotated[int, whole(5, 500, "milliseconds")] = 70


class DisplaySettings(NamedTuple):
    fitted: Annotated[bool, _yes_or_no] = True
    type: Annotated[str, one_of("ssd1306", "ssd1309", "sh1106")] = "ssd1306"
    bus: Annotated[int, whole(0, 99)] = I2C_BUS
    address: Annotated[int, one_of(0x3C, 0x3D, written="0x{:X}".format)] = DISPLAY_ADDRESS
    rotation: Annotated[int, one_of(0, 180)] = 0


class HandSettings(NamedTuple):
    fitted: Annotated[bool, _yes_or_no] = True
    pin: Annotated[int, one_of(12, 13, 18, 19)] = SERVO_PIN
    gearing: Annotated[float, number(0.5, 10)] = 2.25
    travel: Annotated[float, number(60, 720)] = 180.0
    min_pulse: Annotated[int, _pulse] = 500
    max_pulse: Annotated[int, _pulse] = 2500
    reverse: Annotated[bool, _yes_or_no] = False


class ReaderSettings(NamedTuple):
    port: Annotated[str, text] = ""
    baud: Annotated[int, _baud] = 115200
    form: Annotated[str, _form] = ""


class VoiceSettings(NamedTuple):
    level: Annotated[str, one_of("off", "learning", "brief", "full")] = "learning"
    volume: Annotated[int, whole(1, 5)] = 3
    speed: Annotated[int, whole(1, 5)] = 3
    card: Annotated[str, text] = ""
    piper: Annotated[Mapping[str, Path], Named(lambda: LANGUAGES, _file)] = {}
    engine: Annotated[str, one_of("auto", "pico", "espeak")] = "auto"
    lead_in: Annotated[float, number(0, 3)] = 0.06
    linger: Annotated[float, number(0, 3600)] = 60
    mixer: Annotated[bool, _yes_or_no] = True


class TableSettings(NamedTuple):
    # Left empty, a game from the menu goes by numbers, and one from --new by places.
    keys: Annotated[str, one_of("places", "numbers", "")] = ""
    show: Annotated[bool, _yes_or_no] = True


class CameraSettings(NamedTuple):
    source: Annotated[str, _source] = "auto"
    tray: Annotated[tuple[float, float, float, float], _tray] = (0.0, 0.0, 1.0, 1.0)
    port: Annotated[str, text] = ""
    link: Annotated[str, text] = "/run/towerkeeper-camera/dice"
    baud: Annotated[int, _baud] = 115200


class Settings(NamedTuple):
    language: Annotated[str, one_of(*LANGUAGES)] = "en"
    keys: Annotated[Mapping[str, int], Named(lambda: KEY_PINS, _pin)] = KEY_PINS
    display: DisplaySettings = DisplaySettings()
    hand: HandSettings = HandSettings()
    reader: ReaderSettings = ReaderSettings()
    voice: VoiceSettings = VoiceSettings()
    table: TableSettings = TableSettings()
    names: Annotated[Mapping[str, str], Named(lambda: EMBLEMS, _name)] = {}
    camera: CameraSettings = CameraSettings()
    data: Annotated[Mapping[str, Path], Named(_games, _file)] = {}
    switches: SwitchSettings = SwitchSettings()


def load_settings(path: Path | None) -> Settings:
    path = path or find_settings()
    if path is None:
        return Settings()
    try:
        given = read_toml(path)
        settings = read_into(Settings(), given)
        _check_pins(settings, given.get("keys", {}))
        _check_hand(settings.hand)
    except BadSetting as error:
        raise BadInput(f"{path}: {error}") from None
    warn_of_missing_letters(path, settings.names.values())
    return _beside(path.absolute().parent, settings)


def salvage_settings(path: Path | None) -> Settings:
    """Those sections of a bad file that are sound by themselves."""
    settings = Settings()
    with suppress(BadInput):
        path = path or find_settings()
        for name, value in (read_toml(path) if path else {}).items():
            with suppress(BadSetting):
                settings = read_into(settings, {name: value})
    return settings


def find_settings() -> Path | None:
    """The user's file, else the system's."""
    folder = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")  # noqa: PTH111
    places = (Path(folder, "towerkeeper", "config.toml"), SYSTEM_FILE)
    return next((place for place in places if os.access(place, os.F_OK)), None)


def _check_pins(settings: Settings, chosen: Collection[str]) -> None:
    owners = {pin: f"I2C ({line}), for the display" for line, pin in I2C_PINS.items()}
    if settings.hand.fitted:
        owners[settings.hand.pin] = "PWM, for the hand (hand.pin)"
    # Defaults first, so that a clash is blamed on a line that is in the file.
    for name in sorted(settings.keys, key=lambda name: name in chosen):
        pin = settings.keys[name]
        if pin in owners:
            why = f"GPIO{pin} is taken by {owners[pin]}. Give this key a free pin"
            raise BadSetting(f"keys.{name}", pin, why)
        owners[pin] = f"keys.{name}"


def _check_hand(hand: HandSettings) -> None:
    if hand.min_pulse + 100 > hand.max_pulse:
        why = f"expected at least 100 less than hand.max_pulse = {hand.max_pulse}"
        raise BadSetting("hand.min_pulse", hand.min_pulse, why)
    if (reach := hand.gearing * hand.travel) < SWEEP:
        why = (
            f"with hand.travel = {hand.travel:g} the hand turns {reach:g} degrees, and six "
            f"notches need {SWEEP}. Use a larger gearing, or a servo with more travel"
        )
        raise BadSetting("hand.gearing", hand.gearing, why)


def _beside(folder: Path, settings: Settings) -> Settings:
    """Files are named relative to the settings file."""
    piper = {language: folder / file for language, file in settings.voice.piper.items()}
    data = {game: folder / file for game, file in settings.data.items()}
    return settings._replace(voice=settings.voice._replace(piper=piper), data=data)
