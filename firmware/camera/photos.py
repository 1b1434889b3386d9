"""Still pictures: `--photos` and `--show`."""

import sys
import warnings
from contextlib import closing
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from firmware.camera import aiming, sources
from firmware.camera.health import locate
from firmware.camera.pictures import Array, Tray, cut_out
from firmware.camera.reading import UNSURE, Eye, line_for
from firmware.host.errors import BadInput

MOST_MEGAPIXELS = 52  # a phone's "50 megapixels" are a little more
ENOUGH = (960, 960)  # a JPEG can be decoded straight to about this size
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "PPM", "GIF")


def load_photo(path: Path) -> Array:
    """Pillow opens it, since it tells a picture's size without decoding it."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as photo:
            if photo.width * photo.height > MOST_MEGAPIXELS * 1e6:
                raise Image.DecompressionBombError
            return _decode(photo)
    except Image.DecompressionBombError:
        why = f"over {MOST_MEGAPIXELS} megapixels, too large to read. Make it smaller"
    except UnidentifiedImageError:
        why = "not a picture. Give a JPEG or PNG file"
    except Exception as error:  # a damaged file can raise nearly anything in a decoder
        why = "a damaged picture. Copy or take it again"
        if isinstance(error, OSError) and error.strerror:
            why = f"cannot read it ({error.strerror}). Check its name and its permissions"
    raise BadInput(f"{path}: {why}.")


def _decode(photo: Image.Image) -> Array:
    photo.draft("RGB", ENOUGH)
    photo = ImageOps.exif_transpose(photo) or photo
    if photo.mode.startswith("I"):  # Pillow would clip 16-bit greys to white
        photo = Image.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    return np.ascontiguousarray(np.asarray(photo.convert("RGB"))[..., ::-1])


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
