"""The printed parts, through OpenSCAD."""

import re
import subprocess
from pathlib import Path

HW = Path(__file__).parents[2] / "hw"
SCAD, STL = HW / "scad", HW / "stl"


class ScadError(Exception):
    pass


def sizes() -> dict[str, float]:
    """The paper parts take their sizes from the printed ones."""
    found = re.findall(r"(?m)^\s*(\w+)\s*=\s*([\d.]+)\s*;", _read("sizes.scad"))
    return {name: float(value) for name, value in found}


def part_names() -> list[str]:
    return [name for name in re.findall(r'part == "(\w+)"', _read("parts.scad")) if name != "all"]


def _read(name: str) -> str:
    return (SCAD / name).read_text("utf-8", "replace")


def render(part: str, file: Path, **changed: float) -> None:
    defines = [f"-D{name}={value}" for name, value in changed.items()]
    output = ["--export-format=binstl", "-o", str(file)]
    command = ["openscad", f'-Dpart="{part}"', *defines, *output, str(SCAD / "parts.scad")]
    done = subprocess.run(command, capture_output=True, text=True)
    complaints = re.findall(r"(?m)^(?:ERROR|WARNING).*", done.stderr)
    if done.returncode or complaints:
        raise ScadError(f"{part}: {complaints[0] if complaints else done.stderr.strip()}")
