"""The settings and game data as files on a stick: written ready to edit, and read back."""

import json
import os
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from core.errors import BadHeader
from firmware.games import ALL, guide_for
from firmware.host.errors import BadInput, Failure
from firmware.host.owner_files import MAX_BYTES, read_toml
from firmware.host.text import read_text
from firmware.settings import Files, Settings, flat
from firmware.settings.schema import BadSetting, Expected, Named, kinds, read_into
from firmware.stick.files import SETTINGS, is_inside, sync_all
from firmware.stick.mistakes import Mistake

# In the state folder, for the data files that came from a stick.
DATA = "data"
HEAD = """\
# Towerkeeper's settings, as they were at this save. Edit them, or the games' files beside this one.
# Then plug the stick into the tower, and choose Load settings. What you leave out stays as it is.
# docs/settings.md explains each line.
"""
# Any other text with a slash in it is taken for a path.
_NO_PATHS = ("names.", "reader.form", "voice.card")

# Each setting by its full name, such as "hand.pin".
Flat = dict[str, Any]


def to_edit(settings: Settings) -> dict[str, str]:
    """Each file's text, by its name."""
    data = {game: text for game in ALL if (text := _data_text(game, settings))}
    # Piper's voices stay on the card, so a fresh card could not take their lines back.
    voice = settings.voice._replace(piper={})
    listed = settings._replace(data={game: Path(f"{game}.toml") for game in data}, voice=voice)
    texts = {f"{game}.toml": text for game, text in data.items()}
    return {SETTINGS: "\n".join([HEAD, *_lines(listed, ""), ""]), **texts}


def _data_text(game: str, settings: Settings) -> str | None:
    with suppress(KeyError, BadInput):
        return read_text(settings.data[game], MAX_BYTES)
    with suppress(BadHeader):  # a broken plug-in must not stop a save
        return guide_for(game).data_template()
    return None


def _lines(section: Any, prefix: str) -> Iterator[str]:
    fields = kinds(section)
    # Plain values must precede sections. Of those, names and data are the most often edited.
    order = {
        name: (not callable(kind), not isinstance(kind, Named)) for name, kind in fields.items()
    }
    for name in sorted(fields, key=order.__getitem__):
        kind, value = fields[name], getattr(section, name)
        if callable(kind):
            yield _line(name, value, kind)
        elif prefix + name != "voice.piper":
            yield f"\n[{prefix}{name}]"
            if not isinstance(kind, Named):
                yield from _lines(value, f"{prefix}{name}.")
                continue
            for key in value if name == "data" else kind.names():
                yield _line(key, value.get(key, ""), kind.kind)


def _line(name: str, value: object, kind: Any) -> str:
    """With what the setting accepts as its comment."""
    line = f"{name} = {json.dumps(value, ensure_ascii=False, default=str)}"
    try:
        kind(None)
    except Expected as expected:
        if "in quotes" not in str(expected):
            return f"{line:<23} # {expected}"
    return line


def changes_in(
    file: Path, stick: Path, settings: Settings, files: Files
) -> tuple[Flat, dict[str, str]]:
    """What the file would change, and the text of each game's new data. Raises Mistake."""
    try:
        given = read_toml(file)
        new = read_into(settings._replace(names={}, data={}), given)
        before, after = flat(settings._replace(data={})), flat(new._replace(data={}))
        if "names" in given:  # a name whose line was deleted goes
            after = {f"names.{creature}": "" for creature in settings.names} | after
        changes = {key: value for key, value in after.items() if value != before.get(key, "")}
        for key, value in changes.items():
            _refuse_path(key, value, settings)
        changes = {key: list(v) if isinstance(v, tuple) else v for key, v in changes.items()}
        files.changed(changes).settings()
        paths = {game: _beside(file, stick, game, name) for game, name in new.data.items()}
    except (BadInput, BadSetting) as error:
        raise Mistake(file, error) from None
    data = {game: _checked_data(game, path) for game, path in paths.items()}
    if "data" in given:
        data = {game: guide_for(game).data_template() or "" for game in settings.data} | data
    return changes, {game: data[game] for game in data if data[game] != _data_text(game, settings)}


def _refuse_path(key: str, value: object, settings: Settings) -> None:
    """A stick may name a device, but no other file of the tower's, and nothing to run."""
    if isinstance(value, Path):
        raise BadSetting(key, str(value), "a stick cannot set this. Delete the line")
    if isinstance(value, str) and "/" in value and not key.startswith(_NO_PATHS):
        device = os.path.normpath(value).startswith("/dev/") and key != "camera.link"
        if not (device or value == settings.camera.link):
            raise BadSetting(key, value, "a stick can only name a device, in /dev")


def _beside(file: Path, stick: Path, game: str, name: Path) -> Path:
    path = file.parent / name
    if not (is_inside(stick, path) and os.path.isfile(path)):  # noqa: PTH113 - pathlib's can raise
        why = "there is no such file on the stick. Put it beside this one, and give its name alone"
        raise BadSetting(f"data.{game}", str(name), why)
    return path


def _checked_data(game: str, path: Path) -> str:
    try:
        guide_for(game).own_keys({game: path})
        return read_text(path, MAX_BYTES)
    except (BadInput, BadHeader) as error:
        raise Mistake(path, error) from None


def keep_data(data: Mapping[str, str], state_dir: Path, settings: Settings) -> Flat:
    """Copy the data in, beside the files in force, which are needed if the settings go back."""
    folder, in_force = state_dir / DATA, {path.name for path in settings.data.values()}
    names = {game: f"{game}-{zlib.crc32(text.encode()):08x}.toml" for game, text in data.items()}
    try:
        folder.mkdir(exist_ok=True)
        for old in [each for each in folder.iterdir() if each.name not in in_force]:
            old.unlink()
        for game, name in names.items():
            (folder / name).write_text(data[game], "utf-8")
        sync_all(folder)
    except OSError as error:
        raise Failure(f"cannot write in {folder}: {error}") from error
    return {f"data.{game}": f"{DATA}/{name}" for game, name in names.items()}
