"""Which camera the settings mean, and what stops it from working. Importing it is light."""

import os
from importlib.util import find_spec
from pathlib import Path

from drivers.part import denied
from firmware.host.errors import BadInput, Failure
from firmware.settings import CameraSettings

PICAMERA = "picamera"
VIDEO_DEVICES = Path("/sys/class/video4linux")
NO_OPENCV = (
    "The camera reader needs OpenCV. On a Pi: sudo apt install python3-opencv. "
    "Elsewhere, in Towerkeeper's folder: pip install '.[camera]'."
)
BUSY = "If the service has it: sudo systemctl stop towerkeeper-camera."
NO_CAMERA = (
    "No camera was found. Plug in a USB webcam, or fit a Pi camera and "
    "sudo apt install python3-picamera2."
)


def trouble(camera: CameraSettings) -> str | None:
    """What is wrong and what to do. Opens no camera, since the service may be holding it."""
    try:
        load_opencv()
        locate(camera.source)
    except Failure as error:
        return str(error)
    if camera.port and not os.access(camera.port, os.W_OK):
        return port_trouble(camera.port)
    return None


def load_opencv() -> None:
    # Our messages say what to do, and the libraries' own would fill the journal at each retry.
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    try:
        import cv2
    except Exception as error:  # such as under a NumPy that it was not built for
        broken = f"OpenCV does not load ({error!r}). On a Pi, run the installer again."
        raise Failure(broken if installed("cv2") else NO_OPENCV) from None
    cv2.setNumThreads(1)  # the other cores are the tower's


def installed(module: str) -> bool:
    return find_spec(module) is not None


def port_trouble(port: str) -> str:
    if os.access(port, os.F_OK) and not os.access(port, os.W_OK):
        return denied(port, "dialout")
    return f"{port} does not work as a serial port. Plug it in, or check port under [camera]."


def is_device(source: str) -> bool:
    return source.startswith("/dev/")


def locate(source: str) -> str:
    """`picamera`, or the path of a device or of a video file."""
    from firmware.camera.limits import in_time

    return in_time(lambda: _locate(source))


def _locate(source: str) -> str:
    if source in ("auto", ""):
        source = _first_camera()
    if source == PICAMERA:
        return _check_pi_camera()
    if source.isdecimal():
        source = f"/dev/video{source}"
    return _check_device(source) if is_device(source) else _check_video(source)


def _first_camera() -> str:
    # A Pi's own codecs are video devices too, and a webcam has a second one for its metadata.
    for entry in sorted(VIDEO_DEVICES.glob("video*")):
        try:
            on_usb = (entry / "device/subsystem").resolve().name == "usb"
            if on_usb and (entry / "index").read_text().strip() == "0":
                return f"/dev/{entry.name}"
        except OSError:  # pulled out just now
            continue
    if installed("picamera2") and _pi_camera_fitted():
        return PICAMERA
    raise Failure(NO_CAMERA)


def _pi_camera_fitted() -> bool:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
    try:
        from picamera2 import Picamera2

        return bool(Picamera2.global_camera_info())
    except Exception:  # libcamera fails in many ways, all of which mean no camera
        return False


def _check_pi_camera() -> str:
    if not installed("picamera2"):
        raise Failure("A Pi camera needs its library: sudo apt install python3-picamera2.")
    if not _pi_camera_fitted():
        raise Failure("No Pi camera answers. Switch off, and check both ends of its ribbon.")
    return PICAMERA


def _check_device(path: str) -> str:
    if not os.access(path, os.F_OK):
        raise Failure(f"No camera is at {path}. Plug it in, or check source under [camera].")
    if not os.access(path, os.R_OK | os.W_OK):
        raise Failure(denied(path, "video"))
    return path


def _check_video(path: str) -> str:
    if not (os.access(path, os.R_OK) and Path(path).is_file()):
        raise BadInput(
            f"{path}: no such video file can be read. The camera's source is auto, picamera, "
            "a device such as /dev/video0, or a video file."
        )
    return path
