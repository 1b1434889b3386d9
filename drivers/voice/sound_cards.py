"""The speaker's sound card, which goes by name: a USB card's number changes between boots."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from drivers.part import Fault, denied

if TYPE_CHECKING:
    from subprocess import Popen

SYSFS = Path("/sys/class/sound")
DEVICES = Path("/dev/snd")
DEFAULT = "default"

# A Pi's own outputs. HDMI leads nowhere in a tower, and the jack shares the servo's PWM block.
_BUILT_IN = ("vc4hdmi", "hdmi", "headphones")
# What cards call their output's level. A microphone's is left alone, or it would howl.
_LEVELS = ("Master", "PCM", "Speaker", "Headphone", "Digital", "'Audio Output Volume Control'")


def find_device(card: str, sysfs: Path = SYSFS) -> str:
    """The ALSA device for this card, or with no name for the first that was added to the Pi."""
    if card.lower() == DEFAULT or (not card and _has_sound_server()):
        return DEFAULT
    cards = _playing_cards(sysfs)
    for name in cards:
        if name.lower() == card.lower() or not (card or _is_built_in(name)):
            _require_access(name, cards[name])
            return f"plughw:CARD={name}"
    missing = f"No sound card is named {card}" if card else "No USB or I2S sound card was found"
    others = f"set card under [voice] to one of {', '.join(cards)}, or " if cards else ""
    raise Fault(f'{missing}. Plug the speaker in, or {others}set level = "off" under [voice].')


def turn_up(device: str) -> "Popen[bytes] | None":
    """ALSA starts a new card at -20 dB, and forgets a change unless it is shut down cleanly.

    Nothing waits for amixer, and a card with no level to set is no fault. A desktop is left alone.
    """
    from subprocess import DEVNULL, PIPE, Popen

    if device == DEFAULT:
        return None
    command = ["amixer", "--quiet", "--stdin", "-D", device.removeprefix("plug")]
    try:
        amixer = Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, bufsize=0)
    except OSError:
        return None
    assert amixer.stdin
    with suppress(OSError), amixer.stdin as orders:
        orders.write("".join(f"sset {name} playback 100% unmute\n" for name in _LEVELS).encode())
    return amixer


def _require_access(name: str, number: str) -> None:
    """A card that has just come is listed a moment before udev lets us open it."""
    for device in (*DEVICES.glob(f"controlC{number}"), *DEVICES.glob(f"pcmC{number}D*p")):
        if not os.access(device, os.R_OK | os.W_OK):
            raise Fault(denied(f"the sound card {name}", "audio"))


def _is_built_in(name: str) -> bool:
    return name.lower().rstrip("01") in _BUILT_IN


def _has_sound_server() -> bool:
    """On a desktop, PipeWire or PulseAudio holds the cards."""
    folder = os.environ.get("XDG_RUNTIME_DIR")
    return bool(folder) and os.access(f"{folder}/pulse/native", os.F_OK)


def _playing_cards(sysfs: Path) -> dict[str, str]:
    """The number of each, by its name. A webcam is a card too, but cannot play."""
    cards = {}
    for playback in sorted(sysfs.glob("pcmC*D*p")):
        number = playback.name.removeprefix("pcmC").partition("D")[0]
        with suppress(OSError):
            cards[(sysfs / f"card{number}" / "id").read_text().strip()] = number
    return cards
