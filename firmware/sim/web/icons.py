"""The display's own icons as SVG paths, so that a photo on the page is the one on the display."""

from firmware.picture.bitmap import HEIGHT
from firmware.picture.font import NORMAL
from firmware.ui.icons import ICONS


def icon_paths() -> dict[str, tuple[str, int, str]]:
    """For each icon's character: its name, its width, and a square for each pixel."""
    return {icon: (name, NORMAL.width(icon), _path(icon)) for name, icon in list(ICONS.items())}


def _path(icon: str) -> str:
    bits = NORMAL.draw(icon).bits
    lit = (divmod(bit, HEIGHT) for bit in range(bits.bit_length()) if bits >> bit & 1)
    return "".join(f"M{x} {y}h1v1h-1z" for x, y in lit)
