"""What lies where on a stick. No link or path on it may lead outside it."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from firmware.host.disk import sync

FOLDER = "Towerkeeper"
SETTINGS = "settings.toml"
NOTE = "mistake.txt"
UNFINISHED = ".unfinished"


def is_inside(stick: Path, path: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(stick))


def is_settings(name: str) -> bool:
    """Notepad adds .txt unseen, and the installed file is config.toml."""
    return name.removesuffix(".txt") in (SETTINGS, "config.toml")


def is_backup(name: str) -> bool:
    return name.endswith(".backup")


def save_number(folder: Path) -> int:
    """0 for a folder that is not named as a save is."""
    found = re.match(r"save-([0-9]{1,6})\b", folder.name.lower())
    return int(found[1]) if found else 0


def find(stick: Path, wanted: Callable[[str], bool]) -> list[Path]:
    """The files with such a name: those that the owner put at the top, then the saves' by age."""
    home = [folder for folder in _listed(stick, stick) if folder.name.lower() == FOLDER.lower()]
    saves = [each for folder in home for each in _listed(stick, folder)]
    saves = [save for save in saves if save.suffix != UNFINISHED]
    return [
        file
        for folder in (stick, *home, *sorted(saves, key=save_number, reverse=True))
        for file in _listed(stick, folder)
        if wanted(file.name.lower()) and file.is_file()
    ]


def _listed(stick: Path, folder: Path) -> list[Path]:
    """Without the hidden twin that a Mac leaves beside each file."""
    shown = (each for each in folder.iterdir() if each.name[0] != ".") if folder.is_dir() else ()
    return sorted(each for each in shown if not each.is_symlink() or is_inside(stick, each))


def write_new(path: Path, text: str) -> None:
    """Never over another file, nor through a link."""
    with path.open("x", encoding="utf-8", errors="replace") as file:
        file.write(text)


def sync_all(folder: Path) -> None:
    """On FAT, syncing a folder does not write out its files' own entries."""
    for path in (*folder.rglob("*"), folder, folder.parent):
        sync(path)
