"""Speech from espeak-ng."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from drivers.part import Fault
from drivers.voice.sounds import LOUDNESS, RATE

if TYPE_CHECKING:
    from subprocess import Popen

WORDS_A_MINUTE = (130, 150, 175, 205, 240)  # for speeds 1 to 5
# A speech recogniser understands more French in this variant than in the plain voice.
VOICES = {"fr": "fr+steph2"}
MAX_TEXT = 1000
TIMEOUT = 10
_WAV_HEADER = 44


def speak(
    text: str,
    language: str,
    volume: int,
    speed: int,
    started: Callable[["Popen[bytes]"], None] = lambda process: None,
) -> bytes:
    """The sentence as 16-bit samples, with no silence after it. Raises Fault."""
    from subprocess import PIPE, Popen, TimeoutExpired

    try:
        process = Popen(_command(language, volume, speed), stdin=PIPE, stdout=PIPE, stderr=PIPE)
    except OSError as error:
        raise _fault(str(error)) from None
    with process:
        started(process)
        try:
            wav, complaint = process.communicate(plain(text).encode() + b"\n", TIMEOUT)
        except TimeoutExpired:
            process.kill()
            raise _fault("it hangs") from None
    if process.returncode:
        raise _fault(complaint.decode(errors="replace").strip()[-120:])
    return _trimmed(wav[_WAV_HEADER:])


def speech_wav(text: str, language: str, speed: int = 3) -> bytes:
    """A sentence just as the tower speaks it, as a WAV file."""
    import io
    import wave

    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, RATE, 0, "NONE", ""))
        wav.writeframes(speak(text, language, 3, speed))
    return file.getvalue()


def plain(text: str) -> str:
    """Both engines take [[...]] for phonemes, and espeak-ng control characters for commands."""
    printable = "".join(c if c.isprintable() else " " for c in text[:MAX_TEXT])
    return re.sub(r"[\[\]]", " ", printable).strip()


def _command(language: str, volume: int, speed: int) -> list[str]:
    return [
        *("espeak-ng", "--stdin", "--stdout", "-b", "1", "-z"),
        *("-v", VOICES.get(language, language.lower().replace("_", "-"))),
        *("-s", str(WORDS_A_MINUTE[speed - 1])),
        *("-a", str(round(130 * LOUDNESS[volume - 1]))),
    ]


def _trimmed(samples: bytes) -> bytes:
    end = len(samples.rstrip(b"\0"))
    return samples[: end + end % 2]


def _fault(cause: str) -> Fault:
    return Fault(f"espeak-ng fails ({cause}). Run sudo apt install --reinstall espeak-ng.")
