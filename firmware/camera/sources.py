"""Where pictures come from: a webcam, a Pi camera or a video file."""

import time
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

import cv2

from firmware.camera.health import PICAMERA, is_device
from firmware.camera.pictures import Array
from firmware.host.errors import BadInput, Failure

SIZE = (640, 480)
RATE = 15  # pictures a second, asked of the camera
GAP = 0.06  # seconds: pictures that come faster are dropped undecoded
WARM_UP = 1.0  # seconds for a camera to find its exposure
BUSY = "If the service has it: sudo systemctl stop towerkeeper-camera."
Frames = Generator[tuple[Array, float], None, None]


def frames(source: str) -> Frames:
    """Pictures, each with its time. A video ends; a camera that stops raises Failure."""
    if source == PICAMERA:
        return _warmed_up(_pi_camera())
    return _warmed_up(_webcam(source)) if is_device(source) else _video(source)


def _warmed_up(camera: Frames) -> Frames:
    with closing(camera):
        _, start = next(camera)
        yield from ((picture, now) for picture, now in camera if now - start >= WARM_UP)


def _webcam(device: str) -> Frames:
    capture = cv2.VideoCapture(device, cv2.CAP_V4L2)
    try:
        if not capture.isOpened():
            raise Failure(f"{device} does not open as a camera. Plug it in again. {BUSY}")
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
        capture.set(cv2.CAP_PROP_FPS, RATE)
        due = 0.0
        while capture.grab():
            if (now := time.monotonic()) >= due:
                due = now + GAP
                good, picture = capture.retrieve()
                if good:
                    yield picture, now
    except cv2.error:
        pass  # as when it is pulled out in the middle of a picture
    finally:
        capture.release()
    raise Failure(f"The camera at {device} gives no pictures. Plug it in again. {BUSY}")


def _pi_camera() -> Frames:
    from picamera2 import Picamera2

    try:
        with closing(Picamera2()) as camera:
            main = {"size": SIZE, "format": "RGB888"}  # libcamera's name for OpenCV's byte order
            camera.configure(camera.create_video_configuration(main, controls={"FrameRate": RATE}))
            camera.start()
            while True:
                # A plain call waits for ever on a lost camera.
                job = camera.capture_array(wait=False)
                yield camera.wait(job, timeout=5), time.monotonic()
    except (RuntimeError, OSError, IndexError) as error:
        raise Failure(
            f"The Pi camera gives no pictures ({error!r}). Check its ribbon. {BUSY}"
        ) from None


def _video(path: str) -> Frames:
    """Played at its own speed, as a camera would have shown it."""
    capture = cv2.VideoCapture(str(Path(path).absolute()))
    rate = capture.get(cv2.CAP_PROP_FPS)
    rate = rate if 1 <= rate <= 1000 else RATE
    start, count, due = time.monotonic(), 0, 0.0
    try:
        while capture.grab():
            now, count = count / rate, count + 1
            if now >= due:
                due = now + GAP
                time.sleep(max(start + now - time.monotonic(), 0))
                good, picture = capture.retrieve()
                if good:
                    yield picture, now
    finally:
        capture.release()
    if not count:
        raise BadInput(f"{path}: not a video that OpenCV can play. Try an MP4 or AVI file.")
