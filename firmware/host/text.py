"""Reading a file as text, however its editor saved it."""

from pathlib import Path

from firmware.host.errors import BadInput

NOT_TEXT = "this is no text that I can read. If it is the right file, save it as UTF-8."


def read_text(path: Path, limit: int) -> str:
    """At most so many bytes, with plain line endings. Raises BadInput, which names the file."""
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except (OSError, ValueError) as error:  # the latter for a name that the locale cannot spell
        cause = getattr(error, "strerror", error)
        raise BadInput(
            f"{path}: cannot read it ({cause}). Check its name and permissions."
        ) from None
    if len(raw) > limit:
        raise BadInput(f"{path}: larger than {limit // 1024:,} KB. Is it the right file?")
    return text_of(raw, path)


def text_of(raw: bytes, name: object) -> str:
    from charset_normalizer import from_bytes

    # Notepad and PowerShell save in these three.
    found = from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if found is None:
        raise BadInput(f"{name}: {NOT_TEXT}")
    return str(found).replace("\r\n", "\n").replace("\r", "\n")
