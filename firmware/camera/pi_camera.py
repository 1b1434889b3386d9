"""A Pi camera, with its whole view and in focus."""

import time
from contextlib import closing
from typing import Any

from firmware.camera.health import BUSY
from firmware.camera.pictures import RATE, SIZE, Frames
from firmware.host.errors import Failure

ARM = 0.27  # metres from the tray up to the lens, on the printed arm
PATIENCE = 5  # seconds. A plain call waits for ever on a lost camera.
MANUAL = 0  # of libcamera's AfMode


def frames() -> Frames:
    from picamera2 import Picamera2

    try:
        with closing(Picamera2()) as camera:
            camera.configure(_whole_view(camera))
            camera.start()
            if "LensPosition" in camera.camera_controls:  # fixed lenses raise on these controls
                _focus(camera)
            while True:
                job = camera.capture_array(wait=False)
                yield camera.wait(job, timeout=PATIENCE), time.monotonic()
    except (RuntimeError, OSError, IndexError) as error:
        raise Failure(
            f"The Pi camera gives no pictures ({error!r}). Check its ribbon. {BUSY}"
        ) from None


def _whole_view(camera: Any) -> Any:
    """A small picture would get a mode that uses only the sensor's middle, cut to its shape."""
    wide, high = camera.sensor_resolution
    size = round(SIZE[1] * wide / high / 16) * 16, SIZE[1]
    return camera.create_video_configuration(
        {"size": size, "format": "RGB888"},  # libcamera's name for OpenCV's byte order
        raw={"size": (wide // 2, high // 2)},
        controls={"FrameRate": RATE},
    )


def _focus(camera: Any) -> None:
    """Once, or the lens would follow every hand. A plain tray may give it nothing to go by."""
    if not camera.wait(camera.autofocus_cycle(wait=False), timeout=2 * PATIENCE):
        camera.set_controls({"AfMode": MANUAL, "LensPosition": 1 / ARM})
