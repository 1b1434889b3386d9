"""What `doctor` says of each part, whether it has opened the part itself or the tower holds it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from drivers.reader import Reader
from firmware.host.terminal import printable
from firmware.runtime.tower import Tower
from firmware.settings import Settings

OK, SKIP, WARN, FAIL = "ok", "skip", "warn", "FAIL"


class Finding(NamedTuple):
    verdict: str
    text: str


def of_tower(tower: Tower, settings: Settings) -> dict[str, Finding]:
    """The running tower's own answer. It only looks, so any thread may ask."""
    keys: Any = tower.parts.keys
    parts = tower.parts._asdict() | {"keys": getattr(keys, "wired", keys)}
    parts["keypad"] = getattr(keys, "pads", keys)
    found = {name: of_part(name, parts[name], settings) for name in parts_of(settings)}
    fault = tower.store.fault
    return {"saving": Finding(FAIL, fault) if fault else Finding(OK, "every move is saved")} | found


def parts_of(settings: Settings) -> list[str]:
    return [
        "keys",
        *["keypad"] * bool(settings.keypad.device),
        "hand",
        "display",
        "reader",
        "voice",
    ]


def of_part(name: str, part: Any, settings: Settings) -> Finding:
    if why := left_out(name, settings):
        return Finding(SKIP, why)
    if fault := part.fault:
        # Beside wired keys, a pad may come and go.
        return Finding(WARN if name == "keypad" and settings.keys.fitted else FAIL, fault)
    return _SOUND[name](part, settings)


def left_out(name: str, settings: Settings) -> str | None:
    match name:
        case "keys" | "display" | "hand" if not getattr(settings, name).fitted:
            return "not fitted"
        case "reader" if not settings.reader.port:
            return "none: port under [reader] is empty"
        case "voice" if settings.voice.level == "off":
            return "off"
    return None


def _keys(keys: Any, settings: Settings) -> Finding:
    if held := keys.held:
        return Finding(
            FAIL,
            f"Held down: {', '.join(held)}. If nobody is pressing, look for a short to "
            "ground, or a four-legged switch that is wired across its joined legs.",
        )
    return Finding(OK, f"nine pins; back end: {keys.backend}")


def _keypad(pads: Any, settings: Settings) -> Finding:
    return Finding(OK, printable(", ".join(pads.names)))


def _display(display: object, settings: Settings) -> Finding:
    panel = settings.display
    if panel.wiring == "spi":
        pins = f"DC on GPIO{panel.dc} and RES on GPIO{panel.reset}"
        return Finding(OK, f"driven as an {panel.type} over SPI, with {pins}; SPI gives no answer")
    return Finding(
        OK, f"answers at 0x{panel.address:X} on I2C bus {panel.bus}, driven as an {panel.type}"
    )


def _hand(hand: object, settings: Settings) -> Finding:
    return Finding(
        OK, f"PWM is ready for GPIO{settings.hand.pin}; the menu's self-test moves the servo"
    )


def _reader(reader: Reader, settings: Settings) -> Finding:
    from drivers.reader.cures import advice, report

    heard = reader.heard
    lines = [f"{settings.reader.port} opens at {settings.reader.baud} baud"]
    lines += report(heard) or ["It has sent nothing yet."]
    cure = advice(heard)
    return Finding(FAIL if cure else OK, "\n".join([*lines, cure] if cure else lines))


def _voice(voice: Any, settings: Settings) -> Finding:
    return Finding(OK, f"{voice.engine(settings.language)} speaks on {voice.device}")


_SOUND: dict[str, Callable[[Any, Settings], Finding]] = {
    "keys": _keys,
    "keypad": _keypad,
    "display": _display,
    "hand": _hand,
    "reader": _reader,
    "voice": _voice,
}
