"""The command's two jobs on still pictures: `--photos` and `--show`."""

import sys
from contextlib import closing
from pathlib import Path

from firmware.camera import aiming, sources
from firmware.camera.health import locate
from firmware.camera.photos import load_photo
from firmware.camera.pictures import Array, Tray, cut_out
from firmware.camera.reading import UNSURE, Eye, line_for
from firmware.host.errors import BadInput


def read_photos(paths: list[Path], tray: Tray) -> int:
    eye, status = Eye(), 0
    for path in paths:
        try:
            line = line_for(eye.read(cut_out(load_photo(path), tray)))
        except BadInput as error:
            print(error, file=sys.stderr)
            line, status = UNSURE, error.status
        print(line, flush=True)
    return status


def snapshot(source: str) -> Array:
    with closing(sources.frames(locate(source))) as frames:
        return next(frames)[0]


def show(picture: Array, tray: Tray, path: Path) -> None:
    dice = Eye().read(cut_out(picture, tray))
    aiming.save(aiming.annotate(picture, tray, dice), path)
    print(line_for(dice))
    print(f"What the reader sees is in {path}.", file=sys.stderr)
