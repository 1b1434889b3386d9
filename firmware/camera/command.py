"""`towerkeeper camera`. OpenCV is imported only once it runs."""

import argparse
import os
from pathlib import Path

from firmware.camera.health import load_opencv
from firmware.host.errors import BadInput
from firmware.settings import CameraSettings, load_settings
from firmware.settings.schema import Expected, kinds

# The tower's own folder, where it keeps the settings that a stick has brought.
STATE = Path("/var/lib/towerkeeper")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--photos", nargs="+", type=Path, metavar="FILE", help="read these pictures, and end")
    add("--show", type=Path, metavar="FILE", help="save one picture with its reading, and end")
    add("--source", help="auto, picamera, a video device or its number, or a video file")
    add(
        "--tray",
        nargs=4,
        type=float,
        metavar=("LEFT", "TOP", "RIGHT", "BOTTOM"),
        help="the part of the picture to read, each from 0 to 1",
    )
    add("--port", help="write to this serial port instead of offering a pseudo-terminal")
    add("--baud", type=int, help="the serial port's speed")
    add("--link", metavar="PATH", help="the pseudo-terminal's name")


def run(args: argparse.Namespace) -> int:
    camera = _settings(args)
    _check_show(args.show, args.photos or [])
    if not (args.show or args.photos):
        from firmware.camera.service import Service

        Service(camera).run()
        return 0
    load_opencv()
    from firmware.camera import photos

    if args.show:
        picture = (
            photos.load_photo(args.photos[0]) if args.photos else photos.snapshot(camera.source)
        )
        photos.show(picture, camera.tray, args.show)
        return 0
    return photos.read_photos(args.photos, camera.tray)


def _settings(args: argparse.Namespace) -> CameraSettings:
    camera = load_settings(args.config, getattr(args, "state_dir", None) or STATE).camera
    if args.photos:  # the settings' tray is a place in the camera's picture, not in these
        camera = camera._replace(tray=CameraSettings().tray)
    for name, kind in kinds(camera).items():
        if (given := getattr(args, name, None)) is not None:
            try:
                camera = camera._replace(**{name: kind(given)})
            except Expected as expected:
                raise BadInput(f"--{name}: expected {expected}.") from None
    return camera


def _check_show(show: Path | None, photos: list[Path]) -> None:
    if show is None:
        return
    if show.suffix.lower() not in (".png", ".jpg", ".jpeg"):
        raise BadInput(f"--show {show}: end the name in .png or .jpg.")
    if len(photos) > 1:
        raise BadInput("--show draws one picture. Give --photos one file.")
    if photos and os.path.realpath(show) == os.path.realpath(photos[0]):
        raise BadInput(f"--show {show} would overwrite the photograph. Give it another name.")
