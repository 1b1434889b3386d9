"""The settings, and the two files that they come from. The defaults fit the standard build.

The owner edits one file, usually in /etc. The tower writes the other, in the state folder, for Set
up and a stick's Load settings. Where both give a value, the tower's wins.
"""

import os
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from drivers.hand.dial import SWEEP
from drivers.reader.readings import MAX_LINE, Form
from firmware.host.disk import sync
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
from hw import pins

SYSTEM_FILE = Path("/etc/towerkeeper/config.toml")
TOWER_FILE = "settings.toml"
LAST_GOOD_FILE = "settings.good.toml"
LONGEST_NAME = 12

# Values by their full names, such as "hand.pin".
Values = Mapping[str, Any]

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
    """An accent that was typed apart joins its letter."""
    name = " ".join(unicodedata.normalize("NFC", text(value)).split())
    if len(name) > LONGEST_NAME:
        raise Expected(f"a name of at most {LONGEST_NAME} letters")
    return name


def _keypad(value: Any) -> str:
    device = text(value)
    if device.lower() in ("", "auto"):
        return device.lower()
    if not os.path.normpath(device).startswith("/dev/input/"):
        raise Expected('"auto", a device in /dev/input, or "" for none')
    return device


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
    from firmware.games import ALL

    return ALL


class KeySettings(NamedTuple):
    one: Annotated[int, _pin] = pins.KEY_PINS["one"]
    two: Annotated[int, _pin] = pins.KEY_PINS["two"]
    three: Annotated[int, _pin] = pins.KEY_PINS["three"]
    four: Annotated[int, _pin] = pins.KEY_PINS["four"]
    five: Annotated[int, _pin] = pins.KEY_PINS["five"]
    six: Annotated[int, _pin] = pins.KEY_PINS["six"]
    back: Annotated[int, _pin] = pins.KEY_PINS["back"]
    menu: Annotated[int, _pin] = pins.KEY_PINS["menu"]
    ok: Annotated[int, _pin] = pins.KEY_PINS["ok"]
    fitted: Annotated[bool, _yes_or_no] = True

    @property
    def by_name(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in pins.KEY_PINS}


class KeypadSettings(NamedTuple):
    device: Annotated[str, _keypad] = ""


class SwitchSettings(NamedTuple):
    debounce: Annotated[int, whole(5, 500, "milliseconds")] = 70


class DisplaySettings(NamedTuple):
    fitted: Annotated[bool, _yes_or_no] = True
    type: Annotated[str, one_of("ssd1306", "ssd1309", "sh1106")] = "ssd1306"
    bus: Annotated[int, whole(0, 99)] = pins.I2C_BUS
    address: Annotated[int, one_of(0x3C, 0x3D, written="0x{:X}".format)] = pins.DISPLAY_ADDRESS
    rotation: Annotated[int, one_of(0, 180)] = 0
    wiring: Annotated[str, one_of("i2c", "spi")] = "i2c"
    dc: Annotated[int, _pin] = pins.DC_PIN
    reset: Annotated[int, _pin] = pins.RESET_PIN


class HandSettings(NamedTuple):
    fitted: Annotated[bool, _yes_or_no] = True
    pin: Annotated[int, one_of(12, 13, 18, 19)] = pins.SERVO_PIN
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
    keys: KeySettings = KeySettings()
    display: DisplaySettings = DisplaySettings()
    hand: HandSettings = HandSettings()
    reader: ReaderSettings = ReaderSettings()
    voice: VoiceSettings = VoiceSettings()
    table: TableSettings = TableSettings()
    names: Annotated[Mapping[str, str], Named(lambda: EMBLEMS, _name)] = {}
    camera: CameraSettings = CameraSettings()
    data: Annotated[Mapping[str, Path], Named(_games, _file)] = {}
    switches: SwitchSettings = SwitchSettings()
    keypad: KeypadSettings = KeypadSettings()


class Files(NamedTuple):
    """What each of the two files says, with whole paths. Every value is sound by itself."""

    owner_file: Path | None
    owners: Values
    state_dir: Path | None
    towers: Values

    @classmethod
    def of(cls, settings: Settings, state_dir: Path) -> "Files":
        """For settings that a program has made."""
        defaults = flat(Settings())
        own = {key: value for key, value in flat(settings).items() if value != defaults.get(key)}
        own = {key: str(value) if isinstance(value, Path) else value for key, value in own.items()}
        return cls(None, own, state_dir, {})

    def has_tower_file(self) -> bool:
        return bool(_tower_file(self.state_dir))

    def settings(self) -> Settings:
        """Raises BadSetting where values do not go together."""
        settings = read_into(Settings(), _nested({**self.owners, **self.towers}))
        _check_pins(settings, [*self.owners, *self.towers])
        _check_hand(settings.hand)
        return settings

    def source(self, key: str) -> Path | None:
        """The file that gives this value, or None for a default."""
        if self.state_dir and key in self.towers:
            return self.state_dir / TOWER_FILE
        return self.owner_file if key in self.owners else None

    def changed(self, changes: Values) -> "Files":
        """A value that agrees with the owner's file is left to it. Raises BadSetting."""
        beneath = flat(read_into(Settings(), _nested(self.owners)))
        checked = _values(_nested(changes), self.state_dir or Path())
        towers = {**self.towers, **checked}
        return self._replace(towers={k: v for k, v in towers.items() if v != beneath.get(k)})

    def save(self) -> None:
        """Write the tower's file. Raises OSError."""
        assert self.state_dir
        home = self.state_dir.absolute()
        # The state folder may be moved, or restored elsewhere.
        towers = {
            key: value.removeprefix(f"{home}/") if key.startswith("data.") else value
            for key, value in self.towers.items()
        }
        _write(self.state_dir / TOWER_FILE, _nested(towers))

    def save_as_last_good(self) -> None:
        """Raises OSError."""
        assert self.state_dir
        if _last_good(self.owner_file, self.state_dir) != self:
            both = {"owners": _nested(self.owners), "towers": _nested(self.towers)}
            _write(self.state_dir / LAST_GOOD_FILE, both)


def load_settings(path: Path | None, state_dir: Path | None = None) -> Settings:
    return read_files(path, state_dir).settings()


def read_files(path: Path | None, state_dir: Path | None = None) -> Files:
    """Raises BadInput, which names the file at fault, unless they give sound settings."""
    path, tower_file = path or find_settings(), _tower_file(state_dir)
    files = Files(path, _read(path), state_dir, _read(tower_file))
    try:
        names = files.settings().names
    except BadSetting as error:
        raise BadInput(f"{files.source(error.key) or tower_file or path}: {error}") from None
    for creature, name in names.items():
        warn_of_missing_letters(files.source(f"names.{creature}"), name)
    return files


def fallbacks(path: Path | None, state_dir: Path) -> Iterator[Files]:
    """What to start on when the files are bad, best first. The last can always be played."""
    path = path or find_settings()
    if good := _last_good(path, state_dir):
        yield good
        # A game's data lies in a file of its own, which may be the one that went bad.
        owners, towers = (
            {key: value for key, value in values.items() if not key.startswith("data.")}
            for values in (good.owners, good.towers)
        )
        yield good._replace(owners=owners, towers=towers)
    with suppress(BadInput):
        yield read_files(path)._replace(state_dir=state_dir)
    bare = {"keypad.device": "auto", "display.fitted": False, "hand.fitted": False}
    yield Files(None, bare, state_dir, {})


def _last_good(path: Path | None, state_dir: Path) -> Files | None:
    with suppress(BadInput, BadSetting):
        match read_toml(state_dir / LAST_GOOD_FILE):
            case {"owners": dict(owners), "towers": dict(towers)}:
                files = Files(
                    path, _values(owners, state_dir), state_dir, _values(towers, state_dir)
                )
                files.settings()
                return files
    return None


def salvage_settings(path: Path | None, state_dir: Path | None = None) -> Settings:
    """Those sections of bad files that are sound by themselves."""
    settings = Settings()
    for file in filter(None, (path or find_settings(), _tower_file(state_dir))):
        with suppress(BadInput):
            for name, value in read_toml(file).items():
                with suppress(BadSetting):
                    settings = read_into(settings, {name: value})
    return settings


def find_settings() -> Path | None:
    """The user's file, else the system's."""
    folder = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")  # noqa: PTH111
    places = (Path(folder, "towerkeeper", "config.toml"), SYSTEM_FILE)
    return next((place for place in places if os.access(place, os.F_OK)), None)


def flat(section: Any, prefix: str = "") -> dict[str, Any]:
    """Each value of a section or a table, by its full name."""
    table = section._asdict() if hasattr(section, "_asdict") else section
    if not isinstance(table, Mapping):
        return {prefix[:-1]: section}
    return {k: v for name, each in table.items() for k, v in flat(each, f"{prefix}{name}.").items()}


def _nested(values: Values) -> dict[str, Any]:
    top: dict[str, Any] = {}
    for key, value in values.items():
        *sections, name = key.split(".", 2 if key.startswith("voice.") else 1)
        table = top
        for section in sections:
            table = table.setdefault(section, {})
        table[name] = value
    return top


def _tower_file(state_dir: Path | None) -> Path | None:
    return (
        state_dir / TOWER_FILE if state_dir and os.access(state_dir / TOWER_FILE, os.F_OK) else None
    )


def _read(file: Path | None) -> Values:
    try:
        return _values(read_toml(file), file.parent) if file else {}
    except BadSetting as error:
        raise BadInput(f"{file}: {error}") from None


def _values(given: dict[str, Any], folder: Path) -> Values:
    """What a file in this folder gives. Other files are named relative to it."""
    read = flat(read_into(Settings(), given))
    return {
        key: str(folder.absolute() / read[key]) if isinstance(read[key], Path) else read[key]
        for key in flat(given)
    }


def _write(path: Path, table: dict[str, Any]) -> None:
    """A power cut leaves the old file or the new."""
    import tomli_w

    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".new")
    draft.unlink(missing_ok=True)  # another user's may have been left
    draft.write_text(f"# The tower writes this file.\n{tomli_w.dumps(table)}", "utf-8")
    sync(draft)
    draft.replace(path)
    sync(path.parent)


def _check_pins(settings: Settings, given: list[str]) -> None:
    taken = {pin: f"I2C ({line}), for the display" for line, pin in pins.I2C_PINS.items()}
    if _is_on_spi(settings.display):
        taken |= {pin: f"SPI ({line}), for the display" for line, pin in pins.SPI_PINS.items()}
    if settings.hand.fitted:
        taken[settings.hand.pin] = "PWM, for the hand (hand.pin)"
    # Defaults first, so that a clash is blamed on the line that was given last.
    order = {key: place for place, key in enumerate(given)}
    for key, pin in sorted(_free_pins(settings), key=lambda each: order.get(each[0], -1)):
        if pin in taken:
            raise BadSetting(key, pin, f"GPIO{pin} is taken by {taken[pin]}. Choose a free pin")
        taken[pin] = key


def _is_on_spi(display: DisplaySettings) -> bool:
    return display.fitted and display.wiring == "spi"


def _free_pins(settings: Settings) -> Iterator[tuple[str, int]]:
    """The settings in use that may name any pin."""
    if settings.keys.fitted:
        yield from ((f"keys.{name}", pin) for name, pin in settings.keys.by_name.items())
    if _is_on_spi(settings.display):
        yield from (("display.dc", settings.display.dc), ("display.reset", settings.display.reset))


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
