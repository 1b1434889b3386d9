"""Where pictures come from: a webcam, a Pi camera or a video file."""

import time
from contextlib import closing
from pathlib import Path

import cv2

from firmware.camera import pi_camera
from firmware.camera.health import BUSY, PICAMERA, is_device
from firmware.camera.limits import each_in_time
from firmware.camera.pictures import RATE, SIZE, Frames
from firmware.host.errors import BadInput, Failure

GAP = 0.06  # seconds: pictures that come faster are dropped undecoded
WARM_UP = 1.0  # seconds for a camera to find its exposure


def frames(source: str) -> Frames:
    """A video ends. A camera that stops raises Failure."""
    if source != PICAMERA and not is_device(source):
        return _video(source)
    return _warmed_up(each_in_time(pi_camera.frames() if source == PICAMERA else _webcam(source)))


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
                good, picture = capture.retrieve()
                if good:
                    yield picture, now
                # Those that the driver kept during a slow reading come at once, and are old.
                due = max(now + GAP, time.monotonic() + 0.01)
    except cv2.error:
        pass  # as when it is pulled out in the middle of a picture
    finally:
        capture.release()
    raise Failure(f"The camera at {device} gives no pictures. Plug it in again. {BUSY}")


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
