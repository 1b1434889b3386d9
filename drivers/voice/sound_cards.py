"""Finding the speaker's sound card by name: a USB card's number changes between boots."""

import os
from contextlib import suppress
from pathlib import Path

from drivers.part import Fault

SYSFS = Path("/sys/class/sound")
DEFAULT = "default"

# A Pi's own outputs. HDMI leads nowhere in a tower, and the jack shares the servo's PWM block.
_BUILT_IN = ("vc4hdmi", "hdmi", "headphones")


def find_device(card: str, sysfs: Path = SYSFS) -> str:
    """The ALSA device for this card, or with no name for the first that was added to the Pi."""
    if card.lower() == DEFAULT or (not card and _has_sound_server()):
        return DEFAULT
    cards = _playing_cards(sysfs)
    for name in cards:
        if name.lower() == card.lower() or not (card or _is_built_in(name)):
            return f"plughw:CARD={name}"
    missing = f"No sound card is named {card}" if card else "No USB or I2S sound card was found"
    others = f"set card under [voice] to one of {', '.join(cards)}, or " if cards else ""
    raise Fault(f'{missing}. Plug the speaker in, or {others}set level = "off" under [voice].')


def _is_built_in(name: str) -> bool:
    return name.lower().rstrip("01") in _BUILT_IN


def _has_sound_server() -> bool:
    """On a desktop, PipeWire or PulseAudio holds the cards."""
    folder = os.environ.get("XDG_RUNTIME_DIR")
    return bool(folder) and os.access(f"{folder}/pulse/native", os.F_OK)


def _playing_cards(sysfs: Path) -> list[str]:
    """A webcam is a card too, but cannot play."""
    names = []
    for playback in sorted(sysfs.glob("pcmC*D*p")):
        number = playback.name.removeprefix("pcmC").partition("D")[0]
        with suppress(OSError):
            names.append((sysfs / f"card{number}" / "id").read_text().strip())
    return list(dict.fromkeys(names))
